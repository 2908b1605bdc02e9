"""Gear in the log: tags, what is drawn and put away, and which weapon an attack uses."""

from string import capwords

from auditor.replay.facts import Fact, Source
from auditor.systems.stars import wear
from auditor.systems.stars.fighters import Fighter, Item, slot_of
from auditor.systems.stars.line import Line
from auditor.systems.stars.records import Attack, Grip, Listing
from auditor.systems.stars.table import Table
from grammars.stars import vocabulary as v
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot, Tag, parse_tag

_NOT_IN_A_NAME = v.FILLERS | v.ARTICLES | v.OWNERS | (v.PREPOSITIONS - {"of"}) | v.ATTACKS | v.HOLDS | v.DRAWS | v.STOWS
_HANDLING = (Kind.STOW, Kind.DRAW, Kind.CARRIED)
_IN_HAND = frozenset({"arm", "hand", "offhand", "fist", "strapped", "up", "raised", "behind", "forearm"})


def named(fighter: Fighter, line: Line, phrase: Phrase) -> list[Item]:
    return fighter.item_called(line.word(phrase.at), line.word(phrase.at - 1))


def owner(table: Table, line: Line, phrase: Phrase) -> Fighter:
    """Whose item a phrase is about, where nobody is known to have one of that name."""
    before = line.marked.words[max(phrase.at - 5, 0) : phrase.at]
    if line.own:
        return line.own
    if "your" in before and (you := table.addressee(line, phrase)):
        return you.fighter
    mention = line.owner_of(phrase) if "@" in before else None
    mention = mention if mention and line.marked.plain[mention.phrase.at].endswith("'s") else line.subject_of(phrase)
    return (mention or line.post.doer or table.default_doer(line, phrase)).fighter


def find(table: Table, line: Line, phrase: Phrase) -> tuple[Fighter, list[Item]]:
    first, focus = owner(table, line, phrase), line.post.focus or next(reversed(table.in_play), None)
    others = [focus.attacker, focus.target] if focus else []
    for fighter in (first, *others, *table.cast.fighters):
        if fighter and (items := named(fighter, line, phrase)):
            return fighter, items
    return first, []


def word(table: Table, line: Line, phrase: Phrase) -> None:
    """A word that names an item."""
    if line.word(phrase.end) and any(p.at == phrase.end and p.kind is Kind.GEAR for p in line.phrases):
        return
    if any(
        0 <= tag.at - phrase.end < 4 and _name_start(line, tag) <= phrase.at for tag in line.after(phrase, Kind.TAG)
    ):
        return
    fighter, items = find(table, line, phrase)
    inside = next((p for p in line.phrases if p.kind is Kind.SUM and p.at <= phrase.at < p.end), None)
    if items and not inside:
        _use(table, line, phrase, phrase.at, fighter, items)
    elif not inside and line.own and phrase.meant and _is_unlisted_weapon(line, phrase):
        table.plans[fighter].weapons.append((None, table.cue(line, phrase)))


def _is_unlisted_weapon(line: Line, phrase: Phrase) -> bool:
    noun = line.word(phrase.at)
    generic = noun.removesuffix("s") in ("blade", "sword") or noun in v.ATTACKS
    return slot_of(noun) is Slot.WEAPON and not generic and line.word(phrase.at - 1) == "my"


def _use(table: Table, line: Line, phrase: Phrase, start: int, fighter: Fighter, items: list[Item]) -> None:
    if not phrase.meant or (line.own and fighter is not line.own):
        return
    handling = _handling(line, phrase, start)
    cue = next(line.before(phrase, *_HANDLING), None)
    if handling is None and cue and cue.kind is Kind.DRAW and cue.meant and all(item.put_away for item in items):
        handling = True
    for item in items:
        if handling is not None and len(items) == 1:
            item.held = Fact(handling, Source.STATED, line.number)
            fighter.wielding = fighter.guarding = None
        if handling is False:
            table.plans[fighter].weapons = [entry for entry in table.plans[fighter].weapons if entry[0] is not item]
            line.post.in_hand = [entry for entry in line.post.in_hand if entry[1] is not item]
            continue
        if item.slot is Slot.WEAPON and line.post.equipping is None and (line.own or fighter.npc):
            table.plans[fighter].weapons.append((item, table.cue(line, phrase)))
        gripped = not _IN_HAND.isdisjoint(line.around(phrase, 2, 5)) or any(
            start - p.end < 4
            for p in line.before(phrase, Kind.HOLD, Kind.ATTACK)
            if p.meant and (p.kind is Kind.HOLD or item.two_handed)
        )
        if item.slot is Slot.WEAPON and line.word(start - 1) in ("left", "right", "other", "second", "offhand"):
            table.plans[fighter].other_hand = True
        if len(items) == 1 and item.slot is not Slot.ARMOR and (line.post.equipping or gripped):
            _take_in_hand(table, line, fighter, item)


def _handling(line: Line, phrase: Phrase, start: int) -> bool | None:
    """Whether the words around an item take it up, or put it away."""
    for cue in line.before(phrase, *_HANDLING):
        between = [
            "item" if at in line.marked.gear else line.word(at) for at in range(cue.end, min(start, cue.end + 12))
        ]
        joined = "and" in between and any(cue.end <= at < start - 1 for at in line.marked.gear)
        direct = all(w.isalpha() and w not in v.PREPOSITIONS and w not in v.ATTACKS for w in between)
        trailing = line.word(cue.end - 1) in ("back", "pack", "bag")
        if (
            cue.meant
            and direct
            and not trailing
            and ((len(between) < 4 and "and" not in between) or (joined and len(between) < 6))
        ):
            return cue.kind is Kind.DRAW
        if "for" in between[-3:] and line.word(cue.at)[:4] in ("swap", "swit"):
            return True
        break
    for cue in line.after(phrase, *_HANDLING):
        passive = line.word(cue.at).endswith(("ed", "ung", "ost", "orn", "ies")) or line.word(cue.end - 1) in (
            "back",
            "pack",
            "bag",
        )
        between = line.marked.words[phrase.end : cue.at]
        if cue.meant and passive and len(between) < 4 and "and" not in between and cue.sentence == phrase.sentence:
            return cue.kind is Kind.DRAW
        break
    return False if line.post.equipping is False else None


def _take_in_hand(table: Table, line: Line, fighter: Fighter, item: Item) -> None:
    for holder, other in line.post.in_hand:
        if holder is fighter and other is not item and (item.two_handed or other.two_handed):
            _grip(table, line, fighter, other, item, line.post.line)
    line.post.in_hand.append((fighter, item))


def _grip(table: Table, line: Line, fighter: Fighter, one: Item, other: Item, since: int) -> None:
    if {one, other} != fighter.overfull:
        fighter.overfull = {one, other}
        table.records.append(Grip(line.said(), fighter, one, other, since))


def stowing(table: Table, line: Line, phrase: Phrase) -> None:
    """Something leaves their hands, whether or not it can be told what."""
    if phrase.meant and (phrase.kind is Kind.STOW or line.word(phrase.at)[:2] in ("sw", "ch")):
        fighter = line.own or table.doer(line, phrase).fighter
        fighter.wielding = fighter.guarding = None
        line.post.in_hand.clear()


def heading(table: Table, line: Line, phrase: Phrase) -> None:
    """`Equipped:` and `Inventory:` say how the gear after them is carried."""
    if line.word(phrase.at) in ("equipped", "inventory", "backpack", "wielding") and ":" in line.around(phrase, 0, 2):
        line.post.equipping = phrase.kind is Kind.HOLD


def _name_start(line: Line, phrase: Phrase) -> int:
    start = phrase.at - (line.word(phrase.at - 1) in ("-", ":", ",", "is", "tagged"))
    end = start
    while end - start < 4 and (word := line.word(start - 1)) and word[0].isalpha():
        if word in _NOT_IN_A_NAME and not (start == end and (slot_of(word) or word in v.ATTACKS)):
            break
        start -= 1
    return start


def tag(table: Table, line: Line, phrase: Phrase) -> None:
    if not (parsed := parse_tag(phrase.parts["tag"])):
        return
    start = _name_start(line, phrase)
    name = capwords(
        " ".join(word for word in line.marked.plain[start : phrase.at] if word[0].isalpha() and word != "is")
    )
    fighter = owner(table, line, phrase)
    if not name and not line.word(phrase.at) == "(":
        return
    known = [item for item in fighter.gear if item.tag == parsed] if not name else []
    if not phrase.supposed:
        table.listing = Listing(line.said(), fighter.name, name or "The item", parsed, table.house)
        table.records.append(table.listing)
    item = known[0] if known else _learn(table, line, fighter, name or str(parsed.slot), parsed)
    table.listed_item = item
    _use(table, line, phrase, start, fighter, [item])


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
    if not line.own and fighter.gear_complete and (item := next(elsewhere, None)):
        return item
    fighter.gear.append(new)
    table.cast.gear_words.add(new.noun)
    return new


def tier(table: Table, line: Line, phrase: Phrase) -> None:
    """`a tier C axe`, from someone who gives no tag."""
    near = [p for p in line.beside(phrase, Kind.GEAR) if 0 <= p.at - phrase.end < 2 or 0 <= phrase.at - p.end < 3]
    if near and phrase.meant and (slot := slot_of(line.word(near[-1].at))):
        fighter, items = find(table, line, near[-1])
        if not items:
            _learn(
                table, line, fighter, line.word(near[-1].at).title(), Tag(slot, "", "", phrase.parts["tier"].upper())
            )


def describes_listing(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether a figure is given for the tag just before it; if so, it is noted there."""
    listing, tag = table.listing, next(line.before(phrase, Kind.TAG), None)
    if not listing or not tag or listing.said.line != line.number or listing.figures or not phrase.meant:
        return False
    slots = {Kind.SPREAD: Slot.WEAPON, Kind.PERCENT: Slot.SHIELD, Kind.ARMOR: Slot.ARMOR}
    between = [
        p
        for p in line.phrases
        if tag.end <= p.at < phrase.at and p.kind in (Kind.STARS, Kind.DICE, Kind.NAME, Kind.SUM)
    ]
    if slots[phrase.kind] is not listing.tag.slot or between or phrase.at - tag.end > 8 or "n" not in phrase.parts:
        return False
    if "total" in phrase.parts or (line.post.throws and phrase.kind is Kind.PERCENT):
        return False
    listing.figures = [phrase.n, *([most] if (most := phrase.number("most")) is not None else [])]
    return True


def spread(table: Table, line: Line, phrase: Phrase) -> None:
    describes_listing(table, line, phrase)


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


def attack_with(table: Table, line: Line, attack: Attack) -> None:
    fighter, weapon = attack.attacker, attack.weapon
    if (
        line.has(*v.UNARMED)
        and not fighter.npc
        and not any(named(fighter, line, word) for word in line.phrases if word.kind is Kind.GEAR)
    ):
        attack.weapons, weapon = [], None
    wear.use(table, line, attack)
    if not weapon:
        return
    if weapon.put_away:
        weapon.held = None
    for holder, other in line.post.in_hand:
        if holder is fighter and other is not weapon and (weapon.two_handed or other.two_handed):
            _grip(table, line, fighter, other, weapon, line.post.line)
    if weapon.two_handed and fighter.guarding:
        _grip(table, line, fighter, fighter.guarding[0], weapon, fighter.guarding[1])
    fighter.wielding = weapon, line.number


def raise_shield(table: Table, line: Line, fighter: Fighter, shield: Item) -> None:
    if fighter.wielding and fighter.wielding[0].two_handed:
        _grip(table, line, fighter, fighter.wielding[0], shield, fighter.wielding[1])
    fighter.guarding = shield, line.number
