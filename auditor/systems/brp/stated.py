"""What posts say of a character's own figures, where the roster does not."""

from auditor.replay.facts import Fact, Source
from auditor.systems.brp.dice import Formula
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.roster import Weapon
from auditor.systems.brp.table import Table
from auditor.systems.brp.throws import specials_named
from grammars.brp.cues import Cue

_DICE = "DIE (?: SIGN FLAT )? (?! [SIGN FLAT] | [^ FIGURE BREAK COMMA]{0,3} [TERM ROLL] )"
_WEAPON = f"WEAPON (?: [OPEN COMMA IS] | WORD ) (?P<dice> {_DICE} ) (?= [COMMA CLOSE BREAK AND] )"
_BONUS = f"BONUS [IS OF COLON]? PLUS? (?P<dice> MINUS? {_DICE} )"
_STATS = "GUARD | (?<= DEX ) RANKED | [LEFT AMOUNT TAKEN] (?= HP )"


def note_figures(post: Passage, fighter: Fighter) -> None:
    """`her mace (1d8, crushing, damage bonus 1d4)`, `CON 14`."""
    for sentence in post.sentences():
        if sentence.has("[ROLL TERM ASK]") or any(one is not fighter for one in sentence.people() if not sentence.has("[HIS MY] WEAPON")):
            continue
        if found := sentence.search(_WEAPON):
            arm = fighter.arms_called(sentence[found.start()].text, sentence[found.start()].meaning)[0]
            if arm.listed is None and (dice := _written(sentence.between(*found.span("dice")))):
                arm.listed = Weapon(name=arm.name, dice=dice, special=specials_named(sentence.since(found.end()).text) or None)
        if found := sentence.search(_BONUS):
            fighter.stated_bonus = fighter.stated_bonus or _written(sentence.between(*found.span("dice")))
        elif sentence.has("WEAPON .* DIE .* NOT BONUS"):
            fighter.stated_bonus = fighter.stated_bonus or "0"
        if found := sentence.search("CON [OF IS COLON]? STAT"):
            fighter.stated.setdefault("con", Fact(sentence.value(found.end() - 1), Source.STATED, sentence.line))


def note_stat_blocks(post: Passage, table: Table) -> None:
    """`The ogre: DEX 9, 20 HP, 3 armor`. Its numbers are then no longer there to be taken for a blow's."""
    for sentence in post.sentences():
        owner = sentence.search("NAME (?= [COLON OPEN HAS IS COMMA DASH] )")
        figures = sentence.all(_STATS)
        if not owner or not figures or sentence.has("[ROLL TAKES THROUGH LESS MINUS ATTACK HIT DAMAGE TERM ABSORBS ASK PART]") or len(sentence.people()) > 1:
            continue
        fighter = sentence.named(owner.start())
        for at in figures:
            fact = Fact(sentence.value(at), Source.STATED, sentence[at].line)
            if sentence.cue(at) == Cue.GUARD:
                fighter.stated.setdefault("armor", fact)
            elif sentence.cue(at) == Cue.RANKED and len(figures) > 1:
                fighter.stated.setdefault("dex", fact)
            elif sentence.at(at + 1, "HP") and len(fighter.combatant.changes) == 0 and len(figures) > 1:
                fighter.combatant.max_hp = fact.value
        sentence.rename({at: Cue.LEFT if sentence.at(at + 1, "HP") else Cue.OTHER for at in sentence.all("[GUARD TAKEN AMOUNT]")})


def _written(dice: Passage) -> str | None:
    try:
        return str(Formula.of(dice.text))
    except ValueError:
        return None
