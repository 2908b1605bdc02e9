"""A player's round: the posts in which they declare and roll."""

from dataclasses import dataclass, field, replace

from auditor.replay.claims import Correction, UnrolledResult
from auditor.replay.facts import Figure
from auditor.replay.result import ActionRecord
from auditor.systems.brp.fighters import Arm
from auditor.systems.brp.reading.labels import DEFENSES, Use
from auditor.systems.brp.reading.scene import distances
from auditor.systems.brp.records.chances import Cause, Chance
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import CriticalChoice, Declared, KeepingOff, Said
from auditor.systems.brp.replay.attacks import Attack, record_damage, record_spot, record_timing
from auditor.systems.brp.replay.fitness import is_an_action, record_fitness
from auditor.systems.brp.replay.skills import arms_for, weigh
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.tables import Success
from grammars.brp import declarations as said

_AS_FAR_AS_A_FOE = """DISTANCE METRES TO THE? NAME
    | [ATTACK MOVE] [ON TO]? THE? NAME [COMMA HE IS OPEN]{1,3} DISTANCE (?! [^ BREAK]{0,2} FROM THE )"""


@dataclass(eq=False)
class Turn:
    attack: Attack
    line: int
    round: int
    encounter: int
    checks: list[Check] = field(default_factory=list)
    chances: list[Chance] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)
    amended: bool = False
    """Someone has had second thoughts about it, so the GM need not go by it as posted."""
    answered: bool = False
    """The GM has posted since the rolls were made, though perhaps in words that were not understood."""
    called_again: bool = False
    """The GM has asked for its rolls afresh."""
    settled: bool = False
    resolved: bool = False
    """The GM has told what came of the attack."""

    @property
    def defenses(self) -> list[Check]:
        return [check for check in self.checks if check.use in DEFENSES]

    @property
    def untold(self) -> Check | None:
        """The attack roll, while the GM has yet to tell what came of it."""
        return None if self.resolved else self.attack.check

    def correct(self, slip: Figure, right: Figure, unit: str, table: Table) -> None:
        attack, what = self.attack, f"{slip.value}{unit} was changed to {right.value}{unit}"
        table.corrections.append(Correction(slip, slip.line, right.line, attack.fighter.name, attack.speaker, what))

    def record(self) -> ActionRecord:
        attack, hit, name = self.attack, self.attack.check, self.attack.fighter.name
        blow = {"damage": attack.posted, "location": next(iter(attack.spot.parts), None) if attack.spot else None}
        figures = {"roll": hit.roll if hit else None, "chance": hit.chance if hit else None, "rank": attack.intent.rank}
        claims = {key: figure.value for key, figure in figures.items() if figure} | blow
        rolled = [*map(str, self.checks), *(f"{key} {value}" for key, value in blow.items() if value is not None)]
        return ActionRecord(
            line=self.line,
            lines=sorted(self.lines),
            encounter=self.encounter,
            round=self.round,
            actor=name,
            speaker=attack.speaker,
            kind="rolls" if self.checks else "intent",
            target=attack.intent.target.name if attack.intent.target else None,
            weapon=attack.arm.name if attack.arm else None,
            rolls=sorted({check.die.line for check in self.checks}),
            claims={key: value for key, value in claims.items() if value is not None},
            summary=f"{name} rolls {', '.join(rolled)}." if rolled else f"{name} states an intent.",
        )


def settle_turn(turn: Turn, before: Turn | None, table: Table) -> None:
    """The player has finished: give the rules what they posted, in the state that they posted it in."""
    turn.settled, attack = True, turn.attack
    fighter, intent, hit = attack.fighter, attack.intent, attack.check
    attack.arms = arms_for(hit, fighter, intent) if hit else intent.weapons_of(fighter)
    fighter.wielding, fighter.opponent = attack.arm or fighter.wielding, intent.target or fighter.opponent
    for check in turn.checks:
        table.use([check.die], check.use)
        turn.chances += filter(None, [weigh(check, fighter, intent, table, next(iter(turn.defenses), None))])
    _report_a_forgotten_state_once(turn, table)
    intent.move = intent.move or _implied_move(attack, table)
    intent.moves |= bool(intent.distance) and not (attack.shoots or intent.casts)  # There may be ground to cover.
    fighter.moved_at = intent.line if intent.move else fighter.moved_at
    casts = intent.casts and any(check.use is Use.SKILL and _may_cast(check) for check in turn.checks)
    acts = casts or _attacks(attack)
    record_timing(attack, table, acts=acts, rolled=casts or bool(hit), carried_in=_owes(before))
    record_fitness(attack, Said(intent.line or turn.line, attack.speaker, fighter.name), turn.checks, table)
    if attack.thrown:
        record_damage(attack, attack.thrown, attack.speaker, _levels_for_damage(hit), table)
        if not hit and not attack.thrown.rolls and attack.thrown.total:
            table.records.append(UnrolledResult(attack.thrown.total, fighter.name))
        if hit and intent.keeps_off and attack.thrown.total and attack.thrown.working.says(said.IS_HURT_AS_WELL):
            where = Said(attack.thrown.line, attack.speaker, fighter.name)
            attack.add(KeepingOff(where, hit, attack.thrown.total.value, None), table)
    _doubt_the_weapon(turn, table)
    if attack.spot:
        record_spot(attack, attack.spot, table)
    if hit and attack.picks_location and not table.scene.free_pick:
        critical = Success.CRITICAL in hit.played or not hit.played
        where = Said(attack.choice_line, attack.speaker, fighter.name)
        attack.add(CriticalChoice(where, attack.ignores_armor, critical), table)
    if not fighter.npc:
        table.records.append(_declared(turn))


def _implied_move(attack: Attack, table: Table) -> Figure | None:
    """Someone who goes the whole way, or runs up and strikes, has moved as far as their goal was said to be."""
    intent, fighter = attack.intent, attack.fighter
    if not intent.moves or attack.shoots or intent.casts:
        return None
    seen = [one for one in table.scene.about(intent) if one.round == table.round]
    told = [Figure(one.value, intent.line, attack.speaker) for one in distances(seen, fighter)]
    far = intent.distance or (told[0] if len(told) == 1 else None)
    if far is None or intent.says(said.WHOLE_WAY):
        return far
    of_the_target = not intent.distance or any(one.has(_AS_FAR_AS_A_FOE) for one in intent.passages)
    stays_put = not any(one.words.has("MOVE") or one.words.mentions(said.APPROACHES) for one in seen)
    strikes_there = intent.strikes and attack.check and not intent.mentions(said.MAY_NOT_ARRIVE)
    return far if of_the_target and stays_put and strikes_there and far.value > table.house.moves[-1] else None


def _doubt_the_weapon(turn: Turn, table: Table) -> None:
    """Where no weapon is named with the roll, and neither its chance nor its dice are the sheet's, it is another."""
    hit, damage = turn.attack.check, turn.attack.damage
    chance = next((one for one in turn.chances if one.check is hit and one.fault is Cause.SKILL), None)
    if hit and not hit.label.weapon and chance and damage and damage.wrong:
        table.records.remove(chance)
        table.records.remove(damage)


def _report_a_forgotten_state_once(turn: Turn, table: Table) -> None:
    """To forget a stun or close combat is one mistake, however many of the turn's rolls it touches."""
    for cause in (Cause.STUN, Cause.CLOSE_COMBAT):
        for chance in [one for one in turn.chances if one.fault is cause][1:]:
            table.records.remove(chance)


def _may_cast(check: Check) -> bool:
    return is_an_action(check) or check.label.skill == "pow"


def _attacks(attack: Attack) -> bool:
    """The rulebook asks for an attack roll every round, so after a move the roll alone proves nothing."""
    intent = attack.intent
    if intent.forgoes or intent.strikes or (intent.attacks and (attack.check or not intent.move)):
        return not intent.forgoes
    if attack.check is None or intent.spare_rolls:
        return False
    engages = attack.thrown or attack.spot or (intent.arms and intent.target)
    return not intent.move or bool(engages and not intent.mentions(said.LATER))


def _owes(before: Turn | None) -> bool:
    """Whether the round before may have paid part of this one's cost."""
    if before is None or (timing := before.attack.timing) is None:
        return False
    intent = timing.intent
    begun = before.attack.check is None and (intent.aims or intent.casts)
    return intent.carried_over or begun or max(timing.legal, default=1) < 1


def _levels_for_damage(hit: Check | None) -> set[Success]:
    if hit is None or hit.misquoted or not hit.played:
        return set()
    if hit.claim is None:
        return hit.played | {Success.SUCCESS}
    return {hit.claim.level} if hit.claim.level > Success.SUCCESS and hit.fits(hit.claim) else hit.played


def _declared(turn: Turn) -> Declared:
    attack, intent, hit = turn.attack, turn.attack.intent, turn.attack.check
    where = Said(hit.roll.line if hit else intent.line or turn.line, attack.speaker, attack.fighter.name)
    if hit is None:
        if not intent.line and sum(check.use is Use.OTHER for check in turn.checks) > 1:
            return Declared(where, 0, "", "the round", True)
        spell = next((check for check in turn.checks if check.use is Use.SKILL and is_an_action(check)), None)
        if spell and spell.label.skill and intent.strikes and not (intent.casts or intent.other_action):
            return Declared(replace(where, line=spell.roll.line), intent.line, "an attack", spell.label.skill, False)
        return Declared(where, intent.line, "an attack" if intent.attacks and not intent.forgoes else "", None, True)
    rolled_for = f"the {attack.arm.name}" if attack.arm else "an attack"
    if hit.label.weapon and intent.arms and not any(_alike(arm, other) for arm in attack.arms for other in intent.arms):
        return Declared(where, intent.line, f"the {intent.arms[0].name}", rolled_for, False)
    manners = intent.manners - {""}
    if attack.shoots and hit.label.weapon and not intent.arms and manners and "shot" not in manners:
        return Declared(where, intent.line, "a blow", rolled_for, False)
    warlike = intent.attacks or intent.keeps_off or intent.spare_rolls or (intent.arms and intent.target)
    busy = (intent.casts or intent.says(said.TENDED)) and not intent.arms
    peaceful = (not warlike and (intent.forgoes or busy)) or _attacks_only_in_the_roll(turn, hit)
    return Declared(where, intent.line, "no attack" if peaceful else "an attack", rolled_for, not peaceful)


def _attacks_only_in_the_roll(turn: Turn, hit: Check) -> bool:
    """The intent rules out an attack, and nothing but the line of the roll speaks of one."""
    intent = turn.attack.intent
    lines = {one[at].line for one in intent.passages for at in one.all("[ATTACK WEAPON]") if not one.denied(at)}
    apart = intent.line != hit.roll.line and not (intent.spare_rolls or intent.keeps_off or turn.amended)
    return intent.forgoes and apart and lines == {hit.roll.line}


def _alike(one: Arm, other: Arm) -> bool:
    return (
        one is other
        or (other.name.endswith(one.name.split()[-1]) and not one.listed)
        or (one.family == other.family and not (one.listed and other.listed))
    )
