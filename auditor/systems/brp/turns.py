"""A player's round: the posts in which they declare and roll."""

from dataclasses import dataclass, field

from auditor.replay.claims import Correction, Quotation, Reroll, UnrolledResult
from auditor.replay.result import DISCARDED, ActionRecord
from auditor.script import Origin
from auditor.systems.brp.attacks import Attack, record_condition, record_damage, record_spot, record_timing
from auditor.systems.brp.chances import Chance
from auditor.systems.brp.checks import DEFENSES, Check, CheckReader, Label, Use, label_of, level_at
from auditor.systems.brp.fighters import Arm
from auditor.systems.brp.intents import read_intent
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.records import CriticalChoice, Declared, Said
from auditor.systems.brp.skills import arms_for, weigh
from auditor.systems.brp.table import Table
from auditor.systems.brp.tables import Success
from auditor.systems.brp.throws import read_damage, read_spot
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_LOOSE_CLAIM = (
    "(?: (?<! [^ BREAK COMMA AND] ) [A IS THE MY ALL JUST]{0,3} )"
    " (?P<label> [USING FIRST]{0,3} ) [IS A JUST COLON]{0,3} (?P<level> LEVEL ) (?= [BREAK COMMA AND PAST FOR LEVEL] )"
)


@dataclass(eq=False)
class Turn:
    attack: Attack
    line: int
    round: int
    encounter: int | None
    checks: list[Check] = field(default_factory=list)
    chances: list[Chance] = field(default_factory=list)
    lines: set[int] = field(default_factory=set)
    choice_line: int = 0
    amended: bool = False
    settled: bool = False
    resolved: bool = False
    """The GM has told what came of the attack."""

    @property
    def defenses(self) -> list[Check]:
        return [check for check in self.checks if check.use in DEFENSES]

    def record(self) -> ActionRecord:
        attack, fighter = self.attack, self.attack.fighter
        rolled = [f"{check.use} {check.roll.value}" + (f" against {check.chance.value}%" if check.chance else "") + (f" ({check.claimed})" if check.claimed is not None else "") for check in self.checks]
        claims: dict[str, int | str] = {}
        if attack.check:
            claims["roll"] = attack.check.roll.value
            claims |= {"chance": attack.check.chance.value} if attack.check.chance else {}
        claims |= {"damage": attack.thrown.total.value} if attack.thrown and attack.thrown.total else {}
        claims |= {"location": attack.spot.parts[0]} if attack.spot and attack.spot.parts else {}
        claims |= {"rank": attack.intent.rank.value} if attack.intent.rank else {}
        rolled += [f"{name} {claims[name]}" for name in ("damage", "location") if name in claims]
        return ActionRecord(
            line=self.line,
            lines=sorted(self.lines),
            encounter=self.encounter,
            round=self.round,
            actor=fighter.name,
            speaker=attack.speaker,
            kind="rolls" if self.checks else "intent",
            target=attack.intent.target.name if attack.intent.target else None,
            weapon=attack.arm.name if attack.arm else None,
            rolls=sorted({check.die.line for check in self.checks}),
            claims=claims,
            summary=f"{fighter.name} rolls {', '.join(rolled)}." if rolled else f"{fighter.name} states an intent.",
        )


def read_turn(turn: Turn, post: Passage, checks: list[Check], table: Table) -> None:
    """Add one of the player's posts."""
    attack = turn.attack
    owns_up = bool(post.mentions(said.OWNS_UP)) and bool(turn.checks or attack.intent.line)
    turn.amended |= owns_up and bool(turn.checks)
    turn.lines.update(post[at].line for at in post.all("[FIGURE INTENT DISTANCE ATTACK]"))
    if owns_up and post.has("DISTANCE"):
        attack.intent.move = None
    read_intent(attack.intent, post, attack.fighter)
    for check, following in zip(checks, [*checks[1:], None], strict=False):
        _place(turn, check, post.between(check.place, following.place if following else post.end), owns_up, table)
    if checks or turn.checks:
        _take_loose_claims(turn, post, checks)
    hit = next((check for check in checks if check is attack.check), None)
    rolls = post.since(post.row(hit.place).start if hit and post.since(hit.place).has("[DIE AMOUNT SPOT]") else post.start)
    if hit or attack.check or post.has("[DIE SPOT]") or attack.intent.attacks:
        dice = rolls.all("DIE")
        second_thoughts = [at for at in (*rolls.mentions(said.AGAIN), *rolls.mentions(said.OWNS_UP)) if dice and dice[0] < at < dice[-1]]
        cut = rolls.sentence(min(second_thoughts)).start if second_thoughts else rolls.end
        for part in (rolls.until(cut), rolls.since(cut)) if dice and dice[0] < cut < rolls.end else (rolls,):
            _read_blow(turn, part, table)


def read_checks(post: Passage, table: Table) -> list[Check]:
    checks = CheckReader(post, table.house, narrated=False).checks
    return [check for check in checks if not _is_talk(check, post.sentence(check.place)) and table.admits(check)]


def _is_talk(check: Check, sentence: Passage) -> bool:
    if check.die.total is not None:
        return False
    unplaced = check.label.use is None and check.claimed is None and not sentence.mentions(said.AGAIN) and sentence.end - sentence.start > 6
    return sentence.supposed(check.place) and not check.chance or bool(sentence.until(check.place).mentions(said.BYGONE)) or (unplaced and not check.chance)


def _place(turn: Turn, check: Check, onward: Passage, owns_up: bool, table: Table) -> None:
    attack, label = turn.attack, check.label
    hits = onward.has("[DIE SPOT AMOUNT]") or onward.between(check.place, check.end).has("[HIT MISS]")
    unfamiliar = label.use is Use.SKILL and not onward.post.whole.between(check.place - 6, check.place).has("[SKILL CAST]")
    if attack.check is None and (label.use is None or unfamiliar) and not attack.intent.casts and (hits or (attack.intent.attacks and label.use is None)):
        label.use = Use.ATTACK
    restates = any(other.roll.value == check.roll.value for other in turn.checks) and not check.die.total
    again = onward.post.whole.between(check.place - 14, check.place).mentions(said.AGAIN)
    if attack.check and again and label.use is None:
        label.use = turn.checks[-1].use
    elif attack.check and label.use is Use.ATTACK and not (label.named or hits or restates or again or owns_up) and check.against != attack.check.against and check.chance:
        label.use = Use.PARRY
    if label.use is Use.DEFENSE and turn.defenses and not label.weapon and label.ordinal:
        label.use = turn.defenses[-1].use if not label.named else label.use
    splits = label.use is Use.ATTACK and not restates and not again and attack.intent.mentions(said.SPLITS) and max(check.against, default=0) >= 40 and not onward.post.whole.has("DIE .* SCALED | SCALED .* DIE")
    earlier = None if splits else next((other for other in turn.checks if _same_roll(other, check, restates, bool(again) or owns_up)), None)
    if earlier:
        _repeat(turn, earlier, check, onward, owns_up, table)
        return
    if label.use in DEFENSES and label.ordinal is None:
        alternative = onward.post.whole.sentence(check.place).until(check.place).has("IF")
        label.ordinal = 1 if alternative else len(turn.defenses) + 1
    turn.checks.append(check)
    if label.use is Use.ATTACK and attack.check is None:
        attack.check = check


def _same_roll(earlier: Check, later: Check, restates: bool, redone: bool) -> bool:
    if restates and earlier.roll.value == later.roll.value:
        return later.chance is None or later.against == earlier.against or redone or earlier.chance is None
    if earlier.use is Use.ATTACK:
        return later.use is Use.ATTACK and (later.label.ordinal or 1) == 1
    if earlier.use not in DEFENSES or later.use not in (earlier.use, Use.DEFENSE):
        return False
    retold = earlier.die.origin is Origin.ROLLER and later.die.total is None
    return (later.label.ordinal or (1 if retold or redone else 0)) == earlier.label.ordinal


def _repeat(turn: Turn, earlier: Check, later: Check, onward: Passage, owns_up: bool, table: Table) -> None:
    """The same roll told again, misquoted, put right or made afresh."""
    post, attack, name = onward.post.whole, turn.attack, turn.attack.fighter.name
    again = post.says(said.AGAIN)
    if later.roll.value == earlier.roll.value or (earlier.die.origin is Origin.ROLLER and later.die.total is None and not again):
        if later.chance and (owns_up or not earlier.chance):
            if earlier.chance and earlier.against != later.against:
                what = f"{earlier.chance.value}% was changed to {later.chance.value}%"
                table.corrections.append(Correction(earlier.chance, earlier.chance.line, later.roll.line, name, attack.speaker, what))
                earlier.claimed = None
            earlier.chance, earlier.against, earlier.quoted = later.chance, later.against, later.quoted
        if later.roll.value != earlier.roll.value:
            if all(other.roll.value != later.roll.value for other in turn.checks):
                earlier.misquoted = Quotation(later.roll, earlier.roll.value, earlier.die, name)
                table.records.append(earlier.misquoted)
        elif later.claimed is not None and (owns_up or earlier.claimed is None):
            earlier.claimed, earlier.claim_line, earlier.plain = later.claimed, later.claim_line, later.plain
        return
    if not later.against:
        later.chance, later.against, later.quoted = earlier.chance, earlier.against, earlier.quoted
    gains = later.succeeded is not False and earlier.succeeded is not True
    used = later.claimed is not None or onward.has("[DIE SPOT AMOUNT]") or again
    if post.mentions(said.FIRST_STANDS) or not (owns_up or (used and (gains or again))):
        table.use([later.die], DISCARDED)
        return
    later.label = Label(earlier.use, earlier.label.ordinal, later.label.weapon or earlier.label.weapon, named=True)
    turn.checks[turn.checks.index(earlier)] = later
    attack.check = later if attack.check is earlier else attack.check
    table.use([earlier.die], DISCARDED)
    same_weapon = not earlier.label.weapon or later.label.weapon and later.label.weapon.meaning == earlier.label.weapon.meaning
    if same_weapon and (again or (later.against == earlier.against and (earlier.die.origin is Origin.ROLLER or not owns_up))):
        later.rerolled = Reroll(earlier.die, later.die, name)
        table.records.append(later.rerolled)


def _take_loose_claims(turn: Turn, post: Passage, checks: list[Check]) -> None:
    """`Special! Both parries fail.`, some lines below a roller's results."""
    rest = post.since(checks[0].end if checks else post.start)
    for start in rest.all(_LOOSE_CLAIM):
        found = rest.at(start, _LOOSE_CLAIM)
        if not found or any(check.place < found.start("level") < check.end for check in checks) or not rest.affirmed(at := found.start("level")):
            continue
        label, level = label_of(rest.between(*found.span("label"))), level_at(rest, at)
        unclaimed = [check for check in turn.checks if check.claimed is None and (check not in checks or check.place < at)]
        if label.use in DEFENSES:
            fitting = [check for check in unclaimed if check.use in DEFENSES]
            fitting = fitting if rest.between(start, at).has("ALL") else [check for check in fitting if check.label.ordinal == (label.ordinal or 1)]
        elif label.use or rest.cue(at) == Cue.HIT or not any(check.fits(level) for check in unclaimed if check is not turn.attack.check):
            fitting = [check for check in unclaimed if check is turn.attack.check and label.use in (None, Use.ATTACK)]
        else:
            fitting = [check for check in unclaimed if check is turn.attack.check and check.fits(level)]
        for check in fitting:
            check.claim(rest, at)


def _read_blow(turn: Turn, post: Passage, table: Table) -> None:
    attack = turn.attack
    healing = post.first("[HEALS] | SKILL (?= [^ END]* DIE )")
    thrown = read_damage(post if healing is None else post.until(healing)) if post.has("DIE | AMOUNT [^ BREAK]{0,5} [DAMAGE PART] | [DAMAGE MAX HIT TOTAL ATTACK] [^ BREAK]{0,9} AMOUNT") else None
    if thrown and not all([table.direct(roll) for roll in thrown.rolls]):
        thrown = None
    if thrown and attack.thrown and thrown.total and attack.thrown.total and (turn.amended or thrown.rolls):
        before = attack.thrown.total
        if thrown.written == attack.thrown.written and thrown.rolls and post.says(said.AGAIN) and not post.mentions(said.OWNS_UP):
            table.records.append(Reroll(attack.thrown.rolls[0], thrown.rolls[0], attack.fighter.name))
        elif before.value != thrown.total.value:
            what = f"{before.value} damage was changed to {thrown.total.value}"
            table.corrections.append(Correction(before, before.line, thrown.line, attack.fighter.name, attack.speaker, what))
        table.use(attack.thrown.rolls, DISCARDED)
        thrown.open_ended, attack.thrown = True, thrown
    elif thrown and not attack.thrown and (thrown.rolls or attack.check or post.has("HIT")):
        attack.thrown = thrown
    choosing = [at for at in post.affirms(said.CHOOSES_LOCATION) if not post.clause(at).until(at).mentions(said.INSTEAD)]
    ignoring = [at for at in post.mentions(said.IGNORES_ARMOR) if post.affirmed(at) and not post.clause(at).until(at).mentions(said.INSTEAD) and not post.after(at, "HAS")]
    if (choosing or ignoring) and attack.check and not post.sentence((choosing or ignoring)[0]).mentions(said.EITHER):
        attack.picks_location, attack.ignores_armor = bool(choosing), bool(ignoring)
        turn.choice_line = post[max(choosing + ignoring)].line
    spot = read_spot(post.since(choosing[0]) if choosing else post, table.house) if post.has("SPOT") or choosing else None
    if spot and (spot.die is None or table.direct(spot.die)):
        if attack.spot and attack.spot.die:
            table.use([attack.spot.die], DISCARDED)
        attack.spot = spot


def settle_turn(turn: Turn, before: Turn | None, table: Table) -> None:
    """The player has finished: give the rules what they posted, in the state that they posted it in."""
    turn.settled, attack = True, turn.attack
    fighter, intent, hit = attack.fighter, attack.intent, attack.check
    if hit:
        attack.arms = arms_for(hit, fighter, intent)
        attack.bearing.append(hit)
    else:
        attack.arms = list(dict.fromkeys(intent.arms)) or ([usual] if (usual := fighter.usual_arm()) else [])
    fighter.wielding, fighter.opponent = attack.arm or fighter.wielding, intent.target or fighter.opponent
    for check in turn.checks:
        table.use([check.die], check.use)
        turn.chances += filter(None, [weigh(check, fighter, intent, table, next(iter(turn.defenses), None))])
    casts = intent.casts and any(check.use is Use.SKILL and not check.label.skill.startswith(("spot", "listen")) for check in turn.checks)
    acts = casts or (not intent.forgoes and (intent.attacks or bool(hit and not intent.spare_rolls and not intent.move)))
    acts = acts or bool(hit and attack.thrown and not intent.forgoes and not intent.spare_rolls and not intent.mentions(said.LATER))
    last = before.attack.timing if before else None
    carried_in = bool(last and (last.intent.carried_over or (not before or not before.attack.check) and (last.intent.aims or last.intent.casts) or max(last.legal, default=1) < 1))
    record_timing(attack, table, acts=acts, carried_in=carried_in, rolled=casts or bool(hit))
    record_condition(attack, Said(intent.line or turn.line, attack.speaker, fighter.name), turn.checks, table)
    if attack.thrown:
        attack.damage = record_damage(attack, attack.thrown, attack.speaker, _damage_levels(hit), table)
        if not hit and not attack.thrown.rolls and attack.thrown.total:
            table.records.append(UnrolledResult(attack.thrown.total, fighter.name))
    if attack.spot:
        record_spot(attack, attack.spot, table)
    if hit and attack.picks_location:
        critical = Success.CRITICAL in hit.played or not hit.played
        attack.add(CriticalChoice(Said(turn.choice_line, attack.speaker, fighter.name), True, attack.ignores_armor, critical), table)
    table.records.append(_declared(turn))


def _damage_levels(hit: Check | None) -> set[Success]:
    if hit is None or hit.misquoted:
        return set()
    if hit.claimed is None:
        return hit.played | ({Success.SUCCESS} if hit.played else set())
    if hit.claimed > Success.SUCCESS:
        return hit.played if not hit.fits(hit.claimed) else {hit.claimed}
    return hit.played


def _declared(turn: Turn) -> Declared:
    attack, intent = turn.attack, turn.attack.intent
    hit = attack.check
    where = Said(hit.roll.line if hit else intent.line or turn.line, attack.speaker, attack.fighter.name)
    if hit is None:
        return Declared(where, intent.line, "an attack" if intent.attacks and not intent.forgoes else "", None, True)
    rolled_for = f"the {attack.arm.name}" if attack.arm else "an attack"
    if hit.label.weapon and intent.arms and not any(_alike(arm, other) for arm in attack.arms for other in intent.arms):
        return Declared(where, intent.line, f"the {intent.arms[0].name}", rolled_for, False)
    elsewhere = intent.forgoes or (intent.casts and not intent.attacks and not intent.arms)
    peaceful = elsewhere and not (intent.attacks or (intent.arms and intent.target)) and not intent.spare_rolls and not intent.keeps_off
    return Declared(where, intent.line, "no attack" if peaceful else "an attack", rolled_for, not peaceful)


def _alike(one: Arm, other: Arm) -> bool:
    return one is other or (one.family == other.family and not (one.listed and other.listed))
