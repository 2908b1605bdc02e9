"""What is said of Power points: spends, counts and refills."""

from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play.table import PowerNote, Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase


def spender(table: Table, line: Line, phrase: Phrase) -> Fighter:
    inside = [names[0] for at, names in line.marked.names.items() if phrase.at <= at < phrase.end]
    mention = line.subject_of(phrase) or line.owner_of(phrase)
    if (
        mention
        and line.word(mention.phrase.at) in ("it", "it's")
        and line.word(mention.phrase.end) in ("costs", "will", "1")
    ):
        mention = None
    if line.own and not (
        mention
        and mention.phrase.kind is Kind.NAME
        and phrase.at - mention.phrase.end < 2
        and mention.role.name == "SUBJECT"
    ):
        return line.own
    if inside or mention:
        return inside[0] if inside else mention.fighter if mention else table.cast.nameless
    you = table.addressee(line, phrase)
    creature = line.post.doer is not None and line.post.foe is not None and not line.has("you", "your", "you're")
    return table.default_doer(line, phrase).fighter if creature or not you else you.fighter


def note(
    table: Table, line: Line, kind: Kind, fighter: Fighter, n: int, *, firm: bool = True, left: bool = False
) -> None:
    table.power[fighter].append(
        PowerNote(kind, line.figure(n), table.order, line.post.line, firm, left, line.post.retracts)
    )


def spoken(table: Table, line: Line, phrase: Phrase) -> None:
    if phrase.supposed or (phrase.negated and phrase.kind is not Kind.UNPAID and phrase.kind is not Kind.POWER):
        return
    fighter, parts = spender(table, line, phrase), phrase.parts
    theirs = fighter is line.own or fighter.npc or "taken" in parts
    if phrase.kind is Kind.SPEND:
        priced = line.word(phrase.at).startswith("cost") and line.word(phrase.at + 1) not in ("me", "him", "her")
        priced = priced and not line.beside(phrase, Kind.STARS, Kind.DICE)
        note(table, line, Kind.SPEND, fighter, phrase.number("n") or 1, firm=theirs and not priced)
    elif phrase.kind is Kind.REFILL:
        everyone = not line.own and not line.named_in_sentence(phrase) and line.word(phrase.at) != "/"
        for one in table.cast.fighters if everyone or line.has("everyone", "everybody", "all") else [fighter]:
            note(table, line, Kind.REFILL, one, phrase.n, firm="n" in parts and line.word(phrase.at) == "/")
    elif phrase.kind is Kind.UNPAID:
        note(table, line, Kind.UNPAID, fighter, 0)
    elif "bare" in parts:
        _bare(table, line, phrase, fighter)
    else:
        if fighter.power is None and not table.power[fighter] and (first := phrase.number("before")) is not None:
            fighter.power = line.stated(first)
        if (before := phrase.number("before")) is not None and before > phrase.n:
            note(table, line, Kind.SPEND, fighter, before - phrase.n, firm=False)
        had = line.word(phrase.at) in ("have", "has", "got", "at", "on") and not any(line.before(phrase, Kind.SPEND))
        anothers = (
            fighter is line.own
            and not line.subject_of(phrase)
            and not {"has", "you"}.isdisjoint(line.around(phrase, 2, 0))
        )
        note(table, line, Kind.POWER, fighter, phrase.n, firm=not anothers, left=not had)


def _bare(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> None:
    """`1 PP` alone may be a price or a pool."""
    listed = (
        line.beside(phrase, Kind.FRACTION, Kind.HP, Kind.PROWESS)
        or phrase.end - phrase.at >= len(line.marked.words) - 1
    )
    spent = any(line.before(phrase, Kind.SPEND, Kind.UNPAID)) or any(throw.power for throw in line.post.throws)
    priced = any(p.kind in (Kind.ABILITY, Kind.DEFEND, Kind.ATTACK) for p in line.phrases) or any(
        line.after(phrase, Kind.LEFT, Kind.POWER)
    )
    if listed and (phrase.n != 1 or not priced):
        note(
            table,
            line,
            Kind.POWER,
            fighter,
            phrase.n,
            firm=phrase.n != 1 or bool(line.beside(phrase, Kind.FRACTION, Kind.HP)),
        )
    elif priced and phrase.n == 1 and not spent:
        note(table, line, Kind.SPEND, fighter, 1, firm=fighter is line.own or fighter.npc)
    else:
        if not spent and ((priced and line.own) or phrase.n == 1):
            note(table, line, Kind.SPEND, fighter, phrase.n, firm=False)
        note(table, line, Kind.POWER, fighter, phrase.n, firm=phrase.n == 0)


def waiver(table: Table, line: Line, phrase: Phrase) -> None:
    """The GM lets a price go, or has a creature shrug off blows. From a player it only denies paying."""
    if not phrase.meant:
        return
    if "immune" in phrase.parts:
        if not line.own:
            table.doer(line, phrase).fighter.immune = True
    elif line.own:
        note(table, line, Kind.UNPAID, line.own, 0)
    elif you := table.addressee(line, phrase):
        note(table, line, Kind.WAIVER, you.fighter, 0)
