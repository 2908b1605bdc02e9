"""What people say that they do: whom they attack, with what, and with which special attack."""

from dataclasses import replace

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack, Shielding, Special
from auditor.systems.rankdice.replay import contests, lapses
from auditor.systems.rankdice.replay.cast import bring_on, new_foe
from auditor.systems.rankdice.replay.lines import Sentence, all_meant_at, named_in
from auditor.systems.rankdice.replay.rounds import begin_fight
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, delay, incoming, intent_of, new_attack, pass_turn, turn_described
from auditor.systems.rankdice.sums.arms import name_words
from grammars import leave
from grammars.rankdice import cues
from grammars.rankdice import parts as w
from grammars.rankdice.parts import shape_pattern

KINDS = {w.MELEE: "melee", w.UNARMED: "unarmed", w.BOW: "bow", w.GUN: "gun", w.THROWN: "thrown", w.MAGIC: "magic"}
_VERB_KINDS = {
    **dict.fromkeys(["shoots", "shoot", "looses", "lets fly"], "bow"),
    **dict.fromkeys(["hurls", "throws", "chucks", "lobs", "flings", "flicks", "tosses"], "thrown"),
    **dict.fromkeys(["casts", "casting", "cast", "zaps", "spell"], "magic"),
    "blasts": "magic",
    "fires": "gun",
    **dict.fromkeys(["punch", "punches", "kick", "kicks", "bite", "bites", "gores"], "unarmed"),
}
_SPECIALS = {
    "body": Special.BODY_SHIELD,
    "bull": Special.BULL_RUSH,
    "coup": Special.COUP,
    "cdg": Special.COUP,
    "grap": Special.GRAPPLE,
    "non": Special.NON_LETHAL,
    "pull": Special.PULLED,
    "dela": Special.DELAY,
    "hold": Special.DELAY,
}
_PUTS_AWAY = frozenset(
    """drops dropping sheathes sheathing sheaths stows stowing holsters slings shoulders discards abandons puts
    leans""".split()
)
_ASIDE = frozenset(["away", "aside", "down", "back", "up"])
_A_WEAPON = shape_pattern("(?:WORD|AT)? (?:THE|IT|ME) WORD? WEAPONS+ (?!AT|WORD AT|WEAPONS)").re
_NOT_WIELDED = shape_pattern("NAME WORD? WEAPONS | NO (?:PLAIN|FOR|THE|ME|IT){1,3} WEAPONS").re
_ACTION = shape_pattern("ATTACK|WEAPONS").re
_AIMED_EMOTE = shape_pattern("(?<!THE) AT (?:THE? NAME|IT WITH)|WORD THE NAME$").re
_AT_SOMEONE = shape_pattern(
    "(?:ATTACK|WEAPONS|AT|FOR|VS|HIT|STRIKE|SPECIAL|WORD) (?:THE|PLAIN|AT|TO){0,3} (?:NAME|YOU)"
).re
_URGES = shape_pattern("^ OPEN? NAME (?:COMMA|TURN|USE){1,2} $").re
_A_FOE_DOES = shape_pattern("(?:IT|THE? NAME) WORD .{2}").re
_GIVES_THE_TURN = shape_pattern("(?:^|COMMA|CLOSE|AND) (?:NAME)+ (?:WORD)? (?:CLOSE)? $|TURN").re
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
    _note_kinds(wielding, intent)
    if w.NAME in shape:
        _choose_actor_and_target(table, sentence, intent)
        if intent is attack:
            aim(table, attack, attack.target, sure=attack.target_sure)


def _is_an_attack(sentence: Sentence, *, fumbled: bool) -> bool:
    shape = sentence.shape
    if cues.TRIES.heard(sentence.text) and w.THE + w.WORD in shape and not sentence.has(w.NAME + w.IT + w.WEAPONS):
        return False
    if sentence.acted:
        return bool(_ACTION.search(shape) or _AIMED_EMOTE.search(shape))
    armed = w.NUMBER not in shape and _ACTION.search(shape) is not None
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
    return replace(sentence, words=words[:start] + words[found.end() :], shape=shape[:start] + shape[found.end() :])


def hear_label(table: Table, label: Sentence) -> None:
    """The label of a strike adds to its declaration, and does not make a second roll a second attack."""
    intent = intent_of(table, label.seat, label.line)
    intent.words += label.words
    _note_kinds(label, intent)
    for _, fighter in named_in(table, label):
        if fighter.npc == label.by_dm and (label.by_dm or fighter in label.seat.fighters):
            intent.actor, intent.actor_sure = fighter, True
        elif fighter.npc != label.by_dm:
            intent.target, intent.target_sure = fighter, True


def _note_kinds(sentence: Sentence, attack: Attack) -> None:
    attack.kinds += [
        KINDS[letter] for letter in sentence.shape.replace(w.THROWN + w.MELEE, w.THROWN) if letter in KINDS
    ]
    if w.ATTACK in sentence.shape or w.USE in sentence.shape:
        by_verb = [_VERB_KINDS[word] for word in sentence.words if word in _VERB_KINDS]
        plain = [_VERB_KINDS[word] for word in sentence.words if word in _VERB_KINDS and word != "blasts"]
        attack.kinds += [kind for kind in plain if kind in ("magic", "unarmed")]
        attack.verb_kinds += by_verb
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
    if (follower := cues.FOLLOWER.re.search(sentence.text)) and not table.names.meant_by(follower["kind"]):
        target, plain = new_foe(table, [follower["kind"]], sentence), False
    if verb >= 0 or intent.target is None or sentence.sorry:
        intent.target, intent.target_sure = target, plain and not target.one_of_several and target.hp != 0


def _name_target_late(table: Table, sentence: Sentence, attack: Attack) -> None:
    if w.NAME in sentence.shape and not attack.target_sure:
        others = [fighter for _, fighter in named_in(table, sentence) if fighter is not attack.actor]
        if len(others) == 1:
            aim(table, attack, others[0], sure=True)


def hear_dm(table: Table, sentence: Sentence) -> None:
    shape = sentence.shape
    named = named_in(table, sentence) if w.NAME in shape else []
    players = [(index, fighter) for index, fighter in named if not fighter.npc]
    if w.NAME in shape:
        _note_foes_named(table, sentence)
    for _, fighter in named:
        bring_on(table, fighter)
        if fighter.npc:
            table.subject = fighter
    onset = _AT_SOMEONE.search(shape) if players or w.YOU in shape else None
    victims = [
        fighter for index, fighter in players if onset and index >= onset.end() - 1 and not _has_hp(shape, index)
    ]
    violent = w.ATTACK in shape or (onset is not None and _ACTION.search(shape) is not None)
    latest = table.latest
    if latest and latest.fumble and latest.tick == table.tick and not named and not sentence.has(w.AT + w.IT):
        violent = False  # It is the string that snaps.
    adding_up = latest is not None and not latest.by_dm and not latest.total and w.NUMBER in shape
    if adding_up and latest and latest.tick == table.tick and not latest.missed and w.ATTACK not in shape:
        latest.words += sentence.words
        return
    if _A_FOE_DOES.match(shape) and w.NUMBER not in sentence.whole and not players:
        table.round.foe_lines.append(sentence.line)
    turn_given = _GIVES_THE_TURN.search(shape) is not None
    if violent or (victims and not turn_given and w.CHECK not in shape and w.CONDITION not in shape):
        _declare_for_a_foe(table, sentence, named, victims, violent=violent)
    elif sentence.seat.intent and sentence.seat.intent.tick == table.tick:
        sentence.seat.intent.words += sentence.words
    elif (own := sentence.seat.attack) and own is table.latest and not own.confirmed and not own.missed:
        own.words += sentence.words
        own.worked.clear()
    if (turn_given or not violent) and (players or w.YOU in shape) and not (victims and not turn_given):
        until = sentence.words.index("until") if "until" in sentence.words else len(shape)
        called = [fighter for index, fighter in players if index < until and not _has_hp(shape, index)]
        if called and (len(named) < 3 or w.ORDINAL in shape):
            table.addressee = called[-1] if violent else called[0]
            table.round.called += [(sentence.line, fighter) for fighter in called]
        elif turn_given and not players:
            table.round.called.append((sentence.line, None))


def _note_foes_named(table: Table, sentence: Sentence) -> None:
    places = [at for at, letter in enumerate(sentence.shape) if letter == w.NAME]
    if foes := [one for at in places for one in all_meant_at(table, sentence, at) if one.npc]:
        table.foes_named = (table.foes_named if table.subject_line == sentence.line else []) + foes
        table.subject_line = sentence.line
        if not any(one.present for one in foes):
            fallen = [one.hp == 0 for one in table.on_stage if one.npc]
            if fallen and all(fallen) and all(one.hp != 0 for one in foes):
                begin_fight(table, sentence.line)
            for foe in foes:
                bring_on(table, foe)


def _has_hp(shape: str, index: int) -> bool:
    return shape[index + 1 : index + 2] == w.NUMBER


def _declare_for_a_foe(
    table: Table, sentence: Sentence, named: list[tuple[int, Fighter]], victims: list[Fighter], *, violent: bool
) -> None:
    seat, shape = sentence.seat, sentence.shape
    attack = seat.attack
    verb = max(shape.find(w.ATTACK), 0) or len(shape)
    foes = [fighter for index, fighter in named if fighter.npc and index < verb and not _has_hp(shape, index)]
    rivals = {fighter for index, fighter in named if fighter.npc and shape[index + 1 : index + 2] in (w.ATTACK, w.WORD)}
    rolling = attack is not None and attack is table.latest and not attack.total and not attack.missed
    same = attack is not None and (not victims or victims[0] is attack.target or not attack.target_sure)
    if attack and rolling and same and (attack.damage_rolls or (attack.strike_roll and not attack.strike)):
        # The DM rolled first, and now says what it was.
        attack.words += sentence.words
        _note_kinds(sentence, attack)
        if victims:
            aim(table, attack, victims[0], sure=True)
        return
    if seat.intent and seat.intent.line != sentence.line and violent:
        seat.intent = None
    intent = intent_of(table, seat, sentence.line)
    intent.declared = intent.declared or violent or w.AT in shape or w.FOR in shape
    intent.words += sentence.words
    _note_kinds(sentence, intent)
    table.round.foe_lines += [sentence.line] * violent
    if foes and intent.declared:
        intent.actor, intent.actor_sure = foes[0], not foes[0].one_of_several and len(rivals) < 2
    if victims and (violent or not intent.target_sure):
        intent.target, intent.target_sure = victims[0], (violent or w.AT in shape) and len(set(victims)) == 1
        table.addressee = victims[0]
    intent.free = intent.free or cues.FREE_ATTACK.heard(sentence.text)


def hear_specials(table: Table, sentence: Sentence) -> None:
    index = sentence.shape.find(w.SPECIAL)
    while index >= 0:
        word = sentence.words[index]
        special = next(special for start, special in _SPECIALS.items() if word.startswith(start))
        before, after = sentence.clause(index)
        because = not {"since", "because", "cause", "cos", "as"}.isdisjoint(sentence.words[:index])
        hedged = (
            (w.NO in before and not because)
            or (word == "coup" and after[:1] == w.OF)
            or w.TALK in before
            or (w.TALK in after and special is not Special.DELAY)
        )
        in_words = w.NUMBER not in sentence.whole and (sentence.acted or bool(after))
        vague = word in ("pulled", "pulling it") and (in_words or after[:1] in (w.THE, w.IT, w.ME))
        if special is Special.COUP:
            contests.note_coup_talk(table, sentence)
        if not (hedged or vague or sentence.asks or (not sentence.by_dm and _is_only_talk(table, sentence, index))):
            _declare_special(table, sentence, special)
        index = sentence.shape.find(w.SPECIAL, index + 1)


def _is_only_talk(table: Table, sentence: Sentence, index: int) -> bool:
    """A special attack that is asked of someone else, or excused, or whose name is an everyday word here."""
    word, shape = sentence.words[index], sentence.shape
    before, after = sentence.clause(index)
    if word == "grappling":
        return before[-2:].rstrip(w.IS)[-1:] in (w.IT, w.NAME, w.YOU) or (before[-1:] == w.THE and after[:1] == w.WORD)
    if word == "delay" and (before[-1:] == w.THE or w.SORRY in before):
        return True
    urged = _URGES.search(shape, 0, index)
    named = named_in(table, sentence)
    if urged and named and not named[0][1].npc and named[0][1] not in sentence.seat.fighters:
        return True
    return word.startswith("body") and (after[:1] == w.ME or cues.CANNOT_SHIELD.heard(sentence.text))


def _declare_special(table: Table, sentence: Sentence, special: Special) -> None:
    seat, attack = sentence.seat, sentence.seat.attack
    if special is Special.BODY_SHIELD:
        if not sentence.by_dm:
            _shield(table, sentence)
    elif special is Special.DELAY:
        if not sentence.by_dm:
            delay(table, seat.fighter, sentence.line)
            table.round.excused.add(seat.fighter)
    elif special is Special.BULL_RUSH:
        contests.declare_bull_rush(table, sentence)
    elif sentence.by_dm:
        if seat.intent and seat.intent.line == sentence.line and special is Special.GRAPPLE:
            seat.intent.special, seat.intent.declared = sentence.said(special), True
            seat.intent.target_sure = seat.intent.target is not None
        elif special is Special.GRAPPLE and (w.NAME in sentence.shape or w.YOU in sentence.shape):
            contests.declare_foes_grab(table, sentence)
    elif attack and attack.tick == table.tick and attack.is_special(special) and "again" not in sentence.words:
        return
    elif (
        attack
        and attack.tick == table.tick
        and w.NUMBER in sentence.shape
        and not attack.confirmed
        and special is not Special.GRAPPLE
    ):
        attack.special = sentence.said(special)
        attack.worked.clear()
    else:
        intent = turn_described(table, sentence)
        intent.special, intent.declared = sentence.said(special), True
        intent.special_in_doubt = (
            special is Special.COUP
            and sentence.acted
            and sentence.seat not in table.coup_allowed
            and w.THE + w.SPECIAL in sentence.shape
        )
        intent.worked.clear()
        others = [fighter for _, fighter in named_in(table, sentence) if fighter not in seat.fighters]
        if len(others) == 1 and intent.target is None:
            intent.target, intent.target_sure = others[0], True


def _shield(table: Table, sentence: Sentence) -> None:
    shielder = sentence.seat.fighter
    named = [fighter for _, fighter in named_in(table, sentence) if fighter is not shielder and not fighter.npc]
    attack = (incoming(table, named[0]) if named else None) or table.latest
    threat = table.dm.intent if table.dm else None
    if threat and threat.declared and threat.tick == table.tick and (not named or threat.target is named[0]):
        attack = threat
    if attack is None or attack.actor is shielder or attack.shielded or attack.confirmed:
        return
    earlier = table.shieldings.get(shielder)
    same_round = earlier is not None and earlier.said.line > table.round.line
    if earlier and same_round and not table.round.announced:
        same_round = not any(turn.actor is shielder and turn.line > earlier.said.line for turn in table.round.turns)
    sheltered = named[0] if named else attack.target if attack.target is not shielder else None
    attack.shielded = Shielding(
        shielder, sentence.said("body shield"), attack, sheltered, earlier if same_round else None
    )
    table.shieldings[shielder] = attack.shielded
    table.records.append(attack.shielded)
    aim(table, attack, shielder, sure=True)
    if cues.SHARED.affirmed(sentence.speech.text.lower()) and attack.total and w.TAKE not in sentence.whole:
        attack.shielded.shared = sentence.figure(attack.total.value // 2)
        table.vague.update(filter(None, (shielder, sheltered)))
    if (intent := sentence.seat.intent) and intent.line == sentence.line:
        attack.defenses += intent.uses
        sentence.seat.intent = None
