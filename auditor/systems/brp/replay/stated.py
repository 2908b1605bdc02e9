"""What posts say of a character's own figures, where the roster does not."""

from collections.abc import Iterator

from auditor.replay.facts import Fact, Source
from auditor.systems.brp.dice import Formula
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.damage import specials_named
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.roster import Weapon
from auditor.systems.brp.tables import REGIONS
from grammars.brp.cues import Cue

_DICE = "DIE (?: SIGN FLAT )? (?! [SIGN FLAT] | [^ FIGURE BREAK COMMA]{0,3} [TERM ROLL] )"
_WEAPON = f"WEAPON [OPEN COMMA IS WORD] (?P<dice> {_DICE} ) (?= [COMMA CLOSE BREAK AND] )"
_BONUS = f"BONUS [IS OF COLON]? PLUS? (?P<dice> MINUS? {_DICE} )"
_OWN_SKILL = "[HIS MY BREAK] WEAPON NEED [IS OF COLON]? CHANCE (?= PERCENT? (?: [BREAK AND] | COMMA WORD? RANGE ) )"
_HIGHEST_SKILL = 1000
_STATS = "GUARD | (?<= DEX ) RANKED | [LEFT AMOUNT TAKEN] (?= HP ) | (?<= NAME HAS ) TAKEN (?= BREAK )"
_OF_A_BLOW = "[ROLL TAKES THROUGH LESS MINUS ATTACK HIT DAMAGE TERM ABSORBS ASK] | PART (?! THRESHOLD )"


def note_figures(post: Passage, fighter: Fighter) -> None:
    """A player's `her mace (1d8, crushing, damage bonus 1d4)`, or `CON 14`."""
    _note_skills(post, fighter)
    note_thresholds(post, fighter)
    for sentence in post.sentences():
        if not sentence.has("[DIE STAT]") or sentence.has("[ROLL TERM ASK]"):
            continue
        if set(sentence.people()) - {fighter} and not sentence.has("[HIS MY] WEAPON"):
            continue
        if found := sentence.search(_WEAPON):
            arm = fighter.arms_called(sentence[found.start()].text, sentence[found.start()].meaning)[0]
            if arm.listed is None and (dice := _written(sentence.between(*found.span("dice")))):
                arm.listed = Weapon(
                    name=arm.name, dice=dice, special=specials_named(sentence.since(found.end())) or None
                )
        if found := sentence.search(_BONUS):
            fighter.stated_bonus = fighter.stated_bonus or _written(sentence.between(*found.span("dice")))
        elif sentence.has("WEAPON .{0,99} DIE .{0,99} NOT BONUS"):
            fighter.stated_bonus = fighter.stated_bonus or "0"
        if (at := sentence.first("STAT")) is not None and sentence.value(at):
            fighter.stated.setdefault("con", Fact(sentence.value(at), Source.STATED, sentence.line))


def _note_skills(post: Passage, fighter: Fighter) -> None:
    """`Her sling skill is 64%`. A figure that is called a chance may have its modifiers in it."""
    for found in post.spans(_OWN_SKILL):
        weapon, skill = post[found.start + 1], post.value(found.end - 1)
        if post[found.start + 2].text == "skill" and skill <= _HIGHEST_SKILL:
            arm = fighter.arms_called(weapon.text, weapon.meaning)[0]
            arm.listed = arm.listed or Weapon(name=arm.name, attack=skill)


def note_stat_blocks(post: Passage) -> None:
    """The GM's `The ogre: DEX 9, 20 HP, 3 armor`. Its numbers are then no longer there to be taken for a blow's."""
    for sentence in _by_person(post):
        owner, figures = sentence.first("NAME (?= [COLON OPEN HAS IS COMMA DASH] )"), sentence.all(_STATS)
        if owner is None or not figures or sentence.has(_OF_A_BLOW) or len(sentence.people()) > 1:
            continue
        fighter = sentence.named(owner)
        for at in figures:
            fact = Fact(sentence.value(at), Source.STATED, sentence.line)
            if sentence.cue(at) == Cue.GUARD:
                if not sentence.has("GUARD .{0,99} (?: GUARD | FIGURE [ON IN FOR] )"):  # Else it differs by location.
                    fighter.stated.setdefault("armor", fact)
            elif len(figures) > 1 and sentence.cue(at) == Cue.RANKED:
                fighter.stated.setdefault("dex", fact)
            elif len(figures) > 1 and not fighter.combatant.changes:
                fighter.combatant.max_hp = fact.value
        numbers = sentence.all("[GUARD TAKEN AMOUNT]")
        sentence.rename({at: Cue.LEFT if sentence.at(at + 1, "HP") else Cue.OTHER for at in numbers})


def note_thresholds(post: Passage, speaker: Fighter | None) -> None:
    """`Ana's leg threshold is 5`, on a line that is about one person."""
    for found in post.spans("PART THRESHOLD [IS OF COLON]? LIMIT"):
        row, points = post.row(found.start), post.value(found.end - 1)
        people = row.people() or ([speaker] if speaker and row.has("MY") else [])
        if points and len(people) == 1 and found.affirmed(found.start):
            people[0].stated_thresholds[REGIONS[post[found.start].meaning]] = Fact({points}, Source.STATED, found.line)


def note_weapon_lengths(post: Passage, party: list[Fighter]) -> None:
    """The GM's `a knife (SR 3)`, in a sentence about one NPC whose weapons are not on the roster."""
    for found in post.spans("WEAPON [OPEN COMMA] WORD [FEW SMALL] [CLOSE COMMA]"):
        weapon, npcs = post[found.start], [one for one in post.sentence(found.start).people() if one.npc]
        if post[found.start + 2].text != "sr" or len(npcs) != 1 or any(arm.listed for arm in npcs[0].arms):
            continue
        its_own = post.after(found.start, "NAMES") and post.named(found.start - 1) is npcs[0]
        families = [arm.family for one in party for arm in one.arms]
        if its_own or (families and weapon.meaning not in families and not post.after(found.start, "NAMES")):
            arm = npcs[0].arms_called(weapon.text, weapon.meaning)[0]
            arm.listed = Weapon(name=arm.name, sr=post.value(found.start + 3))


def _by_person(post: Passage) -> Iterator[Passage]:
    for sentence in post.sentences():
        cuts = [] if sentence.has(_OF_A_BLOW) else sentence.all("[AND COMMA] THE? NAME [HAS OPEN COLON]")
        yield from sentence.cut_at(cuts)


def _written(dice: Passage) -> str | None:
    try:
        return str(Formula.of(dice.text))
    except ValueError:
        return None


def name_sums_of_hit_points(post: Passage, fighters: list[Fighter]) -> None:
    """In `16 - 7 - 1 = 8`, from someone's hit points, nothing is armor."""
    for written in post.spans("[AMOUNT LOW] (?: MINUS GUARD ){2,4} EQUALS [TAKEN LEFT]"):
        if any(one.combatant.hp == post.value(written.start) for one in fighters) and not post.row(written.start).has(
            "[ARMOR PART]"
        ):
            restated = post.sentence(written.start).since(written.end).has("LEFT")
            written.rename(
                dict.fromkeys(written.all("FIGURE"), Cue.OTHER) | ({} if restated else {written.end - 1: Cue.LEFT})
            )
