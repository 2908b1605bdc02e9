"""What the log says of a character's own figures, and of the state of their gear."""

from auditor.replay.facts import Fact, Source
from auditor.systems.stars.model.fighters import Fighter, Item
from auditor.systems.stars.play import damage, gear, listings, wear
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot


def described(table: Table, line: Line, phrase: Phrase) -> Fighter:
    """Whose figure it is."""
    near = line.around(phrase, 3, 0)
    if line.own and "my" in near:
        return line.own
    if "your" in near and (you := table.addressee(line, phrase)):
        return you.fighter
    if line.own and not {"his", "its", "their", "it", "he", "it's", "he's"}.isdisjoint(near):
        return table.opponent_of(line.own) or table.likeliest_foe()
    if (
        not line.own
        and not {"his", "its", "their", "her"}.isdisjoint(near)
        and line.post.focus
        and line.post.focus.target
    ):
        return line.post.focus.target
    mention = line.subject_of(phrase) or line.owner_of(phrase) or (None if line.own else line.post.doer)
    return (mention or table.default_doer(line, phrase)).fighter


def stat(table: Table, line: Line, phrase: Phrase) -> None:
    fighter = described(table, line, phrase)
    if phrase.meant and phrase.kind is Kind.PROWESS:
        fighter.prowess = fighter.prowess or line.stated(phrase.n)
    elif phrase.meant:
        fighter.damage = fighter.damage or line.stated(phrase.n)


def armor(table: Table, line: Line, phrase: Phrase) -> None:
    if listings.describes_listing(table, line, phrase) or phrase.supposed or damage.soaks(table, line, phrase):
        return
    attack = table.focus(line)
    if "none" in phrase.parts and attack and not (line.own or attack.settled) and "this" in line.around(phrase, 0, 2):
        attack.adjusted = True
    elif "soaks" not in phrase.parts:
        fighter = described(table, line, phrase)
        if "none" in phrase.parts and not line.own and line.has("anyone", "everyone", "anybody"):
            for item in (item for hero in table.standing(npc=False) for item in hero.items(Slot.ARMOR)):
                item.held = Fact(False, Source.STATED, line.number)
        elif not fighter.stated_armor or line.post.retracts:
            fighter.stated_armor = line.stated(phrase.n)


def _worn_item(table: Table, line: Line, phrase: Phrase) -> tuple[Fighter, Item] | None:
    following = next(
        (p for p in line.after(phrase, Kind.GEAR) if p.at - phrase.end < 4 and p.clause == phrase.clause), None
    )
    inside = next((p for p in line.phrases if p.kind is Kind.GEAR and phrase.at <= p.at < phrase.end), following)
    if inside and len((found := gear.find(table, line, inside))[1]) == 1:
        return found[0], found[1][0]
    nearest = listings.nearest_item(table, line, phrase)
    if nearest and nearest[1].slot is not Slot.ARMOR and (nearest[1].durability or not line.post.focus):
        return nearest
    subject = line.owner_of(phrase)
    fighters = [line.own] if line.own else [subject.fighter] if subject else []
    worn = [(one, item) for one in fighters for item in one.gear if item.durability]
    worn = worn or [(one, item) for one in table.cast.fighters for item in one.gear if item.durability and not line.own]
    used = [(attack.attacker, attack.weapon) for attack in reversed(table.attacks[-6:]) if attack.weapon]
    used = [entry for entry in used if entry in worn or (not worn and entry[0] in fighters)]
    return next(iter(used), worn[0] if len(worn) == 1 else nearest)


def durability(table: Table, line: Line, phrase: Phrase) -> None:
    if phrase.supposed or not line.gives_what_is_left(phrase):
        return
    found = _worn_item(table, line, phrase)
    if found and line.own not in (None, found[0]) and not line.named_in_sentence(phrase):
        found = None
    if found := found or listings.newly_named(table, line, phrase):
        fighter, item = found
        if "same" not in phrase.parts:
            wear.count(table, line, fighter, item, phrase.n, phrase.number("before"))
        elif item.durability and item.uncounted:
            wear.count(table, line, fighter, item, item.durability.value + 1, None)


def repair(table: Table, line: Line, phrase: Phrase) -> None:
    refused = not vocabulary.NEGATORS.isdisjoint(line.marked.words) or line.has("beyond", "past", "?", "want")
    refused = refused or "later" in line.marked.words[phrase.end :]
    words = line.beside(phrase, Kind.GEAR)
    if line.word(phrase.at) in vocabulary.SMITHS:
        # What the smith does is not told, so it can only excuse the next count.
        for item in (item for hero in table.standing(npc=False) for item in hero.gear if not item.broken):
            item.durability = item.durability if refused or line.own else None
    elif phrase.meant and not refused and words:
        fighter, items = gear.find(table, line, min(words, key=lambda word: abs(word.at - phrase.at)))
        if len(items) == 1 and (items[0].durability or items[0].broken):
            wear.repair(table, line, fighter, items[0])
    elif phrase.meant and not refused and line.word(phrase.end) == "it":
        # Which weapon is a guess, so it can only excuse the next count.
        for attack in table.in_play:
            if attack.weapon and not attack.weapon.broken and not line.own:
                attack.weapon.durability = None


def breakage(table: Table, line: Line, phrase: Phrase) -> None:
    word = next((word for word in line.before(phrase, Kind.GEAR) if phrase.at - word.end < 3), None)
    if word and phrase.meant and line.word(phrase.end) in ("", ".", "!", ",", "for", "in", "and"):
        for item in gear.find(table, line, word)[1][:1]:
            for_good = line.marked.words[phrase.end : phrase.end + 2] == ["for", "good"]
            worn_out = item.durability and (item.durability.value == 0 or for_good)
            if worn_out and not line.has("next", "more", "again", "if", "will", "before", "until"):
                item.broken = item.broken or Fact(None, Source.STATED, line.number)
