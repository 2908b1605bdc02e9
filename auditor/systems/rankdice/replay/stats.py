"""What people state about characters: hit points, DC, armor, traits, dice and weaknesses."""

from dataclasses import replace

from auditor.replay.facts import Fact, Figure, Source
from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, SheetClaim
from auditor.systems.rankdice.replay.cast import bring_on
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.losses import steps_on
from auditor.systems.rankdice.replay.owners import named_subject, owners_of
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape
from grammars.rankdice.sheets import TRAITS, weaknesses_in

_NO_ARMOR = Shape("NO (?:WORD)? ARMOR (?! (?:AT THE|VS|NUMBER (?!HP|DC)))")
_PLAINLY = Shape("(?:OPEN|THE)* (?:NAME+|IT) (?:IS|COLON)? (?:DC|ARMOR)")


def _describe(table: Table, sentence: Sentence, fighter: Fighter, key: str, value: object) -> None:
    fighter.stated[key] = Fact(value, Source.STATED, sentence.line)
    sentence.seat.stated_on = sentence.line
    bring_on(table, fighter)
    if fighter.npc:
        if table.described_on != sentence.line:
            table.just_described = []
        table.just_described += [fighter] * (fighter not in table.just_described)
        table.subject, table.described_on = fighter, sentence.line


def _sureness(sentence: Sentence, fighter: Fighter, key: str, value: int) -> Source:
    """Another figure for a foe that has one, and no word that it has changed, may be someone else's."""
    earlier = fighter.stated.get(key)
    changed = sentence.sorry or sentence.has(w.LEAVES) or "now" in sentence.words or _PLAINLY.match(sentence.shape)
    return Source.INFERRED if fighter.npc and earlier and earlier.value != value and not changed else Source.STATED


def claim(table: Table, sentence: Sentence, key: str, fighter: Fighter, figure: Figure) -> SheetClaim:
    """Put a statement of a player's starting hit points or DC before the rules, in place of one that it corrects."""
    claimed = SheetClaim(key, fighter, figure, table.scene, fighter.state, mid_fight=table.fighting)
    earlier = table.claims.get((fighter, key))
    if earlier and earlier.figure.value == figure.value and earlier.state.hold is fighter.state.hold:
        same = (earlier.state.helpless, earlier.state.conditions) == (fighter.state.helpless, fighter.state.conditions)
        if same or key == "hp":
            return claimed
    elif earlier and fighter.npc and table.apart(earlier.figure.line, figure.line) <= 1 and not sentence.sorry:
        fighter.one_of_several = fighter.one_of_several or not table.blows_struck  # Two foes were read as one.
    elif earlier and earlier.attack in (None, table.latest):
        soon = table.apart(earlier.figure.line, figure.line) <= 4
        if soon or sentence.sorry or table.objection >= earlier.figure.line:
            table.correct(earlier.figure, figure, fighter)
    table.claims[fighter, key] = claimed
    if not fighter.npc:
        table.records.append(claimed)
    return claimed


def state_dc(table: Table, sentence: Sentence, fighter: Fighter, value: int) -> None:
    downed = cues.HELPLESS.heard(sentence.text) or (
        fighter.npc and fighter.state.dc is not None and table.blows_struck > 0
    )
    if value == table.scene.house.base_dc and downed and not fighter.state.helpless:
        fighter.become(helpless=Fact(True, Source.INFERRED, sentence.line))
    figure, state = sentence.figure(value), fighter.state
    attack = incoming(table, fighter, loosely=not sentence.by_dm)
    called = attack is not None and attack.call is not None and attack.call.line < sentence.line
    over = attack and (attack.confirmed or attack.shielded or (attack is not table.latest and attack.total))
    if attack and (over or (called and not attack.target_sure)):
        attack = None
    claim(table, sentence, "defense_dc", fighter, figure).attack = attack
    if attack:
        attack.dc = figure
        if attack.target is not fighter:
            attack.target, attack.target_state = fighter, state
    altered = state.hold or state.helpless or state.conditions or state.active or (attack and attack.defenses)
    lowered = value == table.scene.house.base_dc and (
        (table.blows_struck and not fighter.npc) or state.dc or fighter.sheet.defense_dc or fighter.sheet.quickness
    )
    if not altered and not lowered and w.TALK not in sentence.shape:
        fighter.become(dc=Fact(value, _sureness(sentence, fighter, "defense_dc", value), sentence.line))
        _describe(table, sentence, fighter, "defense_dc", value)


def state_against(table: Table, sentence: Sentence, attack: Attack, value: int) -> None:
    """`14 vs 13`: the DC as someone other than its owner has it."""
    if attack.dc and attack.dc.value == value:
        return
    if sentence.by_dm and attack.target and attack.target_sure and attack.target.npc:
        state_dc(table, sentence, attack.target, value)
    elif attack.target in sentence.seat.fighters and not sentence.by_dm:
        state_dc(table, sentence, sentence.seat.fighter, value)
    else:
        attack.dc_quoted = sentence.figure(value)


def state_armor(table: Table, sentence: Sentence, fighter: Fighter, value: int) -> None:
    fighter.claims_armor = fighter.claims_armor or value > 0
    # A foe that is known for nothing but its armor may be several.
    faceless = fighter.nameless and not {"hp", "defense_dc"} & fighter.stated.keys() and table.blows_struck > 0
    source = Source.INFERRED if faceless else _sureness(sentence, fighter, "armor", value)
    fighter.become(armor=Fact(value, source, sentence.line))
    _describe(table, sentence, fighter, "armor", value)
    for step in steps_on(table, fighter):
        if isinstance(step, Attack) and step.target_state and step.target_state.armor is None:
            step.target_state = replace(step.target_state, armor=fighter.state.armor)
            step.worked.clear()


def hear_no_armor(table: Table, sentence: Sentence) -> None:
    found = _NO_ARMOR.search(sentence.shape)
    if found is None or sentence.asks or w.SPECIAL in sentence.shape or w.TALK in sentence.shape:
        return
    if (
        sentence.by_dm
        and w.YOU not in sentence.shape
        and w.NAME not in sentence.shape
        and table.described_on == sentence.line
    ):
        fighters = table.just_described[-2:] if "those" in sentence.words else table.just_described[-1:]
        fighters = table.just_described if w.EACH in sentence.shape else fighters
    elif sentence.by_dm and not {"either", "anyone", "nobody"}.isdisjoint(sentence.words):
        fighters = list(table.on_stage)
    elif sentence.by_dm and table.blows_struck and w.NUMBER not in sentence.shape and w.NAME not in sentence.shape:
        return
    else:
        fighters = owners_of(table, sentence, found.start(), "armor", 0)
    for fighter in fighters:
        if not fighter.state.hold:
            state_armor(table, sentence, fighter, 0)


def state_trait(table: Table, sentence: Sentence, index: int, value: int) -> None:
    beside = [sentence.words[at] for at in (index + 1, index - 1, index - 2) if 0 <= at < len(sentence.words)]
    trait = next((TRAITS[word] for word in beside if word in TRAITS), None)
    fighter = named_subject(table, sentence, index) if sentence.by_dm else sentence.seat.fighter
    if trait and fighter and not fighter.state.conditions:
        fighter.stated.setdefault(trait, Fact(value, Source.STATED, sentence.line))


def hear_weakness(table: Table, sentence: Sentence) -> None:
    weaknesses = weaknesses_in(sentence.text)
    if weaknesses is None or sentence.asks or not (sentence.by_dm or w.ME in sentence.shape):
        return
    index = sentence.shape.find(w.WEAK)
    if weaknesses and w.NO in sentence.clause(index)[0]:
        return
    fighter = named_subject(table, sentence, index)
    if fighter is None and (w.NAME not in sentence.shape[:index] or table.described_on == sentence.line):
        fighter = table.subject if sentence.by_dm else sentence.seat.fighter
    if fighter:
        earlier = fighter.stated.get("weaknesses")
        fighter.stated["weaknesses"] = Fact(
            weaknesses | (earlier.value if earlier else {}), Source.STATED, sentence.line
        )
    elif weaknesses:
        table.set_scene(rumoured_weakness=True)


def state_full_hp(table: Table, sentence: Sentence, fighter: Fighter, value: int, *, whole: bool) -> SheetClaim | None:
    """Hit points before any blow. `whole` says that they are the most that the character has."""
    figure, listed = sentence.figure(value), fighter.sheet.hp
    claimed = None
    if whole or listed is None or value >= listed or not (table.joined_late or cues.WOUNDED.heard(sentence.text)):
        # A figure below the sheet's is a claim only in a State line: elsewhere they may just be hurt.
        if whole or (value > listed if listed else False) or (listed is None and not table.joined_late):
            claimed = claim(table, sentence, "hp", fighter, figure)
            claimed.at_most = not whole
        elif (earlier := table.claims.get((fighter, "hp"))) and earlier.figure.value != value:
            del table.claims[fighter, "hp"]
            table.correct(earlier.figure, figure, fighter)
        if whole or fighter.npc or listed is None or value >= listed:
            fighter.max_hp = value
            _describe(table, sentence, fighter, "hp", value)
    if fighter in table.started_by_decision:
        return claimed
    bring_on(table, fighter)
    if fighter.hp != value:
        table.ledger.start(fighter, value, sentence.line)
        table.reports.pop(fighter, None)
    if claimed and fighter.changes:
        claimed.change = table.ledger.settle(fighter, value, sentence.line)
    return claimed


def is_unhurt(table: Table, fighter: Fighter) -> bool:
    """Whether a figure for their hit points now is where they start from."""
    fresh = not table.fighting or not table.blows_struck
    return not steps_on(table, fighter) and (
        fighter not in table.reports or (fresh and fighter.hp == 0 and fighter.npc)
    )
