"""One decision, as the file holds it."""

import datetime
from typing import Literal, Self

from pydantic import Field, model_validator

from auditor.roster import Strict

VERSION = 1
Action = Literal["uphold", "dismiss", "overturn", "purpose", "target", "hp", "withdraw"]
_NEEDS = {
    "uphold": ("finding",),
    "dismiss": ("finding",),
    "overturn": ("finding",),
    "purpose": ("line", "purpose"),
    "target": ("line", "target"),
    "hp": ("character", "hp"),
    "withdraw": (),
}


class Entry(Strict):
    """It is about a finding if it names one, else about a character if it names one, else about its line's roll."""

    log: str
    """The log's file name when the decision was made."""
    action: Action
    finding: str | None = None
    rule: str | None = None
    character: str | None = None
    purpose: str | None = None
    target: str | None = None
    hp: int | None = Field(None, ge=0)
    why: str = Field(min_length=1)
    date: datetime.date | None = None
    line: int | None = Field(None, ge=1)
    text: str | None = None
    """What that line said. For hit points it is the first roll, which tells this log from another of its name."""
    fingerprint: str | None = None
    """Of the log up to that line, by which it is known under another name."""

    @model_validator(mode="after")
    def _complete(self) -> Self:
        for key in _NEEDS[self.action]:
            if getattr(self, key) is None:
                raise ValueError(f'action = "{self.action}" needs `{key}`')
        if not (self.finding or self.character or self.line):
            raise ValueError("it needs `finding`, `character` or `line`")
        return self


class Contents(Strict):
    version: int
    decision: list[Entry] = Field(default_factory=list)
