"""Star-dice characters, monsters and gear, with the rulebook's tiers."""

from dataclasses import dataclass, replace

DAMAGE = {"F": (1, 1), "D": (1, 2), "C": (2, 3), "B": (2, 4), "A": (3, 5), "S": (3, 6)}
SHIELD_PERCENT = {"D": 20, "C": 30, "B": 40, "A": 50, "S": 60}
ARMOR = {"F": 1, "D": 2, "C": 3, "B": 4, "A": 5, "S": 6}


@dataclass
class Item:
    name: str
    type: str
    item_class: str
    range: int | None = None
    tier: str = ""
    durability: int | None = None

    @property
    def tag(self):
        return f"{self.type}/{self.item_class}/{self.tier}"

    @property
    def word(self):
        return self.name.split()[-1].lower()

    def sheet(self):
        facts = {"name": self.name, "tag": self.tag, "range": self.range, "durability": self.durability}
        return {key: value for key, value in facts.items() if value is not None}


WEAPONS = [
    Item("Bronze Sabre", "1", "L", 1),
    Item("Flanged Mace", "1", "B", 1),
    Item("Duelling Rapier", "1", "P", 1),
    Item("Felling Axe", "2", "L", 1),
    Item("Ash Pike", "2", "P", 2),
    Item("Yew Longbow", "2R", "P", 6),
    Item("Bone Wand", "1R", "M", 4),
]
SIDEARM = Item("Boot Knife", "1", "P", 1)
SHIELDS = [Item("Round Shield", "1", "S"), Item("Iron Buckler", "1", "S")]
SUITS = [Item("Padded Jack", "A1", "P"), Item("Chain Hauberk", "A2", "H"), Item("Leather Jerkin", "A1", "L")]
HIDE = Item("Thick Hide", "A1", "L")
MONSTERS = {
    **dict.fromkeys(["Wolf", "Lizard", "Panther"], Item("Fangs", "1", "P", 1)),
    **dict.fromkeys(["Ghoul", "Harpy", "Bear"], Item("Claws", "1", "L", 1)),
    **dict.fromkeys(["Brigand", "Goblin", "Smuggler"], Item("Cudgel", "1", "B", 1)),
    **dict.fromkeys(["Sentry", "Hobgoblin", "Lancer"], Item("Spear", "2", "P", 2)),
}
ABILITIES = {"L": "Bleeding Cut", "B": "Skull Knock", "P": "Deep Thrust", "M": "Arc Flash"}


@dataclass(eq=False)
class Fighter:
    name: str
    person: object
    npc: bool
    life: int
    power: int
    damage: int
    prowess: int
    might: int
    agility: int
    weapon: Item
    suit: Item | None = None
    shield: Item | None = None
    sidearm: Item | None = None

    def __post_init__(self):
        self.hp, self.pp, self.reactions, self.used_ability = self.life, self.power, 0, False
        self.wielding, self.uses_left = self.weapon, self.weapon.durability
        self.abilities = [] if self.npc else [self.weapon.item_class, "L" if self.weapon.item_class == "B" else "B"]

    @property
    def called(self):
        return f"the {self.name.lower()}" if self.npc else self.name

    @property
    def armor(self):
        return ARMOR[self.suit.tier] if self.suit else 0

    @property
    def gear(self):
        return [item for item in (self.weapon, self.sidearm, self.shield, self.suit) if item]

    def sheet(self):
        return {
            "name": self.name,
            **({"npc": True} if self.npc else {"screen_names": [self.person.screen_name]}),
            "hp": self.life,
            "pp": self.power,
            "damage": self.damage,
            "prowess": self.prowess,
            "gear": [item.sheet() for item in self.gear],
            "abilities": [{"name": ABILITIES[each], "weapon_class": each} for each in self.abilities],
        }


def _forged(rng, items, tiers, share=1):
    return replace(rng.choice(items), tier=rng.choice(tiers)) if rng.random() < share else None


def make_character(rng, person):
    weapon, shield, sidearm = _forged(rng, WEAPONS, "DCCBAS"), None, None
    if weapon.type == "1" and rng.random() < 0.4:
        weapon.durability, sidearm = rng.randint(2, 4), _forged(rng, [SIDEARM], "FD")
    elif weapon.type == "1":
        shield = _forged(rng, SHIELDS, "DCBAS", 0.7)
    figures = [rng.randint(*span) for span in ((12, 20), (2, 4), (1, 3), (1, 3), (2, 4), (2, 4))]
    return Fighter(person.name, person, False, *figures, weapon, _forged(rng, SUITS, "FDCB", 0.7), shield, sidearm)


def make_monster(rng, runner, name):
    figures = [rng.randint(*span) for span in ((10, 22), (0, 0), (1, 4), (1, 3), (2, 4), (2, 3))]
    return Fighter(
        name, runner, True, *figures, _forged(rng, [MONSTERS[name]], "FDCB"), _forged(rng, [HIDE], "FDCA", 0.6)
    )
