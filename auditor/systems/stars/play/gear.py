"""Gear in the log: whose it is, and what is drawn, put away or handed over."""

from dataclasses import replace

from auditor.replay.facts import Fact, Source
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.blows import arms_of
from auditor.systems.stars.model.fighters import Fighter, Item, slot_of
from auditor.systems.stars.model.rolls import Purpose
from auditor.systems.stars.play import asides, grips, wear
from auditor.systems.stars.play.handling import taken_up
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line, Mention, Role
from grammars.stars import vocabulary as v
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot

_NOT_IN_A_NAME = v.FILLERS | v.ARTICLES | v.OWNERS | (v.PREPOSITIONS - {"of"}) | v.ATTACKS | v.HOLDS | v.DRAWS | v.STOWS
_BESIDES = frozenset({"also", "spare", "backup", "carrying", "own"})
"""Words that open a sentence about other gear than what is equipped."""
_ANY_WEAPON = ("blade", "sword")


def named(fighter: Fighter, line: Line, phrase: Phrase) -> list[Item]:
    return fighter.item_called(line.word(phrase.at), line.word(phrase.at - 1))


def owner(table: Table, line: Line, phrase: Phrase) -> Fighter:
    """Whose item a phrase is about, where nobody is known to have one of that name."""
    before = line.marked.words[max(phrase.at - 5, 0) : phrase.at]
    if line.own:
        whose = line.marked.names.get(phrase.at - 1, [])
        return whose[0] if len(whose) == 1 and line.marked.plain[phrase.at - 1].endswith("'s") else line.own
    if not v.FINDING.isdisjoint(line.sentence_of(phrase)) and phrase.kind is Kind.TAG:
        return table.loot
    if "your" in before and (you := table.addressee(line, phrase)):
        return you.fighter
    mention = line.owner_of(phrase) if "@" in before else None
    mention = mention if mention and line.marked.plain[mention.phrase.at].endswith("'s") else line.subject_of(phrase)
    return (mention or line.post.doer or table.default_doer(line, phrase)).fighter


def find(table: Table, line: Line, phrase: Phrase) -> tuple[Fighter, list[Item]]:
    first, focus = owner(table, line, phrase), table.focus(line)
    others = [focus.attacker, focus.target] if focus else []
    if first is line.own and not named(first, line, phrase):
        for item in named(table.loot, line, phrase):
            table.loot.gear.remove(item)
            first.gear.append(item)
    for fighter in (first, *others, table.loot, *table.cast.fighters):
        if fighter and (items := named(fighter, line, phrase)):
            return fighter, items
    return first, []


def word(table: Table, line: Line, phrase: Phrase) -> None:
    """A word that names an item."""
    if line.word(phrase.end) and any(p.at == phrase.end and p.kind is Kind.GEAR for p in line.phrases):
        return
    if any(0 <= tag.at - phrase.end < 4 and name_start(line, tag) <= phrase.at for tag in line.after(phrase, Kind.TAG)):
        return
    fighter, items = find(table, line, phrase)
    inside = next((p for p in line.phrases if p.kind is Kind.SUM and p.at <= phrase.at < p.end), None)
    if not inside and line.own and phrase.meant and _changes_hands(table, line, phrase, line.own, fighter, items):
        return
    if line.has("new", "spare", "replacement") and phrase.meant and not line.has("as"):
        for item in (item for item in items if item.broken):
            item.broken = item.durability = None  # Another of the same name takes its place.
    if not line.own and asides.is_a_creatures_other_weapon(line, phrase, doer := table.doer(line, phrase).fighter):
        asides.arm_with_the_unknown(table, line, phrase, doer)
    elif items and not inside:
        if (
            not (line.own or line.mentions)
            and fighter.npc
            and any(p.at == phrase.end for p in line.after(phrase, Kind.ATTACK))
        ):
            # `The club comes at you` is its owner's attack.
            line.post.doer = Mention(fighter, Role.SUBJECT, False, phrase)
        use(table, line, phrase, phrase.at, fighter, items)
    elif not inside and line.own and phrase.meant and _is_unlisted_weapon(line, phrase, line.own):
        asides.arm_with_the_unknown(table, line, phrase, line.own)
    elif not items and phrase.meant and slot_of(line.word(phrase.at)) is Slot.SHIELD:
        _unlisted_shield(table, line, phrase, fighter)


def _changes_hands(table: Table, line: Line, phrase: Phrase, own: Fighter, holder: Fighter, items: list[Item]) -> bool:
    """Whether a player gives an item to a friend, or takes up one that is not on their sheet."""
    lead, friends = line.around(phrase, 4, 0), [names[0] for names in line.marked.names.values() if not names[0].npc]
    if holder is own and len(items) == 1 and not v.GIVING.isdisjoint(lead):
        taker = next((friend for friend in friends if friend is not own), None)
        told = "@" in lead[1:] or line.marked.words[phrase.end : phrase.end + 2] == ["to", "@"]
        others = [hero for hero in table.standing(npc=False) if hero is not own]
        asker = table.previous.own if table.previous and table.previous.marked.gear else None
        asker = others[0] if len(others) == 1 else asker
        if not taker and asker is not own and not {"him", "her", "them", "over"}.isdisjoint(line.around(phrase, 3, 2)):
            taker, told = asker, True
        if taker and told:
            taker.gear.append(replace(items[0], held=None))
            items[0].held, own.wielding, own.guarding = Fact(False, Source.STATED, line.number), None, None
            return True
    drawn = any(cue.meant and phrase.at - cue.end < 4 for cue in line.before(phrase, Kind.DRAW))
    noun, strange = line.word(phrase.at), holder is not own or not items
    if drawn and strange and slot_of(noun) and noun not in _ANY_WEAPON and not line.beside(phrase, Kind.TAG):
        own.gear.append(Item(noun.title(), None, Fact(None, Source.INFERRED, line.number)))
    return False


def _unlisted_shield(table: Table, line: Line, phrase: Phrase, owner: Fighter) -> None:
    """A shield of unknown tier may explain a block by whoever is defending."""
    attack = table.focus(line)
    holder = attack.target if attack and attack.target and not line.own else owner
    if not holder.gear_complete:
        shield = Item(line.word(phrase.at).title(), None, Fact(None, Source.INFERRED, line.number))
        holder.gear.append(shield)
        if attack and attack.target is holder:
            attack.target_shield = shield


def _is_unlisted_weapon(line: Line, phrase: Phrase, fighter: Fighter) -> bool:
    noun, before = line.word(phrase.at), line.word(phrase.at - 1)
    if slot_of(noun) is not Slot.WEAPON or before in ("its", "their", "your", "@"):
        return False
    generic = noun.removesuffix("s") in _ANY_WEAPON or noun in v.ATTACKS
    return not fighter.items(Slot.WEAPON) or (before == "my" and not generic)


def use(table: Table, line: Line, phrase: Phrase, start: int, fighter: Fighter, items: list[Item]) -> None:
    bare = (not line.own and line.word(start - 1) in ("no", "without")) or asides.is_not_worn(line, phrase, start)
    if bare and [item.slot for item in items] == [Slot.ARMOR]:
        items[0].held = Fact(False, Source.STATED, line.number)
        if line.post.focus and line.post.focus.arms:
            line.post.focus.arms = arms_of(line.post.focus)
    if not phrase.meant or (line.own and fighter is not line.own) or _names_it_afterwards(table, line, items):
        return
    handling = taken_up(line, phrase, start)
    if handling is None and items[0].slot is Slot.WEAPON and asides.is_passed_over(line, phrase, start):
        return
    cue = next(line.before(phrase, *grips.HANDLING), None)
    swaps = cue is not None and (cue.kind is Kind.DRAW or (cue.kind is Kind.STOW and start - cue.end > 2))
    if handling is None and cue and swaps and cue.meant and all(item.put_away for item in items):
        handling = True
    if any(item.two_handed and item.put_away for item in items) and not line.beside(phrase, Kind.STARS, Kind.DICE):
        fighter.guarding = None  # They are changing over, in whatever words.
    for item in items:
        if handling is not None and len(items) == 1:
            item.held = Fact(handling, Source.STATED, line.number)
            fighter.wielding = fighter.guarding = None
        if handling is False:
            table.plans[fighter].weapons = [entry for entry in table.plans[fighter].weapons if entry[0] is not item]
            line.post.in_hand = [entry for entry in line.post.in_hand if entry[1] is not item]
            continue
        if item.slot is Slot.SHIELD and line.own and handling is None and not _goes_on_the_attack(table, line, fighter):
            table.plans[fighter].cues[Purpose.DEFENSE] = table.cue(line, phrase)
        if item.slot is Slot.WEAPON and line.post.equipping is None and (line.own or fighter.npc):
            table.plans[fighter].weapons.append((item, table.cue(line, phrase)))
        if item.slot is Slot.WEAPON and line.word(start - 1) in ("left", "right", "other", "second", "offhand"):
            table.plans[fighter].other_hand = True
        listed = line.post.equipping and _BESIDES.isdisjoint(line.sentence_of(phrase)[:3])
        if len(items) == 1 and item.slot is not Slot.ARMOR and (listed or grips.is_gripped(line, phrase, start, item)):
            grips.take_in_hand(table, line, fighter, item)


def _names_it_afterwards(table: Table, line: Line, items: list[Item]) -> bool:
    """`wait, I meant the mace`, between the roll and its damage."""
    attack = table.in_play[-1] if table.in_play else None
    if not attack or attack.attacker is not line.own or attack.claims or not line.post.retracts:
        return False
    if [item.slot for item in items] != [Slot.WEAPON] or any(p.kind in (Kind.STARS, Kind.DICE) for p in line.phrases):
        return False
    attack.weapons = items
    return True


def _goes_on_the_attack(table: Table, line: Line, fighter: Fighter) -> bool:
    """A shield that is named beside a weapon, with no blow to meet, declares no block."""
    armed = any(item.slot is Slot.WEAPON for at in line.marked.gear for item in fighter.item_called(line.word(at)))
    attacked = any(attack.target is fighter and not attack.answered for attack in table.in_play[-2:])
    return (armed and not attacked) or any(phrase.kind is Kind.ATTACK for phrase in line.phrases)


def stowing(table: Table, line: Line, phrase: Phrase) -> None:
    """Something leaves their hands, whether or not it can be told what."""
    changes = phrase.kind is Kind.STOW or line.word(phrase.at)[:2] in ("sw", "ch", "ba")
    if phrase.meant and changes and ("trailing" not in phrase.parts or phrase.at - 1 in line.marked.gear):
        fighter = line.own or table.doer(line, phrase).fighter
        fighter.wielding = fighter.guarding = None
        line.post.in_hand.clear()
    if line.own and phrase.meant and phrase.kind is Kind.DRAW and asides.takes_up_something(line, phrase):
        asides.arm_with_the_unknown(table, line, phrase, line.own)


def heading(table: Table, line: Line, phrase: Phrase) -> None:
    """`Equipped:` and `Inventory:` say how the gear after them is carried."""
    heads = ":" in line.around(phrase, 0, 2) or (
        any(line.after(phrase, Kind.TAG)) and not any(line.before(phrase, Kind.TAG))
    )
    if line.word(phrase.at) in ("equipped", "inventory", "backpack", "wielding") and heads and phrase.meant:
        line.post.equipping = phrase.kind is Kind.HOLD


def name_start(line: Line, phrase: Phrase) -> int:
    start = phrase.at - (line.word(phrase.at - 1) in ("-", ":", ",", "is", "tagged"))
    end = start
    while end - start < 4 and (word := line.word(start - 1)) and word[0].isalpha():
        if word in _NOT_IN_A_NAME and not (start == end and (slot_of(word) or word in v.ATTACKS)):
            break
        start -= 1
    return start


def attack_with(table: Table, line: Line, attack: Attack) -> None:
    fighter, weapon = attack.attacker, attack.weapon
    forged = not fighter.npc or all(slot_of(item.noun) for item in attack.weapons)
    if (
        not v.UNARMED.isdisjoint(line.marked.present)
        and forged
        and not any(named(fighter, line, word) for word in line.phrases if word.kind is Kind.GEAR)
    ):
        attack.weapons, weapon = [], None
    wear.use(table, line, attack)
    if not weapon:
        return
    if weapon.put_away:
        weapon.held = None
    grips.wield(table, line, fighter, weapon)
