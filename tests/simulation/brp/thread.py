"""A forum thread of several rounds: the players' posts, then the GM's summation."""

from collections import Counter

from tests.simulation.brp import phrases
from tests.simulation.brp.posts import post_round
from tests.simulation.brp.sheets import FOES, make_fighter
from tests.simulation.brp.summations import foe_action, sum_up
from tests.simulation.people import SCREEN_NAMES, SPACED_SCREEN_NAMES, UNRELATED_SCREEN_NAME
from tests.simulation.table import Table


class BasicRoleplaying(Table):
    def play(self):
        self.forum, self.round = True, 0
        self.seat()
        foes = " and ".join(f"{'an' if foe.name[0] in 'AEIOU' else 'a'} {foe.name.lower()}" for foe in self.foes)
        self.narrate(self.runner, phrases.OPENINGS, foes=foes)
        if self.chance(0.5):
            for foe in self.foes:
                self.say(self.runner, f"{foe.name}: {foe.life} HP, DEX {foe.dex}, {foe.weapon.name} {foe.attack}%.")
        rounds = self.rng.randint(2, 4)
        while self.round < rounds and all(any(not each.out for each in side) for side in (self.party, self.foes)):
            self.play_round()
        sheets = [fighter.sheet() for fighter in self.everyone]
        roster = {"rules": "brp", "dm": [self.runner.screen_name], "character": sheets}
        return self.fight(roster, {fighter.name: fighter.hp for fighter in self.everyone}, phrases.SMALL_TALK)

    def seat(self):
        self.runner = self.casting.runner()
        dexterities = self.rng.sample(range(9, 19), 6)
        forms = [*SCREEN_NAMES, *SPACED_SCREEN_NAMES, *[UNRELATED_SCREEN_NAME] * 4]
        people = [self.casting.player(forms) for _ in range(self.rng.randint(1, 3))]
        self.party = [make_fighter(self.rng, each.name, each, dexterities.pop(), npc=False) for each in people]
        names = self.rng.sample(FOES, self.rng.randint(1, 3))
        self.foes = [make_fighter(self.rng, name, self.runner, dexterities.pop(), npc=True) for name in names]
        self.everyone = self.party + self.foes

    def play_round(self):
        self.round += 1
        self.defenses_used = Counter()
        foes, players = ([each for each in side if not each.out] for side in (self.foes, self.party))
        actions = [post_round(self, each, self.rng.choice(foes)) for each in self.rng.sample(players, len(players))]
        for foe in foes:
            actions += foe_action(self, foe)
        sum_up(self, actions)
