"""What every reader gives: the lines that a report shows, and the messages among them."""

from bisect import bisect_right
from dataclasses import dataclass, field
from datetime import date
from typing import Literal


@dataclass(slots=True)
class Message:
    """One chat message or forum post."""

    line: int
    speaker: str
    parts: list[tuple[int, str]]
    """Its own words as (line, text), without quotes, signatures or markup. A wrapped chat message is one part."""
    clock: int | None = None
    """Seconds since midnight, where there is a time stamp."""
    day: date | None = None
    twelve_hour: bool = False
    """The stamp has no AM or PM and may be from a twelve-hour clock."""
    edited: int | None = None
    """The line of its edit mark."""
    bot: bool = False
    caller: str | None = None
    """Who asked a bot for this message."""
    pasted_in: int | None = None
    """For a line of a chat log pasted into a post, the line where that post starts."""


@dataclass(slots=True)
class Notice:
    """A line from the chat client itself."""

    line: int
    kind: Literal["entered", "left", "renamed", "other"]
    name: str = ""
    new_name: str = ""

    @classmethod
    def of(cls, line: int, fields: dict[str, str]) -> "Notice":
        """From the fields of the notice grammar."""
        if fields["new_name"]:
            return cls(line, "renamed", fields["name"], fields["new_name"])
        return cls(line, "entered" if fields["entered"] else "left", fields["name"])


@dataclass(slots=True)
class Transcript:
    format: str
    lines: list[str]
    """What a report shows. Line 1 is at index 0; for a text file these are the file's own lines."""
    messages: list[Message]
    count: int
    """How many messages or posts the container holds: a post with a pasted chat log is one."""
    posts: bool = False
    """Forum posts, whose order is the page's and whose writers often type their own rolls."""
    day: date | None = None
    """The day on which the log starts."""
    notices: list[Notice] = field(default_factory=list)
    set_aside: dict[int, str] = field(default_factory=dict)
    """Lines that are not play, with what they are: quote, signature, title, unread..."""
    problem: str | None = None
    """Why no audit can be trusted, such as dice that the saved page lacks."""
    files: list[tuple[int, str, int]] = field(default_factory=list)
    """For joined files, where each stretch starts: (line here, file, line in that file), in order."""
    aliases: dict[str, str] = field(default_factory=dict)
    """People's other names, such as a Discord account's, each with the name that they post under."""

    def locate(self, line: int) -> tuple[str | None, int]:
        """The joined file that a line came from, if any, and its own line there."""
        index = bisect_right(self.files, line, key=lambda stretch: stretch[0])
        if not index:
            return None, line
        start, name, own_start = self.files[index - 1]
        return name, own_start + line - start
