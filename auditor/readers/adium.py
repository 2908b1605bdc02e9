"""Adium's XML logs. They are often cut short or hold stray bytes, so a forgiving parser reads them."""

from auditor.readers.dates import clock_in, day_in
from auditor.readers.files import clean
from auditor.readers.html import parse, text_of
from auditor.readers.markup import without_tags
from auditor.transcript import Message, Notice, Transcript
from grammars.chat import NOTICE
from grammars.rollers.host import HOST_ROLL, is_host


def read_adium(text: str) -> Transcript:
    log = Transcript("adium", [], [], 0)
    names: dict[str, str] = {}
    for node in parse(text).css("message, action, status"):
        sender, alias, time = (
            " ".join(clean(node.attributes.get(key) or "").split()) for key in ("sender", "alias", "time")
        )
        # Anyone can choose an alias, so only the screen name says who is the host.
        name = names.setdefault(sender, sender if is_host(sender) or is_host(alias) else alias or sender or "Unknown")
        words = text_of(node)
        if node.tag == "action" or words.startswith("/me "):
            words = f"::{words.removeprefix('/me ')}::"
        said = f"{name}: {words}" if node.tag != "status" else words or f"{name} {node.attributes.get('type') or ''}"
        log.lines.append(f"({time[:19].replace('T', ' ')}) {said}" if time else said)
        line = len(log.lines)
        if node.tag == "status" or (is_host(name) and not HOST_ROLL.re.match(words)):
            log.notices.append(_notice(line, words))
        else:
            log.messages.append(Message(line, name, [(line, without_tags(words))], clock_in(time), day_in(time)))
            log.day = log.day or day_in(time)
    log.aliases = {sender: name for sender, name in names.items() if sender and sender != name}
    log.count = len(log.messages)
    return log


def _notice(line: int, words: str) -> Notice:
    found = NOTICE.re.match(words)
    return Notice.of(line, found.groupdict()) if found else Notice(line, "other")
