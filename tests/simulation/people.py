"""The people at a table: their names, and the habits that each keeps all evening."""

from random import Random

NAMES = """Aldric Ash Bertrand Briar Caspian Cordelia Darrow Delphine Eamon Elspeth Fenna Florian Gawain Greta Hollis
Hope Idris Ingrid Jasper Juno Katrin Kip Leofric Linnea Magnus Marisol Niall Noor Oberon Orsola Petra Piers Quentin
Reed Rosalind Rowan Saskia Soren Tobiah Tove Ulric Una Valka Viggo Wendel Willa Xanthe Yorick Zara Zoë"""
SURNAMES = "Applegate Blackwood Crane Dunmore Everly Frost Garrow Hawke Ivers Lowell Mercer Nash Oakhart Pryce"
HANDLES = "dicegoblin teaandtoast mothman42 NightOwl7 grumpybadger pixelwitch OldSock lazy_comet bluejay88"
RUNNERS = "Barnaby Cobweb Gloam Inkwell Juniper Magpie Nettle Pennant Sorrel Tamarack"

SCREEN_NAMES = ["{name}", "{name}{surname}", "{name}{number}", "x{name}x", "{lower}_{number}", "{name}OfTheVale"]
SPACED_SCREEN_NAMES = ["{name} {surname}", "{name} {surname}", "Lady {name}"]
UNRELATED_SCREEN_NAME = "{handle}"
RUNNER_NAMES = ["DM{name}", "GM_{name}", "{name}", "{name}Tales"]
SPACED_RUNNER_NAMES = ["DM {name}", "GM {name}", "Keeper {name}"]

EMOTES = ["::{deed}::", "::{deed}::", "*{deed}*", "{name} {deed}.", "::{He} {deed}.::", "{He} {deed}."]
ASIDES = ["{}", "{}", "{}", "({})", "(({}))", "(( {} ))", "[{}]"]


class Person:
    def __init__(self, rng, name, screen_name):
        self.rng, self.name, self.screen_name = rng, name, screen_name
        self.he, self.his = rng.choice([("he", "his"), ("she", "her")])
        self.lower_case = rng.random() < 0.3
        self.brackets = rng.choice(ASIDES)
        self.favourites = {}

    def always(self, habit, options):
        """The one of these options that this person sticks to."""
        if habit not in self.favourites:
            self.favourites[habit] = self.rng.choice(options)
        return self.favourites[habit]

    def usually(self, options):
        favourite = self.always(tuple(options), options)
        return favourite if self.rng.random() < 0.85 else self.rng.choice(options)

    def emote(self, deed, styles=EMOTES):
        return self.always("emote", styles).format(deed=deed, name=self.name, He=self.he.title())

    def aside(self, text):
        return self.brackets.format(text)


class Casting:
    """Names come from a seed of their own, so that the same fight can be played under other names."""

    def __init__(self, rng, names_seed, spaces=True):
        self.rng, self.spaces = rng, spaces
        self.draw = Random(f"names {names_seed}")
        self.names, self.surnames, self.handles = (
            self.draw.sample(pool, len(pool)) for pool in map(str.split, (NAMES, SURNAMES, HANDLES))
        )
        self.people = []

    def player(self, forms=None):
        form = self.rng.choice(forms or SCREEN_NAMES + SPACED_SCREEN_NAMES * self.spaces)
        return self._seat(self.names.pop(), form)

    def runner(self, forms=None):
        form = self.rng.choice(forms or RUNNER_NAMES + SPACED_RUNNER_NAMES * self.spaces)
        return self._seat(self.draw.choice(RUNNERS.split()), form)

    def _seat(self, name, form):
        screen_name = form.format(
            name=name,
            lower=name.lower(),
            surname=self.surnames.pop(),
            handle=self.handles.pop(),
            number=self.draw.randint(2, 99),
        )
        self.people.append(Person(self.rng, name, screen_name))
        return self.people[-1]
