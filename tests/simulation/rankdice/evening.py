"""A whole evening: a quest of several combats, or a spar."""

from tests.simulation.people import UNRELATED_SCREEN_NAME
from tests.simulation.rankdice import phrases
from tests.simulation.rankdice.attacks import attack
from tests.simulation.rankdice.rolling import show_roll
from tests.simulation.rankdice.sheets import (
    BEASTS,
    EPITHETS,
    IMPACT,
    PENALTIES,
    TIREDNESS,
    Combat,
    make_character,
    make_monster,
)
from tests.simulation.rankdice.turns import take_turn
from tests.simulation.rankdice.wounds import show_board
from tests.simulation.table import Table

ROLLERS = ["{label}: {dice} {total} [{dice}={faces}]", "{label}: {dice} ⇒ ({faces}) = {total}"]
MATCHES = {"high-impact-spar": "High impact spar", "training-spar": "Training spar"}


class RankDice(Table):
    def play(self):
        self.forum = self.chance(0.12)
        match = self.rng.choice(["quest"] * 6 + list(MATCHES))
        self.seat(match, players=self.rng.randint(2, 4) if match == "quest" else 2)
        if self.match == "quest":
            kinds = self.rng.sample(list(BEASTS), 6)
            for number in range(self.rng.choice([1, 1, 2, 3])):
                if number:
                    self.interlude()
                self.combat(self.muster(kinds[2 * number : 2 * number + 2]), first=not number)
        else:
            self.spar()
        return self.finish()

    def seat(self, match, players):
        self.match, self.training = match, match == "training-spar"
        self.runner = self.casting.runner()
        self.roller = self.rng.choice(ROLLERS)
        self.rolls_hidden, self.shows_figures = self.chance(0.35), self.chance(0.8)
        self.counts_taken, self.calls_turns = self.chance(0.2), self.chance(0.5) and not self.forum
        self.numbers_rounds, self.keeps_board = self.chance(0.8), self.chance(0.6)
        self.underwater, self.null_magic, self.set_dice, self.round = False, False, 0, 0
        self.monsters, self.misstated_dc, self.party = {}, {}, []
        if match == "quest":
            self.narrate(
                self.runner, ["Welcome to tonight's quest. States please.", "Evening all, I'm your DM. State!"]
            )
        else:
            self.say(self.runner, f"{MATCHES[match]} tonight, and I'm proctoring. States please.")
        for _ in range(players):
            stranger = self.chance(0.12)
            person = self.casting.player([UNRELATED_SCREEN_NAME] if stranger else None)
            self.party.append(fighter := make_character(self.rng, person, self.training))
            if stranger or match != "quest" or self.chance(0.8):
                self.state(fighter)

    def state(self, fighter):
        traits = fighter.traits
        if self.slips("life-total: overstated", fighter.life):
            fighter.hp = fighter.life = fighter.life + 4
        diehard = ", Diehard" * any("hp" in ability for ability in fighter.abilities)
        figures = {"end": traits["endurance"], "wlp": traits["willpower"], "qck": traits["quickness"]}
        figures |= {"sides": fighter.sides, "hp": fighter.life, "dc": fighter.dc, "diehard": diehard}
        self.narrate(fighter.person, phrases.STATES, name=fighter.name, rank=self.rng.choice(phrases.RANKS), **figures)

    def finish(self):
        everyone = [*self.party, *self.monsters.values()]
        sheets = [fighter.sheet() for fighter in everyone]
        roster = {"rules": "rankdice", "match": self.match, "dm": [self.runner.screen_name], "character": sheets}
        return self.fight(roster, {fighter.name: fighter.hp for fighter in everyone}, phrases.SMALL_TALK)

    def hidden(self, fighter):
        return fighter.npc and self.rolls_hidden

    def allies(self, fighter):
        return [other for other in self.order if other.hp and other is not fighter and other not in self.foes(fighter)]

    def foes(self, fighter):
        spar = self.match != "quest"
        return [
            other for other in self.order if other.hp and other is not fighter and (spar or other.npc != fighter.npc)
        ]

    def free_attack(self, attacker, target):
        if not (attacker.now.recovering or attacker.now.disarmed):
            attack(self, attacker, target)

    def muster(self, kinds):
        first, second = self.rng.sample(EPITHETS, 2)
        names = self.rng.choice(
            [
                kinds[:1],
                [f"{first} {kinds[0]}"],
                [f"{first} {kinds[0]}", kinds[1]],
                [f"{first} {kinds[0]}", f"{second} {kinds[0]}"],
            ]
        )
        monsters = [self.monster(name, endurance=(10, 45)) for name in names]
        if len({name.split()[-1] for name in names}) == len(names) and self.chance(0.7):
            for monster in monsters:
                monster.short = monster.name.split()[-1]
        return monsters

    def monster(self, name, endurance):
        if name not in self.monsters:
            self.monsters[name] = make_monster(self.rng, self.runner, name, endurance)
        monster = self.monsters[name]
        monster.hp, monster.now, monster.short = monster.life, Combat(), name
        return monster

    def introduce(self, monsters):
        foes = " and ".join(f"{'an' if each.name[0] in 'AEIOU' else 'a'} {each.name.lower()}" for each in monsters)
        self.narrate(self.runner, phrases.ARRIVALS, foes=foes)
        for each in monsters:
            armor = f"armor {each.armor}" if each.armor else "no armor"
            weak = f", weak to {each.weakness}" * bool(each.weakness)
            if self.shows_figures:
                self.note(
                    self.runner, phrases.FOE_FIGURES, name=each.name, hp=each.life, dc=each.dc, armor=armor, weak=weak
                )
            elif weak:
                self.note(self.runner, ["{name} is weak to {weakness}"], name=each.name, weakness=each.weakness)

    def begin(self, monsters, first):
        self.first_combat = first  # Whether a healing pool refills between combats is not written.
        self.narrate(self.runner, phrases.SCENERY)
        for fighter in self.party:
            fighter.now = Combat()
        if not first:
            self.note(self.runner, phrases.NEW_COMBATS)
        if self.underwater:
            self.say(self.runner, "You are back on dry land, no longer underwater.")
        self.underwater = self.chance(0.06)
        if self.underwater:
            self.say(self.runner, "The floor gives way into a flooded vault. This whole fight is underwater.")
        self.ward()
        self.introduce(monsters)
        if self.chance(0.12):
            self.ambush(monsters[0], self.rng.choice(self.party))
        self.set_order([*self.party, *monsters])
        if self.chance(0.25):
            self.afflict(self.rng.choice(self.party))

    def ward(self):
        if self.null_magic:
            self.say(self.runner, "You have left the null-magic zone, and magic works again.")
        magical = any(each.weapon.kind == "magic" or IMPACT in each.abilities for each in self.party)
        self.null_magic = not magical and self.chance(0.1)
        if self.null_magic:
            self.say(self.runner, "Grey runes cover the walls. This fight is in a null-magic zone.")

    def ambush(self, monster, victim):
        self.order, self.round, victim.now.surprised = [monster, victim], 0, True
        self.note(self.runner, phrases.AMBUSHES, name=victim.name)
        attack(self, monster, victim)
        victim.now.surprised = False
        self.note(self.runner, ["The surprise is over", "{name} is no longer surprised"], name=victim.name)

    def combat(self, monsters, first):
        self.begin(monsters, first)
        rounds = self.rng.randint(2, 5)
        while self.round < rounds and self.foes(monsters[0]) and any(each.hp for each in monsters):
            self.play_round()
        if any(each.hp for each in monsters):
            self.say(self.runner, "A horn sounds far off, and the enemy turns and flees.")
        self.note(self.runner, phrases.ENDINGS)

    def spar(self):
        if self.training and self.chance(0.5):
            self.set_dice = 75
            self.note(self.runner, ["Both have agreed on set dice, 2d75", "Set dice tonight: 2d75"])
        self.set_order(self.party)
        while self.round < 6 and all(fighter.hp for fighter in self.party):
            self.play_round()
        self.note(self.runner, ["That's the match, thank you both", "Match over"])

    def set_order(self, fighters):
        self.order, self.round = self.rng.sample(fighters, len(fighters)), 0
        if self.chance(0.5):
            self.note(self.runner, phrases.INITIATIVE)
            faces = dict(
                zip(self.order, sorted(self.rng.sample(range(1, 21), len(fighters)), reverse=True), strict=True)
            )
            for fighter in fighters:
                if not self.hidden(fighter):
                    show_roll(self, fighter.person, 20, [faces[fighter]], "initiative")
        self.announce_order()

    def announce_order(self):
        self.note(self.runner, phrases.ORDERS, order=", ".join(fighter.short for fighter in self.order))

    def afflict(self, fighter):
        condition = self.rng.choice(list(PENALTIES))
        if condition in TIREDNESS and min(fighter.traits["strength"], fighter.traits["quickness"]) < 2:
            return
        fighter.now.condition = condition
        effect = f"-{PENALTIES[condition]} to {'Qck and Str' if condition in TIREDNESS else 'all rolls'}"
        self.note(self.runner, phrases.CONDITIONS, name=fighter.name, condition=condition, effect=effect)

    def play_round(self):
        self.round += 1
        if self.numbers_rounds:
            self.note(self.runner, phrases.ROUNDS, n=self.round)
        waiting, last = list(self.order), self.order[-1]
        able = last.hp and not (last.helpless or last.now.recovering or last.now.disarmed)
        if last.now.delayed_from == 0 and able and self.foes(last) and self.slips("delay-action: back in first place"):
            self.order = [last, *self.order[:-1]]
            waiting = list(self.order)
        while waiting:
            fighter = waiting.pop(0)
            if self.delays(fighter, waiting):
                waiting.append(fighter)
            else:
                take_turn(self, fighter)
        if self.keeps_board:
            show_board(self)

    def delays(self, fighter, waiting):
        stunning = any(other.now.stunned_by is fighter for other in self.order)
        busy = (
            fighter.npc
            or fighter.helpless
            or fighter.now.recovering
            or fighter.now.delayed_from is not None
            or stunning
        )
        if busy or not (fighter.hp and waiting and waiting[-1].hp and self.foes(fighter) and self.chance(0.03)):
            return False
        self.note(
            fighter.person,
            ["delaying my action until after {last}", "Delay Action, I'll go after {last}"],
            last=waiting[-1].called,
        )
        fighter.now.delayed_from = self.order.index(fighter)
        self.order = [*(other for other in self.order if other is not fighter), fighter]
        return True

    def interlude(self):
        if not self.forum and self.chance(0.3):
            idler = self.rng.choice(self.party).person
            self.note(idler, ["just testing my dice", "rolling for who carries the loot lol"])
            show_roll(self, idler, 100, self.dice(1, 100), "idle")
        if any(fighter.hp < 12 for fighter in self.party) or self.chance(0.3):
            self.narrate(self.runner, phrases.RESTS)
            for fighter in self.party:
                fighter.hp = fighter.life
        for fighter in self.party:
            if fighter.now.disarmed:
                self.say(self.runner, f"A tinker on the road repairs {fighter.name}'s {fighter.weapon.name}.")
