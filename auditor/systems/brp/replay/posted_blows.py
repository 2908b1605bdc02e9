"""The damage and the location in a player's post, and what becomes of those that are given twice."""

from dataclasses import dataclass

from auditor.replay.claims import Quotation, Reroll
from auditor.replay.result import DISCARDED
from auditor.script import Origin, Roll
from auditor.systems.brp.reading.damage import Thrown, read_damage
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.spots import Spot, read_spot
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from auditor.systems.brp.tables import Success
from grammars.brp import declarations as said
from grammars.brp import talk
from grammars.brp.phrases import Phrase

_DAMAGE = """DIE | AMOUNT [^ BREAK]{0,5} [DAMAGE PART] | [DAMAGE MAX HIT TOTAL ATTACK] [^ BREAK]{0,9} AMOUNT
    | DAMAGE STOP [^ BREAK]{0,12} EQUALS AMOUNT"""
_HEALING = "HEALS | SKILL (?= [^ END]* DIE )"
_WHOLE_THROW = "DIE (?: SIGN [FLAT DIE] )+ [^ FIGURE BREAK]{0,3} TERM"


@dataclass
class PostedBlow:
    turn: Turn
    words: Passage
    table: Table

    def read(self) -> None:
        healing = self.words.first(_HEALING)
        words = self.words if healing is None else self.words.until(healing)
        for part in words.cut_at(self._second_throw(words)):
            thrown = read_damage(part) if part.has(_DAMAGE) else None
            if thrown and all(map(self.table.direct, thrown.rolls)):
                self._take_damage(thrown, part)
        self._read_location()

    def _second_throw(self, words: Passage) -> list[int]:
        """Where the damage is begun afresh. Only a special rolls a weapon's dice twice."""
        dice, hit = words.all("DIE"), self.turn.attack.check
        afresh = [at for at in (*words.mentions(talk.AGAIN), *words.mentions(talk.OWNS_UP)) if dice and at < dice[-1]]
        if hit and hit.claimed in (None, Success.SUCCESS) and hit.played == {Success.SUCCESS}:
            throws = [] if words.mentions(said.SPECIAL_DAMAGE) else words.all(_WHOLE_THROW)[1:]
            afresh += [at for at in throws if not words.sentence(at).until(at).has("BONUS")]
        return [start for at in sorted(afresh) if (start := words.sentence(at).start) > dice[0]][:1]

    def _take_damage(self, thrown: Thrown, words: Passage) -> None:
        attack, before = self.turn.attack, self.turn.attack.thrown
        if before is None:
            attack.thrown = thrown if thrown.rolls or attack.check or words.has("HIT") else None
        elif thrown.rolls and (thrown.value == before.value or self.words.mentions(talk.FIRST_STANDS)):
            self.table.use(thrown.rolls, DISCARDED)
        elif thrown.total and before.total and (self.turn.amended or thrown.rolls):
            if thrown.dice == before.dice != "" and self._is_a_second_try(before.rolls[0], words):
                self.table.records.append(Reroll(before.rolls[0], thrown.rolls[0], attack.fighter.name))
            elif before.value != thrown.value:
                self.turn.correct(before.total, thrown.total, " damage", self.table)
            self.table.use(before.rolls, DISCARDED)
            thrown.open_ended, attack.thrown = True, thrown

    def _is_a_second_try(self, first: Roll, words: Passage) -> bool:
        """A typed figure may be given anew for any reason, and a roller's only by rolling again."""
        at_once = first.origin is Origin.ROLLER and first.line >= self.words.line
        return (words.says(talk.AGAIN) or at_once) and not words.mentions(talk.OWNS_UP)

    def _read_location(self) -> None:
        attack, words = self.turn.attack, self.words
        critical = attack.check is not None and attack.check.claimed is Success.CRITICAL
        choosing = _chosen(words, said.CHOOSES_LOCATION)
        if critical and not (choosing or attack.spot or words.has("[SPOT D20]")):
            choosing = _chosen(words.since(words.first("CRITICAL") or words.end), said.WANTS_A_PART)
        if attack.check and Success.CRITICAL not in attack.check.played and words.has("SPOT"):
            choosing = []  # It was rolled. If the part is not the roll's, the chart shows it.
        ignoring = [at for at in _chosen(words, said.IGNORES_ARMOR) if not words.after(at, "HAS")]
        if choosing and words.mentions(said.ARMOR_COUNTS):
            ignoring = []
        if (places := choosing + ignoring) and attack.check and not words.sentence(places[0]).mentions(said.EITHER):
            attack.picks_location, attack.ignores_armor = bool(choosing), bool(ignoring)
            attack.choice_line = words[max(places)].line
        rolls = words.all("SPOT")
        again = [words.sentence(at).start for at in rolls[1:2] if words.value(at) != words.value(rolls[0])]
        for part in [words.since(choosing[0])] if choosing else words.cut_at(again) if rolls else ():
            spot = read_spot(part, self.table.house)
            if spot and (spot.die is None or self.table.direct(spot.die)):
                self._take_spot(spot, part)

    def _take_spot(self, spot: Spot, words: Passage) -> None:
        attack, before, table = self.turn.attack, self.turn.attack.spot, self.table
        if before and before.roll and before.die and spot.roll and spot.die and before.roll.value != spot.roll.value:
            if not words.has("D20") and before.die.origin is Origin.ROLLER and before.mounted_die is False:
                table.use([before.die], "location")
                table.records.append(Quotation(spot.roll, before.roll.value, before.die, attack.fighter.name))
                spot.die = before.die
            elif self.words.mentions(talk.FIRST_STANDS) or not (spot.parts or self.turn.amended):
                table.use([spot.die], DISCARDED)
                return
            elif spot.mounted_die == before.mounted_die and self._is_a_second_try(before.die, words):
                table.records.append(Reroll(before.die, spot.die, attack.fighter.name))
        table.use([before.die] if before and before.die else [], DISCARDED)
        attack.spot = spot


def _chosen(words: Passage, phrase: Phrase) -> list[int]:
    leads = ((at, words.clause(at).until(at)) for at in words.affirms(phrase))
    return [at for at, lead in leads if not (lead.mentions(said.INSTEAD) or lead.mentions(said.WISHED))]
