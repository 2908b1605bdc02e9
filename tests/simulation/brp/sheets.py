"""Basic Roleplaying characters and foes, and the tables that they roll on."""

from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

FAILURE, SUCCESS, SPECIAL, CRITICAL = range(4)
LOCATIONS = ["right leg", "left leg", "abdomen", "chest", "right arm", "left arm", "head"]
CHARTS = {"melee": [4, 8, 11, 12, 15, 18, 20], "missile": [3, 6, 10, 15, 17, 19, 20]}
SHARES = {"legs": 1 / 3, "abdomen": 1 / 3, "chest": 0.4, "arms": 1 / 4, "head": 1 / 3}


class Weapon(NamedTuple):
    name: str
    count: int
    sides: int
    plus: int
    special: str
    kind: str = "melee"
    range: int = 0

    @property
    def dice(self):
        return f"{self.count}d{self.sides}" + f"+{self.plus}" * bool(self.plus)

    @property
    def chart(self):
        return "missile" if self.special == "impale" or self.range else "melee"


HAND_WEAPONS = [
    Weapon("broadsword", 1, 8, 1, "slash"),
    Weapon("battle axe", 1, 8, 2, "slash"),
    Weapon("scimitar", 1, 6, 2, "slash"),
    Weapon("mace", 1, 8, 0, "crush"),
    Weapon("maul", 2, 4, 1, "crush"),
    Weapon("short spear", 1, 6, 1, "impale"),
]
STAFF = Weapon("staff", 1, 6, 0, "knockback")
BOWS = [Weapon("self bow", 1, 6, 1, "impale", "bow", 80), Weapon("composite bow", 1, 8, 1, "impale", "bow", 120)]
FOES = ["Raider", "Cultist", "Deserter", "Smuggler", "Temple Guard", "Bandit Chief", "Outlaw", "Mercenary"]


def success_level(roll, chance):
    """None where the two printed tables disagree, and for a fumble, whose effects the rulebook does not give."""
    if roll >= min(100, 101 - (110 - chance) // 20, 95 + (chance + 19) // 20):
        return None
    if roll > 95 or roll > max(chance, 5):
        return FAILURE
    tables = [(max(1, (chance + 10) // 20), max(1, (chance + 2) // 5)), ((chance + 19) // 20, (chance + 4) // 5)]
    levels = {CRITICAL if roll <= critical else SPECIAL if roll <= special else SUCCESS for critical, special in tables}
    return levels.pop() if len(levels) == 1 else None


def location(face, chart):
    return next(name for name, highest in zip(LOCATIONS, CHARTS[chart], strict=True) if face <= highest)


def part(place):
    return {"leg": "legs", "arm": "arms"}.get(place.split()[-1], place)


@dataclass(eq=False)
class Fighter:
    name: str
    person: object
    npc: bool
    strength: int
    con: int
    siz: int
    dex: int
    armor: dict
    weapon: Weapon
    attack: int
    defense: int
    dodges: bool

    def __post_init__(self):
        self.life = self.hp = (self.con + self.siz) // 2
        self.thresholds = {name: ceil(round(self.life * share, 6)) for name, share in SHARES.items()}
        self.out, self.bleeding, self.defenses = False, 0, []

    @property
    def called(self):
        return f"the {self.name.lower()}" if self.npc else self.name

    @property
    def bonus(self):
        """The sides of the damage bonus's die, or 0."""
        build = self.strength + self.siz
        return 0 if build < 25 else 4 if build < 33 else 6

    @property
    def defense_name(self):
        return "dodge" if self.dodges else "parry"

    def sheet(self):
        weapon = self.weapon
        arms = {"name": weapon.name, "dice": weapon.dice, "kind": weapon.kind, "special": weapon.special}
        arms |= {"attack": self.attack} | ({"range": weapon.range} if weapon.range else {"sr": 2})
        return {
            "name": self.name,
            **({"npc": True} if self.npc else {"screen_names": [self.person.screen_name]}),
            **{"str": self.strength, "con": self.con, "siz": self.siz, "dex": self.dex, "hp": self.life},
            "damage_bonus": f"1d{self.bonus}" if self.bonus else "0",
            "armor": self.armor if len(set(self.armor.values())) > 1 else self.armor["head"],
            "thresholds": self.thresholds,
            "skills": {"dodge": self.defense} if self.dodges else {},
            "weapons": [arms if self.dodges else arms | {"parry": self.defense}],
        }


def make_fighter(rng, name, person, dex, *, npc):
    weapon = rng.choice([*HAND_WEAPONS, STAFF] if npc else HAND_WEAPONS + BOWS)
    armor = dict.fromkeys(SHARES, rng.randint(2, 5))
    if rng.random() < 0.4:
        armor = {name: rng.randint(1, 6) for name in SHARES}
    siz = rng.randint(10, 17)
    con = siz + 2 * rng.randint(0, 2)
    attack = rng.randrange(40, 81, 20) if weapon.range else rng.choice([*range(45, 90, 5), 57, 63, 72])
    defense, dodges = rng.randrange(35, 71, 5), bool(weapon.range) or rng.random() < 0.3
    return Fighter(name, person, npc, rng.randint(9, 17), con, siz, dex, armor, weapon, attack, defense, dodges)
