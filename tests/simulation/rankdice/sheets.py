"""Rank-dice characters and monsters, and the rulebook's arithmetic for them."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Weapon(NamedTuple):
    name: str
    count: int
    sides: int
    kind: str = "melee"
    substance: str = ""
    small: bool = False

    @property
    def reach(self):
        return {"melee": "melee", "unarmed": "melee", "magic": "magic"}.get(self.kind, "ranged")


WEAPONS = [
    Weapon("longsword", 1, 8),
    Weapon("warhammer", 1, 10),
    Weapon("twin scimitars", 2, 6),
    Weapon("halberd", 1, 12),
    Weapon("quarterstaff", 1, 6),
    Weapon("dirk", 1, 4, small=True),
    Weapon("silver knife", 1, 4, substance="silver", small=True),
    Weapon("silver rapier", 1, 6, substance="silver"),
    Weapon("fists", 1, 4, "unarmed"),
    Weapon("longbow", 1, 8, "bow"),
    Weapon("flintlock", 1, 10, "gun"),
    Weapon("fire wand", 1, 6, "magic", "fire"),
    Weapon("runestaff", 1, 8, "magic"),
]
BITE, CLAWS = Weapon("bite", 1, 6, "unarmed"), Weapon("claws", 2, 4, "unarmed")
BEASTS = {
    **dict.fromkeys(["Wolf", "Boar", "Spider", "Serpent", "Crocodile", "Hyena"], BITE),
    **dict.fromkeys(["Ghoul", "Troll", "Bear", "Wight", "Mummy", "Werecat"], CLAWS),
    **dict.fromkeys(["Ogre", "Golem", "Minotaur", "Cyclops"], Weapon("club", 1, 8)),
    **dict.fromkeys(["Brigand", "Cultist", "Skeleton", "Goblin", "Pirate"], Weapon("cleaver", 1, 6)),
    **dict.fromkeys(["Poacher", "Kobold"], Weapon("shortbow", 1, 6, "bow")),
}
EPITHETS = ["Pale", "Scarred", "Gaunt", "Marsh", "Cave", "Red", "Old", "Hulking", "Mangy", "Spotted", "Crooked", "Tall"]


def _ability(name, kind, use="once", **effects):
    return {"name": name, "kind": kind, "use": use, **effects}


SKILLS = [
    _ability("Keen Edge", "skill", role="attack", per_combat=1, damage=3),
    _ability("True Aim", "skill", role="attack", per_combat=2, strike=2),
    _ability("Savage Blow", "skill", role="attack", per_combat=1, strike=1, damage=4),
    _ability("Battle Trance", "skill", "activated", damage=2),
    _ability("Skull Rattler", "skill", role="attack", per_combat=1, grants=["stun"]),
]
DEFENSES = [
    _ability("Sidestep", "skill", role="defense", per_combat=1, grants=["evade"]),
    _ability("Stone Skin", "skill", role="defense", per_combat=1, armor=4),
    _ability("Counter Attack", "skill", role="defense", per_combat=1, grants=["counter"]),
]
CMS = [_ability("Rising Tide", "cm", role="attack", damage=6), _ability("Anvil Drop", "cm", strike=2, damage=5)]
SPELLS = [_ability("Star Lance", "spell", role="attack", damage=7), _ability("Witchlight", "spell", strike=2, damage=3)]
LOOT = [_ability("Wyrm Tooth", "loot", per_combat=1, damage=2), _ability("Hawk Charm", "loot", per_combat=1, strike=2)]
ENCHANTS = [_ability("Stormbite", "enchant", per_combat=1, damage=3), _ability("Hex Rune", "enchant", damage=2)]
CLASS_DIE = _ability("Combat class", "class", aliases=["class die"], per_combat=1, rank_dice=1)
MARKSMAN = _ability("Combat Marksman", "skill", "constant", grants=["marksman"])
IMPACT = _ability("Impact", "enchant", "constant", crit_from=19)
INNATE = [
    _ability("Dexterous Fighter", "skill", "innate", damage_trait="quickness"),
    _ability("Power Attack", "skill", "innate", strike_trait="strength"),
    _ability("Diehard", "skill", "innate", hp=5),
]
CONSTANT = [
    _ability("Fighter", "class", "constant", strike=3, damage=3),
    IMPACT,
    _ability("Aura of Strength", "skill", "constant", rank_dice=1),
]
TRAITS = {"strength": "Str", "quickness": "Qck", "intelligence": "Int", "endurance": "End", "willpower": "Wlp"}
PENALTIES = {"Shaken": 1, "Frightened": 2, "Dizzy": 1, "Nauseated": 2, "Sickened": 4, "Tired": 1, "Fatigued": 2}
TIREDNESS = ("Tired", "Fatigued")


def points(faces):
    return sum(face - 74 if face >= 90 else max(0, face // 5 - 2) for face in faces)


@dataclass
class Combat:
    """What a fighter carries through one combat, and no further."""

    uses: Counter = field(default_factory=Counter)
    casts: list = field(default_factory=list)
    active: list = field(default_factory=list)
    condition: str = ""
    recovering: str = ""
    """What the next turn is lost to."""
    disarmed: bool = False
    stunned_by: "Fighter | None" = None
    holding: "Fighter | None" = None
    held_by: "Fighter | None" = None
    shielded_in: int = 0
    delayed_from: int | None = None
    surprised: bool = False


@dataclass(eq=False)
class Fighter:
    name: str
    person: object
    npc: bool
    sides: int
    traits: dict
    armor: int
    weapon: Weapon
    abilities: list = field(default_factory=list)
    weakness: str = ""
    healing: int = 0
    now: Combat = field(default_factory=Combat)

    def __post_init__(self):
        bonus = sum(ability.get("hp", 0) for ability in self.abilities)
        self.true_life = self.sides // 2 + self.traits["endurance"] + self.traits["willpower"] + bonus
        self.life = self.hp = self.true_life
        self.pool, self.short = self.healing, self.name

    @property
    def called(self):
        return f"the {self.short.lower()}" if self.npc else self.name

    @property
    def grappling(self):
        return bool(self.now.holding or self.now.held_by)

    @property
    def helpless(self):
        return bool(self.now.stunned_by) or self.grappling

    @property
    def dc(self):
        return 10 if self.helpless else 10 + self.trait("quickness")

    @property
    def penalty(self):
        """What fear or sickness takes off a roll."""
        return 0 if self.now.condition in TIREDNESS else PENALTIES.get(self.now.condition, 0)

    @property
    def standing_abilities(self):
        return [ability for ability in self.abilities if ability["use"] in ("innate", "constant")] + self.now.active

    def trait(self, name):
        tired = self.now.condition in TIREDNESS and name in ("strength", "quickness")
        return self.traits[name] - (PENALTIES[self.now.condition] if tired else 0)

    def trait_for(self, job):
        usual = {"melee": "strength", "ranged": "quickness", "magic": "intelligence"}[self.weapon.reach]
        if job == "strike_trait" and usual == "strength":
            usual = "quickness"
        return next((ability[job] for ability in self.abilities if job in ability), usual)

    def ready(self, abilities):
        return [
            ability
            for ability in abilities
            if ability in self.abilities
            and ability not in self.now.active
            and self.now.uses[ability["name"]] < ability.get("per_combat", 99)
        ]

    def unexplainable(self, bonus):
        """An excess too large to be abilities that were used and not named."""
        return 2 + sum(ability.get(bonus, 0) for ability in self.abilities if ability["use"] in ("once", "activated"))

    def sheet(self):
        weapon = self.weapon
        arms = {"name": weapon.name, "dice": f"{weapon.count}d{weapon.sides}", "kind": weapon.kind}
        arms |= {"substances": [weapon.substance] * bool(weapon.substance), "small": weapon.small}
        return {
            "name": self.name,
            **({"npc": True} if self.npc else {"screen_names": [self.person.screen_name]}),
            "rank_dice": f"2d{self.sides}",
            "hp": self.true_life,
            "defense_dc": 10 + self.traits["quickness"],
            **self.traits,
            "armor": self.armor,
            "weaknesses": {self.weakness: 2} if self.weakness else {},
            **({"healing": self.healing} if self.healing else {}),
            "weapons": [arms],
            "abilities": self.abilities,
        }


def make_character(rng, person, training):
    weapon = rng.choice(WEAPONS)
    innate = INNATE if weapon.reach == "melee" else INNATE[2:]
    abilities = [ability for ability in innate if rng.random() < 0.2]
    if not training:
        abilities += [ability for ability in [*CONSTANT, CLASS_DIE] if rng.random() < 0.12]
        abilities += [MARKSMAN] * (weapon.reach != "melee")
    abilities += rng.sample(SKILLS, rng.randint(0, 3)) + rng.sample(DEFENSES, rng.randint(0, 2))
    own, other = (SPELLS, CMS) if weapon.kind == "magic" else (CMS, SPELLS)
    for group, share in ((own, 0.6), (other[:1], 0.15), (LOOT, 0.2), (ENCHANTS, 0.2)):
        abilities += group * (rng.random() < share)
    traits = {name: rng.randint(0, 7) for name in TRAITS}
    sides, armor, healing = rng.randint(40, 96), rng.choice([0, 0, 1, 2, 3, 5]), rng.choice([0, 0, 0, 12, 20])
    return Fighter(person.name, person, False, sides, traits, armor, weapon, abilities, healing=healing)


def make_monster(rng, runner, name, endurance):
    traits = {trait: rng.randint(0, 5) for trait in TRAITS} | {"endurance": rng.randint(*endurance)}
    weapon, weakness = BEASTS[name.split()[-1]], rng.choice(["", "", "silver", "fire"])
    armor = rng.choice([0, 0, 2, 3, 4])
    return Fighter(name, runner, True, rng.randint(30, 56), traits, armor, weapon, weakness=weakness)
