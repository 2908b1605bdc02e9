"""Tags, and the figures that are given beside an item."""

from dataclasses import replace
from itertools import takewhile
from string import capwords

from auditor.replay.claims import Correction
from auditor.replay.facts import Fact, Source
from auditor.systems.stars.model.fighters import Fighter, Item, slot_of
from auditor.systems.stars.model.records import Listing
from auditor.systems.stars.play import asides
from auditor.systems.stars.play.gear import find, name_start, owner, use
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot, Tag, parse_tag
from grammars.stars.vocabulary import NEGATORS, TABLE_TALK

_WISHING = frozenset({"want", "wants", "someday", "jk", "kidding", "dream"})
_SLOTS = {Kind.SPREAD: Slot.WEAPON, Kind.PERCENT: Slot.SHIELD, Kind.ARMOR: Slot.ARMOR, Kind.DAMAGE: Slot.ARMOR}
_REDUCING = frozenset({"blocks", "block", "reduces", "off", "less", "negates", "prevents", "ignores", "resists"})
_WITH_THE_STAT = frozenset({"total", "stat", "altogether", "my", "all", "i"})
_AMENDED = 8
"""Lines within which a tag can be put right."""


def tag(table: Table, line: Line, phrase: Phrase) -> None:
    if not (parsed := parse_tag(phrase.parts["tag"])):
        return
    start = name_start(line, phrase)
    name = capwords(
        " ".join(word for word in line.marked.plain[start : phrase.at] if word[0].isalpha() and word != "is")
    )
    fighter = owner(table, line, phrase)
    if not name and line.word(phrase.at) != "(":
        return
    if _is_talk_of_a_tag(table, line, phrase, parsed, name):
        return
    known = [item for item in fighter.gear if item.tag == parsed] if not name else []
    if not phrase.supposed:
        _note_amendment(table, line, name)
        table.listing = Listing(line.said(), fighter.name, name or "The item", parsed, table.house)
        table.records.append(table.listing)
    item = known[0] if known else _learn(table, line, fighter, name or str(parsed.slot), parsed)
    table.listed_item = item
    use(table, line, phrase, start, fighter, [item])


def _is_talk_of_a_tag(table: Table, line: Line, phrase: Phrase, tag: Tag, name: str) -> bool:
    """A tag that does not exist is only wished for, denied, or quoted back at whoever gave it."""
    if not table.house.flaw_in(tag):
        return False
    quoted = table.listing is not None and table.listing.tag == tag and table.listing.said.line != line.number
    denied = not NEGATORS.isdisjoint(line.around(phrase, 5, 2)) and (not name or line.has("such"))
    asked = line.word(phrase.end) == "?" and line.has("such", "there", "exist", "valid", "legal")
    return quoted or denied or asked or not _WISHING.isdisjoint(line.sentence_of(phrase))


def _note_amendment(table: Table, line: Line, name: str) -> None:
    """A tag that is given afresh straight away puts the earlier one right."""
    slip = table.listing
    if not slip or line.since(slip.said.line) >= _AMENDED:
        return
    nameless = not name or name.lower() in TABLE_TALK
    if (name == slip.name and line.number > slip.said.line) or (line.post.retracts and nameless):
        repeated = line.number > slip.said.line and str(slip.tag).lower() in "".join(line.marked.plain)
        if table.house.flaw_in(slip.tag) and not repeated:
            what = f"the tag of {slip.name} was given again"
            table.corrections.append(
                Correction(slip.said, slip.said.line, line.number, slip.actor, slip.said.speaker, what)
            )


def _learn(table: Table, line: Line, fighter: Fighter, name: str, tag: Tag) -> Item:
    new = Item(name, tag, Fact(None, Source.STATED, line.number))
    same = [item for item in fighter.item_called(new.noun, new.words[0]) if item.slot in (None, tag.slot)]
    for item in same:
        if item.tag == tag or (set(new.words) <= set(item.words) and item.known.line is None and item.tag):
            return item
        if item.tag is None or set(new.words) <= set(item.words) or not item.tag.item_class:
            item.tag, item.known = tag, new.known
            return item
    elsewhere = (
        item for one in table.cast.fighters for item in one.gear if item.words == new.words and item.tag == tag
    )
    if not line.own and fighter.gear_complete and (anothers := next(elsewhere, None)):
        return anothers
    fighter.gear.append(new)
    table.cast.lexicon.add_gear(new.noun)
    return new


def tier(table: Table, line: Line, phrase: Phrase) -> None:
    """`a tier C axe`, from someone who gives no tag."""
    near = [p for p in line.beside(phrase, Kind.GEAR) if 0 <= p.at - phrase.end < 2 or 0 <= phrase.at - p.end < 3]
    attack = table.focus(line)
    if attack and not (line.own or near or attack.claims) and line.has("call", "counts", "count", "treat"):
        attack.weapons = []  # The GM gives a tier to whatever came to hand.
    elif not (line.own or near or attack) and table.hero and line.has("call", "counts", "count", "treat"):
        asides.arm_with_the_unknown(table, line, phrase, table.hero)
    if near and phrase.meant and (slot := slot_of(line.word(near[-1].at))):
        fighter, items = find(table, line, near[-1])
        if not items:
            name, given = line.word(near[-1].at).title(), Tag(slot, "", "", phrase.parts["tier"].upper())
            _learn(table, line, fighter, name, given)
            if not _is_talk_of_a_tag(table, line, phrase, given, name):
                table.listing = Listing(line.said(), fighter.name, name, given, table.house)
                table.records.append(table.listing)


def describes_listing(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether a figure is given for the tag just before it; if so, it is noted there."""
    listing, tag = table.listing, next(line.before(phrase, Kind.TAG, Kind.TIER), None)
    if not listing or not tag or listing.said.line != line.number or listing.figures or not phrase.meant:
        return False
    if phrase.kind is Kind.DAMAGE and _REDUCING.isdisjoint(line.marked.words[tag.end : phrase.end + 1]):
        return False
    if phrase.kind is Kind.SPREAD and _is_another_spread(line, phrase, tag, listing):
        return False
    between = [
        p
        for p in line.phrases
        if tag.end <= p.at < phrase.at and p.kind in (Kind.STARS, Kind.DICE, Kind.NAME, Kind.SUM)
    ]
    if _SLOTS[phrase.kind] is not listing.tag.slot or between or phrase.at - tag.end > 8 or "n" not in phrase.parts:
        return False
    if "total" in phrase.parts or (line.post.throws and phrase.kind is Kind.PERCENT):
        return False
    listing.figures = [phrase.n, *([most] if (most := phrase.number("most")) is not None else [])]
    return True


def _is_another_spread(line: Line, phrase: Phrase, tag: Phrase, listing: Listing) -> bool:
    """It has the Damage stat in it, or is how far the weapon shoots."""
    rest = takewhile(lambda word: word != ".", line.marked.words[phrase.end : phrase.end + 3])
    words = {*line.marked.words[tag.end : phrase.end], *rest}
    return bool(words & _WITH_THE_STAT) or ("R" in listing.tag.type and "range" in words and "damage" not in words)


def spread(table: Table, line: Line, phrase: Phrase) -> None:
    """A weapon's range of damage: beside its tag, in the same person's next line, or given for its tier."""
    listing = table.listing
    if describes_listing(table, line, phrase) or not listing or listing.figures or listing.tag.slot is not Slot.WEAPON:
        return
    follows = line.since(listing.said.line) == 1 and listing.said.speaker == line.speech.speaker
    figures = [phrase.n, phrase.number("most") or phrase.n]
    tier = next(line.before(phrase, Kind.TIER), None)
    if not phrase.meant or line.marked.gear or line.has("i", "total", "with"):
        return
    if follows and phrase.at < 3:
        listing.figures = figures
    elif tier and tier.parts["tier"].upper() == listing.tag.tier and line.since(listing.said.line) < _AMENDED:
        table.listing = replace(listing, said=line.said(), figures=figures)
        table.records.append(table.listing)


def nearest_item(table: Table, line: Line, phrase: Phrase) -> tuple[Fighter, Item] | None:
    """The item that a figure follows in its line."""
    for word in line.before(phrase, Kind.TAG, Kind.GEAR):
        if word.kind is Kind.TAG and table.listed_item:
            return owner(table, line, word), table.listed_item
        fighter, items = find(table, line, word)
        if len(items) == 1:
            return fighter, items[0]
    return None


def newly_named(table: Table, line: Line, phrase: Phrase) -> tuple[Fighter, Item] | None:
    """A weapon that is first heard of beside one of its figures."""
    word = _word_beside(line, phrase)
    if not word or word.kind is not Kind.GEAR or slot_of(line.word(word.at)) is not Slot.WEAPON:
        return None
    fighter, item = (
        owner(table, line, word),
        Item(line.word(word.at).title(), None, Fact(None, Source.STATED, line.number)),
    )
    fighter.gear.append(item)
    return fighter, item


def _word_beside(line: Line, phrase: Phrase) -> Phrase | None:
    following = next((word for word in line.after(phrase, Kind.GEAR) if word.at == phrase.end), None)
    word = following or next(line.before(phrase, Kind.TAG, Kind.GEAR), None)
    return word if word and word.sentence == phrase.sentence else None


def reach(table: Table, line: Line, phrase: Phrase) -> None:
    if not phrase.meant or not (word := _word_beside(line, phrase)):
        return
    items = find(table, line, word)[1] if word.kind is Kind.GEAR else [table.listed_item] if table.listed_item else []
    if not items and (new := newly_named(table, line, phrase)):
        items = [new[1]]
    if len(items) == 1 and not items[0].reach:
        items[0].reach = line.stated(phrase.n)
