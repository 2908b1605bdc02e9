"""Goes through a log once, and hands each phrase to the part that understands it."""

from collections.abc import Callable

from auditor.names import name_key
from auditor.replay.result import IDLE, Replay, Sitting
from auditor.systems.stars.advice import Adviser
from auditor.systems.stars.model.attack import Claim
from auditor.systems.stars.play import (
    amendments,
    approaches,
    calls,
    counts,
    damage,
    declarations,
    edges,
    gear,
    hit_points,
    listings,
    losses,
    numbers,
    power,
    replies,
    sheets,
    shields,
    throws,
    two_weapons,
)
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.cast import Cast
from auditor.systems.stars.reading.line import Line, Post
from auditor.systems.stars.reading.small_talk import is_small_talk, is_strange
from auditor.systems.stars.reading.voices import speeches_in
from auditor.systems.stars.review.gaps import gaps_in
from auditor.systems.stars.review.summing_up import sum_up
from auditor.systems.stars.roster import StarsRoster
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase, change_of_mind, forbids, phrases_in, retracts
from grammars.stars.spelling import passages
from grammars.stars.vocabulary import LINGERING, OUTREACHING

MATCH = "fight"
_UNITLESS = (Kind.NUMBER, Kind.AMENDED, Kind.LEFT)
_ACTING = (Kind.ATTACK, Kind.DEFEND, Kind.SACRIFICE, Kind.UNDEFENDED)


def replay(sitting: Sitting, roster: StarsRoster) -> Replay:
    table = read(sitting, roster)
    records = sum_up(table)
    fought = {one for attack in table.attacks for one in (attack.attacker, attack.target)}
    cast = [*table.cast.fighters, table.cast.nameless]
    table.ledger.combatants = [
        one.combatant
        for one in cast
        if one in fought
        or any(change.line for change in one.combatant.changes)
        or (one.combatant.changes and (one.last_seen or one.combatant.player))
    ]
    for roll in sitting.script.rolls:
        roll.purpose = roll.purpose or IDLE
    rolls = sorted([*sitting.script.rolls, *(throw.roll for throw in table.throws)], key=lambda roll: roll.line)
    result = Replay(table.ledger, rolls, list(table.attacks), records, Adviser(table).advise, table.corrections)
    result.gaps = gaps_in(table)
    if len(sitting.script.rolls) > max(len(table.throws), 1):
        result.problem = "most of its rolls are of numbered dice, so it does not look like a fight with star dice"
    elif not any(attack.roll or attack.defense for attack in table.attacks):
        result.actions = []
    return result


def read(sitting: Sitting, roster: StarsRoster) -> Table:
    speeches = speeches_in(sitting, roster)
    heard = [(speech, words) for speech in speeches for words in passages(speech.text)]
    table = Table(sitting, speeches, roster.house, Cast(sitting, roster, heard))
    table.ledger.begin_encounter(1, MATCH, sitting.runners.at(1))
    for fighter in table.cast.fighters:
        combatant, given = fighter.combatant, sitting.starting_hp
        hp = given.get(name_key(fighter.name), given.get(name_key(combatant.player or ""), combatant.max_hp))
        if hp is not None:
            table.ledger.start(combatant, hp, 0)
    post = Post(0)
    for speech, words in heard:
        post = post if post.line == speech.message else Post(speech.message)
        marked = table.cast.lexicon.mark(words)
        phrases = phrases_in(tuple(marked.words), tuple(marked.gear))
        line = Line(speech, marked, phrases, table.cast.character_of(speech), post, sitting.script)
        _play(table, line)
        table.previous = line
    _end_encounter(table, len(sitting.script.transcript.lines))
    return table


def _play(table: Table, line: Line) -> None:
    words, table.line = line.marked.words, line.number
    if is_small_talk(line) or replies.explains_a_rule(table, line):
        table.loose_numbers += [line.figure(phrase.n) for phrase in line.phrases if phrase.n]
        return
    replies.answer(table, line)
    takes_back = retracts(tuple(words))
    line.post.retracts |= takes_back
    if takes_back or (not line.own and forbids(words)):
        table.retractions.append(line)
    if (takes_back or not line.own) and line.has("reaction", "reactions", "prowess"):
        table.reaction_talk.append(line.number)
    if not OUTREACHING.isdisjoint(words):
        table.reach_talk.append(line.number)
    if not line.own and line.has(*LINGERING):
        table.hazard_on = line.number
    turn = change_of_mind(words) if line.own and (takes_back or line.has("nah", "nope", "no")) else None
    for phrase in line.phrases:
        if turn is not None and phrase.at >= turn:
            power.think_again(table, line)
            turn = None
        table.order += 1
        if phrase.kind in _UNITLESS and not line.post.throws and _stands_alone(line, phrase):
            table.bare_numbers.append((line, phrase.n))
        if handler := _HANDLERS.get(phrase.kind):
            handler(table, line, phrase)
    if turn is not None:
        power.think_again(table, line)
    if line.own and (line.marked.names or words[:1] == ["--"] or any(p.kind in _ACTING for p in line.phrases)):
        table.notice(line.own)
    if not line.own:
        calls.went_on(table, line)
        table.narrated.update(words)
        table.narrated_on = line.number


def _stands_alone(line: Line, number: Phrase) -> bool:
    meant = number.meant or (line.marked.words[: number.at] == ["no"] and not number.supposed)
    return meant and line.word(number.at - 1) != "@" and not is_strange(line.word(number.end))


def _end_encounter(table: Table, line: int) -> None:
    encounter = table.ledger.encounters[-1]
    encounter.last_line, encounter.rounds = line, table.ledger.round


def _scene(table: Table, line: Line, phrase: Phrase) -> None:
    """A scene gives back reactions. Whether it gives back hit points and Power is for the table to say."""
    if not phrase.meant or (line.own and line.word(phrase.at) != "/"):
        return
    if table.in_play:
        _end_encounter(table, line.number - 1)
        table.ledger.begin_encounter(line.number, MATCH, table.sitting.runners.at(line.number))
        for fighter in table.cast.fighters:
            fighter.wielding = fighter.guarding = None
            if fighter.npc or not fighter.full_life or fighter.combatant.hp != fighter.full_life:
                fighter.rests.append(line.number)
            power.note(table, line, Kind.REFILL, fighter, 0, firm=False)
    table.scene, table.scene_starts = table.scene + 1, len(table.attacks)
    table.plans.clear()
    table.crowded = False


def _round(table: Table, line: Line, phrase: Phrase) -> None:
    if phrase.meant and not line.own and line.word(phrase.at - 1) not in ("in", "since", "from"):
        table.ledger.round = phrase.number("n") or (1 if "n" in phrase.parts else table.ledger.round + 1)


def _defend(table: Table, line: Line, phrase: Phrase) -> None:
    if not calls.defended(table, line, phrase):
        declarations.stance(table, line, phrase)


def _damage(table: Table, line: Line, phrase: Phrase) -> None:
    cured = any(cure.clause == phrase.clause for cure in line.before(phrase, Kind.REST))
    if cured and line.word(phrase.at) == "for":
        hit_points.healing(table, line, phrase)
    elif not (listings.describes_listing(table, line, phrase) or damage.is_soaked_by_gear(table, line, phrase)):
        damage.spoken(table, line, phrase)


def _sum(table: Table, line: Line, phrase: Phrase) -> None:
    if not hit_points.worked_out(table, line, phrase):
        damage.written_sum(table, line, phrase)


def _stars(table: Table, line: Line, phrase: Phrase) -> None:
    """A player's `4*` straight after their own figure of damage, or count of life, corrects it."""
    claims = [claim.figure for attack in table.in_play[-1:] for claim in attack.claims[-1:] if not attack.settled]
    own_figure = any(one.speaker == line.speech.speaker and line.since(one.line) == 1 for one in claims)
    if line.own and own_figure and line.speech.text.strip() == f"{phrase.n}*":
        losses.attach(table, line, table.in_play[-1], Claim(line.figure(phrase.n)))
    elif line.speech.text.strip() == f"{phrase.n}*" and amendments.puts_own_count_right(table, line, phrase):
        numbers.amended(table, line, phrase)
    else:
        counts.stars(table, line, phrase)


_HANDLERS: dict[Kind, Callable[[Table, Line, Phrase], None]] = {
    Kind.SCENE: _scene,
    Kind.ROUND: _round,
    Kind.NAME: declarations.name,
    Kind.PRONOUN: declarations.name,
    Kind.ATTACK: declarations.stance,
    Kind.CHECK: declarations.stance,
    Kind.DEFEND: _defend,
    Kind.DICE: declarations.dice,
    Kind.AGAIN: declarations.again,
    Kind.ABILITY: declarations.ability,
    Kind.BOTH: two_weapons.both,
    Kind.CLOSING: approaches.closing,
    Kind.CROWD: approaches.crowd,
    Kind.PREEMPTIVE: approaches.preemptive,
    Kind.SACRIFICE: approaches.sacrifice,
    Kind.UNDEFENDED: approaches.undefended,
    Kind.STARS: _stars,
    Kind.BOOST: throws.boost,
    Kind.VERSUS: counts.versus,
    Kind.PERCENT: shields.percent,
    Kind.HIT: calls.spoken,
    Kind.MISS: calls.spoken,
    Kind.SUM: _sum,
    Kind.DAMAGE: _damage,
    Kind.FRACTION: hit_points.fraction,
    Kind.HP: hit_points.stated,
    Kind.LEFT: numbers.left,
    Kind.HEALING: hit_points.healing,
    Kind.REST: hit_points.rest,
    Kind.FALL: hit_points.fall,
    Kind.AMENDED: numbers.amended,
    Kind.NUMBER: numbers.number,
    Kind.TOPIC: numbers.topic,
    Kind.SPEND: power.spend,
    Kind.POWER: power.count,
    Kind.REFILL: power.refill,
    Kind.WAIVER: power.waiver,
    Kind.EDGE: edges.more_damage,
    Kind.UNPAID: power.denial,
    Kind.PAYING: power.hint,
    Kind.GEAR: gear.word,
    Kind.TAG: listings.tag,
    Kind.TIER: listings.tier,
    Kind.SPREAD: listings.spread,
    Kind.REACH: listings.reach,
    Kind.STOW: gear.stowing,
    Kind.DRAW: gear.stowing,
    Kind.HOLD: gear.heading,
    Kind.CARRIED: gear.heading,
    Kind.STAT: sheets.stat,
    Kind.PROWESS: sheets.stat,
    Kind.ARMOR: sheets.armor,
    Kind.DURABILITY: sheets.durability,
    Kind.REPAIR: sheets.repair,
    Kind.BREAK: sheets.breakage,
    Kind.DISTANCE: approaches.distance,
}
