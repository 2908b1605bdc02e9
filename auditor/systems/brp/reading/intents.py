"""What a character is said to be doing this round."""

from dataclasses import dataclass, field

from auditor.replay.facts import Figure
from auditor.systems.brp.fighters import Arm, Fighter
from auditor.systems.brp.reading.passages import Passage
from grammars.brp.phrases import Phrase


@dataclass(slots=True)
class Intent:
    passages: list[Passage] = field(default_factory=list)
    line: int = 0
    """0 while nothing has been declared."""
    target: Fighter | None = None
    arms: list[Arm] = field(default_factory=list)
    """The weapons named, but for those that are put away or only parried with."""
    parries_with: set[str] = field(default_factory=set)
    """Unfamiliar names for a weapon or a shield."""
    manners: set[str] = field(default_factory=set)
    """Such as `thrust` and `swing`."""
    attacks: bool = False
    strikes: bool = False
    """The word for the attack is plainly aimed at someone."""
    forgoes: bool = False
    """It says that there is no attack."""
    spare_rolls: bool = False
    dodges: bool = False
    casts: bool = False
    keeps_off: bool = False
    closes: bool = False
    breaks_away: bool = False
    stunned: bool | None = False
    """None where someone is, and it may be the other."""

    move: Figure | None = None
    moves: bool = False
    draws: int = 0
    """Weapons drawn or sheathed."""
    draws_arrow: bool = False
    drops: bool = False
    aims: bool = False
    readied: bool = False
    """The missile is ready from an earlier round."""
    snap: bool = False
    other_action: bool = False
    """Something is done that may cost DEX; `paid_action`, that surely does."""
    paid_action: bool = False
    magic_points: int | None = None
    carried_over: bool = False
    rank: Figure | None = None
    ranked_from: Figure | None = None
    """The DEX that the working starts from."""
    written_costs: list[int] = field(default_factory=list)

    distance: Figure | None = None
    listed_range: int | None = None

    def says(self, phrase: Phrase) -> bool:
        return any(passage.says(phrase) for passage in self.passages)

    def mentions(self, phrase: Phrase) -> bool:
        return any(passage.mentions(phrase) for passage in self.passages)

    def gives(self, number: int, figures: str = "[N AMOUNT RESULT RANKED]") -> bool:
        """Whether the posts hold a number: unless asked, other than as a face, a roll or a chance."""
        return any(one.value(at) == number for one in self.passages for at in one.all(figures))

    def modifiers(self) -> list[int]:
        """Those that are written anywhere in the posts, but for a defense's."""
        sentences = (sentence for passage in self.passages for sentence in passage.sentences())
        return [flat for sentence in sentences if not sentence.has("GUARDING") for flat in sentence.modifiers()]

    def weapons_of(self, fighter: Fighter) -> list[Arm]:
        return list(dict.fromkeys(self.arms or filter(None, [fighter.usual_arm()])))

    def leaves_stunned(self, fighter: Fighter, round_number: int) -> bool | None:
        """None where it may be either way."""
        since = fighter.stun.line if fighter.stun else 0
        declared_before = any((self.line or one.line) < since for one in self.passages[:1])
        rolled_after = any(one.line > since and one.has("ROLL") for one in self.passages)
        stunned = fighter.stunned_in(round_number)
        if declared_before and stunned is not False:
            stunned = None if rolled_after else False
        both = (self.stunned, stunned)
        return True if True in both or both == (None, None) else None if None in both else False
