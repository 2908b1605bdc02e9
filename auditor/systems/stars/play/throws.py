"""Rolls of star dice, and the attack or defense that each becomes."""

from itertools import pairwise

from auditor.replay.result import DISCARDED, IDLE
from auditor.script import Origin
from auditor.systems.stars.model.attack import Attack
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.rolls import Purpose, StarRoll, Throw
from auditor.systems.stars.play import attacks, defenses, shields
from auditor.systems.stars.play.table import SecondThrow, Table
from auditor.systems.stars.reading.line import Line
from auditor.systems.stars.roster import StarsHouse
from grammars.stars import vocabulary
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_SIDES = 6


def count_of(phrase: Phrase, house: StarsHouse) -> int:
    shown = _faces(phrase)
    stars = shown.count("star") if "faces" in phrase.parts else phrase.n
    return max(stars + house.moon_stars * shown.count("moon") + house.skull_stars * shown.count("skull"), 0)


def _faces(phrase: Phrase) -> list[str]:
    """The faces that are shown, or those that are counted beside the stars."""
    if "faces" in phrase.parts:
        return [vocabulary.FACE_NAMES[word] for word in phrase.parts["faces"].split() if word in vocabulary.FACE_NAMES]
    words = f"{phrase.parts.get('before', '')} {phrase.parts.get('others', '')}".split()
    return [face for count, face in pairwise(words) if count.isdecimal() for _ in range(int(count))]


def roll(table: Table, line: Line, phrase: Phrase, fighter: Fighter, count: int, purpose: Purpose | None) -> None:
    earlier, plan = table.latest_throw(fighter), table.plans[fighter]
    throw = _throw(table, line, phrase, fighter, count)
    percent, plan.dice, plan.percent = plan.percent, None, None
    table.notice(fighter)
    directed = throw.roll.purpose
    if directed in (IDLE, DISCARDED):
        return
    purpose = next((known for known in Purpose if known == directed), purpose)
    if line.own and earlier and not directed and _takes_the_place_of(table, line, earlier, throw, purpose):
        return
    throw.roll.purpose = (purpose or Purpose.ATTACK).value
    if purpose is Purpose.CHECK:
        plan.cues.pop(Purpose.CHECK, None)
    elif purpose is Purpose.DEFENSE:
        defenses.roll_defense(
            table,
            line,
            phrase,
            throw,
            named=bool(line.own or line.post.foe or not fighter.npc) and table.doer(line, phrase).named,
        )
    else:
        attacks.roll_attack(table, line, phrase, throw, cued=purpose is not None)
    if percent and percent.message == line.post.line:
        shields.claim(table, line, percent.phrase, throw)


def supply(table: Table, line: Line, phrase: Phrase, attack: Attack, fighter: Fighter, count: float) -> None:
    """The roll of an attack that is known only from a comparison."""
    throw = _throw(table, line, phrase, fighter, int(count))
    throw.uncounted = int(count != int(count))
    if fighter is attack.attacker:
        attack.roll, throw.roll.purpose = throw, Purpose.ATTACK.value
    else:
        attack.defense, throw.roll.purpose = throw, Purpose.DEFENSE.value
        attack.target_shield = fighter.shield
    attack.last_line = line.number
    attacks.follow_direction(table, attack, throw)


def _throw(table: Table, line: Line, phrase: Phrase, fighter: Fighter, count: int) -> Throw:
    cue, house, speaker = table.dice_of(line, fighter), table.house, line.speech.speaker
    dice = cue.phrase if cue else Phrase(Kind.DICE, 0, 0)
    power, trait = dice.number("power") or int("one" in dice.parts), dice.parts.get("trait", "")
    pool = dice.n + sum(int(word) for word in dice.parts.get("more", "").split() if word.isdecimal())
    roll = StarRoll(line.number, speaker, pool, _SIDES, (), Origin.TYPED, "stars", total=count, label=trait)
    roll.speaker = speaker
    roll.purpose, roll.target = table.sitting.purposes.get(line.number), table.sitting.targets.get(line.number)
    called_for = cue.said if cue and cue.said.speaker != speaker else line.said()
    throw, faces = Throw(roll, fighter, count, line.post.line, table.order, called_for, power), _faces(phrase)
    throw.unnamed = 0 if any(map(str.isalpha, dice.parts.get("more", ""))) else pool - dice.n
    throw.moons = faces.count("moon") + faces.count("skull")
    throw.faces = len(faces) if "faces" in phrase.parts else 0
    throw.plain = bool(pool or throw.faces or phrase.at == 0 or line.word(phrase.at - 1) == ":") or any(
        other.kind in (Kind.ATTACK, Kind.DEFEND, Kind.GEAR, Kind.NAME) for other in line.phrases
    )
    throw.uncounted = power if throw.faces == pool else 0
    # Dice that were named some lines back may have been for another roll.
    stale = cue is not None and line.lag(cue.said.line) > 2
    rich_faces = max(house.moon_stars, house.skull_stars) > 1
    throw.exact = not (stale or rich_faces) and (not cue or bool(line.own) or trait in vocabulary.TRAITS)
    table.throws.append(throw)
    line.post.throws.append(throw)
    line.post.retracts = False
    if (said := phrase.number("said")) is not None:
        restate(table, line, throw, said)
    return throw


def restate(table: Table, line: Line, throw: Throw, count: float) -> None:
    """A count given for a roll is the roll's, or has a shield, Power or moons added, or is misquoted."""
    more = count - throw.stars
    if count in throw.counts:
        throw.stars, throw.uncounted = (int(count), 0) if throw.uncounted else (throw.stars, 0)
    elif throw.roll.purpose == Purpose.DEFENSE and shields.explains(table, throw, count):
        shields.take_total(line, throw, count)
    elif 0 < more <= throw.power + table.power_declared(throw) or line.post.retracts:
        throw.stars, throw.uncounted, throw.quoted = int(count), 0, None
    elif 0 < more <= throw.moons:
        throw.moons_counted = line.said()
    elif count == int(count) and not throw.shield:
        throw.quoted = line.figure(int(count))


def boost(table: Table, line: Line, phrase: Phrase) -> None:
    """`2 stars + 1 Power = 3`"""
    throw = line.post.throws[-1] if line.post.throws else table.latest_throw(table.doer(line, phrase).fighter)
    base = next(line.before(phrase, Kind.STARS), None)
    if not throw or not base:
        return
    power, total = phrase.number("power") or 1, phrase.number("total")
    included = throw.power and throw.line == line.number and not throw.uncounted
    if total or not included or any(line.after(phrase, Kind.STARS)):
        throw.power, throw.uncounted = max(power, throw.power), 0
        throw.stars = total or count_of(base, table.house) + power


def _takes_the_place_of(table: Table, line: Line, earlier: Throw, later: Throw, purpose: Purpose | None) -> bool:
    """Whether a player's roll is their last one made again. Which of the two stands is told from the outcome."""
    attack = next((attack for attack in table.in_play[-2:] if earlier in attack.throws), None)
    if not attack or attack.claims or purpose not in (None, earlier.roll.purpose):
        return False
    plan = table.plans[later.fighter]
    asked = plan.again is not None and plan.again.order > earlier.order
    printed = bool(later.roll.count or later.faces or purpose) or line.marked.words[:3] == ["(", "roll", ":"]
    alike = later.line > earlier.line and printed and not attack.calls
    if not asked and not (alike and _is_a_double(table, line, attack, earlier, purpose)):
        return False
    # A roll that nothing led up to, and that the GM has already answered in words, was for something else.
    answered = not asked and not attack.cued and earlier is attack.roll and table.narrated_on > earlier.line
    if asked or (earlier.plain and not answered):
        table.second_throws.append(SecondThrow(attack, earlier, later, asked))
    later.roll.purpose, earlier.roll.purpose = earlier.roll.purpose, Purpose.CHECK.value if answered else DISCARDED
    attack.cued |= purpose is not None
    attack.replace(earlier, later)
    attack.last_line, line.post.focus, plan.again = line.number, attack, None
    return True


def _is_a_double(table: Table, line: Line, attack: Attack, earlier: Throw, purpose: Purpose | None) -> bool:
    """With no word of rolling again: there is nothing else that it could be for."""
    plan = table.plans[earlier.fighter]
    if earlier is attack.defense:
        bare = line.since(earlier.line) == 1 and line.phrases[0].at < 2
        return bool(attack.roll and (purpose or bare)) and not defenses.awaiting(table, earlier.fighter, declared=True)
    other_weapon = (
        (attack.other_hand and not attack.weapon)
        or plan.other_hand
        or plan.follows_up
        or any(item not in attack.weapons for item, _ in plan.weapons)
    )
    other_target = plan.target is not None and plan.target.fighter is not attack.target
    return attack is table.attacks[-1] and not (
        attack.defense or attack.both or plan.both or other_weapon or other_target
    )
