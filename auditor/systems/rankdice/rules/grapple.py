"""What may be done in a grapple, after the first grab."""

from collections.abc import Iterator

from auditor.judging.rules import Breach
from auditor.replay.facts import Fact, Source
from auditor.replay.ledger import Effect
from auditor.systems.rankdice.records import BULL_RUSH, Attack, Contest, Healing, SheetClaim
from auditor.systems.rankdice.rules.book import BOOK, at, dice_lines, explained_by, of_a_use, of_the_attack
from auditor.systems.rankdice.rules.defense import wrong_loss
from auditor.systems.rankdice.rules.sheets import wrong_dc
from auditor.systems.rankdice.rules.strikes import wrong_call
from auditor.systems.rankdice.sums.arms import weapon_of
from auditor.systems.rankdice.sums.blow import blow_of
from grammars.rankdice import cues


@BOOK.rule(
    "grapple",
    section="Special Attacks",
    topic=r"grappl|hold|clinch|\btie\b",
    legal="Holding her foe, Ana deals 3 dagger + 4 Strength, and no armor comes off.",
    illegal="She rolls her rank dice again while holding him.",
)
def grapple(attack: Attack) -> Iterator[Breach]:
    """After the grab, the two deal only with each other, at DC 10 and without armor. Damage is Strength and a small
    weapon, halved for the one who is held, who needs a higher check to escape."""
    if attack.target_state and attack.target_state.hold:
        yield from wrong_call(attack, "grapple")
    if attack.special or attack.state.hold:
        yield from wrong_loss(attack, "grapple")
    hold, name = attack.state.hold, attack.actor.name
    if hold is None or not attack.made:
        return
    if not attack.in_hold:
        if attack.target and attack.target_sure and attack.actor_sure:
            why = f"{name} attacks {attack.target.name} while in a grapple with {hold.other_than(attack.actor).name}."
            yield of_the_attack(attack, why, evidence=[hold.line])
        return
    yield from explained_by("grapple", attack)
    if attack.rank_rolls and attack.total:
        blow = blow_of(attack)
        right = blow.scaled(blow.weapon + blow.bonus.usual, blow.scales[0])[0]
        right = right if blow.bonus.known else attack.total.value - int(blow.points * blow.scales[0])
        effects = Effect.of(attack.change, right - attack.total.value)
        why = "Rank dice count only on the first grab."
        yield Breach.of(
            attack.total, name, why, expected=right, evidence=[hold.line, *dice_lines(attack)], effects=effects
        )
    if large := _large_weapon(attack):
        why = f"{name} uses a weapon that is not small in a grapple."
        yield of_the_attack(attack, why, evidence=[hold.line], rests_on=[large], question="Is it small and one-handed?")
    for use in attack.uses:
        if use.ability.kind == "enchant" and "grapple" not in use.ability.works_with and not use.ability.checks:
            why = f"{use.ability.name} is an enchant that is not made for grapples."
            yield of_a_use(use, why, attack, rests_on=[use.actor.knows(use.ability)], question="Is it made for them?")


def _large_weapon(attack: Attack) -> Fact[object] | None:
    weapon = weapon_of(attack) if attack.weapon_rolls else None
    if (
        weapon
        and weapon.value.kind != "unarmed"
        and (weapon.value.small is False or cues.LARGE.heard(weapon.value.name.lower()))
    ):
        return None if weapon.value.small else weapon
    if (
        weapon is None
        and attack.weapon_rolls
        and "unarmed" not in attack.kinds
        and cues.LARGE.affirmed(" ".join(attack.words))
    ):
        small = cues.SMALL.heard(" ".join(attack.words))
        return None if small else Fact(None, Source.STATED, attack.line)
    return None


@BOOK.also("grapple")
def dc_in_a_grapple(claim: SheetClaim) -> Iterator[Breach]:
    yield from wrong_dc(claim, "grapple")


@BOOK.also("grapple")
def contest_not_won(contest: Contest) -> Iterator[Breach]:
    own = contest.own.total if contest.own else None
    opposing = contest.opposing.total if contest.opposing else None
    if contest.kind != BULL_RUSH and contest.won and own and opposing and own.value <= opposing.value:
        why = f"{own.value} does not beat the grappler's {opposing.value}, and it is taken as a win."
        yield at(contest.won, contest.actor.name, why, evidence=[own.line, opposing.line], favours=contest.actor.name)


@BOOK.also("grapple")
def healing_from_a_grapple(healing: Healing) -> Iterator[Breach]:
    hold = healing.state.hold
    if hold and healing.patient not in (hold.grappler, hold.held):
        why = f"{healing.healer.name} heals {healing.patient.name} while in a grapple."
        effects = Effect.undoing(healing.change)
        yield Breach.of(healing.amount, healing.healer.name, why, evidence=[hold.line], effects=effects)
