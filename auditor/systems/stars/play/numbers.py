"""Numbers with no unit, which take their meaning from the state of play."""

from itertools import takewhile

from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Claim
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play import amendments, edges, gear, losses, power, sheets
from auditor.systems.stars.play.hit_points import MOST_DAMAGE, MOST_DURABILITY, MOST_POWER, counted
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.play.tallies import begin_with, may_have_hit, tally, undoes_a_mistake
from auditor.systems.stars.reading.line import Line
from auditor.systems.stars.reading.small_talk import is_strange
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.vocabulary import KEEPING

_COUNTS = (Kind.SPEND, Kind.POWER, Kind.DURABILITY, Kind.DAMAGE, Kind.SUM, Kind.FRACTION, Kind.HP, Kind.UNPAID)
_LINKING = frozenset("is am are now still down back stands standing sits sitting stays staying left only :".split())
_AROUND_A_FIGURE = frozenset({"so", "then", "ok", "more", "again", "another", "to", "on", "him", "her", "it", "the"})
_EXCLAMATIONS = frozenset({"ok", "okay", "oh", "ow", "ouch", "oof", "ugh", "so", ",", ".", "!"})
_AFTER_A_COUNT = ("", ".", "!", ",", "now")
_MISCOUNT = 3
_SOON = 6
"""Lines within which a bare number can be about an earlier figure."""


def number(table: Table, line: Line, phrase: Phrase) -> None:
    recounts = any(one.miscount and one.miscount.right == phrase.n for one in table.cast.fighters)
    counts_a_thing = may_be_name(line.word(phrase.end))
    opens = phrase.at < 5 and line.word(phrase.at - 1) in (",", ".", "!") and line.word(phrase.end) in (".", ",", "")
    closes = line.word(phrase.at - 1) in (".", "!") and line.marked.words[phrase.end :] in ([], ["."])
    fixes = len(line.marked.words) < 4 or opens or closes or (recounts and not counts_a_thing)
    if (line.post.retracts and fixes) or amendments.puts_own_count_right(table, line, phrase):
        amended(table, line, phrase)
    elif (
        edges.more_stars(table, line, phrase) or _is_an_answer(table, line, phrase) or _ends_a_blow(table, line, phrase)
    ):
        return
    elif counts_a_thing:
        if not line.own and line.post.focus and not line.word(phrase.end).endswith("s"):
            table.overhear(line, phrase.n)
    elif not (_is_damage(table, line, phrase) or _is_own_count(table, line, phrase)) and (
        not line.own or line.post.focus or line.has("hp", "damage", "armor", "minimum") or _owes_a_figure(table, line)
    ):
        table.overhear(line, phrase.n)


def _owes_a_figure(table: Table, line: Line) -> bool:
    return any(one.attacker is line.own and may_have_hit(one) and not one.claims for one in table.in_play[-2:])


def topic(table: Table, line: Line, phrase: Phrase) -> None:
    """`Power check, everyone?` makes counts of the bare numbers that follow. Other talk of it may be a spend."""
    if not line.own and (line.has("?") or "check" in line.around(phrase, 0, 1)):
        table.asked = table.cue(line, phrase)
    elif phrase.parts["word"] == "pp" and phrase.meant and KEEPING.isdisjoint(line.sentence_of(phrase)):
        power.note(table, line, Kind.TOPIC, power.spender(table, line, phrase), 1)


def _is_an_answer(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether it is a count of what its own line speaks of, or of what the GM has just asked about."""
    if not line.own or not phrase.meant:
        return False
    asked, still = table.asked, "still" in line.around(phrase, 2, 1)
    about = next(line.before(phrase, Kind.TOPIC), None) if still else None
    if asked and asked.said.line == table.narrated_on and phrase.at < 3 and not may_be_name(line.word(phrase.end)):
        about = asked.phrase if table.throws and table.throws[-1].order < asked.order else None
    if about and about.parts["word"] == "pp":
        power.note(table, line, Kind.POWER, line.own, phrase.n, left=True)
    elif about:
        sheets.durability(table, line, phrase)
    return about is not None


def _ends_a_blow(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether it is what a hit comes to, once its armor is spoken of."""
    attack, following = table.focus(line), line.word(phrase.end)
    if not attack or not attack.target or attack.settled or not phrase.meant or line.own not in (None, *attack.parties):
        return False
    if line.since(attack.last_line) > 3 or following == "of" or (may_be_name(following) and following.endswith("s")):
        return False
    if not attack.claims and not may_have_hit(attack):
        return False
    blow, last = Blow.of(attack), attack.claims[-1] if attack.claims else None
    armored = line.has("armor", "minimum") or any(attack.target.wears(line.word(at)) for at in line.marked.gear)
    if last and (blow.damage in blow.legal or last.taken or last.soaked) and not last.before_armor:
        return False
    near = armored or attack.last_line == line.number or len(line.marked.words) < 4
    is_last = not any(line.after(phrase, Kind.NUMBER, Kind.DAMAGE, Kind.SUM, Kind.AMENDED))
    fits = last is not None and near and phrase.n in blow.due
    concluded = line.word(phrase.at - 1) == "," or "so" in line.around(phrase, 8, 0)
    if is_last and (fits or (armored and concluded and not may_be_name(following))):
        losses.attach(table, line, attack, Claim(line.figure(phrase.n), net=True, as_minimum=line.has("minimum")))
        return True
    return False


def left(table: Table, line: Line, phrase: Phrase) -> None:
    """`down to 2` is of whatever was last spoken of."""
    if not phrase.meant:
        table.overhear(line, phrase.n)
        return
    subject = next((count.kind for count in line.before(phrase, *_COUNTS)), None)
    fighter = counted(table, line, phrase, None)
    if line.word(phrase.at) in ("at", "on") and not _is_placed_by_a_fighter(line, phrase):
        table.overhear(line, phrase.n)
        return
    if _is_an_answer(table, line, phrase) or (subject is Kind.DURABILITY and not _is_beside_its_subject(line, phrase)):
        return
    if subject is Kind.DURABILITY or _follows_a_worn_item(table, line, phrase):
        sheets.durability(table, line, phrase)
    elif subject in (Kind.SPEND, Kind.POWER, Kind.UNPAID):
        power.note(table, line, Kind.POWER, power.spender(table, line, phrase), phrase.n, left=True)
    elif line.own and not subject and _has_just_spent(table, line, line.own):
        firm = bool(line.beside(phrase, Kind.STARS)) and any(throw.power for throw in line.post.throws)
        power.note(
            table, line, Kind.POWER, line.own, phrase.n, firm=firm and line.word(phrase.at) == "leaving", left=True
        )
    elif fighter and _is_of_hit_points(table, line, phrase, fighter) and (subject or not _is_of_gear(line, phrase)):
        tally(table, line, fighter, phrase.n)
    elif not _ends_a_blow(table, line, phrase):
        table.overhear(line, phrase.n)


def _is_placed_by_a_fighter(line: Line, phrase: Phrase) -> bool:
    """`she is at 9`, and not `the clock is at 9`."""
    lead = takewhile(lambda at: line.word(at)[:1].isalpha(), range(phrase.at - 1, phrase.at - 4, -1))
    things = (line.word(at) for at in lead if at not in line.marked.gear)
    return not any(is_strange(word) and word not in _LINKING for word in things)


def _is_beside_its_subject(line: Line, phrase: Phrase) -> bool:
    return bool(line.beside(phrase, Kind.DURABILITY)) or phrase.end >= len(line.marked.words) - 1


def _is_of_gear(line: Line, phrase: Phrase) -> bool:
    return any(word.at < phrase.end + 3 for word in line.beside(phrase, Kind.GEAR))


def _follows_a_worn_item(table: Table, line: Line, phrase: Phrase) -> bool:
    word = next(line.before(phrase, Kind.GEAR), None)
    if not word or not _LINKING.issuperset(line.marked.words[word.end : phrase.at]) or phrase.n > MOST_DURABILITY:
        return False
    return any(item.durability for item in gear.find(table, line, word)[1])


def _is_of_hit_points(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> bool:
    """A number with no unit is their hit points just after they are struck, if the words tie it to them."""
    owner, hp = line.owner_of(phrase), fighter.combatant.hp
    if line.word(phrase.at) in ("at", "on", "have", "has") and not (
        owner and owner.fighter is fighter and _LINKING.issuperset(line.marked.words[owner.phrase.end : phrase.at])
    ):
        return False
    if before := phrase.number("before"):
        figure = fighter.combatant.since_last_figure()[0]
        dealt = [attack.damage for attack in table.in_play[-1:] if attack.target is fighter and attack.claims]
        own_life = line.own is fighter and bool(dealt) and MOST_DURABILITY < before > phrase.n
        if not figure and (own_life or dealt == [before - phrase.n]):
            begin_with(table, line, fighter, before)
            return True
        if "arrow" in phrase.parts and (not figure or figure.left != before):
            return False
    blows = [a for a in table.in_play[-3:] if a.target is fighter and not a.settled and (a.claims or may_have_hit(a))]
    if owner and hp and not line.own:
        # The GM's count may be the only word that a blow was played as a hit.
        uncalled = (a for a in table.in_play[-1:] if a.target is fighter and a.defense and not a.decided)
        blows += [a for a in uncalled if line.lag(a.last_line) <= 1 and hp - phrase.n in Blow.of(a).by_the_sheets]
    if not owner and phrase.n != hp:
        # With no name, a figure that is not the count has to follow the blow at once.
        blows = [blow for blow in blows if line.lag(blow.last_line) <= (2 if line.own in (None, fighter) else 0)]
    # A small number that is far from the count is likelier to be of Power, potions or foes.
    slack = _MISCOUNT if all(blow.claims and not blow.both for blow in blows) else MOST_DAMAGE
    far = hp is not None and 0 < phrase.n <= MOST_POWER and hp - phrase.n > slack
    recounted = fighter.miscount is not None and fighter.miscount.right == phrase.n
    roll_call = table.counted is not None and table.counted[1].line == line.number and line.word(phrase.at - 1) == "@"
    roll_call = roll_call and phrase.n > MOST_POWER and (hp is None or abs(hp - phrase.n) <= _MISCOUNT)
    return (bool(blows) and not far) or roll_call or recounted or undoes_a_mistake(table, fighter, phrase.n)


def _is_own_count(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether a number that a player gives by itself, just after a blow, is what they have left."""
    own = line.own
    alone = _EXCLAMATIONS.issuperset(line.marked.words[: phrase.at]) and line.word(phrase.end) in _AFTER_A_COUNT
    if not own or not alone or not phrase.meant or (hp := own.combatant.hp) is None:
        return False
    blows = [a for a in table.in_play[-2:] if a.target is own and a.claims and not a.settled]
    if blows and (
        phrase.n == hp or (abs(phrase.n - hp) <= _MISCOUNT and phrase.n > max(MOST_POWER, blows[-1].damage or 0))
    ):
        tally(table, line, own, phrase.n)
        return True
    return False


def _has_just_spent(table: Table, line: Line, fighter: Fighter) -> bool:
    spoken_of = any(line.lag(note.figure.line) <= 2 for note in table.power[fighter][-1:])
    unhurt = not any(attack.claims for attack in table.in_play[-1:])
    return spoken_of or any(throw.power or unhurt for throw in line.post.throws)


def amended(table: Table, line: Line, phrase: Phrase) -> None:
    """A bare number that puts right the figure before it, or finishes a sum."""
    if phrase.supposed:
        return
    for fighter in table.cast.fighters:
        if (slip := fighter.miscount) and slip.right == phrase.n and line.since(slip.figure.line) < _SOON:
            tally(table, line, fighter, phrase.n)
            return
    if amendments.follows_another_count(table, line) or (
        "term" in phrase.parts and amendments.amends_a_term(table, line, phrase)
    ):
        return
    if line.post.retracts and table.counted and amendments.is_a_recount(table, line, phrase, table.counted[1]):
        tally(table, line, table.counted[0], phrase.n)
        return
    if not line.post.retracts and (_is_damage(table, line, phrase) or _ends_a_blow(table, line, phrase)):
        return
    worked = [attack for attack in reversed(table.in_play[-2:]) if attack.claims]
    attack = line.post.focus or next((one for one in worked if line.own in one.parties), next(iter(worked), None))
    if attack and attack.target and not line.post.retracts and _is_what_it_leaves(line, attack, phrase.n):
        tally(table, line, attack.target, phrase.n)
        return
    # With a later hit still waiting for its figure, the number may as well be that one's.
    overtaken = any(a is not attack and not a.claims and may_have_hit(a) for a in table.in_play[-1:])
    elsewhere = line.has("pp", "durability", "star") or (overtaken and not (line.post.retracts or line.post.focus))
    if attack and attack.claims and line.since(attack.last_line) < _SOON and not elsewhere:
        unfinished = not attack.settled and (attack.claims[-1].before_armor or attack.last_line == line.number)
        if unfinished or line.post.retracts or phrase.n in Blow.of(attack).by_the_sheets:
            losses.attach(table, line, attack, Claim(line.figure(phrase.n)))
            return
    table.overhear(line, phrase.n)


def _is_what_it_leaves(line: Line, attack: Attack, number: int) -> bool:
    """It is the target's count, or what they make it once they have taken off their own armor."""
    hp = attack.target.combatant.hp if attack.target else None
    if not attack.claims or hp is None:
        return False
    blow = Blow.of(attack)
    reduced = line.own is attack.target and not attack.settled and hp + blow.damage - number in blow.due
    return (number == hp or reduced) and number != blow.damage and number not in blow.due


def _is_damage(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether an attacker's number with no unit is the damage that their hit is waiting for."""
    theirs = (a for a in reversed(table.in_play[-3:]) if (a.attacker is line.own if line.own else a.attacker.npc))
    attack = next(theirs, None)
    if not attack or attack.claims or attack.lapsed or not phrase.meant or line.since(attack.last_line) >= _SOON:
        return False
    landed = attack.undefended or attack.narrated_hit or contests.outcomes(attack) == {True}
    if not (attack.calls[-1].hit if attack.calls else landed):
        return False
    claim, words = Claim(line.figure(phrase.n)), line.marked.words
    alone = all(not word.isalnum() or word in _AROUND_A_FIGURE for word in (*words[: phrase.at], *words[phrase.end :]))
    only = sum(word.isdecimal() for word in words) == 1
    of_the_dice = any(throw.stars == phrase.n for throw in attack.throws)
    if not line.own and (attack is not table.attacks[-1] or len(words) > 4):
        return False
    if (alone and (line.has("another", "more") or not of_the_dice)) or (only and Blow.of(attack, [claim]).is_plausible):
        losses.attach(table, line, attack, claim)
        return True
    return False
