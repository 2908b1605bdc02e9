"""Lays out text for a terminal. All text passes through here, so nothing from a log can act as an escape code."""

import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from auditor.reports.text import printable

_STYLES = {
    "bold": "1",
    "dim": "2",
    "violation": "1;31",
    "query": "1;33",
    "note": "1;36",
    "dismissed": "1;2",
    "good": "1;32",
}


@dataclass(slots=True)
class Screen:
    colour: bool = False
    width: int | None = None
    """None leaves lines whole, for a file or a pipe."""
    _lines: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return "\n".join(self._lines).strip("\n") + "\n"

    def write(self, text: str, style: str = "", *, lead: str = "", lead_style: str = "", hang: str = "") -> None:
        """A paragraph after its lead. Its later lines start with `hang`, or else under its first word."""
        text, lead = printable(text), printable(lead)
        room = max(self.width - len(lead), 30) if self.width else len(text)
        first, *rest = (textwrap.wrap(text, room, break_on_hyphens=False) or [""]) if len(text) > room else [text]
        self._lines.append((self._paint(lead, lead_style) + self._paint(first, style)).rstrip())
        hang = self._paint(hang, lead_style) if hang else " " * len(lead)
        self._lines += [hang + self._paint(line, style) for line in rest]

    def gap(self) -> None:
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def heading(self, text: str) -> None:
        self.gap()
        self.write(text, "bold")

    def pairs(self, pairs: Iterable[tuple[str, str]], column: int, style: str = "") -> None:
        for name, text in pairs:
            self.write(text, style, lead=f"  {name}  ".ljust(column), lead_style="dim")

    def table(self, heads: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
        """The last column wraps."""
        cells = [[printable(cell) for cell in row] for row in (heads, *rows)]
        widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
        for number, row in enumerate(cells):
            lead = "  " + "".join(cell.ljust(width + 2) for cell, width in zip(row[:-1], widths, strict=False))
            style = "" if number else "dim"
            self.write(row[-1], style, lead=lead, lead_style=style)

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self.colour and style and text else text
