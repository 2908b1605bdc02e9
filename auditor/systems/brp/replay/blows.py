"""One attack as the GM tells it, with the rolls that go with it."""

from dataclasses import dataclass

from auditor.replay.facts import Figure
from auditor.replay.ledger import Change
from auditor.replay.result import ActionRecord
from auditor.systems.brp import tables
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import Said
from auditor.systems.brp.replay.attacks import Attack
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.tables import Success
from grammars.brp import declarations as said


@dataclass(eq=False)
class Blow:
    exchange: Exchange
    attack: Attack | None
    """None where it cannot be told whose it is."""
    defenses: list[Check]
    """Each roll that may be the one that met it."""
    round: int
    encounter: int
    amended: bool = False
    part: str | None = None
    raw: int | None = None
    """The damage before armor."""
    stopped: int | None = None
    """What the armor is played as stopping, where that can be told."""
    taken: Figure | None = None
    change: Change | None = None

    @property
    def words(self) -> Passage:
        return self.exchange.words

    @property
    def check(self) -> Check | None:
        return self.attack.check if self.attack else self.exchange.attack

    @property
    def posted(self) -> int | None:
        return self.attack.posted if self.attack else None

    @property
    def due(self) -> set[Success]:
        """The levels that may land; empty where the rolls do not tell."""
        guards = [level for defense in self.defenses for level in defense.played or tuple(Success)]
        if not guards:
            met = self.words.has("(?<! NOT ) GUARDING | [STOPPED SHIELD]") or self.words.mentions(said.LOWERED)
            guards = [Success.FAILURE, Success.SUCCESS, Success.SPECIAL] if met else [Success.FAILURE]
        return tables.landing(self.check.played, guards) if self.check else set()

    @property
    def muddled(self) -> bool:
        """Its words tell of more than this blow, or of another: they give damage to two locations, say."""
        if self.exchange.in_doubt or len({*map(self.words.value, self.words.all("TAKEN THROUGH"))}) > 1:
            return True
        hurt = self.words.spans("[AMOUNT TAKEN LOW ROLL] DAMAGE? [TO IN] OWNED? PART | PART FOR [AMOUNT TAKEN]")
        return len({found[at].meaning.split()[-1] for found in hurt for at in found.all("PART")}) > 1

    @property
    def lowered(self) -> bool:
        return self.check is not None and bool(self.due) and max(self.due) < max(self.check.played)

    @property
    def may_be_critical(self) -> bool:
        return Success.CRITICAL in self.due if self.due else self.words.has("CRITICAL")

    def told_on(self, line: int) -> Said:
        return self.exchange.said_of(self.exchange.attacker, line)

    def record(self) -> ActionRecord:
        exchange, words = self.exchange, self.words
        attacker = exchange.attacker.name if exchange.attacker else "Someone"
        target = exchange.defender.name if exchange.defender else None
        result = f"{self.taken.value} damage" + f" to the {self.part}" * bool(self.part) if self.taken else "no damage"
        claims = {"damage": self.raw, "taken": self.taken.value if self.taken else None, "location": self.part}
        return ActionRecord(
            line=words.line,
            lines=sorted({words[at].line for at in words.places}),
            encounter=self.encounter,
            round=self.round,
            actor=attacker,
            speaker=words.post.speaker,
            kind="attack",
            target=target,
            weapon=self.attack.arm.name if self.attack and self.attack.arm else None,
            rolls=sorted({check.die.line for check in (exchange.attack, exchange.defense, *exchange.others) if check}),
            claims={key: value for key, value in claims.items() if value is not None},
            summary=f"{attacker} attacks{f' {target}' if target else ''}: {result}.",
        )
