"""What is said of Power points: spends, counts and refills."""

from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play.table import PowerNote, Table
from auditor.systems.stars.reading.line import Line, Role
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.vocabulary import KEEPING

_MOST_SPENT = 5
_IN_ALL = frozenset({"far", "total", "already", "altogether", "earlier", "tonight"})
_PRICES = ("costs", "will", "1")
"""What follows an `it` that is no creature."""


def spender(table: Table, line: Line, phrase: Phrase) -> Fighter:
    mention = line.subject_of(phrase) or line.owner_of(phrase)
    if line.own:
        by_name = mention and mention.phrase.kind is Kind.NAME and mention.role is Role.SUBJECT
        return mention.fighter if mention and by_name and phrase.at - mention.phrase.end < 2 else line.own
    if inside := [names[0] for at, names in line.marked.names.items() if phrase.at <= at < phrase.end]:
        return inside[0]
    impersonal = mention and line.word(mention.phrase.at) in ("it", "it's") and line.word(mention.phrase.end) in _PRICES
    if mention and not impersonal:
        return mention.fighter
    you = table.addressee(line, phrase)
    creature = line.post.doer and line.post.foe and not line.has("you", "your", "you're")
    return table.default_doer(line, phrase).fighter if creature or not you else you.fighter


def note(
    table: Table, line: Line, kind: Kind, fighter: Fighter, n: int, *, firm: bool = True, left: bool = False
) -> None:
    table.power[fighter].append(
        PowerNote(kind, line.figure(n), table.order, line.post.line, firm, left, line.post.retracts)
    )


def spend(table: Table, line: Line, phrase: Phrase) -> None:
    """A price that is only named, or named by the GM to a player, may or may not be paid."""
    if phrase.meant and not line.tells_a_friend(phrase):
        fighter = spender(table, line, phrase)
        theirs = fighter is line.own or fighter.npc or "taken" in phrase.parts
        price = line.word(phrase.at).startswith("cost") and line.word(phrase.at + 1) not in ("me", "him", "her")
        paid = theirs and (not price or bool(line.beside(phrase, Kind.STARS, Kind.DICE)))
        summed_up = not _IN_ALL.isdisjoint(line.around(phrase, 1, 2))
        points = (phrase.number("n") or 1) + (phrase.number("more") or 0)
        note(table, line, Kind.SPEND, fighter, points, firm=paid and not summed_up)


def hint(table: Table, line: Line, phrase: Phrase) -> None:
    """Paying is spoken of with no figure. That can meet a price, and cannot be held against a count."""
    noun = line.word(phrase.at) in ("point", "points")
    if noun and (line.word(phrase.at - 1) in ("the", "its", "@") or line.word(phrase.end) in ("of", "the", "at")):
        return
    if noun and not KEEPING.isdisjoint(line.around(phrase, 3, 0)):
        return
    if any(price.n > _MOST_SPENT and price.at - phrase.end < 4 for price in line.after(phrase, Kind.NUMBER)):
        return  # It is a price in money.
    if not line.own and line.has("did"):
        return  # Asking whether it was paid pays nothing.
    if phrase.negated and line.own and not noun:
        denial(table, line, phrase)
    elif not phrase.negated and (payer := line.own or ((you := table.addressee(line, phrase)) and you.fighter)):
        note(table, line, Kind.PAYING, payer, 0)


def refill(table: Table, line: Line, phrase: Phrase) -> None:
    if phrase.meant:
        given = line.word(phrase.at) == "/"
        everyone = line.has("everyone", "everybody", "all") or not (line.own or given or line.named_in_sentence(phrase))
        for fighter in table.cast.fighters if everyone else [spender(table, line, phrase)]:
            note(table, line, Kind.REFILL, fighter, phrase.n, firm=given)


def denial(table: Table, line: Line, phrase: Phrase) -> None:
    if not phrase.supposed:
        note(table, line, Kind.UNPAID, spender(table, line, phrase), 0)


def count(table: Table, line: Line, phrase: Phrase) -> None:
    if (
        phrase.supposed
        or line.tells_a_friend(phrase)
        or not ("bare" in phrase.parts or line.gives_what_is_left(phrase))
    ):
        return
    if phrase.negated and phrase.n and line.word(phrase.at) in ("have", "has", "got"):
        return
    fighter, before = spender(table, line, phrase), phrase.number("before")
    if "full" in phrase.parts:
        if fighter.power and line.own:
            note(table, line, Kind.POWER, fighter, fighter.power.value, left=True)
        return
    if "bare" in phrase.parts:
        _bare(table, line, phrase, fighter)
        return
    if before is not None and fighter.power is None and not table.power[fighter]:
        fighter.power = line.stated(before)
    # A fall in the count is itself word of a spend, unless their last roll has said how much.
    latest = table.latest_throw(fighter)
    counts = [one.order for one in table.power[fighter][-3:] if one.kind is Kind.POWER]
    rolled = fighter.source.sure and latest and latest.power and latest.order > max(counts, default=0)
    if before is not None and before > phrase.n and not rolled:
        note(table, line, Kind.SPEND, fighter, before - phrase.n, firm=False)
    had = line.word(phrase.at) in ("have", "has", "got", "at", "on") and not any(line.before(phrase, Kind.SPEND))
    a_strangers = line.own and not line.subject_of(phrase) and {"has", "you"} & set(line.around(phrase, 2, 0))
    at_first = latest is not None and line.word(phrase.at) == "started"
    note(table, line, Kind.POWER, fighter, phrase.n, firm=not (a_strangers or at_first), left=not had)


def _bare(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> None:
    """`1 PP` alone may be a price or a pool."""
    in_a_status = bool(line.beside(phrase, Kind.FRACTION, Kind.HP))
    alone = phrase.end - phrase.at >= len(line.sentence_of(phrase))
    spent = any(line.before(phrase, Kind.SPEND, Kind.UNPAID)) or any(throw.power for throw in line.post.throws)
    acts = any(other.kind in (Kind.ABILITY, Kind.DEFEND, Kind.ATTACK) for other in line.phrases)
    priced, one = acts or any(line.after(phrase, Kind.LEFT, Kind.POWER)), phrase.n == 1
    priced |= not {"so", "leaves", "leaving"}.isdisjoint(line.around(phrase, 0, 2))
    alone = alone and not (phrase.at and (acts or line.post.throws or any(line.after(phrase, Kind.STARS, Kind.DICE))))
    if (in_a_status or alone or line.beside(phrase, Kind.PROWESS)) and not (one and priced):
        note(table, line, Kind.POWER, fighter, phrase.n, firm=in_a_status or not one)
    elif priced and one and not spent:
        note(table, line, Kind.SPEND, fighter, 1, firm=fighter is line.own or fighter.npc)
    else:
        if not spent and (one or (priced and line.own)):
            note(table, line, Kind.SPEND, fighter, phrase.n, firm=False)
        if spent or not one or not line.own:
            note(table, line, Kind.POWER, fighter, phrase.n, firm=phrase.n == 0)


def waiver(table: Table, line: Line, phrase: Phrase) -> None:
    """The GM lets a price go, or has a creature shrug off blows. From a player it only denies paying."""
    if not phrase.meant:
        return
    if "immune" in phrase.parts:
        if not line.own:
            table.doer(line, phrase).fighter.immune = True
    elif "granted" in phrase.parts:
        if not line.own and "pp" not in line.sentence_of(phrase):
            _grant_reactions(table, line, phrase)
    elif line.own:
        note(table, line, Kind.UNPAID, line.own, 0)
    elif you := table.addressee(line, phrase):
        note(table, line, Kind.WAIVER, you.fighter, 0)


def _grant_reactions(table: Table, line: Line, phrase: Phrase) -> None:
    named = [one for names in line.marked.names.values() for one in names if not one.npc]
    everyone = line.has("everyone", "all", "each", "both") or line.word(phrase.at) == "reactions"
    if not named and not everyone and (you := table.addressee(line, phrase)):
        named = [you.fighter]
    for fighter in set(named or table.standing(npc=False)):
        afresh = fighter.prowess.value if fighter.prowess and line.word(phrase.at) == "reactions" else 1
        table.granted_reactions[fighter, table.scene] += [line.said()] * (phrase.n or afresh)


def think_again(table: Table, line: Line) -> None:
    """What a player declared before a `no` or a `wait`, and has not rolled for, may never be paid or used."""
    if not (fighter := line.own):
        return
    latest = table.latest_throw(fighter)
    if latest and line.lag(latest.line) <= 1:
        return
    plan = table.plans[fighter]
    plan.ability, plan.both, plan.at_once = None, None, False
    for said in table.power[fighter][-2:]:
        if said.kind is Kind.SPEND and line.lag(said.figure.line) <= 2:
            said.firm = said.firm and latest is not None and table.apart(latest.line, said.figure.line) <= 1
