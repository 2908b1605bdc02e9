"""What a player is told about a draft, whichever way it is shown."""

from dataclasses import dataclass, field

from auditor.audit import Audit, Status
from auditor.judging.findings import Finding
from auditor.judging.rules import Level
from auditor.replay.result import Advice
from auditor.reports.text import counted

EMPTY = "the draft is empty"


@dataclass(slots=True)
class Remark:
    """The findings on one line."""

    place: str
    words: str
    findings: list[tuple[Finding, str]]
    """Each with its message, whose lines are numbered as the player knows them."""
    corrected: str = ""
    whole: bool = False
    """The correction is the player's own line, and not only the working."""
    replaces: int | None = None
    """The draft's line, where the corrected words can stand in for its own and lose nothing."""

    @property
    def figures(self) -> list[str]:
        """The right figures, where there is no working to show them in."""
        figures = [finding.expected for finding, _ in self.findings if finding.level is not Level.NOTE]
        return [] if self.corrected else [str(figure) for figure in figures if figure is not None]

    @property
    def level(self) -> Level:
        return min((finding.level for finding, _ in self.findings), key=list(Level).index)


@dataclass(slots=True)
class Answer:
    audit: Audit
    """Of the whole fight, but with only the draft's findings and rolls."""
    author: str = ""
    remarks: list[Remark] = field(default_factory=list)
    advice: Advice = field(default_factory=Advice)
    unchecked: list[str] = field(default_factory=list)
    """What could not be read or checked, each in a sentence."""
    has_dice: bool = False
    understood: bool = False
    """Something in the draft itself was held against a rule."""

    @property
    def status(self) -> Status:
        return self.audit.status

    @property
    def headline(self) -> str:
        wrong, doubtful = (len(self.audit.standing(level)) for level in (Level.VIOLATION, Level.QUERY))
        if self.audit.error == EMPTY:
            return "There is nothing to check yet."
        if self.audit.error:
            return "This could not be checked."
        if wrong:
            return f"{counted(wrong, 'thing')} to fix before you send it."
        if doubtful:
            return f"{counted(doubtful, 'thing')} to look at before you send it."
        if not self.understood:
            return "There is no figure to check yet. Here is what comes next."
        if not self.has_dice and not self.advice.right:
            return "Nothing is wrong so far, and there are no dice in it yet."
        if self.advice.next_step:
            return "Nothing is wrong so far."
        return "Nothing is wrong in what could be checked." if self.unchecked else "All good. Ready to send."

    @property
    def lists(self) -> list[tuple[str, list[str]]]:
        """The rest of the answer, under its headings."""
        advice = self.advice
        headed = [("Next", advice.next_step), ("Right", advice.right), ("You have left", advice.left)]
        return [(heading, items) for heading, items in (*headed, ("Not checked", self.unchecked)) if items]
