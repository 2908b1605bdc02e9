"""The book that the rules add themselves to, and what they share."""

from collections.abc import Iterable, Iterator
from typing import Any

from auditor.judging import COMMON
from auditor.judging.rules import Breach
from auditor.replay.facts import UNKNOWN, Figure
from auditor.replay.ledger import Effect
from auditor.systems.rankdice.fighters import Use
from auditor.systems.rankdice.records import Attack, Said
from auditor.systems.rankdice.sums.arms import remembered
from auditor.systems.rankdice.sums.blow import blow_of
from auditor.systems.rankdice.sums.damage import total_slip
from auditor.systems.rankdice.sums.guard import played_dc
from auditor.systems.rankdice.sums.slips import Slip
from auditor.systems.rankdice.sums.strike import NATURAL_HIT, strike_slip

BOOK = COMMON.copy()


def at(said: Said | Use, actor: str, why: str, **details: Any) -> Breach:
    return Breach(said.line, said.speaker, actor, why, about=said, **details)


def of_the_attack(attack: Attack, why: str, **details: Any) -> Breach:
    """A breach by making the attack at all."""
    details.setdefault("effects", Effect.undoing(attack.change))
    return Breach(
        attack.line, attack.speaker, attack.actor.name, why, about=attack, favours=attack.actor.name, **details
    )


def of_a_use(use: Use, why: str, attack: Attack | None = None, **details: Any) -> Breach:
    """A breach by using an ability, which costs whatever it added."""
    ability, actor = use.ability, use.actor.name
    effects: tuple[Effect, ...] = ()
    if attack and attack.change and use in attack.defenses:
        avoided = max(attack.total.value, 0) if attack.total and attack.evaded else ability.armor
        effects = Effect.of(attack.change, avoided) if avoided else ()
    elif attack and attack.change:
        effects = _strike_effects(attack, -ability.strike) or (
            Effect.of(attack.change, -ability.damage) * bool(ability.damage)
        )
    if use.narrated and attack and not attack.made and use in attack.uses:
        details |= {"rests_on": [UNKNOWN], "question": f"Did {actor} use it, or only speak of it?"}
    terms = (ability.name, *ability.aliases)
    return at(
        use, actor, why, **{"stated": ability.name, "terms": terms, "effects": effects, "favours": actor, **details}
    )


def dice_lines(attack: Attack) -> list[int]:
    return [roll.line for roll in (attack.strike_roll, *attack.rank_rolls, *attack.weapon_rolls) if roll]


def explained_by(rule: str, attack: Attack) -> Iterable[Breach]:
    """The attack's wrong strike or total, where the mistake that explains it falls under that rule."""
    return _wrong_figures(rule, attack) if rule in _rules_slipped(attack) else ()


@remembered
def _rules_slipped(attack: Attack) -> list[str]:
    slips = (attack.strike and strike_slip(attack), attack.total and total_slip(attack))
    return [slip.rule for slip in slips if slip]


def _wrong_figures(rule: str, attack: Attack) -> Iterator[Breach]:
    if attack.strike and (slip := strike_slip(attack)) and slip.rule == rule:
        gap = (slip.expected or 0) - attack.strike.value
        yield _wrong_figure(attack, attack.strike, slip, str(attack.strike_sum or ""), _strike_effects(attack, gap))
    if attack.total and (slip := total_slip(attack)) and slip.rule == rule:
        effects: tuple[Effect, ...]
        if slip.expected is None:
            effects = (
                (Effect(attack.change, 0, blow_of(attack).points + blow_of(attack).weapon),) if attack.change else ()
            )
        else:
            effects = Effect.of(attack.change, slip.expected - attack.total.value)
        yield _wrong_figure(attack, attack.total, slip, str(attack.total_sum or ""), effects)


def _wrong_figure(attack: Attack, figure: Figure, slip: Slip, written: str, effects: tuple[Effect, ...]) -> Breach:
    stated, expected = slip.quoted or (figure.value, slip.expected)
    first = attack.points if slip.rule == "poynt-score" and attack.points and attack.points.value == stated else figure
    favours = None
    if not effects and slip.expected is not None:
        favours = (
            attack.actor.name if figure.value > slip.expected else attack.target.name if attack.target else "the target"
        )
    return Breach(
        first.line,
        first.speaker,
        attack.actor.name,
        slip.why,
        about=figure,
        stated=stated,
        expected=expected,
        stated_working=f"{written} = {figure.value}" if written else str(figure.value),
        right_working=slip.right_working,
        evidence=[figure.line, *(dice_lines(attack) if figure is attack.total else dice_lines(attack)[:1])],
        rests_on=slip.rests_on,
        question=slip.question,
        effects=effects,
        favours=favours,
        habit=slip.habit,
        terms=slip.terms,
        topic=_TOPICS.get(slip.rule),
    )


def _strike_effects(attack: Attack, gap: int) -> tuple[Effect, ...]:
    """A strike that hit only by the mistake would have done no damage."""
    dc = played_dc(attack)
    if (
        attack.strike
        and dc
        and attack.face != NATURAL_HIT
        and attack.strike.value + gap < dc.usual <= attack.strike.value
    ):
        return Effect.undoing(attack.change)
    return ()


# Leave to make a special attack is not leave to work out its damage wrongly.
_TOPICS = dict.fromkeys(
    ["coup-de-grace", "non-lethal", "pulled-punch", "grapple"], r"whole|everything|full|hal[fv]|doubl"
)
