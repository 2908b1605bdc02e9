"""What the table says is left: of hit points above all, and of Power and durability where the words leave it open."""

from auditor.replay.ledger import Kind as ChangeKind
from auditor.systems.stars.model.attack import Claim
from auditor.systems.stars.model.blows import Blow, arms_of
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play import damage, gear, losses, power, sheets
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.play.tallies import begin_with, may_have_hit, tally, undoes_a_mistake
from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_COUNTS = (Kind.SPEND, Kind.POWER, Kind.DURABILITY, Kind.DAMAGE, Kind.SUM, Kind.FRACTION, Kind.HP, Kind.UNPAID)
_MOST_POWER, _MOST_DURABILITY, _MOST_DAMAGE = 5, 9, 11
"""Where the sheets are silent, a larger figure is taken for hit points."""
_LINKING = frozenset(
    {"is", "am", "are", "now", "still", "down", "back", "stands", "sits", "left", "only", "stays", ":"}
)
_MISCOUNT = 3
_SOON = 6
"""Lines within which a bare number can be about an earlier figure."""


def fraction(table: Table, line: Line, phrase: Phrase) -> None:
    most = phrase.number("most") or 0
    if phrase.supposed or phrase.n > most > _MOST_POWER:
        return
    fighter = _counted(table, line, phrase, most)
    known = fighter.combatant.max_hp if fighter else None
    plainly_hp, whose = "hp" in phrase.parts or most == known, line.own or fighter
    of_an_item = any(phrase.at - item.end < 3 for item in line.before(phrase, Kind.GEAR, Kind.TAG))
    if not plainly_hp and of_an_item and most <= _MOST_DURABILITY:
        sheets.durability(table, line, phrase)
    elif not plainly_hp and whose and (whose.power.value == most if whose.power else most <= _MOST_POWER):
        power.note(table, line, Kind.POWER, whose, phrase.n, firm=whose.power is not None, left=True)
    elif fighter and (plainly_hp or known is None or line.word(phrase.at - 1) == "@"):
        fighter.combatant.max_hp = known or most
        tally(table, line, fighter, _left(table, fighter, phrase.n, most))


def _left(table: Table, fighter: Fighter, stated: int, most: int) -> int:
    """`3/12` is what is left, unless the table's first telling count shows that it gives damage taken."""
    running = fighter.combatant.hp
    if running is None and not stated and not table.attacks:
        running = most
    if table.counts_taken is None and running is not None and stated * 2 != most and running in (stated, most - stated):
        table.counts_taken = running != stated and not (running == most and table.attacks)
    return most - stated if table.counts_taken else stated


def _counted(table: Table, line: Line, phrase: Phrase, most: int | None) -> Fighter | None:
    """Whose hit points a figure gives."""
    mention, post = line.owner_of(phrase), line.post
    hurt = [attack for attack in reversed(table.in_play) if not attack.settled]
    if mention and mention.phrase.kind is Kind.NAME and phrase.at - mention.phrase.end < 5:
        alike = line.marked.names[mention.phrase.at]
        return next((attack.target for attack in hurt if attack.target in alike), mention.fighter)
    following = next((name for name in line.after(phrase, Kind.NAME) if name.at - phrase.end < 3), None)
    if following and line.word(phrase.end) in ("for", "on") and (named := table.mention(line, following)):
        return named.fighter
    # A player speaks of their own wounds, or of the blow that they have just dealt.
    theirs = [attack for attack in hurt if attack.claims and (not line.own or line.own in attack.parties)]
    struck = [attack.target for attack in theirs[:3]]
    spoken = mention.fighter if mention else None
    you = mention and not line.own and line.word(mention.phrase.at) in vocabulary.SECOND_PERSON
    likeliest = [
        spoken if you else None,
        line.own if line.own in struck and not post.focus else None,
        *struck[:1],
        line.own,
        spoken,
    ]
    likeliest += [post.focus.target if post.focus else None, post.doer.fighter if post.doer else None]
    options = [one for one in (*likeliest, table.default_doer(line, phrase).fighter) if one]
    if line.own and not (post.focus or mention) and (line.own in struck or (most is None and not struck)):
        return line.own
    if line.own and not mention and post.focus and post.focus.target is line.own and not line.own.combatant.max_hp:
        return line.own
    unmeasured = [one for one in struck[:1] if one and not one.combatant.max_hp]
    if most and unmeasured and not (line.own and (line.own.combatant.max_hp == most or line.own in struck)):
        return unmeasured[0]
    fitting = (one for one in (*options, *table.cast.fighters) if most in (None, one.combatant.max_hp))
    return next(fitting, None) or next((one for one in options if not one.combatant.max_hp), line.own)


def stated(table: Table, line: Line, phrase: Phrase) -> None:
    """`7 HP left`, or `10 HP` for a newcomer."""
    introduces = not (line.own or line.post.focus or "left" in phrase.parts or "before" in phrase.parts)
    fighter = sheets.described(table, line, phrase) if introduces else None
    wounded = any(attack.claims and not attack.settled for attack in table.in_play[-2:])
    if not fighter or (wounded and fighter.combatant.hp is not None):
        fighter = _counted(table, line, phrase, None)
    a_strangers = (
        introduces and not (wounded or line.mentions or line.post.doer) and fighter and fighter.combatant.changes
    )
    if not fighter or not phrase.meant or a_strangers:
        return
    mention = line.owner_of(phrase)
    kin = line.marked.names.get(mention.phrase.at, []) if mention and "each" in phrase.parts else []
    for one in kin or [fighter]:
        if (before := phrase.number("before")) is not None and one.combatant.hp is None:
            begin_with(table, line, one, before)
        tally(table, line, one, phrase.n)


def left(table: Table, line: Line, phrase: Phrase) -> None:
    """`down to 2` is of whatever was last spoken of."""
    if not phrase.meant:
        table.loose_numbers.append((line.number, phrase.n))
        return
    topic = next((count.kind for count in line.before(phrase, *_COUNTS)), None)
    fighter = _counted(table, line, phrase, None)
    if topic is Kind.DURABILITY or _follows_a_worn_item(table, line, phrase):
        sheets.durability(table, line, phrase)
    elif topic in (Kind.SPEND, Kind.POWER, Kind.UNPAID):
        power.note(table, line, Kind.POWER, power.spender(table, line, phrase), phrase.n, left=True)
    elif line.own and not topic and _has_just_spent(table, line, line.own):
        power.note(table, line, Kind.POWER, line.own, phrase.n, firm=False, left=True)
    elif fighter and _is_of_hit_points(table, line, phrase, fighter) and (topic or not _is_of_gear(line, phrase)):
        tally(table, line, fighter, phrase.n)
    else:
        table.loose_numbers.append((line.number, phrase.n))


def _is_of_gear(line: Line, phrase: Phrase) -> bool:
    return any(word.at < phrase.end + 3 for word in line.beside(phrase, Kind.GEAR))


def _follows_a_worn_item(table: Table, line: Line, phrase: Phrase) -> bool:
    word = next(line.before(phrase, Kind.GEAR), None)
    if not word or not _LINKING.issuperset(line.marked.words[word.end : phrase.at]) or phrase.n > _MOST_DURABILITY:
        return False
    return any(item.durability for item in gear.find(table, line, word)[1])


def _is_of_hit_points(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> bool:
    """A number with no unit is their hit points just after they are struck, if the words tie it to them."""
    owner, hp = line.owner_of(phrase), fighter.combatant.hp
    if line.word(phrase.at) in ("at", "on", "have", "has") and not (
        owner and owner.fighter is fighter and _LINKING.issuperset(line.marked.words[owner.phrase.end : phrase.at])
    ):
        return False
    if "arrow" in phrase.parts:
        figure = fighter.combatant.since_last_figure()[0]
        if not figure or figure.left != phrase.number("before"):
            return False
    blows = [a for a in table.in_play[-3:] if a.target is fighter and not a.settled and (a.claims or may_have_hit(a))]
    # A small number that is far from the count is likelier to be of Power, potions or foes.
    slack = _MISCOUNT if all(blow.claims for blow in blows) else _MOST_DAMAGE
    far = hp is not None and 0 < phrase.n <= _MOST_POWER and hp - phrase.n > slack
    return (bool(blows) and not far) or undoes_a_mistake(table, fighter, phrase.n)


def bare_count(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether a number that a player gives by itself, just after a blow, is what they have left."""
    own, alone = line.own, phrase.at == 0 and line.word(phrase.end) in ("", ".", "!", ",", "now")
    if not own or not alone or not phrase.meant or (hp := own.combatant.hp) is None:
        return False
    blows = [a for a in table.in_play[-2:] if a.target is own and a.claims and not a.settled]
    if blows and (
        phrase.n == hp or (abs(phrase.n - hp) <= _MISCOUNT and phrase.n > max(_MOST_POWER, blows[-1].damage or 0))
    ):
        tally(table, line, own, phrase.n)
        return True
    return False


def _has_just_spent(table: Table, line: Line, fighter: Fighter) -> bool:
    spoken_of = any(line.lag(note.figure.line) <= 2 for note in table.power[fighter][-1:])
    return spoken_of or any(throw.power for throw in line.post.throws)


def worked_out(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether a sum takes a blow from someone's hit points: `12 - 3 = 9`."""
    written = phrase.sum
    if not written or written.previous or written.result is None or any(term.value > 0 for term in written.terms[1:]):
        return False
    had, lost = written.terms[0].value, -written.terms[-1].value
    for attack in reversed(table.in_play[-3:]):
        figure = attack.target.combatant.since_last_figure()[0] if attack.target else None
        theirs = figure.left == had if figure else "@" in line.around(phrase, 2, 0) or had > _MOST_DAMAGE
        if attack.target and theirs and attack.damage == lost:
            tally(table, line, attack.target, written.result)
            return True
    return False


def amended(table: Table, line: Line, phrase: Phrase) -> None:
    """A bare number that puts right the figure before it, or finishes a sum."""
    if phrase.supposed:
        return
    for fighter in table.cast.fighters:
        if (slip := fighter.miscount) and slip.right == phrase.n and line.since(slip.figure.line) < _SOON:
            tally(table, line, fighter, phrase.n)
            return
    if not line.post.retracts and damage.bare_figure(table, line, phrase):
        return
    attack = line.post.focus or next((attack for attack in reversed(table.in_play[-2:]) if attack.claims), None)
    # With a later hit still waiting for its figure, the number may as well be that one's.
    overtaken = any(a is not attack and not a.claims and may_have_hit(a) for a in table.in_play[-1:])
    elsewhere = line.has("pp", "durability", "star") or (overtaken and not (line.post.retracts or line.post.focus))
    if attack and attack.claims and line.since(attack.last_line) < _SOON and not elsewhere:
        unfinished = not attack.settled and (attack.claims[-1].before_armor or attack.last_line == line.number)
        if unfinished or line.post.retracts or phrase.n in Blow(attack, arms_of(attack), attack.claims).by_the_sheets:
            losses.attach(table, line, attack, Claim(line.figure(phrase.n)))
    else:
        table.loose_numbers.append((line.number, phrase.n))


def healing(table: Table, line: Line, phrase: Phrase) -> None:
    named = [names[0] for at, names in line.marked.names.items() if phrase.at <= at < phrase.end + 2]
    subject = line.subject_of(phrase)
    fighter = named[0] if named else subject.fighter if subject else line.own or table.hero
    table.loose_numbers.append((line.number, phrase.n))
    if fighter and phrase.meant and not _refunds(table, line, fighter, phrase.n):
        recent = [change for change in fighter.combatant.changes[-2:] if line.since(change.line) < 4]
        if not any(change.kind is ChangeKind.HEALING and change.amount == phrase.n for change in recent):
            table.ledger.record(ChangeKind.HEALING, line.number, fighter.combatant, phrase.n)
            fighter.out_on = None


def _refunds(table: Table, line: Line, fighter: Fighter, points: int) -> bool:
    """Whether the GM gives back just what a blow took too much."""
    for attack in table.in_play[-2:]:
        if attack.target is fighter and attack.claims and not line.own and line.since(attack.last_line) < _SOON:
            blow = Blow(attack, arms_of(attack), attack.claims)
            right = blow.by_the_sheets or blow.legal
            if blow.damage not in right and blow.damage - points in right:
                losses.attach(table, line, attack, Claim(line.figure(blow.damage - points), taken=True))
                return True
    return False


def rest(table: Table, line: Line, phrase: Phrase) -> None:
    """Healing is spoken of, with no figure."""
    if phrase.meant and not line.beside(phrase, Kind.HEALING):
        for fighter in table.cast.fighters:
            fighter.rested = True


def fall(table: Table, line: Line, phrase: Phrase) -> None:
    subject = line.subject_of(phrase)
    if subject and subject.fighter.npc and phrase.meant and not line.own:
        subject.fighter.out_on = line.number
