"""Short ways to say what was read from a text."""

from auditor.readers import read
from auditor.script import Speech, script_of


def log_of(text, name=""):
    return read(text.encode(), name)


def said(text):
    return [(m.speaker, " / ".join(words for _, words in m.parts)) for m in log_of(text).messages]


def rolls(text):
    return script_of(log_of(text)).rolls


def brief(event):
    if isinstance(event, Speech):
        return f"{event.speaker}: {event.text}"
    return f"{event.roller} {event.dice} {' '.join(map(str, event.faces))}".strip()


def events(text):
    return [brief(event) for event in script_of(log_of(text)).events]


def thread(*posts):
    """A ProBoards thread pasted as text, from (author, body) pairs."""
    return "\n\n".join(
        f"Post by {author} on Aug 14, 2012 19:{minute:02}:50 GMT -5\n{body}"
        for minute, (author, body) in enumerate(posts)
    )
