"""Explaining a damage total."""

from dataclasses import replace
from math import floor

from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.systems.rankdice.fighters import WITH_WEAKNESSES
from auditor.systems.rankdice.records import Attack, Special
from auditor.systems.rankdice.sheets import dice_of
from auditor.systems.rankdice.sums.arms import kind_of, kit_of, remembered, weapon_of
from auditor.systems.rankdice.sums.blow import HALF, Blow, blow_of, is_critical, speaks_of_weakness, weakness_of
from auditor.systems.rankdice.sums.bonuses import damage_traits, took_water_penalty, under_water
from auditor.systems.rankdice.sums.slips import Slip, misjudged_bonus
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, is_plain, played_face
from auditor.systems.rankdice.sums.working import RIGHT, Working, from_terms, from_total, misstates_the_points
from grammars.rankdice import cues

_TRAITS = ("strength", "quickness", "intelligence")


@remembered
def can_be_checked(attack: Attack) -> bool:
    """A trap, or a blow whose dice are not shown, has nothing to hold its total against."""
    if not (attack.rank_rolls or (attack.weapon_rolls and attack.in_hold)):
        return False
    return all(roll.faces and max(roll.faces) <= roll.sides for roll in attack.rank_rolls + attack.weapon_rolls)


def is_legal_total(attack: Attack, total: int) -> bool:
    """Whether the sheet and the dice are known to give it."""
    return can_be_checked(attack) and (blow := blow_of(attack)).bonus.known and total in blow.totals


@remembered
def working_of(attack: Attack) -> Working | None:
    """None where the total is plainly right, or there is no telling."""
    if attack.total is None or not can_be_checked(attack):
        return None
    blow = blow_of(attack)
    if is_legal_total(attack, attack.total.value) and not misstates_the_points(attack, blow):
        return None
    if working := from_terms(attack, blow):
        return working
    usual = attack.usual.get("damage bonus") if is_plain(attack) else None
    if blow.bonus.known:
        return from_total(attack, blow, blow.bonus_values())
    guess = from_total(attack, blow, set())
    return from_total(attack, blow, {usual.value}) if usual and guess.bonus != usual.value else guess


@remembered
def total_slip(attack: Attack) -> Slip | None:
    working = working_of(attack)
    if working is None or attack.total is None or not sums_add_up(attack):
        return None
    blow = blow_of(attack)
    part_halved = attack.is_special(Special.NON_LETHAL) and working.scale == 1 and working.rank_is == "misread"
    if part_halved and working.rank in blow.scaled(blow.points, HALF):
        working.rank, working.rank_is = blow.points, RIGHT
    slip = (
        _multiplied_whole(attack, working)
        or _rank_slip(attack, blow, working)
        or _weapon_slip(attack, blow, working)
        or _scale_slip(attack, blow, working)
    )
    if slip and not working.written:
        slip.rests_on += (_how_sure_of_the_bonus(attack, blow),)
    slip = slip or _bonus_slip(attack, blow, working)
    if misrounded := _rounding_slip(attack, blow):
        slip, working = misrounded, Working(blow.points, RIGHT, blow.weapon, RIGHT, blow.bonus.usual)
    if slip is None:
        return None
    if not is_solid(attack) and not working.written and not _was_gone_on_from(attack):
        return None
    _work_out(attack, blow, working, slip)
    return None if slip.expected == attack.total.value and not slip.quoted else slip


def _was_gone_on_from(attack: Attack) -> bool:
    blow = blow_of(attack)
    enough = attack.total is not None and attack.total.value >= blow.undoubled_dice
    return enough and attack.taken is not None and attack.total is not None and attack.taken.value <= attack.total.value


def is_solid(attack: Attack) -> bool:
    """Whether the total is plainly meant as one, and not just picked from a run of bare numbers."""
    total = attack.total
    return total is not None and (
        attack.total_labelled or len(attack.numbers) < 2 or is_legal_total(attack, total.value)
    )


def right_total(attack: Attack) -> int | None:
    """What a wrong total should have been."""
    if attack.total_sum and not attack.total_sum.adds_up():
        return attack.total_sum.value
    slip = total_slip(attack)
    return slip.expected if slip else None


def sums_add_up(attack: Attack) -> bool:
    written = attack.total_sum
    while written and written.adds_up():
        written = written.previous
    return written is None


def _how_sure_of_the_bonus(attack: Attack, blow: Blow) -> Fact[object] | None:
    """No bonus is needed to see that a total is less than its dice."""
    assert attack.total
    if attack.total.value < min(blow.scaled(blow.dice, blow.scales[0])):
        unhampered = is_plain(replace(attack, special=None) if attack.is_special(Special.PULLED) else attack)
        return None if unhampered else blow.bonus.basis if blow.bonus.known else UNKNOWN
    return blow.bonus.basis if blow.bonus.known else attack.usual.get("damage bonus", UNKNOWN)


def _work_out(attack: Attack, blow: Blow, working: Working, slip: Slip) -> None:
    """Give the slip its right total, keeping whatever the player had right."""
    times = blow.doublings[0]
    terms = [f"{blow.points} x {times}" if times > 1 else str(blow.points)] * bool(attack.rank_rolls)
    weakness = weakness_of(attack) if attack.scene.match.value in WITH_WEAKNESSES else None
    weapon = working.weapon if working.weapon_is == RIGHT and (working.whole == 1 or working.written) else blow.weapon
    if slip.rule == "weakness" and attack.scene.match.value in WITH_WEAKNESSES:
        unlisted = working.whole if attack.target is None or attack.target.fact("weaknesses") is None else 1
        weapon = floor(blow.weapon * (weakness.value if weakness else unlisted))
    terms += [f"{weapon} weapon"] * bool(attack.weapon_rolls)
    usual = attack.usual.get("damage bonus")
    if blow.bonus.known and (working.bonus not in blow.bonus_values() or working.bonus == blow.bonus.usual):
        bonus, written = blow.bonus.usual, blow.bonus.written()
        if not blow.bonus.source.sure and working.written and slip.rule in ("crit-doubling", "poynt-score", "weakness"):
            bonus, written = working.bonus, f" + {working.bonus}"
    elif slip.rule == "damage-total" and usual and working.rank_is == working.weapon_is == RIGHT:
        bonus, written = usual.value, f" + {usual.value}"
    elif working.bonus < 0 and not working.written:
        slip.right_working = f"{' + '.join(terms)} + the trait"
        return
    else:
        bonus, written = working.bonus, f" + {working.bonus}" * bool(working.bonus)
    subtotal = blow.points * times + weapon + bonus
    slip.expected = blow.scaled(subtotal, blow.scales[0])[0]
    slip.right_working = f"{' + '.join(terms)}{written} = {subtotal}"
    if blow.scales[0] != 1:
        slip.right_working += f", x {float(blow.scales[0]):g} = {slip.expected}"


def _doubling_rule(attack: Attack) -> str:
    return "coup-de-grace" if attack.is_special(Special.COUP) else "crit-doubling"


def _is_doubled(attack: Attack) -> bool:
    return is_critical(attack) or attack.is_special(Special.COUP)


def _multiplied_whole(attack: Attack, working: Working) -> Slip | None:
    if working.whole == 1:
        return None
    weak = weakness_of(attack) or speaks_of_weakness(attack)
    if working.whole != attack.scene.house.critical or (weak and not _is_doubled(attack)):
        if attack.scene.match.value not in WITH_WEAKNESSES:
            return _no_weaknesses_here(attack)
        why = "The whole total is multiplied for a weakness, where only the weapon dice are."
        by_choice = UNKNOWN if attack.by_dm and attack.scene.match.value == "quest" else None
        return Slip("weakness", why, rests_on=(by_choice,), question="Is that how this DM plays weaknesses?", habit=why)
    if _is_doubled(attack):
        why = "The whole total is doubled, where only the rank points are."
        return Slip(_doubling_rule(attack), why, habit="the whole total is doubled")
    return _not_a_critical(attack)


def _not_a_critical(attack: Attack) -> Slip:
    face = played_face(attack)
    if attack.scene.mass:
        return Slip("match-limits", "In a mass training spar a 20 is only a hit.", rests_on=(attack.scene.match,))
    widened = attack.actor.all_abilities if face is None or face >= NATURAL_HIT - 1 else None
    why = f"The damage is doubled, and the d20 showed {face}." if face else "The damage is doubled with no natural 20."
    return Slip("crit-doubling", why, rests_on=(widened,), question=f"Does {attack.actor.name} score criticals on it?")


def _no_weaknesses_here(attack: Attack) -> Slip:
    match = attack.scene.match
    return Slip("weakness", f"Weaknesses do not count in a {match.value.replace('-', ' ')}.", rests_on=(match,))


def _rank_slip(attack: Attack, blow: Blow, working: Working) -> Slip | None:
    name, times = working.rank_is, blow.doublings[0]
    if name == RIGHT:
        return None
    if name == "undoubled":
        why = "A critical doubles the rank points, and they are not doubled."
        return Slip(_doubling_rule(attack), why, habit="criticals are not doubled")
    if name == "doubled":
        if weakness_of(attack) and attack.scene.match.value in WITH_WEAKNESSES:
            return Slip("weakness", "The rank points are multiplied for a weakness, where only the weapon dice are.")
        misread = blow.points == 1 and (played_face(attack) or NATURAL_HIT) < NATURAL_HIT - 1  # One over is likelier.
        return points_slip(attack, blow, working.rank) if misread else _not_a_critical(attack)
    if name == "faces doubled":
        return Slip(_doubling_rule(attack), "The faces are doubled and then scored, where the points are doubled.")
    if name == "left out":
        rule = "pulled-punch" if attack.is_special(Special.PULLED) else "damage-total"
        return Slip(rule, "The rank points are left out.") if blow.points else None
    if _is_doubled(attack) and blow.points and working.rank % blow.points == 0 and working.written:
        why = f"The rank points are multiplied by {working.rank // blow.points}, and not by {times}."
        return Slip(_doubling_rule(attack), why, habit="another multiplier for a critical")
    stated = working.rank // times if working.rank % times == 0 else working.rank
    return points_slip(attack, blow, stated)


def points_slip(attack: Attack, blow: Blow, stated: int) -> Slip:
    said = [term.value for term in attack.numbers]
    for start in range(len(said) - len(blow.faces) + 1):
        quoted = said[start : start + len(blow.faces)]
        wrong = [pair for pair in zip(quoted, blow.faces, strict=True) if pair[0] not in blow.faces]
        if (
            len(wrong) == 1
            and len(quoted) > 1
            and wrong[0][1] not in said
            and blow.house.points(quoted) == stated
            and wrong[0][0] != stated
        ):
            why = f"A rank die is given as {wrong[0][0]}, and the roller gave {wrong[0][1]}."
            return Slip("misquoted-roll", why, quoted=wrong[0])
    scores = " and ".join(f"{face} is {blow.house.points([face])}" for face in blow.faces)
    why = f"The rank dice are scored as {stated}. By the chart {scores}, so {blow.points}."
    if stated == sum(blow.faces):
        why = f"The rank faces are added as they stand. By the chart {scores}, so {blow.points}."
    return Slip("poynt-score", why, quoted=(stated, blow.points), habit="another points chart")


def _weapon_slip(attack: Attack, blow: Blow, working: Working) -> Slip | None:
    name, weakness = working.weapon_is, weakness_of(attack)
    if name == RIGHT or (name == "left out" and (blow.parts_optional or attack.scene.mass)):
        return None
    as_rolled = any(term.label == ("weapon",) and term.value == working.weapon for term in attack.numbers)
    if name == "misquoted" or (as_rolled and name != "left out" and not (weakness or _is_doubled(attack))):
        why = f"The weapon dice are counted as {working.weapon}, and the roller gave {blow.weapon}."
        if weakness or (speaks_of_weakness(attack) and working.weapon % blow.weapon == 0):
            return Slip("weakness", why + " No weakness gives that.")
        return Slip("misquoted-roll", why, quoted=(working.weapon, blow.weapon))
    if name == "left out":
        rule = "pulled-punch" if attack.is_special(Special.PULLED) else "damage-total"
        return Slip(rule, f"The weapon's {blow.weapon} is left out.", habit="weapon dice are left out")
    if _is_doubled(attack) and name == "doubled" and not (weakness and speaks_of_weakness(attack)):
        why = "The weapon dice are doubled too, where only the rank points are."
        listed = attack.target.fact("weaknesses") if attack.target else None
        weapon = weapon_of(attack)
        has_one = bool(listed.value) if listed else attack.scene.rumoured_weakness
        may_be_weak = has_one and not (weapon and weapon.value.substances is not None)
        return Slip(
            _doubling_rule(attack),
            why,
            rests_on=(UNKNOWN if may_be_weak and attack.scene.match.value in WITH_WEAKNESSES else None,),
            question="Is the target weak to that weapon?",
            habit="weapon dice are doubled too",
        )
    if attack.scene.match.value not in WITH_WEAKNESSES:
        return _no_weaknesses_here(attack)
    if weakness:
        why = (
            f"The weakness is x {float(weakness.value):g}, and the weapon's {blow.weapon} is counted as"
            f" {working.weapon}."
        )
        return Slip("weakness", why, rests_on=(weakness,))
    known = attack.target.fact("weaknesses") if attack.target else None
    return Slip(
        "weakness", "The weapon dice are multiplied, and the target is not weak to it.", rests_on=(known or UNKNOWN,)
    )


def _scale_slip(attack: Attack, blow: Blow, working: Working) -> Slip | None:
    if working.scale in blow.scales or (working.scale < min(blow.scales) and not under_water(attack)):
        return None
    whole = working.rank + working.weapon + working.bonus
    if attack.total and any(attack.total.value in blow.scaled(whole, scale) for scale in blow.scales):
        return None  # So small a total rounds back to itself.
    if (wet := under_water(attack)) and (working.scale <= HALF or blow.scales[0] > HALF):
        sure = None if took_water_penalty(attack) else attack.actor.all_abilities
        question = f"Does {attack.actor.name} have something that works under water?"
        return Slip(
            "underwater",
            f"Under water damage is x {attack.scene.house.underwater_damage:g}.",
            rests_on=(wet, sure),
            question=question,
        )
    if attack.in_hold:
        return Slip("grapple", "The one who is held deals half of Strength and weapon.")
    return Slip("non-lethal", "A non-lethal strike deals half of its total, and this is not halved.")


def _rounding_slip(attack: Attack, blow: Blow) -> Slip | None:
    assert attack.total
    if blow.house.rounding == "either" or blow.scales[0] == 1 or not blow.bonus.known:
        return None
    exact = (blow.dice + blow.bonus.usual) * blow.scales[0]
    if abs(attack.total.value - exact) >= 1:
        return None
    rule = "underwater" if under_water(attack) else "grapple" if attack.in_hold else "non-lethal"
    way = "to the nearest" if blow.house.rounding == "nearest" else blow.house.rounding
    return Slip(rule, f"It comes to {exact:g}, and this table rounds {way}.", rests_on=(blow.bonus.basis,))


def _bonus_slip(attack: Attack, blow: Blow, working: Working) -> Slip | None:
    bonus, stated, name = blow.bonus, working.bonus, attack.actor.name
    if not bonus.known:
        return _bonus_slip_without_a_sheet(attack, blow, working)
    if stated in blow.bonus_values():
        return None
    if slip := misjudged_bonus(attack, bonus, stated, "damage"):
        return slip
    if not attack.weapon_rolls and _may_hide_a_weapon_die(attack, stated - bonus.usual):
        return None if attack.by_dm else Slip("unrolled-result", "The total has weapon damage that has no roll.")
    if not bonus.source.sure and attack.actor.sheet.abilities is None and _is_accounted_for(attack, working):
        return None
    rule = "grapple" if attack.in_hold else "pulled-punch" if attack.is_special(Special.PULLED) else "damage-total"
    slip = Slip(rule, f"The total adds {stated} to the dice, where {name}'s sheet gives {bonus.usual}.")
    slip.rests_on, slip.question = (bonus.basis,), f"Does {name} have something that makes it {stated:+}?"
    right = damage_traits(attack)[0]
    due = attack.actor.fact(right)
    for trait in _TRAITS:
        if (
            due
            and (used := attack.actor.fact(trait))
            and used.value
            and stated - used.value + due.value in bonus.values
        ):
            kind = kind_of(attack)
            what = "Damage in a grapple" if attack.in_hold else f"A {kind.value} attack" if kind else "This attack"
            why = f"{what} adds {right.title()} ({due.value}), and the total adds {trait.title()} ({used.value})."
            return replace(slip, why=why)
    if due and stated + due.value in bonus.values and rule == "damage-total":
        if cues.NO_TRAIT.heard(" ".join(attack.words)):
            return None  # It is a pulled punch, in other words.
        return replace(slip, why=f"The total leaves out {right.title()} ({due.value}).", habit="no trait is added")
    return replace(slip, rule="damage-total") if stated > bonus.usual else slip


def _may_hide_a_weapon_die(attack: Attack, extra: int) -> bool:
    weapon = weapon_of(attack)
    dice = dice_of(weapon.value.dice or "") if weapon else None
    return not attack.scene.mass and 0 < extra <= (dice.number * dice.sides if dice else 0 if weapon else 12)


def _is_accounted_for(attack: Attack, working: Working) -> bool:
    """With no list of abilities, an extra term that is given a name, or is a foe's, is nothing to ask about."""
    terms = attack.total_sum.terms if attack.total_sum else ()
    return attack.by_dm or any(term.label for term in terms[3:]) or bool(kit_of(attack).possible)


def _bonus_slip_without_a_sheet(attack: Attack, blow: Blow, working: Working) -> Slip | None:
    hampered = attack.state.conditions or attack.scene.rumoured or len(blow.scales) > 1
    pulled = attack.is_special(Special.PULLED) and not hampered
    if pulled and blow.weapon and attack.total and attack.total.value == blow.points:
        working.bonus = 0
        return Slip("pulled-punch", f"The weapon's {blow.weapon} is left out, where only the trait may be.")
    if not is_plain(attack) and (working.bonus >= 0 or hampered or not attack.total_labelled or attack.scene.mass):
        return None
    usual = attack.usual.get("damage bonus")
    if working.bonus < 0 and not (working.written or blow.parts_optional or attack.scene.mass):
        assert attack.total
        if _is_doubled(attack) and working.bonus + blow.points >= 0 and blow.scales == [1]:
            return Slip(_doubling_rule(attack), f"{attack.total.value} is too little for doubled rank points.")
        why = f"The dice alone give more than {attack.total.value}."
        return Slip("damage-total", why, rests_on=(UNKNOWN,), question="Was something taken off it?")
    if usual and usual.value != working.bonus and is_plain(attack) and not _is_accounted_for(attack, working):
        why = (
            f"The total adds {working.bonus} to the dice, where {attack.actor.name}'s earlier ones added {usual.value}."
        )
        return Slip("damage-total", why, rests_on=(replace(usual, source=Source.INFERRED),), question="What changed?")
    return None
