"""Star counts: which are rolls and which only repeat one, whose they are, and what they are for."""

from auditor.replay.result import DISCARDED, IDLE
from auditor.script import Origin
from auditor.systems.stars import attacks, shields
from auditor.systems.stars.declarations import PURPOSES, roller_of
from auditor.systems.stars.fighters import Fighter
from auditor.systems.stars.line import Line
from auditor.systems.stars.records import Attack, Purpose, StarRoll, Throw
from auditor.systems.stars.table import Cue, Table
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_SIDES = 6
_MOST_STARS = 12
_COMMANDED = 6
"""Lines within which the result of a `/roll` is looked for."""


def stars(table: Table, line: Line, phrase: Phrase) -> None:
    count = _count(table, phrase)
    fighter = roller_of(table, line, phrase)
    dice = _dice(table, line, fighter)
    if not dice and "faces" not in phrase.parts and (phrase.supposed or (phrase.negated and count)):
        return
    if not dice and _repeats(table, line, phrase, fighter, count):
        return
    if "loose" in phrase.parts and not dice and not table.throws:
        return
    _roll(table, line, phrase, fighter, count, _purpose(table, line, phrase, fighter))


def _count(table: Table, phrase: Phrase) -> int:
    house = table.house
    shown = _faces(phrase)
    stars = shown.count("star") if "faces" in phrase.parts else phrase.n
    return max(stars + house.moon_stars * shown.count("moon") + house.skull_stars * shown.count("skull"), 0)


def _faces(phrase: Phrase) -> list[str]:
    """The faces that are shown, or besides the stars."""
    if "faces" in phrase.parts:
        names = {"★": "star", "☾": "moon", "☠": "skull", "☆": "blank", "·": "blank", "_": "blank", "nothing": "blank"}
        faces = [names.get(word, word) for word in phrase.parts["faces"].split()]
        return [face for face in faces if face in ("star", "moon", "skull", "blank")]
    words = f"{phrase.parts.get('before', '')} {phrase.parts.get('others', '')}".split()
    return [face for count, face in zip(words, words[1:], strict=False) if count.isdecimal() for _ in range(int(count))]


def _dice(table: Table, line: Line, fighter: Fighter) -> Cue | None:
    dice = table.plans[fighter].dice
    return dice if dice and dice.said.line >= line.post.line - _COMMANDED else None


def _latest_throw(table: Table, fighter: Fighter) -> Throw | None:
    return next((throw for throw in reversed(table.throws[-12:]) if throw.fighter is fighter), None)


def _declared(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> tuple[Purpose, Cue] | None:
    """The latest thing that they were said to do since their last roll; or what this count is said to be for."""
    for cue in line.after(phrase, *PURPOSES):
        if cue.at - phrase.end < 3 and set(line.marked.words[phrase.end : cue.at]) <= {
            "to",
            "on",
            "for",
            "his",
            "its",
            "her",
            "my",
            "the",
            "(",
        }:
            return PURPOSES[cue.kind], table.cue(line, cue)
    if phrase.parts.get("loose", "roll")[:4] not in ("roll", "gets", "got", "mana"):
        return (Purpose.ATTACK if phrase.parts["loose"].startswith("attack") else Purpose.DEFENSE), table.cue(
            line, phrase
        )
    latest = _latest_throw(table, fighter)
    cues = [
        (purpose, cue) for purpose, cue in table.plans[fighter].cues.items() if not latest or cue.order > latest.order
    ]
    cues = [
        (purpose, cue)
        for purpose, cue in cues
        if purpose is not Purpose.CHECK or cue.said.line >= line.number - 2 * bool(line.own)
    ]
    together = {purpose: cue for purpose, cue in cues if cue.shares_sentence(line, phrase)}
    if Purpose.CHECK in together and len(together) > 1:
        cues = [entry for entry in cues if entry[0] is not Purpose.CHECK]
    return max(cues, key=lambda entry: entry[1].order, default=None)


def _repeats(table: Table, line: Line, phrase: Phrase, fighter: Fighter, count: int) -> bool:
    """Whether a count only goes over a roll that is already made."""
    recent = [throw for attack in table.in_play[-3:] for throw in (attack.roll, attack.defense) if throw]
    same = [throw for throw in recent if count in throw.counts or (throw.shield and count == throw.shield.total)]
    declared = _declared(table, line, phrase, fighter)
    waiting = attacks.awaiting(table, fighter, declared=False) or attacks.unrolled(table, fighter)
    owned = line.word(phrase.at - 1) in (("your", "his", "her", "its", "their") if line.own else ("your",))
    if owned or (line.word(phrase.at - 1) in ("that's", "thats") and same and not waiting):
        return bool(same) or not line.own
    if declared and declared[1].message == line.post.line:
        purpose, latest = declared[0], _latest_throw(table, fighter)
        if not latest or latest not in same or latest.roll.purpose != purpose or latest is not table.throws[-1]:
            return False
        return latest.speaker != line.speech.speaker or (purpose is Purpose.DEFENSE and not waiting)
    if waiting:
        return (
            bool(same)
            and not declared
            and any(line.after(phrase, Kind.STARS))
            and same[-1].fighter is not fighter
            and len(attacks.awaiting(table, fighter, declared=False)) < 2
        )
    if declared and declared[0] is not Purpose.DEFENSE and (line.own or not same):
        return False
    latest_attack = table.in_play[-1] if table.in_play else None
    over = latest_attack is not None and bool(latest_attack.calls or latest_attack.claims)
    if over and (
        "faces" in phrase.parts or line.word(phrase.at - 1) in (":", "(", "->") or "again" in line.around(phrase, 4, 2)
    ):
        return False
    return bool(same) or _restates_otherwise(table, line, fighter, count)


def _restates_otherwise(table: Table, line: Line, fighter: Fighter, count: int) -> bool:
    """A different count for a roll just made: it has Power or a shield added, or it is misquoted."""
    latest = _latest_throw(table, fighter)
    attack = next((attack for attack in table.in_play[-2:] if latest and latest in (attack.roll, attack.defense)), None)
    if not latest or not attack or attack.claims or attack.calls or line.number - latest.line > _COMMANDED:
        return False
    if attack.roll is latest and attack.both:
        return False
    _quote(table, line, attack, latest, count)
    return True


def _quote(table: Table, line: Line, attack: Attack, throw: Throw, count: float) -> None:
    if count in throw.counts:
        throw.stars, throw.uncounted = (int(count), 0) if throw.uncounted else (throw.stars, 0)
    elif throw is attack.defense and shields.explains(table, throw, count):
        shields.take_total(line, throw, count)
    elif 0 < count - throw.stars <= throw.power + _power_declared(table, throw) or line.post.retracts:
        throw.stars, throw.uncounted, throw.quoted = int(count), 0, None
    elif 0 < count - throw.stars <= throw.moons:
        throw.moons_counted = line.said()
    elif count == int(count) and not throw.shield:
        throw.quoted = line.figure(int(count))


def _power_declared(table: Table, throw: Throw) -> int:
    notes = table.power[throw.fighter][-3:]
    return sum(
        note.figure.value for note in notes if note.kind is Kind.SPEND and note.figure.line >= throw.line - _COMMANDED
    )


def _purpose(table: Table, line: Line, phrase: Phrase, fighter: Fighter) -> Purpose | None:
    declared = _declared(table, line, phrase, fighter)
    waiting = attacks.awaiting(table, fighter, declared=False)
    plan = table.plans[fighter]
    if declared and declared[1].shares_sentence(line, phrase):
        ordered = (
            not line.own and declared[0] is Purpose.DEFENSE and not attacks.awaiting(table, fighter, declared=True)
        )
        attack = plan.cues.get(Purpose.ATTACK)
        return Purpose.ATTACK if ordered and attack and attack.message == line.post.line else declared[0]
    if waiting and waiting[0].roll:
        since = waiting[0].roll.order
        guarded = (cue := plan.cues.get(Purpose.DEFENSE)) is not None and cue.order > since
        armed = any(cue.shares_sentence(line, phrase) for _, cue in plan.weapons)
        strikes = declared is not None and declared[0] is Purpose.ATTACK and declared[1].order > since
        return Purpose.ATTACK if (strikes or armed) and not guarded else Purpose.DEFENSE
    if (
        not line.own
        and not declared
        and any(
            a.roll and not (a.attacker.npc or a.defense or a.calls or a.claims or a.lapsed) for a in table.in_play[-1:]
        )
    ):
        return Purpose.DEFENSE
    dice = _dice(table, line, fighter)
    if dice and dice.phrase.parts.get("trait") in vocabulary.CHECKS and not plan.weapons:
        return Purpose.CHECK
    if declared and (line.own or declared[0] is not Purpose.DEFENSE):
        return declared[0]
    threatened = any(
        other.target
        and other.target.fighter is fighter
        and (cue := other.cues.get(Purpose.ATTACK))
        and cue.said.line >= line.post.line - 2
        for one, other in table.plans.items()
        if one.npc and not any(attack.attacker is one for attack in table.in_play[-1:])
    )
    return Purpose.ATTACK if plan.weapons else Purpose.DEFENSE if threatened else None


def _roll(table: Table, line: Line, phrase: Phrase, fighter: Fighter, count: int, purpose: Purpose | None) -> None:
    throw = _throw(table, line, phrase, fighter, count)
    roll = throw.roll
    earlier = _latest_throw(table, fighter)
    table.throws.append(throw)
    line.post.throws.append(throw)
    table.notice(fighter)
    plan = table.plans[fighter]
    percent, plan.dice, plan.percent = plan.percent, None, None
    if roll.purpose in (IDLE, DISCARDED):
        return
    purpose = Purpose(roll.purpose) if roll.purpose in tuple(Purpose) else purpose
    if line.own and earlier and not roll.purpose and _rolled_twice(table, line, earlier, throw, purpose):
        return
    roll.purpose = purpose or Purpose.ATTACK
    if purpose is Purpose.CHECK:
        plan.cues.pop(Purpose.CHECK, None)
    elif purpose is Purpose.DEFENSE:
        attacks.roll_defense(table, line, phrase, throw, named=bool(line.own) or table.doer(line, phrase).named)
    else:
        attack = attacks.roll_attack(table, line, phrase, throw)
        if target := table.cast.called(roll.target):
            attack.target, attack.target_named = target, True
            table.notice(target)
        attack.declared = bool(purpose or throw.roll.count or throw.faces)
    if percent and percent.message == line.post.line:
        shields.claim(table, line, percent.phrase, throw)


def _throw(table: Table, line: Line, phrase: Phrase, fighter: Fighter, count: int) -> Throw:
    cue = _dice(table, line, fighter)
    dice = cue.phrase if cue else Phrase(Kind.DICE, 0, 0)
    power = dice.number("power") or int("one" in dice.parts)
    pool = dice.n + sum(int(word) for word in dice.parts.get("more", "").split() if word.isdecimal())
    roll = StarRoll(line.number, line.speech.speaker, pool, _SIDES, (), Origin.TYPED, "stars", total=count)
    roll.label, roll.speaker = dice.parts.get("trait", ""), line.speech.speaker
    roll.purpose, roll.target = table.sitting.purposes.get(line.number), table.sitting.targets.get(line.number)
    faces = _faces(phrase)
    throw = Throw(roll, fighter, count, line.post.line, table.order, power)
    throw.moons = faces.count("moon") + faces.count("skull")
    throw.faces = len(faces) if "faces" in phrase.parts else 0
    throw.exact = bool(cue and cue.said.line == line.number and table.house.moon_stars < 2 > table.house.skull_stars)
    if power and throw.faces == pool:
        throw.uncounted = power
    if (said := phrase.number("said")) is not None and said != count:
        if count < said <= count + power + _power_declared(table, throw):
            throw.stars, throw.uncounted = said, 0
        elif 0 < said - count <= throw.moons:
            throw.moons_counted = line.said()
        else:
            throw.quoted = line.figure(said)
    return throw


def _rolled_twice(table: Table, line: Line, earlier: Throw, later: Throw, purpose: Purpose | None) -> bool:
    attack = next((attack for attack in table.in_play[-2:] if earlier in (attack.roll, attack.defense)), None)
    plan = table.plans[later.fighter]
    if not attack or attack.claims or purpose not in (None, earlier.roll.purpose):
        return False
    asked = plan.again is not None and plan.again.order > earlier.order
    if earlier is attack.roll:
        another = (
            attack.both
            or plan.both
            or plan.other_hand
            or plan.follows_up
            or any(item not in attack.weapons for item, _ in plan.weapons)
        )
        elsewhere = plan.target is not None and plan.target.fighter is not attack.target
        if not asked and (another or elsewhere or attack.defense or attack.calls or attack is not table.attacks[-1]):
            return False
    elif (not asked and (attacks.awaiting(table, later.fighter, declared=True) or not attack.roll or attack.calls)) or (
        not asked and purpose is None and (later.roll.label != earlier.roll.label or later.line > earlier.line + 1)
    ):
        return False
    table.second_throws.append((attack, earlier, later, asked))
    later.roll.purpose, earlier.roll.purpose = earlier.roll.purpose, DISCARDED
    if earlier is attack.roll:
        attack.roll = later
    else:
        attack.defense = later
    attack.last_line, line.post.focus, plan.again = line.number, attack, None
    return True


def boost(table: Table, line: Line, phrase: Phrase) -> None:
    """`2 stars + 1 Power = 3`"""
    throw = line.post.throws[-1] if line.post.throws else _latest_throw(table, table.doer(line, phrase).fighter)
    if throw:
        power = phrase.number("power") or 1
        if (
            throw.power
            and throw.message == line.post.line
            and not throw.uncounted
            and "total" not in phrase.parts
            and not any(line.after(phrase, Kind.STARS))
        ):
            return
        base = next(line.before(phrase, Kind.STARS))
        throw.power, throw.uncounted = max(power, throw.power), 0
        throw.stars = phrase.number("total") or _count(table, base) + power


def versus(table: Table, line: Line, phrase: Phrase) -> None:
    """`3 vs 2` repeats both rolls, gives the one that is missing, or gives both."""
    one, other = (float(text) if text[0].isdecimal() else 0.0 for text in (phrase.parts["n"], phrase.parts["other"]))
    if phrase.supposed or max(one, other) > _MOST_STARS:
        return
    fighter = roller_of(table, line, phrase)
    declared = _declared(table, line, phrase, fighter)
    purpose = declared[0] if declared and declared[1].message == line.post.line else None
    dice = _dice(table, line, fighter)
    if not dice and purpose is not Purpose.ATTACK and _goes_over(table, line, phrase, one, other):
        return
    if dice and _purpose(table, line, phrase, fighter) is Purpose.DEFENSE:
        _roll(table, line, phrase, fighter, int(one), Purpose.DEFENSE)
    elif "starred" in phrase.parts or declared:
        attacker = fighter if purpose or line.own or line.subject_of(phrase) else _last_to_declare(table, fighter)
        _roll(table, line, phrase, attacker, int(one), Purpose.ATTACK)
        if (attack := line.post.focus) and attack.target and not attack.defense:
            _roll_for(table, line, phrase, attack, attack.target, other)


def _goes_over(table: Table, line: Line, phrase: Phrase, one: float, other: float) -> bool:
    """Whether two counts are those of an attack that is already under way."""
    named = line.names_beside(phrase)
    recent = [attack for attack in table.in_play[-4:] if not attack.lapsed and named <= attack.parties][::-1]
    opened = [attack for attack in recent if not attack.claims]
    for attack in sorted(opened, key=lambda attack: (not (attack.roll and attack.defense), bool(attack.calls))):
        if _compares(table, line, phrase, attack, one, other):
            line.post.focus = attack
            return True
    for attack in recent[:1]:
        if attack.roll and attack.defense and {one, other} == {attack.roll.stars, attack.defense.stars}:
            return True
    return bool(opened) and opened[0] is table.attacks[-1] and _misquotes(table, line, opened[0], one, other)


def _last_to_declare(table: Table, fallback: Fighter) -> Fighter:
    declared = {one: cue.order for one, plan in table.plans.items() if (cue := plan.cues.get(Purpose.ATTACK))}
    return max(declared, key=lambda one: declared[one], default=fallback)


def _fits(table: Table, throw: Throw, count: float) -> bool:
    powered = 0 < count - throw.stars <= _power_declared(table, throw)
    return (
        count in throw.counts
        or powered
        or (throw.roll.purpose == Purpose.DEFENSE and shields.explains(table, throw, count))
    )


def _compares(table: Table, line: Line, phrase: Phrase, attack: Attack, one: float, other: float) -> bool:
    roll, defense = attack.roll, attack.defense
    for struck, guarded in ((one, other), (other, one)):
        if (roll and not _fits(table, roll, struck)) or (defense and not _fits(table, defense, guarded)):
            continue
        if roll and defense:
            _quote(table, line, attack, roll, struck)
            _quote(table, line, attack, defense, guarded)
        elif roll and attack.target and not (attack.undefended or phrase.parts["other"][0] == "n"):
            _roll_for(table, line, phrase, attack, attack.target, guarded)
        elif defense and not attack.calls:
            _roll_for(table, line, phrase, attack, attack.attacker, struck)
        return bool(roll or defense)
    return False


def _misquotes(table: Table, line: Line, attack: Attack, one: float, other: float) -> bool:
    """One of the two counts is a roll's, so the other is meant for the other roll."""
    if attack.roll and attack.defense and not attack.calls and not attack.rivals:
        for struck, guarded in ((one, other), (other, one)):
            if _fits(table, attack.roll, struck) or _fits(table, attack.defense, guarded):
                _quote(table, line, attack, attack.roll, struck)
                _quote(table, line, attack, attack.defense, guarded)
                line.post.focus = attack
                return True
    return False


def _roll_for(table: Table, line: Line, phrase: Phrase, attack: Attack, fighter: Fighter, count: float) -> None:
    throw = _throw(table, line, phrase, fighter, int(count))
    table.throws.append(throw)
    line.post.throws.append(throw)
    if fighter is attack.attacker:
        attack.roll, throw.roll.purpose = throw, Purpose.ATTACK
    else:
        attack.defense, throw.roll.purpose = throw, Purpose.DEFENSE
        attack.target_shield = shields.held_by(fighter)
    if count != int(count):
        throw.uncounted = 1
    attack.last_line = line.number
