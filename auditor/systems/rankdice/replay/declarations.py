"""What players say that they do: whom they attack, and with what."""

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import lapses
from auditor.systems.rankdice.replay.cast import new_foe
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, intent_of, new_attack, pass_turn, turn_described
from auditor.systems.rankdice.sums.arms import name_words
from grammars import leave
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

KINDS = {w.MELEE: "melee", w.UNARMED: "unarmed", w.BOW: "bow", w.GUN: "gun", w.THROWN: "thrown", w.MAGIC: "magic"}
_VERB_KINDS = {
    **dict.fromkeys(["shoots", "shoot", "looses", "lets fly"], "bow"),
    **dict.fromkeys(["hurls", "throws", "chucks", "lobs", "flings", "flicks", "tosses"], "thrown"),
    **dict.fromkeys(["casts", "casting", "cast", "zaps", "spell"], "magic"),
    "blasts": "magic",
    "fires": "gun",
    **dict.fromkeys(["punch", "punches", "kick", "kicks", "bite", "bites", "gores"], "unarmed"),
}
_PUTS_AWAY = frozenset(
    """drop drops dropping sheathes sheathing sheaths stows stowing holsters slings shoulders discards abandons puts
    leans""".split()
)
_ASIDE = frozenset(["away", "aside", "down", "back", "up"])
_A_WEAPON = Shape("(?:(?:WORD|AT)? (?:THE|IT|ME) WORD?)? WEAPONS+ (?!AT|WORD AT|WEAPONS)")
_NOT_WIELDED = Shape("NAME WORD? WEAPONS | NO (?:PLAIN|FOR|THE|ME|IT){1,3} WEAPONS")
ACTION = Shape("ATTACK|WEAPONS")
_AIMED_EMOTE = Shape("(?<!THE) AT (?:THE? NAME|IT WITH)|WORD THE NAME$")
_DOES_SOMETHING = Shape("^ (?!.*(?:NAME|IT|WEAPONS)) .* THE WORD")
_MOST_WORDS = 500
"""An attack's words are searched again for each new figure, so a flood of lines must not add to them for ever."""


def hear_player(table: Table, sentence: Sentence) -> None:
    """Before the dice a player's words are their next attack; after them, they are about the one in hand."""
    seat, shape = sentence.seat, sentence.shape
    attack = seat.attack
    in_hand = attack is not None and attack.tick == table.tick and not attack.confirmed
    if attack and in_hand and not sentence.acted and (w.NUMBER in shape or not (attack.total or attack.missed)):
        if len(attack.words) < _MOST_WORDS:
            attack.words += sentence.words
        if w.NUMBER in shape:
            _name_target_late(table, sentence, attack)
            return
    acts = _is_an_attack(sentence, fumbled=bool(attack and in_hand and attack.fumble))
    aims = (
        w.NAME in shape
        and (
            sentence.acted or len(shape) > 4 or shape.count(w.NAME) > 1 or (sentence.sorry and seat.intent is not None)
        )
        and w.NUMBER not in shape
        and not sentence.asks
    )
    if not acts and (sentence.acted or w.ME in shape or shape[0] == w.NAME) and w.NUMBER not in shape:
        table.round.excused.add(seat.fighter)  # Whatever they did instead may have been their turn.
    if sentence.acted and not (acts and _is_at_a_foe(table, sentence)):
        lapses.note_effort(table, sentence)
    if not (acts or aims or sentence.acted):
        if seat.intent and sentence.line in (seat.intent.line, seat.intent.last_line):
            seat.intent.words += sentence.words
        elif w.MINUS in shape and not in_hand and cues.NO_SHOT_PENALTY.heard(sentence.text):
            intent_of(table, seat, sentence.line).words += sentence.words
        return
    if sentence.acted and len(seat.fighters) > 1:
        _hand_the_turn_on(table, sentence)
    intent = turn_described(table, sentence)
    if acts and intent.special and intent.special.line < table.dm_spoke_on and w.SPECIAL not in sentence.whole:
        intent.special_in_doubt = not leave.assents(" ".join(table.narration[-4:]))
    if acts and not intent.declared:
        intent.line = sentence.line if not (intent.uses or intent.special or intent.made) else intent.line
        intent.declared = True
        table.round.declared.add(intent.actor)
    wielding = _without_idle_weapons(sentence)
    intent.words += wielding.words
    note_kinds(wielding, intent)
    if w.NAME in shape:
        _choose_actor_and_target(table, sentence, intent)
        if intent is attack:
            aim(table, attack, attack.target, sure=attack.target_sure)


def _is_an_attack(sentence: Sentence, *, fumbled: bool) -> bool:
    shape = sentence.shape
    if _DOES_SOMETHING.search(shape) and cues.TRIES.heard(sentence.text):
        return False
    if sentence.acted:
        return bool(ACTION.search(shape) or _AIMED_EMOTE.search(shape))
    armed = w.NUMBER not in shape and ACTION.search(shape) is not None
    of_the_fumble = fumbled and w.AT not in shape and w.NAME not in shape
    only_talk = sentence.asks or w.TALK in shape[: shape.find(w.ATTACK)]
    return (armed or w.ATTACK in shape) and not (of_the_fumble or only_talk)


def _hand_the_turn_on(table: Table, sentence: Sentence) -> None:
    """An emote that opens with the name of another of the player's fighters is that one's turn."""
    seat = sentence.seat
    doer = next((fighter for at, fighter in named_in(table, sentence) if at < 2 and fighter in seat.fighters), None)
    last = seat.intent or (seat.attack if seat.attack and seat.attack.tick == table.tick else None)
    if doer is None or last is None or last.actor is doer or last.line == sentence.line:
        return
    if seat.intent:
        pass_turn(table, seat.intent)
        table.round.excused.add(seat.intent.actor)
    seat.intent = new_attack(table, seat, sentence.line)
    seat.intent.actor, seat.intent.state = doer, doer.state


def _is_at_a_foe(table: Table, sentence: Sentence) -> bool:
    """Kicking a friend awake or smashing a crystal is no attack."""
    named = [fighter for _, fighter in named_in(table, sentence) if fighter not in sentence.seat.fighters]
    return any(fighter.npc for fighter in named) or not (named or w.ATTACK + w.THE + w.WORD in sentence.shape)


def _without_idle_weapons(sentence: Sentence) -> Sentence:
    """`Drops the hammer and swings a fist` is no attack with a hammer, and nor is a blow at `the ogre's club arm`."""
    words, shape = sentence.words, sentence.shape
    puts_away = not _PUTS_AWAY.isdisjoint(words) and ("puts" not in words or not _ASIDE.isdisjoint(words))
    if not (puts_away or _NOT_WIELDED.search(shape)):
        return sentence
    own = {word for weapon in sentence.seat.fighter.sheet.weapons or () for word in name_words(weapon.name)}
    armed = "".join(w.MELEE if word in own else letter for word, letter in zip(words, shape, strict=True))
    verb = next((at for at, word in enumerate(words) if word in _PUTS_AWAY and puts_away), None)
    found = _NOT_WIELDED.search(armed) if verb is None else _A_WEAPON.match(armed, verb + 1)
    if found is None or (shape[found.start()] == w.NAME and not words[found.start()].endswith("'s")):
        return sentence
    start = found.start() + 1 if verb is None else verb
    return sentence.without(start, found.end())


def hear_label(table: Table, label: Sentence) -> None:
    """The label of a strike adds to its declaration, and does not make a second roll a second attack."""
    intent = intent_of(table, label.seat, label.line)
    intent.words += label.words
    note_kinds(label, intent)
    for _, fighter in named_in(table, label):
        if fighter.npc == label.by_dm and (label.by_dm or fighter in label.seat.fighters):
            intent.actor, intent.actor_sure = fighter, True
        elif fighter.npc != label.by_dm:
            intent.target, intent.target_sure = fighter, True


def note_kinds(sentence: Sentence, attack: Attack) -> None:
    shape = sentence.shape.replace(w.THROWN + w.MELEE, w.THROWN)
    if w.MAGIC + w.WORD in shape and not (sentence.acted or w.ATTACK in shape):
        shape = shape.replace(w.MAGIC + w.WORD, "")  # It may only be the name of an item or an enchant.
        attack.verb_kinds.append("magic")
    attack.kinds += [KINDS[letter] for letter in shape if letter in KINDS]
    for verb in filter(_VERB_KINDS.__contains__, sentence.words) if w.ATTACK in shape or w.USE in shape else ():
        attack.verb_kinds.append(kind := _VERB_KINDS[verb])
        if kind in ("magic", "unarmed") and verb != "blasts":
            attack.kinds.append(kind)
    if "punch" in sentence.words and w.SPECIAL not in sentence.shape:
        attack.kinds.append("unarmed")
    attack.actor.kinds.update(attack.kinds, attack.verb_kinds)
    attack.worked.clear()


def _choose_actor_and_target(table: Table, sentence: Sentence, intent: Attack) -> None:
    named = named_in(table, sentence)
    own = [fighter for _, fighter in named if fighter in sentence.seat.fighters]
    if own and not intent.uses and (not intent.declared or intent.line == sentence.line):
        intent.actor = own[0]
    others = [(index, fighter) for index, fighter in named if fighter not in sentence.seat.fighters]
    if table.scene.match.value == "quest" and (table.dm or any(fighter.npc for _, fighter in others)):
        others = [(index, fighter) for index, fighter in others if fighter.npc]
    standing = [(index, fighter) for index, fighter in others if fighter.hp != 0] or others
    if not standing:
        return
    # Of several names, the one after the last verb of attack is the likeliest.
    verb = sentence.shape.rfind(w.ATTACK)
    target = next((fighter for index, fighter in standing if index > verb), standing[-1][1])
    after_the_verb = {fighter for index, fighter in standing if index > verb} or {fighter for _, fighter in standing}
    plain = len(after_the_verb) == 1 and (verb >= 0 or intent.target in (None, target) or sentence.sorry)
    plain = plain and "other" not in sentence.words[standing[-1][0] :]
    follower = cues.FOLLOWER.re.search(text) if "'s " in (text := sentence.text) else None
    if follower and not table.names.meant_by(follower["kind"]):
        target, plain = new_foe(table, [follower["kind"]], sentence), False
    if verb >= 0 or intent.target is None or sentence.sorry:
        intent.target, intent.target_sure = target, plain and not target.one_of_several and target.hp != 0


def _name_target_late(table: Table, sentence: Sentence, attack: Attack) -> None:
    if w.NAME in sentence.shape and not (attack.target_sure or w.HEAL in sentence.shape):
        others = [fighter for _, fighter in named_in(table, sentence) if fighter is not attack.actor]
        if len(others) == 1:
            aim(table, attack, others[0], sure=True)
