"""A star-dice evening: gear is listed, then one or two scenes are fought."""

from tests.simulation.stars import phrases
from tests.simulation.stars.exchanges import approach, attack, receive_charge
from tests.simulation.stars.sheets import ARMOR, DAMAGE, MONSTERS, SHIELD_PERCENT, make_character, make_monster
from tests.simulation.table import Table


class StarDice(Table):
    def play(self):
        self.forum, self.shows_figures = self.chance(0.15), self.chance(0.8)
        self.runner = self.casting.runner()
        self.runner.brackets = "{}"
        self.party = [make_character(self.rng, self.casting.player()) for _ in range(self.rng.randint(1, 3))]
        self.say(self.runner, "Welcome, I'm your GM tonight. What have you all got equipped?")
        for fighter in self.party:
            self.list_gear(fighter)
        names, monsters = self.rng.sample(list(MONSTERS), 4), []
        for scene in range(self.rng.choice([1, 1, 2])):
            if any(fighter.hp for fighter in self.party):
                foes = [make_monster(self.rng, self.runner, name) for name in names[2 * scene :][: self.die(2)]]
                monsters += foes
                self.first_scene = not scene  # Whether Power comes back between scenes is not written.
                self.scene(foes)
        everyone = self.party + monsters
        roster = {"rules": "stars", "dm": [self.runner.screen_name], "character": [each.sheet() for each in everyone]}
        return self.fight(roster, {fighter.name: fighter.hp for fighter in everyone}, phrases.SMALL_TALK)

    def list_gear(self, fighter):
        if self.chance(0.3):
            self.narrate(fighter.person, ["same as last week", "it's all on my sheet"])
            return
        claims = self.chance(0.5)
        listed = ", ".join(f"{item.name} ({item.tag}){self.claim(item) if claims else ''}" for item in fighter.gear)
        stats = f". Damage {fighter.damage}, Prowess {fighter.prowess}, {fighter.life} HP, {fighter.power} PP"
        self.say(fighter.person, f"Equipped: {listed}{stats * self.chance(0.5)}")

    def claim(self, item):
        if item.type.startswith("A"):
            return f" {ARMOR[item.tier]} armor"
        if item.item_class == "S":
            return f" {SHIELD_PERCENT[item.tier]}%"
        least, most = DAMAGE[item.tier]
        return f" {least}-{most + 2 * self.slips('item-tag: figures of another tier')} damage"

    def scene(self, foes):
        # Whether life comes back between scenes is not written, so only a count in this one tells.
        self.may_have_healed = {fighter for fighter in self.party if fighter.hp < fighter.life}
        self.narrate(self.runner, phrases.SCENES, place=self.rng.choice(phrases.PLACES))
        for foe in foes:
            armor = f"armor {foe.armor}" if foe.armor else "no armor"
            figures = self.runner.usually(phrases.FOE_FIGURES).format(name=foe.name, hp=foe.life, armor=armor)
            self.say(
                self.runner, self.any_of(phrases.ARRIVALS, foe=foe.name.lower()) + f" {figures}" * self.shows_figures
            )
        self.pair_off(foes)
        for number in range(1, self.rng.randint(3, 6)):
            standing = [fighter for fighter in self.party if fighter.hp]
            if not (standing and any(foe.hp for foe in foes)):
                break
            if self.runner.always("numbers rounds", [True, False]):
                self.say(self.runner, f"Round {number}.")
            for fighter in self.party + foes:
                self.take_turn(fighter)
        if any(foe.hp for foe in foes):
            self.say(self.runner, "A bell rings somewhere, and the fight breaks off.")

    def pair_off(self, foes):
        """Everyone keeps to one opponent for the scene, so that it is plain who is outnumbered."""
        standing = [fighter for fighter in self.party if fighter.hp]
        self.opponents = {fighter: self.rng.choice(foes) for fighter in standing}
        self.opponents |= {foe: self.rng.choice(standing) for foe in foes}
        self.approaching = {fighter for fighter in standing if fighter.wielding.range == 1 and self.chance(0.5)}
        self.approaching |= {foe for foe in foes if self.may_charge(foe) and self.chance(0.4)}
        for fighter in self.opponents:
            fighter.reactions = 0
        self.attackers = {fighter: set() for fighter in self.opponents}

    def may_charge(self, foe):
        target = self.opponents[foe]
        free = target not in self.approaching and self.opponents[target] is foe and target.uses_left is None
        return free and foe.weapon.range == 1 and "R" not in target.weapon.type

    def outnumbered(self, fighter):
        return len({each for each, target in self.opponents.items() if target is fighter} | self.attackers[fighter]) > 1

    def clearly_spent(self, fighter):
        attackers = sum(each.hp > 0 and self.opponents.get(each) is fighter for each in self.attackers[fighter])
        return self.first_scene and attackers > 1 and fighter.reactions > fighter.prowess + 1

    def take_turn(self, fighter):
        target = self.opponents.get(fighter)
        if not (fighter.hp and target and target.hp):
            return
        if target in self.approaching and self.opponents.get(target) is fighter:
            return
        self.attackers[target].add(fighter)
        if fighter.uses_left == 0 and fighter.wielding is fighter.weapon:
            fighter.wielding = fighter.sidearm
            deed = f"puts away the worn {fighter.weapon.word} and draws the {fighter.sidearm.word}"
            self.say(fighter.person, fighter.person.emote(deed, phrases.EMOTES))
        if fighter not in self.approaching:
            attack(self, fighter, target)
            return
        self.attackers[fighter].add(target)
        if receive_charge(self, target, fighter) if fighter.npc else approach(self, fighter, target):
            self.approaching.remove(fighter)
