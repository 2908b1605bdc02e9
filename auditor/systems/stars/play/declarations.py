"""What fighters say that they will do, before and around their rolls."""

from auditor.replay.result import DISCARDED
from auditor.systems.stars.model.attack import AbilityUse, Attack
from auditor.systems.stars.model.fighters import Fighter, slot_of
from auditor.systems.stars.model.rolls import Purpose
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line, Mention, Role
from grammars.stars import vocabulary
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase
from grammars.stars.tags import Slot

_HAVING = frozenset({"have", "has", "know", "knows", "got", "learned", "love", "like", "keeping", "keep", "about"})
_PLAIN = frozenset({"normal", "plain", "basic", "regular", "ordinary", "simple"})
_LASTING = frozenset({"lasts", "holds", "wears", "wore", "lingers", "ends", "expires"})
_MOVING = vocabulary.DIRECTIONS | {"forward", "forwards", "back", "backward", "backwards", "toward", "towards", "up"}
PURPOSES = {Kind.ATTACK: Purpose.ATTACK, Kind.DEFEND: Purpose.DEFENSE, Kind.CHECK: Purpose.CHECK}


def name(table: Table, line: Line, phrase: Phrase) -> None:
    if not (mention := table.mention(line, phrase)):
        return
    line.mentions.append(mention)
    fighter, post = mention.fighter, line.post
    if phrase.kind is Kind.NAME:
        if fighter.npc:
            post.foe = mention
        else:
            post.hero = mention
        if not line.own or fighter.npc:
            table.notice(fighter)
        if line.own and fighter in table.cast.played_by(line.speech.speaker) and mention.role is Role.SUBJECT:
            line.own = fighter
        if post.retracts and fighter.npc and not line.beside(phrase, Kind.STARS, Kind.DICE):
            _name_instead(table, line, fighter)
    if mention.role is Role.SUBJECT or (fighter.npc and mention.role is not Role.OBJECT):
        post.doer = mention
    if not line.own and not fighter.npc and mention.role is Role.OBJECT:
        _set_upon(table, line, mention)
    if line.own and fighter is not line.own and (fighter.npc or mention.role is Role.OBJECT) and not phrase.supposed:
        plan = table.plans[line.own]
        aimed = plan.target if plan.target and plan.target.phrase in line.phrases else None
        if not aimed or (mention.role is Role.OBJECT and not _is_a_bystander(line, mention, aimed)):
            plan.target = mention


def _name_instead(table: Table, line: Line, creature: Fighter) -> None:
    """`no wait, the goblin`, before the damage: it may take the other creature's place in the attack."""
    for attack in table.in_play[-1:]:
        if not attack.claims and creature not in attack.parties and line.since(attack.last_line) <= 2:
            if attack.attacker.npc:
                attack.attacker_named = False
            elif line.own in (None, attack.attacker) and not attack.directed:
                attack.target, attack.target_named = creature, False


def _is_a_bystander(line: Line, mention: Mention, aimed: Mention) -> bool:
    """Once a foe is aimed at, a friend is no target, and nor is whoever that friend is dealing with."""
    subject = line.subject_of(mention.phrase)
    a_friends = subject is not None and subject.fighter is not line.own and not subject.fighter.npc
    return aimed.fighter.npc and aimed.role is Role.OBJECT and (a_friends or not mention.fighter.npc)


def _set_upon(table: Table, line: Line, hero: Mention) -> None:
    """`Orc on Wren, 2 stars` is an attack whatever its verb, unless the orc has one to answer."""
    subject, phrase = line.subject_of(hero.phrase), hero.phrase
    if not subject or not subject.fighter.npc or line.word(phrase.at - 1) not in ("on", "at", "->", ">", "upon"):
        return
    attacked = any(attack.target is subject.fighter and not attack.answered for attack in table.in_play[-3:])
    if phrase.meant and not attacked and not line.beside(phrase, *PURPOSES):
        plan = table.plans[subject.fighter]
        if line.beside(phrase, Kind.STARS):
            plan.cues[Purpose.ATTACK], plan.named, plan.target = table.cue(line, phrase), subject.named, hero
        elif subject.phrase.end == phrase.at - 1:
            plan.target = hero


def stance(table: Table, line: Line, phrase: Phrase) -> None:
    """An attack, a defense or a check is declared."""
    if not phrase.meant or _is_another_fighters(line, phrase) or line.is_of_scenery(phrase):
        return
    doer = _agent(table, line, phrase) or table.doer(line, phrase)
    asks = line.has("roll", "initiative", "init", "please") or len(line.marked.words) < 4
    if phrase.kind is Kind.CHECK and not line.own and asks and not line.beside(phrase, Kind.STARS):
        _ask_for_a_check(table, line, phrase)
    if "asked" in phrase.parts:
        return
    if line.own and doer.fighter is not line.own and not line.beside(phrase, Kind.STARS):
        return
    if not line.own and not doer.fighter.npc and phrase.kind is Kind.ATTACK and not line.beside(phrase, Kind.STARS):
        return
    plan = table.plans[doer.fighter]
    if phrase.kind is Kind.DEFEND and _is_for_later(table, line, phrase):
        return
    plan.cues[PURPOSES[phrase.kind]], plan.named = table.cue(line, phrase), doer.named
    armed = any(slot_of(line.word(at)) is not Slot.SHIELD for at in line.marked.gear)
    if line.own and line.word(phrase.at) in vocabulary.UNARMED and not armed:
        plan.weapons.append((None, table.cue(line, phrase)))
    if doer.role is Role.OWNER and phrase.kind is Kind.ATTACK and _is_of_a_follower(line, phrase):
        plan.weapons.append((None, table.cue(line, phrase)))
    if phrase.kind is Kind.ATTACK:
        _note_an_unknown_target(table, line, phrase, doer.fighter)
    plan.closes = line.word(phrase.at) in vocabulary.CLOSING
    plan.shot |= not vocabulary.SHOOTING.isdisjoint(line.marked.present)
    plan.harmless = line.means_no_harm
    if line.word(phrase.at - 1) in _PLAIN:
        plan.ability = None
    if phrase.kind is Kind.ATTACK and not line.own:
        later = (
            table.mention(line, p) for p in line.after(phrase, Kind.NAME, Kind.PRONOUN) if p.sentence == phrase.sentence
        )
        target = next((m for m in later if m and m.fighter is not doer.fighter and m.role is not Role.SUBJECT), None)
        plan.target = target or line.post.hero or plan.target


def _note_an_unknown_target(table: Table, line: Line, verb: Phrase, attacker: Fighter) -> None:
    plan, aimed = table.plans[attacker], verb.end + (line.word(verb.end) in ("at", "for"))
    plan.at_the_unknown = line.is_a_stranger(aimed) and all(attacker in one for one in line.marked.names.values())
    # A noun that only the player has used is likelier to be a part of their foe.
    plan.at_a_stranger = plan.at_the_unknown and line.word(aimed + 1) in table.narrated
    if plan.at_the_unknown and line.own and plan.target and plan.target.phrase not in line.phrases:
        plan.target = None


def _agent(table: Table, line: Line, verb: Phrase) -> Mention | None:
    """Who acts in `is attacked by the wolf`."""
    passive = line.word(verb.at) in vocabulary.ATTACKED and line.word(verb.end) == "by"
    agent = next(line.after(verb, Kind.NAME), None) if passive else None
    return table.mention(line, agent) if agent else None


def _is_for_later(table: Table, line: Line, verb: Phrase) -> bool:
    """`attacks, ready to parry`, with no blow to meet."""
    attacked = any(attack.target is line.own and not attack.answered for attack in table.in_play[-3:])
    return bool(line.own) and not attacked and line.word(verb.at - 1) == "to" and any(line.before(verb, Kind.ATTACK))


def _is_of_a_follower(line: Line, verb: Phrase) -> bool:
    """`the hunter's hound bites` is not made with the hunter's weapon."""
    return line.word(verb.at - 2) == "@" and may_be_name(line.word(verb.at - 1)) and not line.marked.gear


def _ask_for_a_check(table: Table, line: Line, phrase: Phrase) -> None:
    """A bare `roll Agility` is for a check only before the fighting starts."""
    fighting = table.in_play or any(plan.weapons or Purpose.ATTACK in plan.cues for plan in table.plans.values())
    named = [one for names in line.marked.names.values() for one in names if not one.npc]
    for hero in [] if "asked" in phrase.parts and fighting else named or table.standing(npc=False):
        table.plans[hero].cues[Purpose.CHECK] = table.cue(line, phrase)


def _is_another_fighters(line: Line, phrase: Phrase) -> bool:
    """`dodges your swing` and `blocks the bite` declare no attack."""
    if phrase.kind is not Kind.ATTACK:
        return line.word(phrase.at - 1) == "your"
    defended = any(phrase.at - cue.end < 6 and cue.clause == phrase.clause for cue in line.before(phrase, Kind.DEFEND))
    before = set(line.marked.words[max(phrase.at - 2, 0) : phrase.at])
    noun = line.word(phrase.at - 1) in vocabulary.OWNERS | vocabulary.ARTICLES | {"@", "preemptive", "second", "first"}
    return "your" in before or (defended and noun and "and" not in before)


def dice(table: Table, line: Line, phrase: Phrase) -> None:
    table.plans[roller_of(table, line, phrase)].dice = table.cue(line, phrase)


def roller_of(table: Table, line: Line, phrase: Phrase) -> Fighter:
    """A player rolls for their own character and the GM for a creature, unless the words plainly say otherwise."""
    subject, usual = line.subject_of(phrase), table.default_doer(line, phrase).fighter
    if not line.own and not (subject and subject.phrase.clause == phrase.clause) and line.word(phrase.end) == "for":
        # `4 stars for the ogre`
        whose = (table.mention(line, name) for name in line.after(phrase, Kind.NAME) if name.at - phrase.end < 3)
        if (named := next(whose, None)) and named.fighter.npc:
            return named.fighter
    if not (line.own or line.mentions or line.post.throws) and (waiting := _waiting_for_a_result(table, line)):
        return waiting
    if not subject or (not line.own and subject.fighter.npc):
        return subject.fighter if subject else usual
    verbs = line.marked.words[subject.phrase.end : subject.phrase.end + 2]
    rolls = {"rolls", "rolled", "got", "gets"} | vocabulary.DEFENSES | (vocabulary.ATTACKS if not line.own else set())
    heads = phrase.at - subject.phrase.end < 2 and not line.word(subject.phrase.at - 1).isalpha()
    listed_target = line.own is not None and subject.fighter.npc and line.word(subject.phrase.end) == ","
    direct = not rolls.isdisjoint(verbs) or (heads and not listed_target)
    near = phrase.at - subject.phrase.end < 9 and (
        subject.phrase.kind is Kind.NAME or verbs[:1] in (["got"], ["rolled"])
    )
    return subject.fighter if direct and near else usual


def _waiting_for_a_result(table: Table, line: Line) -> Fighter | None:
    """A player who has just called for their dice with `/roll`, and whose count the GM reads out."""
    asked = table.previous
    own_dice = any(phrase.kind in (Kind.DICE, *PURPOSES) for phrase in line.phrases if phrase.sentence == 0)
    if own_dice or not asked or not asked.own or asked.word(0) != "/":
        return None
    return asked.own if table.dice_of(line, asked.own) else None


def again(table: Table, line: Line, phrase: Phrase) -> None:
    open_still = any(one.attacker is line.own and not (one.calls or one.last_word) for one in table.in_play[-1:])
    if phrase.meant and "kept" in phrase.parts:
        _keep_the_first(table)
    elif line.own and phrase.meant and (open_still or "loose" not in phrase.parts):
        table.plans[line.own].again = table.cue(line, phrase)


def _keep_the_first(table: Table) -> None:
    for attack, first, later, _ in table.second_throws[-1:]:
        if later is table.throws[-1] and later in attack.throws and not attack.claims:
            table.second_throws.pop()
            attack.replace(later, first)
            first.roll.purpose, later.roll.purpose = later.roll.purpose, DISCARDED


def ability(table: Table, line: Line, phrase: Phrase) -> None:
    fighter, name = line.own or table.doer(line, phrase).fighter, line.marked.abilities[phrase.at]
    others = any(name in one.abilities for one in table.cast.fighters) and name not in fighter.abilities
    others &= not (line.own and any(line.after(phrase, Kind.GEAR)) and any(line.after(phrase, Kind.STARS, Kind.DICE)))
    listed = line.word(phrase.end) in ("is", "was", "needs", "requires") or line.has("later")
    listed = listed or (line.has("abilities") and not any(line.after(phrase, Kind.STARS, Kind.DICE)))
    listed = listed or not _HAVING.isdisjoint(line.around(phrase, 2, 0))
    if not phrase.meant or others or listed or _is_no_use(line, phrase) or not (line.own or fighter.npc):
        return
    use = AbilityUse(line.said(), fighter, name, table.order, table.cast.lexicon.ability_classes.get(name))
    if attack := just_rolled(line, phrase, fighter) or _still_theirs(table, line, phrase, fighter):
        attack.ability = attack.ability or use
    else:
        plan = table.plans[fighter]
        plan.ability = use
        if line.word(phrase.end) == "at":
            _note_an_unknown_target(table, line, phrase, fighter)
        plan.cues[Purpose.ATTACK] = table.cue(line, phrase)


def _is_no_use(line: Line, ability: Phrase) -> bool:
    """Its effect is still running, or its name is an ordinary verb: `lunges forward`."""
    following, word = line.word(ability.end), line.marked.plain[ability.at]
    inflected = word.endswith(("s", "ing")) and word != line.marked.abilities[ability.at].lower()
    return following in _LASTING or (inflected and following in _MOVING and not line.has("pp"))


def just_rolled(line: Line, phrase: Phrase, fighter: Fighter) -> Attack | None:
    """The attack that a phrase describes after its roll: `3 stars, with both blades`."""
    attack = line.post.focus
    if attack and attack.attacker is fighter and attack.roll and attack.roll.line == line.number:
        rolls = line.beside(phrase, Kind.STARS)
        return attack if rolls and all(roll.at < phrase.at for roll in rolls) else None
    return None


def _still_theirs(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> Attack | None:
    """Their latest attack, while its outcome or its damage is still being told."""
    for attack in table.in_play[-1:]:
        under_way = (
            attack is line.post.focus
            or not attack.answered
            or (attack.calls and attack.calls[-1].hit and not attack.claims)
        )
        rolls_next = any(line.after(phrase, Kind.STARS, Kind.DICE))
        if attack.attacker is fighter and under_way and not rolls_next and line.since(attack.last_line) < 3:
            return attack
    return None
