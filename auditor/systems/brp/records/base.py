"""What every record for the rules has."""

from dataclasses import dataclass, field


@dataclass(eq=False)
class Judged:
    span: tuple[int, int] | None = field(default=None, kw_only=True)
    """The lines from a player's first post of the round to the GM's answer, within which a ruling can be about it."""
