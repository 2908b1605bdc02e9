"""Each deed as an action record."""

from dataclasses import dataclass

from auditor.replay.result import ActionRecord
from auditor.systems.rankdice.purposes import INITIATIVE
from auditor.systems.rankdice.records import Attack, Check, Contest, Healing
from auditor.systems.rankdice.sums.arms import weapon_of


@dataclass(slots=True)
class Deed:
    deed: Attack | Check | Contest | Healing

    def record(self) -> ActionRecord:
        match self.deed:
            case Attack() as attack:
                return _attack(attack)
            case Check() as check:
                return _check(check)
            case Contest() as contest:
                return _contest(contest)
            case Healing() as healing:
                return _healing(healing)


def _attack(attack: Attack) -> ActionRecord:
    figures = {
        "strike": attack.strike,
        "dc": attack.dc,
        "points": attack.points,
        "damage": attack.total,
        "armor": attack.armor,
        "taken": attack.taken,
    }
    claims: dict[str, int | str] = {name: figure.value for name, figure in figures.items() if figure}
    claims.update({name: said.what for name, said in (("call", attack.call), ("special", attack.special)) if said})
    rolls = [*attack.strike_rolls, *attack.damage_rolls, *attack.picks, *(attack.fumble.rolls if attack.fumble else ())]
    stated = (*figures.values(), attack.call, *attack.uses, *attack.defenses, *rolls)
    weapon = weapon_of(attack)
    return ActionRecord(
        line=attack.line,
        lines=sorted({attack.line, *(part.line for part in stated if part)}),
        encounter=attack.encounter,
        round=attack.round,
        actor=attack.actor.name,
        speaker=attack.speaker,
        kind="attack" if attack.made or attack.taken else "ability",
        target=attack.target.name if attack.target else None,
        weapon=weapon.value.name if weapon else None,
        abilities=[use.ability.name for use in attack.uses],
        rolls=sorted({roll.line for roll in rolls}),
        claims=claims,
        summary=_summary(attack),
    )


def _summary(attack: Attack) -> str:
    uses = ", ".join(use.ability.name for use in attack.uses)
    if not (attack.made or attack.taken):
        return f"{attack.actor.name} uses {uses}."
    verb = "fumbles against" if attack.mishap else "turns a blow back on" if attack.turned_back else "attacks"
    opening = f"{attack.actor.name} {verb} {attack.target.name if attack.target else 'an unnamed target'}"
    details = [
        attack.special and attack.special.what.replace("-", " "),
        uses,
        attack.strike and f"strike {attack.strike.value}",
        "a natural 1" if attack.fumble else "a miss" if attack.missed else attack.evaded and "avoided",
        attack.total and f"{attack.total.value} damage",
        attack.defenses and "met with " + ", ".join(use.ability.name for use in attack.defenses),
        attack.taken and f"{attack.taken.value} taken",
    ]
    told = ", ".join(detail for detail in details if isinstance(detail, str) and detail)
    return f"{opening}: {told}." if told else f"{opening}."


def _check(check: Check) -> ActionRecord:
    what = "initiative" if check.purpose == INITIATIVE else "a check"
    return ActionRecord(
        line=check.line,
        lines=sorted({check.line, check.total.line if check.total else check.line}),
        encounter=check.encounter,
        round=check.round,
        actor=check.actor.name,
        speaker=check.speaker,
        kind=check.purpose,
        rolls=[check.line],
        claims={"total": check.total.value} if check.total else {},
        summary=f"{check.actor.name} rolls {what}" + (f": {check.total.value}." if check.total else "."),
    )


def _contest(contest: Contest) -> ActionRecord:
    checks = [check for check in (contest.own, contest.opposing) if check]
    totals = " against ".join(str(check.total.value) for check in checks if check.total)
    kind = contest.kind or "grapple check"
    return ActionRecord(
        line=contest.line,
        lines=sorted({*contest.span, *(check.line for check in checks)}),
        encounter=checks[0].encounter if checks else None,
        round=checks[0].round if checks else None,
        actor=contest.actor.name,
        speaker=contest.own.speaker if contest.own else contest.actor.player or "",
        kind=kind,
        target=contest.opponent.name if contest.opponent else None,
        rolls=[check.line for check in checks if check.roll],
        claims={"feet": contest.feet.value} if contest.feet else {},
        summary=f"{contest.actor.name}: {kind}" + (f", {totals}." if totals else "."),
    )


def _healing(healing: Healing) -> ActionRecord:
    amount = healing.amount
    return ActionRecord(
        line=amount.line,
        lines=[amount.line],
        encounter=healing.encounter,
        round=healing.round,
        actor=healing.healer.name,
        speaker=amount.speaker,
        kind="healing",
        target=healing.patient.name,
        claims={"healed": amount.value},
        summary=f"{healing.healer.name} heals {healing.patient.name} for {amount.value}.",
    )
