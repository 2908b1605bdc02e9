"""Which abilities a player uses, as against those that they only talk about."""

import re

from auditor.names import name_key
from auditor.systems.rankdice.fighters import Fighter, Use
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.losses import steps_on
from auditor.systems.rankdice.replay.rounds import begin_fight
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import incoming, turn_described
from auditor.systems.rankdice.replay.withdrawals import withdraw, withdraw_if_used
from auditor.systems.rankdice.sheets import Ability, well_known
from auditor.systems.rankdice.sums.allowance import Allowance
from auditor.systems.rankdice.sums.arms import name_words
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.bonuses import strike_bonus
from auditor.systems.rankdice.sums.damage import can_be_checked
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, stated_bonus
from grammars.rankdice import cues, table_talk
from grammars.rankdice import parts as w
from grammars.rankdice.parts import Shape

_OUTRIGHT = Shape("(?:USE|KIND) (?:ME|THE|IT|OFF|COLON|KIND|MINUS|EQUALS|ABILITY|AND|PLUS|COMMA|OPEN){0,6} $")
_ENDED_BEFORE = Shape("(?<!USE) OFF (?:ME|THE|IT)? $")
_ENDED_AFTER = Shape("^ (?:IS)? (?:OFF|DEAD) (?!THE|ME|IT|AT|OF)")
_ENDS_A_THING = Shape("^ OPEN? ME? OFF (?:ME|THE) WORD (?=$|COMMA|CLOSE|AND|IS)")
_NOT_NOW = Shape("NO [^,]{0,5} $|TALK")
_NOT_NOW_AFTER = Shape("^ (?:IS|FOR|THE|WORD|KIND|SCENE){0,3} (?:TALK|NO (?!DAMAGE|NUMBER|WORD))")
_BRACKETED = Shape("OPEN [^,]{0,4} ABILITY .{0,4} (?:CLOSE|$)")
_DENIES_USING = Shape("NO (?:WORD|SCENE)? KIND")
_BREAKS = Shape("CLOSE|COMMA")
_ASIDES = frozenset("again too also as well up here please time one more ok okay k lol yes yeah will do".split())
_QUESTION = 25
_MOST_REMEMBERED = 4
_DEFENDS = re.compile(r"dodg|evad|teleport|blink|block|parr|shield|no (?:damage|dmg)|avoid|defen")


def hear_abilities(table: Table, sentence: Sentence) -> None:
    index = sentence.shape.find(w.ABILITY)
    while index >= 0:
        fighter, ability = sentence.seat.abilities[sentence.words[index]]
        if ability.always_on and w.NO in sentence.clause(index)[0]:
            fighter.lacks.update(ability.grants)
        _hear_mention(table, sentence, index, fighter, ability)
        index = sentence.shape.find(w.ABILITY, index + 1)


def _clause_of(sentence: Sentence, index: int) -> tuple[str, str]:
    """What is said of an ability, without a heading before it or an alternative after it."""
    before, after = sentence.clause(index)
    before = before.rpartition(w.COLON)[2] if w.KIND not in before else before
    return before, "" if sentence.words[index + 1 : index + 2] in (["if"], ["instead of"], ["rather than"]) else after


def _hear_mention(table: Table, sentence: Sentence, index: int, fighter: Fighter, ability: Ability) -> None:
    before, after = _clause_of(sentence, index)
    running = any(use.ability.name == ability.name for use in fighter.state.active)
    ended = _ENDED_BEFORE.search(before) or _ENDED_AFTER.search(after)
    outright = _OUTRIGHT.search(sentence.shape[:index]) is not None or w.KIND in after[:3]
    outright = outright or sentence.words[index + 1 : index + 2] == ["activated"]
    if running and (ended or (w.NO in before and w.NO not in after)):
        fighter.become(active=tuple(use for use in fighter.state.active if use.ability.name != ability.name))
        return
    if table_talk.USELESS.heard(" ".join(sentence.words[index : index + len(after) + 1])):
        return
    if ended or _NOT_NOW.search(before) or _NOT_NOW_AFTER.search(after) or (sentence.sorry and w.SORRY in before[-3:]):
        withdraw_if_used(table, sentence, ability, firmly=bool(ended) or sentence.sorry or w.NO in before)
        if ended and sentence.acted and sentence.seat.intent and ability.use == "once":
            sentence.seat.intent.hinted.append(ability)
        return
    asked = sentence.asks and not _BREAKS.search(sentence.shape, index)
    if asked or (sentence.words[0] in ("if", "imagine", "wish") and not outright):
        if name_key(ability.name) in fighter.abilities and sentence.seat.intent:
            sentence.seat.intent.hinted.append(ability)
        return
    if name_key(ability.name) not in fighter.abilities:
        if _is_ordinary_word(sentence, index, ability) and not outright:
            return
        fighter.learn(ability)
    if not (running or (ability.always_on and fighter.has_listed(ability))):
        _use_or_hint(table, sentence, index, fighter, ability, outright=outright)


def _use_or_hint(
    table: Table, sentence: Sentence, index: int, fighter: Fighter, ability: Ability, *, outright: bool
) -> None:
    """A mention that may not be a use is kept as a hint, for the figures to settle."""
    turn = _turn_meant(table, sentence, fighter)
    before, after = _clause_of(sentence, index)
    still = w.STILL in before + after and not outright
    if fighter.uses.get(ability.name) and _recalls_a_use(table, sentence, ability, still=still):
        return
    mentioned = not outright and (_is_ordinary_word(sentence, index, ability) or _is_a_remark(sentence, index, ability))
    mentioned = mentioned or (not outright and sentence.acted and _DENIES_USING.search(sentence.whole) is not None)
    threat = incoming(table, fighter, loosely=True) if mentioned and ability.defends else None
    if _is_not_needed(table, fighter, ability) and not outright and any(sentence.clause(index)):
        return
    curt = len(before + after) <= 2 and not (w.WORD in before and before.endswith(w.ME))
    if threat and not threat.confirmed and not sentence.acted and curt:
        mentioned = False
    elif threat:
        threat.maybe_defenses.append(ability)
        threat.worked.clear()
    if still or mentioned or "or" in sentence.words[max(index - 1, 0) : index + 2]:
        if ability not in turn.hinted:
            turn.hinted.append(ability)
            turn.worked.clear()
        return
    _use(table, sentence, fighter, ability, turn, outright=outright)


def _recalls_a_use(table: Table, sentence: Sentence, ability: Ability, *, still: bool) -> bool:
    asked = "?" in table.narration[-1:] and "used" in table.narration[-6:]
    if asked and table.apart(table.dm_spoke_on, sentence.line) == 1:
        return True
    return ability.use == "once" and (still or table_talk.LOOKS_BACK.heard(sentence.text))


def _is_not_needed(table: Table, fighter: Fighter, ability: Ability) -> bool:
    """An evade that is spoken of after a miss."""
    threat = incoming(table, fighter) if "evade" in ability.grants else None
    return threat is not None and threat.missed


def _is_ordinary_word(sentence: Sentence, index: int, ability: Ability) -> bool:
    """A name in lower case in the middle of a description is only a word, such as `lunge` or `a deep cut`."""
    text, shape = sentence.speech.text, sentence.shape
    names = [ability.name, *ability.aliases]
    capitalised = any(name.split()[0].capitalize() in text[1:] or name.upper() in text for name in names)
    bracketed = shape.rfind(w.OPEN, 0, index) > shape.rfind(w.CLOSE, 0, index)
    if (
        capitalised
        or bracketed
        or sentence.clause(index) == ("", "")
        or w.NUMBER in shape[max(index - 2, 0) : index + 3]
        or len(shape) <= 3
        or (w.CRIT in shape and ability.crit_from < NATURAL_HIT)
    ):
        return False
    one_word = not any(" " in name and name.lower() in text.lower() for name in names)
    article = shape[index - 1 : index] in (w.THE, w.TO, w.IT, w.ME) and index > 0
    in_a_remark = article and shape.count(w.WORD) > 1
    return (sentence.acted and (one_word or article)) or (one_word and (article or len(shape) > 6)) or in_a_remark


def _is_a_remark(sentence: Sentence, index: int, ability: Ability) -> bool:
    """A use is a bare name, or a name in the description of an action. `Lunge is for emergencies` is neither."""
    before, after = sentence.clause(index)
    clause = sentence.words[index - len(before) : index + 1 + len(after)]
    said = [word for word, letter in zip(clause, before + w.ABILITY + after, strict=True) if letter == w.WORD]
    if after.startswith(w.IS + w.WORD) and not sentence.acted:
        return True
    remarks = not _ASIDES.issuperset(said) or after.startswith(w.IS + w.FOR)
    return remarks and not (sentence.acted or ability.defends or sentence.has(w.ATTACK + w.WEAPONS + w.NUMBER + w.NAME))


def count_hinted(table: Table, sentence: Sentence, attack: Attack) -> None:
    """The figures settle it: a bonus that is counted was used, and a mention whose bonus is not was only that."""
    for ability in [one for one in attack.hinted if attack.actor.has_listed(one) and not one.always_on]:
        if _is_counted(attack, ability):
            attack.hinted.remove(ability)
            _use(table, sentence, attack.actor, ability, attack, outright=True)
    for use in [use for use in attack.uses if _may_be_given_up(attack, use)]:
        if _is_counted(attack, use.ability) is False:
            withdraw(table, sentence, attack.uses, use)
            table.corrections.pop()


def _may_be_given_up(attack: Attack, use: Use) -> bool:
    spent = use.ability.per_combat is not None and len(use.earlier) >= use.ability.per_combat
    return spent or (not use.outright and (use.narrated or len(attack.uses) > 1))


def _is_counted(attack: Attack, ability: Ability) -> bool | None:
    shown = []
    if ability.strike and (stated := stated_bonus(attack)) is not None:
        shown.append((stated, strike_bonus(attack), ability.strike))
    if ability.damage and attack.total and attack.total_labelled | bool(attack.weapon_rolls) and can_be_checked(attack):
        blow = blow_of(attack)
        if blow.scales == [1]:
            shown.append((attack.total.value - blow.dice, blow.bonus, ability.damage))
    for stated, bonus, worth in shown:
        others = list(bonus.choices)
        if (worth,) in others:
            others.remove((worth,))
        without = Allowance([part for part in bonus.parts if part[0] != ability.name], others).values
        if bonus.known and (stated in without) != (stated - worth in without):
            return stated not in without
    return None


def _turn_meant(table: Table, sentence: Sentence, fighter: Fighter) -> Attack:
    attack = sentence.seat.attack
    intent = sentence.seat.intent
    just_declared = (
        intent is not None
        and intent.declared
        and (intent.line == sentence.line or (attack is not None and intent.line > _settled_on(attack)))
    )
    beside_a_figure = w.NUMBER in sentence.shape and not (sentence.acted or just_declared)
    adding_up = attack is not None and bool(attack.damage_rolls) and not attack.total and w.EQUALS in sentence.shape
    if (
        attack
        and (attack.tick == table.tick or adding_up)
        and beside_a_figure
        and not (attack.missed or attack.confirmed)
    ):
        totalled = attack.total is not None and attack.total.line < sentence.line and attack.total_labelled
        looks_ahead = sentence.has(w.USE + w.KIND) and w.EQUALS not in sentence.shape
        if not (totalled and looks_ahead) or sentence.sorry or table.objection > attack.line:
            return attack
    intent = turn_described(table, sentence)
    intent.actor = fighter
    return intent


def _settled_on(attack: Attack) -> int:
    """Its maker may go on to the next turn before the target has answered."""
    return attack.total.line if attack.total else attack.span[1]


def _use(table: Table, sentence: Sentence, fighter: Fighter, ability: Ability, turn: Attack, *, outright: bool) -> None:
    last = sentence.seat.attack
    again = "again" in sentence.words or (turn is not last and turn.declared)
    just_used = last.uses if last and last.tick == table.tick and not again else []
    threat = _threat(table, sentence, fighter, ability, turn)
    used = [*turn.uses, *just_used, *(threat.defenses if threat else ())]
    if any(use.ability.name == ability.name for use in used) or _was_just_used(table, fighter, ability, threat):
        return
    if not table.fighting:
        begin_fight(table, sentence.line)
    earlier = fighter.uses.get(ability.name, ())
    use = Use(
        ability,
        sentence.line,
        sentence.speech.speaker,
        fighter,
        table.scene,
        fighter.state,
        earlier,
        fighter.casts,
        outright,
        narrated=not outright and _is_among_other_words(sentence, ability),
    )
    fighter.uses[ability.name] = (*earlier[-_MOST_REMEMBERED - (ability.per_combat or 0) :], use)
    if ability.is_cast:
        fighter.casts = (*fighter.casts[:1], *fighter.casts[1:][-2 * _MOST_REMEMBERED :], use)
    if ability.use == "activated":
        fighter.become(active=(*fighter.state.active, use))
    table.records.append(use)
    if "counter" in ability.grants:
        turn.counters, turn.free = threat or table.latest, True
    turn.free = turn.free or "extra-attack" in ability.grants
    table.round.excused.update([] if threat else [fighter])
    holder = threat or turn
    (holder.defenses if threat else holder.uses).append(use)
    holder.last_line = max(holder.last_line, sentence.line)
    holder.worked.clear()


def _is_among_other_words(sentence: Sentence, ability: Ability) -> bool:
    """One word in lower case needs fewer round it than a name with its capitals does."""
    everyday = " " not in ability.name and ability.name not in sentence.speech.text and w.NUMBER not in sentence.shape
    return sentence.shape.count(w.WORD) > (0 if everyday else 2) and not _BRACKETED.search(sentence.shape)


def _was_just_used(table: Table, fighter: Fighter, ability: Ability, threat: Attack | None) -> bool:
    """A defense that is spoken of again, with no new attack to use it on."""
    return ability.defends and ability.use != "activated" and threat is None and bool(fighter.uses.get(ability.name))


def _threat(table: Table, sentence: Sentence, fighter: Fighter, ability: Ability, turn: Attack) -> Attack | None:
    """The attack that an ability is used against, if it is a defense."""
    unknown = ability.role is None and ability.effects_unknown
    if not ability.defends and not unknown:
        return None
    foe = table.dm.intent if table.dm else None
    coming = foe if foe and foe.declared and foe.tick == table.tick and foe.target in (fighter, None) else None
    attack = incoming(table, fighter, loosely=True)
    if attack and attack.call and coming and coming.line == attack.call.line and coming.target is None:
        coming = None  # The DM was only telling where the miss went.
    if attack is None and ability.armor and w.MINUS in sentence.shape:
        attack = next((step for step in reversed(steps_on(table, fighter)) if isinstance(step, Attack)), None)
    if attack is None or (attack.confirmed and coming) or (coming and attack.missed):
        attack = coming
    if attack is None or turn is sentence.seat.attack:
        return None
    answered = attack.confirmed and attack.last_line < sentence.line and not attack.voided
    if unknown or ability.use == "activated":
        defensive = (
            attack.voided
            or (w.MINUS + w.NUMBER in sentence.whole or w.ARMOR in sentence.whole)
            or _DEFENDS.search(sentence.speech.text.lower())
            or (ability.defends and not answered)
        )
        in_answer = not turn.declared or (attack.voided and attack.tick == table.tick)
        return attack if defensive and in_answer and not attack.missed else None
    return None if answered and "counter" not in ability.grants else attack


def hear_short_ending(sentence: Sentence) -> None:
    """A skill that is running may be ended by one word of its name."""
    fighter = sentence.seat.fighter
    if found := _ENDS_A_THING.search(sentence.shape):
        word = sentence.words[found.end() - 1].removesuffix("s")
        fighter.become(active=tuple(use for use in fighter.state.active if word not in name_words(use.ability.name)))


def hear_extra_attack(table: Table, sentence: Sentence) -> None:
    """A counter or an extra attack that is claimed in plain words."""
    if cues.FREE_ATTACK.affirmed(sentence.text) and (intent := sentence.seat.intent) and intent.tick == table.tick:
        intent.claims_free = True


def hear_no(table: Table, sentence: Sentence) -> None:
    """`Not me`, to the DM's asking who has an ability."""
    asked = " ".join(table.narration[-_QUESTION:]) if table.narrated_at == table.tick else ""
    if cues.WHO_HAS.heard(asked) and cues.NOT_I.heard(sentence.text):
        named = (ability for ability in well_known().values() if ability.name.lower() in asked)
        sentence.seat.fighter.lacks.update(grant for ability in named for grant in ability.grants)
