"""Counts of hit points, and healing."""

from auditor.replay.ledger import Kind as ChangeKind
from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Call, Claim
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play import losses, power, sheets
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.play.tallies import begin_with, may_have_hit, tally
from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

MOST_POWER, MOST_DURABILITY, MOST_DAMAGE = 5, 9, 11
"""Where the sheets are silent, a larger figure is taken for hit points."""
_STANDING = frozenset({"at", "on", "to", "has", "have", "with", "leaves", "leaving", "now", "@", ":"})
_SOON = 6
"""Lines within which a refund can be about a blow."""


def fraction(table: Table, line: Line, phrase: Phrase) -> None:
    most = phrase.number("most") or 0
    of_something_else = "hp" not in phrase.parts and line.word(phrase.end) == "of"
    if phrase.supposed or phrase.n > most + (most <= MOST_POWER) or of_something_else:
        return
    fighter = counted(table, line, phrase, most)
    known = fighter.combatant.max_hp if fighter else None
    plainly_hp, whose = "hp" in phrase.parts or most == known, line.own or fighter
    of_an_item = any(phrase.at - item.end < 3 for item in line.before(phrase, Kind.GEAR, Kind.TAG))
    if not plainly_hp and of_an_item and most <= MOST_DURABILITY:
        sheets.durability(table, line, phrase)
    elif not plainly_hp and whose and (whose.power.value == most if whose.power else most <= MOST_POWER):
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


def counted(table: Table, line: Line, phrase: Phrase, most: int | None) -> Fighter | None:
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
    foe = table.opponent_of(line.own) if line.own and line.has("he", "she", "it", "he's", "she's", "it's") else None
    agreeing = {
        one for one in (*struck, foe) if one and one.combatant.hp == phrase.n and most in (None, one.combatant.max_hp)
    }
    if len(agreeing) == 1:
        return agreeing.pop()
    if line.own and not (mention or most) and (line.own.combatant.hp == phrase.n or line.beside(phrase, Kind.POWER)):
        return line.own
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
    newcomer = _newcomer(line, phrase)
    fighter = newcomer or (sheets.described(table, line, phrase) if introduces else None)
    wounded = not newcomer and any(attack.claims and not attack.settled for attack in table.in_play[-2:])
    if not fighter or (wounded and fighter.combatant.hp is not None):
        fighter = counted(table, line, phrase, None)
    a_strangers = (
        introduces and not (wounded or line.mentions or line.post.doer) and fighter and fighter.combatant.changes
    )
    if not fighter or not phrase.meant or a_strangers or (fighter is line.own and _is_not_their_own(line, phrase)):
        return
    if blow := _is_the_loss(table, line, phrase, fighter):
        losses.attach(table, line, blow, Claim(line.figure(phrase.n), taken=True))
        return
    listed = line.named_in_sentence(phrase) if "each" in phrase.parts else []
    kin = [
        one for name in listed for one in line.marked.names.get(name.phrase.at, []) if one.npc is listed[-1].fighter.npc
    ]
    for one in dict.fromkeys(kin) or _everyone_addressed(table, line, phrase) or [fighter]:
        if (before := phrase.number("before")) is not None and one.combatant.hp is None:
            begin_with(table, line, one, before)
        tally(table, line, one, phrase.n)


def _is_the_loss(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> Attack | None:
    """The hit that is waiting for its figure, if a bare `4 life` suits it as the loss and not as what is left."""
    attack, hp = table.focus(line), fighter.combatant.hp
    if not attack or attack.target is not fighter or attack.claims or hp is None or not may_have_hit(attack):
        return None
    bare = "left" not in phrase.parts and _STANDING.isdisjoint(line.around(phrase, 2, 0))
    legal = Blow.of(attack).by_the_sheets
    return attack if bare and phrase.n in legal and hp - phrase.n not in legal else None


def _everyone_addressed(table: Table, line: Line, phrase: Phrase) -> list[Fighter]:
    """`you both have 10 life`, before the fighting starts."""
    lead = line.around(phrase, 4, 0)
    to_all = "everyone" in lead or ("you" in lead and not {"both", "all", "each"}.isdisjoint(lead))
    return table.standing(npc=False) if to_all and not (line.own or table.in_play) else []


def _is_not_their_own(line: Line, phrase: Phrase) -> bool:
    """A player tells a friend of the friend's life, or of what a cure is worth."""
    worth = line.word(phrase.at - 1) in ("it's", "its", "worth", "gives") and bool(line.beside(phrase, Kind.REST))
    return worth or line.tells_a_friend(phrase)


def _newcomer(line: Line, phrase: Phrase) -> Fighter | None:
    """The one creature that the GM has just spoken of, in a line that gives its armor too and tells of no blow."""
    named = [one.fighter for one in line.mentions if one.phrase.kind is Kind.NAME]
    named = named or [one.fighter for one in line.mentions]
    sheet = line.beside(phrase, Kind.ARMOR) and not any(line.before(phrase, Kind.STARS, Kind.SUM, Kind.DAMAGE))
    return named[0] if sheet and not line.own and len(set(named)) == 1 and named[0].npc else None


def worked_out(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether a sum takes a blow from someone's hit points: `12 - 3 = 9`."""
    written = phrase.sum
    if not written or written.previous or written.result is None or any(term.value > 0 for term in written.terms[1:]):
        return False
    had, lost = written.terms[0].value, -written.terms[-1].value
    for attack in reversed(table.in_play[-3:]):
        figure = attack.target.combatant.since_last_figure()[0] if attack.target else None
        theirs = figure.left == had if figure else "@" in line.around(phrase, 2, 0) or had > MOST_DAMAGE
        slip = attack.target.miscount if attack.target else None
        theirs = theirs or (slip is not None and slip.right == written.result)
        if attack.target and ((theirs and attack.damage == lost) or _starts_from_their_life(attack, had, lost)):
            tally(table, line, attack.target, written.result)
            return True
    return False


def _starts_from_their_life(attack: Attack, had: int, lost: int) -> bool:
    """The first term is the target's hit points and too much for the blow, and the second is not their armor."""
    if not attack.target or attack.settled or not (attack.claims or may_have_hit(attack)):
        return False
    blow, combatant = Blow.of(attack, []), attack.target.combatant
    return (
        had in (combatant.hp, combatant.max_hp) and had > max(blow.totals, default=MOST_DAMAGE) and lost != blow.armor
    )


def healing(table: Table, line: Line, phrase: Phrase) -> None:
    named = [names[0] for at, names in line.marked.names.items() if phrase.at <= at < phrase.end + 2]
    subject = line.subject_of(phrase)
    fighter = named[0] if named else subject.fighter if subject else line.own or table.hero
    table.overhear(line, phrase.n)
    if fighter and phrase.meant and not _refunds(table, line, fighter, phrase.n):
        recent = [change for change in fighter.combatant.changes[-2:] if line.since(change.line) < 4]
        if not any(change.kind is ChangeKind.HEALING and change.amount == phrase.n for change in recent):
            table.ledger.record(ChangeKind.HEALING, line.number, fighter.combatant, phrase.n)
            fighter.out_on = None
        # The figure is what the cure that was just spoken of comes to.
        fighter.rests = [
            cure for cure in fighter.rests if line.since(cure) > 1 or cure <= table.ledger.encounters[-1].line
        ]


def _refunds(table: Table, line: Line, fighter: Fighter, points: int) -> bool:
    """Whether the GM gives back just what a blow took too much."""
    for attack in table.in_play[-2:]:
        if attack.target is fighter and attack.claims and not line.own and line.since(attack.last_line) < _SOON:
            blow = Blow.of(attack)
            right = blow.by_the_sheets or blow.legal
            if contests.outcomes(attack) == {False} and blow.damage == points:
                losses.withdraw(line, attack)
                attack.calls.append(Call(line.said(), False))
                return True
            if any(claim.taken and claim.figure.value - points == blow.damage for claim in attack.claims):
                return True  # The figure was put right in words first.
            if blow.damage not in right and blow.damage - points in right:
                losses.attach(table, line, attack, Claim(line.figure(blow.damage - points), taken=True))
                return True
    return False


def rest(table: Table, line: Line, phrase: Phrase) -> None:
    """Healing is spoken of, with no figure."""
    if phrase.meant and not line.beside(phrase, Kind.HEALING):
        for fighter in table.cast.fighters:
            fighter.rests.append(line.number)
            if not line.own and line.word(phrase.at) in ("rest", "rests", "rested") and line.word(phrase.end) != "of":
                power.note(table, line, Kind.REFILL, fighter, 0, firm=False)


def fall(table: Table, line: Line, phrase: Phrase) -> None:
    subject = line.subject_of(phrase)
    fallen = {subject.fighter} if subject else set()
    if "all" in phrase.parts:
        fallen = {one for attack in table.in_play for one in attack.parties if not one.out}
    for fighter in fallen:
        if fighter.npc and phrase.meant and not line.own:
            fighter.out_on = line.number
