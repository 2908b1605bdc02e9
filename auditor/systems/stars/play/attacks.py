"""Turns a fighter's plan into an attack."""

from itertools import pairwise

from auditor.replay.claims import DownedAct
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.model.rolls import Purpose, Said, Throw
from auditor.systems.stars.play import gear
from auditor.systems.stars.play.table import Plan, Table
from auditor.systems.stars.reading.line import Line
from auditor.systems.stars.reading.small_talk import is_strange
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot
from grammars.stars.vocabulary import OUTREACHING, SHOOTING

DECLARED = 8
"""Lines within which a declaration in an earlier message still belongs to a roll."""


def begin(table: Table, line: Line, phrase: Phrase, attacker: Fighter) -> Attack:
    plan, ledger = table.plans.pop(attacker, None) or Plan(), table.ledger

    def recent(said: Said | None) -> Said | None:
        return said if said and _is_recent(line, said.line) else None

    cue = plan.cues.get(Purpose.ATTACK)
    said = recent(cue.said if cue else None) or line.said()
    attack = Attack(attacker, None, said, table.house, table.scene, ledger.round, len(ledger.encounters))
    attack.attacker_named = plan.named or not attacker.npc or table.is_plain(attacker)
    _aim(table, line, phrase, attack, plan)
    attack.at_a_stranger, attack.by_a_stranger = plan.at_a_stranger and not plan.target, _is_by_a_stranger(line)
    attack.target_named &= not (attack.at_a_stranger or (plan.at_the_unknown and not plan.target))
    attack.attacker_named &= not attack.by_a_stranger
    attack.weapons = _weapons(attacker, plan, line, phrase)
    attack.target_weapons = attack.target.at_hand(Slot.WEAPON) if attack.target else []
    attack.other_hand, attack.at_once, attack.follows_up = plan.other_hand, plan.at_once, plan.follows_up
    ducks = any(cue.kind is Kind.DEFEND for cue in line.phrases) or line.has(*OUTREACHING)
    attack.closes = (plan.closes or (ducks and not line.beside(phrase, Kind.ATTACK))) and not plan.weapons
    attack.shot = plan.shot or not SHOOTING.isdisjoint(line.marked.present)
    attack.harmless = plan.harmless or line.means_no_harm
    attack.other_hand |= len({item for item, cue in plan.weapons if item and cue.said.line == said.line}) > 1
    attack.ability = plan.ability if plan.ability and recent(plan.ability.said) else None
    attack.preemptive, attack.sacrificial, attack.both = map(recent, (plan.preemptive, plan.sacrificial, plan.both))
    if attack.sacrificial and attack.preemptive and attack.preemptive.speaker != attack.sacrificial.speaker:
        attack.preemptive = None  # They were told of the one that they would face.
    for earlier in table.in_play:
        if earlier.line < line.post.line and _moves_on_from(table, attack, earlier):
            earlier.lapsed = True
    for earlier in table.in_play[-1:]:
        if _is_the_next_of_a_crowd(table, line, attack, earlier):
            earlier.in_a_volley = attack.in_a_volley = True
    for earlier in [one for one in table.in_play[-2:] if one.target is attack.target][-1:]:
        if _joins_in(table, line, attack, earlier):
            earlier.in_a_volley = attack.in_a_volley = True
    table.attacks.append(attack)
    line.post.focus = attack
    return attack


def _is_the_next_of_a_crowd(table: Table, line: Line, attack: Attack, earlier: Attack) -> bool:
    """No creature attacks twice running, so of several that the log does not tell apart, this is another."""
    alike = attack.attacker is earlier.attacker or earlier.attacker.nameless
    alike = alike and attack.attacker.npc and attack.target is earlier.target
    running = attack.round == earlier.round and not earlier.preemptive and line.lag(earlier.last_line) <= 2
    faceless = attack.attacker.nameless or (not attack.attacker.source.sure and attack.attacker.combatant.hp is None)
    several = table.crowded and (faceless or attack.attacker.plural in table.narrated)
    return alike and running and several and not line.has("again")


def _joins_in(table: Table, line: Line, attack: Attack, earlier: Attack) -> bool:
    """A second foe is said to attack as well, and nothing has touched the first."""
    other = earlier.attacker is not attack.attacker and not (earlier.attacker.out or earlier.attacker.nameless)
    unhurt = not any(one.target is earlier.attacker and True in contests.outcomes(one) for one in table.in_play[-1:])
    return other and unhurt and attack.round == earlier.round and line.has("too", "also", "joins")


def _moves_on_from(table: Table, attack: Attack, earlier: Attack) -> bool:
    """The same two have met again, or the player who was attacked has struck back without defending."""
    if earlier.attacker is attack.attacker:
        return (
            earlier.target is attack.target and earlier is not table.attacks[-1] and not (attack.both or earlier.both)
        )
    return (
        earlier.target is attack.attacker
        and not attack.attacker.npc
        and not (earlier.preemptive and earlier.undefended)
    )


def _is_recent(line: Line, declared: int) -> bool:
    return line.lag(declared) <= DECLARED


def _aim(table: Table, line: Line, phrase: Phrase, attack: Attack, plan: Plan) -> None:
    attacker = attack.attacker
    later = (table.mention(line, name) for name in line.beside(phrase, Kind.NAME) if name.at > phrase.at)
    target = plan.target or next((m for m in later if m and m.fighter.npc != attacker.npc), None)
    if attacker.npc and (not target or not target.named):
        target = line.post.hero or target or table.addressee(line, phrase)
    if target and target.fighter is not attacker:
        attack.target, attack.target_named = target.fighter, target.named
        return
    if line.own and (meant := _shortened(table, line)):
        attack.target, attack.target_named = meant, False
        table.notice(meant)
        return
    others = table.standing(npc=not attacker.npc) or [one for one in table.standing(npc=False) if one is not attacker]
    at_a_thing = any(word == "at" and line.is_a_stranger(at + 1) for at, word in enumerate(line.marked.words))
    foes = [one for one in (*table.cast.fighters, *(a.target for a in table.in_play)) if one and one.npc]
    duel = not (foes or table.foe or at_a_thing or (plan.at_the_unknown and line.own and table.narrated_on))
    guess = table.hero if attacker.npc else others[0] if duel and len(others) == 1 else table.likeliest_foe()
    opponent = table.opponent_of(attacker)
    attack.target = opponent or guess
    attack.target_named = others == [attack.target] or (
        guess is attack.target and guess is not None and table.is_plain(guess)
    )


def _shortened(table: Table, line: Line) -> Fighter | None:
    """The one creature whose name begins with a word of the line."""
    words = tuple(word for word in line.marked.words if len(word) > 2 and is_strange(word))
    meant = [foe for foe in table.standing(npc=True) if foe.name.lower().startswith(words)]
    return meant[0] if len(meant) == 1 else None


def _is_by_a_stranger(line: Line) -> bool:
    """`The drover goes for Wren`, where no creature is known by that name."""
    verbs = [] if line.own or line.post.foe else [cue for cue in line.phrases if cue.kind is Kind.ATTACK]
    return any(line.is_a_stranger(verb.at - 2) for verb in verbs)


def _weapons(attacker: Fighter, plan: Plan, line: Line, phrase: Phrase) -> list[Item]:
    """The weapon named nearest to the roll; failing that, any that they have at hand."""
    named = [(item, cue) for item, cue in plan.weapons if _is_recent(line, cue.said.line)]
    # A weapon that is packed away, and named beside one at hand, is only spoken of.
    named = [(item, cue) for item, cue in named if not (item and item.put_away)] or named
    if named:
        last = named[-1][1]
        nearest = [
            item for item, cue in named if (cue.said.line, cue.phrase.clause) == (last.said.line, last.phrase.clause)
        ]
        if len(set(nearest)) > 1 and last.said.line == line.number and line.word(last.phrase.at - 2) == "with":
            nearest = nearest[-1:]
        return [] if None in nearest else [item for item in dict.fromkeys(nearest) if item]
    following = [
        item
        for word in line.beside(phrase, Kind.GEAR)
        if word.at > phrase.at and not any(line.after(word, Kind.STARS))
        for item in gear.named(attacker, line, word)
    ]
    if attacker.wielding and ("with", "it") in pairwise(line.marked.words):
        following.append(attacker.wielding[0])
    return [item for item in following if item.slot is Slot.WEAPON][:1] or attacker.at_hand(Slot.WEAPON)


def roll_attack(table: Table, line: Line, phrase: Phrase, throw: Throw, *, cued: bool) -> Attack:
    attack = unrolled(table, throw.fighter)
    if attack:
        plan = table.plans.pop(throw.fighter, None)
        if attack.attacker is not throw.fighter:
            attack.attacker, attack.weapons = throw.fighter, _weapons(throw.fighter, plan or Plan(), line, phrase)
    else:
        attack = begin(table, line, phrase, throw.fighter)
    attack.roll, attack.last_line, line.post.focus = throw, line.number, attack
    attack.meets_a_charge = attack.target is not None and table.closer(line) is attack.target
    fighter, attack.cued, table.closing = throw.fighter, cued, None
    if fighter.combatant.hp == 0 and attack.attacker_named:
        table.records.append(DownedAct(line.number, fighter.name, throw.speaker, fighter.combatant.changes[-1].line))
    gear.attack_with(table, line, attack)
    follow_direction(table, attack, throw)
    return attack


def follow_direction(table: Table, attack: Attack, throw: Throw) -> None:
    """A moderator may name the target on either roll, and no later words change it."""
    if (target := table.cast.called(throw.roll.target)) and target is not attack.attacker:
        attack.target, attack.target_named, attack.directed = target, True, True
        table.notice(target)


def unrolled(table: Table, attacker: Fighter) -> Attack | None:
    """An attack whose defense was rolled first."""
    for attack in table.in_play[-3:]:
        theirs = attack.attacker is attacker or (attacker.npc and attack.attacker.npc and not attack.attacker_named)
        overtaken = attack.defense is not None and table.latest_throw(attack.defense.fighter) is not attack.defense
        if theirs and not (overtaken or attack.roll or attack.calls or attack.claims or attack.lapsed):
            return attack
    return None
