"""Explaining a strike."""

from auditor.replay.facts import UNKNOWN, Fact, Source
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.sums.arms import kit_of, remembered
from auditor.systems.rankdice.sums.bonuses import penalties, strike_bonus, took_water_penalty, under_water
from auditor.systems.rankdice.sums.slips import Slip, misjudged_bonus
from grammars.rankdice import cues, parts

NATURAL_MISS, NATURAL_HIT = 1, 20


def played_face(attack: Attack) -> int | None:
    """The d20 as the table took it, so that a misquoted one is one mistake."""
    return attack.quoted.value if attack.quoted else attack.face


def legal_strikes(attack: Attack, face: int) -> set[int] | None:
    bonus = strike_bonus(attack)
    return {face + value for value in bonus.values} if bonus.known else None


def played_strike(attack: Attack) -> Fact[int] | None:
    """The strike as stated, else as the sheet gives it."""
    if attack.strike and (attack.strike_labelled or attack.strike.value != attack.face):
        return Fact(attack.strike.value, Source.STATED, attack.strike.line)
    bonus, face = strike_bonus(attack), played_face(attack)
    if face is not None and bonus.known and len(bonus.values) == 1:
        return Fact(face + bonus.usual, bonus.source)
    return None


def stated_bonus(attack: Attack) -> int | None:
    """None where the figure may be only the face, as in `ugh, 4`."""
    face = played_face(attack)
    if attack.strike is None or face is None or (attack.strike.value == face and not attack.strike_labelled):
        return None
    return attack.strike.value - face


def is_plain(attack: Attack) -> bool:
    """Nothing was declared or going on that might change a bonus."""
    state, scene = attack.state, attack.scene
    circumstances = state.conditions or scene.rumoured or state.underwater or scene.underwater or state.hold
    return not (
        attack.uses
        or attack.hinted
        or attack.allowed
        or attack.granted
        or attack.special
        or circumstances
        or attack.by_dm
    )


@remembered
def strike_slip(attack: Attack) -> Slip | None:
    stated, face = stated_bonus(attack), played_face(attack)
    if stated is None or face is None or (attack.strike_sum and not attack.strike_sum.adds_up()):
        return None
    if not (attack.declared or attack.call or attack.damage_rolls or attack.target_decided or _is_called_one(attack)):
        return None  # A bare d20 and a bare number may as well be a save.
    if not (attack.call or attack.damage_rolls) and cues.NO_STRIKE.heard(" ".join(attack.words)):
        return None
    bonus = strike_bonus(attack)
    if not bonus.known:
        return _slip_without_a_sheet(attack, face, stated)
    if stated in bonus.values:
        return None
    slip = misjudged_bonus(attack, bonus, stated, "strike")
    water = attack.scene.house.underwater_strike
    shown = [term.value for term in attack.strike_sum.terms] if attack.strike_sum else []
    if (
        slip is None
        and water not in shown
        and (wet := under_water(attack))
        and any(stated + lost in bonus.values for lost in range(water, 0))
    ):
        slip = Slip(
            "underwater",
            f"Under water a strike is at {water}.",
            rests_on=(wet, None if shown and took_water_penalty(attack) else bonus.basis),
        )
        slip.question = f"Does {attack.actor.name} have something that works under water?"
    if slip is None:
        if not bonus.source.sure and _is_accounted_for(attack):
            return None
        why = f"The strike adds {stated:+} to the die, where {attack.actor.name}'s sheet gives {bonus.usual:+}."
        slip = Slip("strike-total", why, rests_on=(bonus.basis,), habit="no bonus on a strike" * (stated == 0))
        slip.question = f"Does {attack.actor.name} have something that makes it {stated:+}?"
    slip.expected = face + bonus.usual
    slip.right_working = f"{face}{bonus.written()} = {slip.expected}"
    penalty = sum(value for _, value in bonus.parts if value < 0)
    if penalty and stated + penalty in bonus.values - {bonus.usual}:  # Their own choice of trait was a fair one.
        slip.expected = face + stated + penalty
        slip.right_working = f"{face} + {stated} - {-penalty} = {slip.expected}"
    return slip


def _is_called_one(attack: Attack) -> bool:
    says_strike = parts.STRIKE in map(parts.letter_of, attack.words)
    return attack.strike_labelled and bool(attack.strike_sum is None or attack.uses or says_strike)


def _is_accounted_for(attack: Attack) -> bool:
    """With no list of abilities, a bonus that is given a name, or is a foe's, is nothing to ask about."""
    if attack.actor.sheet.abilities is not None:
        return False
    terms = attack.strike_sum.terms if attack.strike_sum else ()
    return attack.by_dm or any(term.label for term in terms[2:]) or bool(kit_of(attack).possible)


def _slip_without_a_sheet(attack: Attack, face: int, stated: int) -> Slip | None:
    usual = attack.usual.get("strike bonus")
    terms = [term.value for term in attack.strike_sum.terms[1:]] if attack.strike_sum else []
    conditions = penalties(attack.state, attack.scene)
    due = [("condition-penalty", level, penalty) for level, penalty, sure in conditions if sure]
    if (wet := under_water(attack)) and wet.source.sure:
        due.append(("underwater", "under water", attack.scene.house.underwater_strike))
    if due and not attack.by_dm and not attack.scene.rumoured:
        rule, names, owed = due[0][0], " and ".join(name for _, name, _ in due), sum(value for *_, value in due)
        taken = sum(term for term in terms if term < 0)
        tiredness = {name for name, (kind, _) in attack.scene.house.conditions.items() if kind == "tiredness"}
        unchanged = usual is not None and usual.value == stated and not attack.uses
        # A written sum shows what was taken off, except that a tired character may just write a lower trait.
        written = {owed, owed - sum(value for _, name, value in due if name in tiredness)}
        shown = bool(terms) and written.isdisjoint({taken, taken - attack.scene.house.melee_shot})
        shown = shown and not (len(terms) == 1 and owed < taken < 0)  # The penalty and the bonus, as one figure.
        if shown or (unchanged and taken != owed):
            labelled = attack.strike_sum is not None and bool(attack.strike_sum.terms[-1].label)
            if not taken and any(name in attack.words for _, name, _ in due):
                return None  # They speak of it, so it may be in the one figure that they add.
            proof = None if shown and (taken or unchanged or labelled) else usual or UNKNOWN
            if rule == "underwater" and not taken and shown:
                proof = None if took_water_penalty(attack) else attack.actor.all_abilities if proof is None else proof
            expected = face + stated - taken + owed
            why = f"{attack.actor.name} is {names}, which is {owed} on a strike."
            basis = (proof, wet, *attack.state.conditions[:1])
            working = f"{face} + {stated - taken} - {-owed} {names} = {expected}"
            return Slip(rule, why, expected, working, basis, "Is the penalty counted in that bonus?")
    if usual and usual.value != stated and is_plain(attack) and len(terms) < 2:
        if stated - usual.value in (attack.scene.house.melee_shot, -attack.scene.house.melee_shot):
            return None
        why = f"The strike adds {stated:+}, where {attack.actor.name}'s earlier ones added {usual.value:+}."
        working = f"{face} + {usual.value} = {face + usual.value}"
        return Slip("strike-total", why, face + usual.value, working, (usual,), "What changed the bonus?")
    return None
