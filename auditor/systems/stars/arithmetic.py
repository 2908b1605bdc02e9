"""The game's sums."""

from math import ceil, floor

from auditor.systems.stars.roster import StarsHouse


def shielded(stars: int, percent: int) -> float:
    return stars * (100 + percent) / 100


def roundings(stars: float, house: StarsHouse) -> set[float]:
    """What a shielded count may be taken as."""
    ways = {"up": ceil(stars), "down": floor(stars), "nearest": floor(stars + 0.5), "none": stars}
    return set(ways.values()) if house.shield_rounding == "either" else {ways[house.shield_rounding]}


def dealt(total: int, armor: int, minimum: int, house: StarsHouse) -> set[int]:
    """What a hit may take off, given Damage stat + weapon and the least damage of the weapon's tier."""
    if total <= armor:
        return {minimum}
    plain, floored = total - armor, max(total - armor, minimum)
    return {"either": {plain, floored}, "always": {floored}, "never": {plain}}[house.minimum_as_floor]


def spread(values: set[int]) -> str:
    return str(min(values)) if len(values) == 1 else f"{min(values)} to {max(values)}"


def only(values: set[int]) -> int | None:
    return min(values) if len(values) == 1 else None


def stars_text(count: float) -> str:
    return f"{count:g} star{'' if count == 1 else 's'}"
