"""What dice rollers write, found anywhere in a text."""

import re
from bisect import bisect_left
from dataclasses import dataclass, replace
from operator import attrgetter

from grammars.rollers.dice import Throw, terms_of
from grammars.rollers.layouts import LAYOUTS, Layout

_AFTER_OPERATOR = re.compile(r"(?:[+×]|\d ?[*x/]) ?\(?\Z")
_GLUED = re.compile(r"(?<=[=⇒] )(-?\d{2,12})(?=d\d[^⇒\n]{0,60}⇒ ?(?:\(([\d, ]{1,2000})\))?)")


@dataclass(frozen=True, slots=True)
class Found:
    """A stretch of text that a roller wrote."""

    start: int
    end: int
    dice_at: int
    layout: Layout
    throws: list[Throw]
    name: str = ""
    label: str | None = None
    """None where the layout has no place for one, so that the words before it may be its label."""
    stamp: str = ""


def unglued(text: str) -> str:
    """A copy from Paizo runs one total into the next dice: `= 171d8` is 17, then 1d8."""

    def part(digits: re.Match[str]) -> str:
        count = str((digits[2] or "").count(",") + 1)
        cut = len(count) if digits[1].endswith(count) and digits[1] != count else 1
        return f"{digits[1][:-cut]} {digits[1][-cut:]}"

    return _GLUED.sub(part, text) if "⇒" in text else text


def rolls_in(text: str, *, typed: bool = True) -> list[Found]:
    """Every roll in a text, in order. Where two layouts fit the same words, the one listed first has them.

    Without `typed`, the shapes that people also type freely are not tried.
    """
    lower = text.lower()
    taken: list[Found] = []
    for layout in LAYOUTS:
        if (typed or layout.writer != "anyone") and any(cue in lower for cue in layout.cues):
            for match in layout.token.re.finditer(text):
                place = bisect_left(taken, match.end(), key=attrgetter("start"))
                if (not place or taken[place - 1].end <= match.start()) and (found := _found(layout, match)):
                    taken.insert(place, found)
    return taken


def _found(layout: Layout, match: re.Match[str]) -> Found | None:
    fields = match.groupdict()
    throws = layout.throws(fields)
    dice_at = match.start("dice")
    if _AFTER_OPERATOR.search(match.string[max(0, dice_at - 5) : dice_at]):
        # The total is of a longer sum than the expression that was read.
        throws = [] if layout.writer == "anyone" else [_without_total(throw, fields) for throw in throws]
    # People misadd their own sums, and put dice beside other figures; neither is an impossible roll.
    if layout.writer == "anyone" and (layout.name != "typed" or "shown" in fields):
        throws = [throw for throw in throws if throw.possible]
    if not throws:
        return None
    label = fields.get("label") or ("" if fields.get("name") or layout.name == "rollem" else None)
    return Found(*match.span(), dice_at, layout, throws, fields.get("name") or "", label, fields.get("stamp") or "")


def _without_total(throw: Throw, fields: dict[str, str | None]) -> Throw:
    shown = fields.get("shown") or "(" in (fields["dice"] or "") or "[" in (fields["dice"] or "")
    if shown:
        return replace(throw, total=None)
    return throw if throw.possible else replace(throw, dice=terms_of(throw.expression)[0], total=None)
