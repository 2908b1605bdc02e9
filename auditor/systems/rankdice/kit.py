"""What the abilities that bear on an attack come to."""

from math import inf

from auditor.systems.rankdice.sheets import Ability

_NATURAL_CRITICAL = 20


class Kit:
    """Most of a fighter's attacks have the same one, so it is worked out once and never changed."""

    def __init__(self, sure: list[Ability], possible: list[Ability]) -> None:
        self.sure, self.possible = sure, possible
        """Those that bear on the attack, and those that may."""
        either = [*sure, *possible]
        self.names = {ability.name for ability in either}
        self.grants = {grant for ability in either for grant in ability.grants}
        self.unknown = [ability.name for ability in either if ability.effects_unknown]
        """Those that may explain any bonus."""
        self.crit_from = min([ability.crit_from for ability in sure], default=_NATURAL_CRITICAL)
        self.may_crit_from = min([ability.crit_from for ability in possible], default=inf)
        self.strike_traits: list[str] = [ability.strike_trait for ability in either if ability.strike_trait]
        self.damage_traits: list[str] = [ability.damage_trait for ability in either if ability.damage_trait]
        self.bonuses: dict[str, list[tuple[Ability, int, bool]]] = {
            key: [
                (ability, getattr(ability, key), certain)
                for abilities, certain in ((sure, True), (possible, False))
                for ability in abilities
                if getattr(ability, key)
            ]
            for key in ("strike", "damage")
        }
        """What each adds, and whether it is sure to."""


NO_KIT = Kit([], [])
