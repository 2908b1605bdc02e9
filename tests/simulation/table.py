"""What every game's simulator shares: the lines typed so far, and the one mistake that may be planted."""

from collections import Counter
from dataclasses import dataclass
from random import Random

from tests.simulation.people import Casting


@dataclass(eq=False)
class Line:
    speaker: str
    text: str
    post: object
    """On a forum, neighbouring lines that share this are one post."""


@dataclass
class Mistake:
    kind: str
    """`rule: what was done`, or `rule|rule: ...` where either name fits."""
    expected: int | None
    line: Line | None = None
    speaker: str = ""
    accomplices: tuple = ()
    """Others on whom it may as fairly be laid."""

    @property
    def rules(self):
        return self.kind.split(":")[0].split("|")


@dataclass
class Fight:
    lines: list
    forum: bool
    roster: dict
    people: list
    """Screen names, the runner's first."""
    mistake: Mistake | None
    hit_points: dict
    """At the end, as played."""
    small_talk: list
    """Chatter that fits this game."""


class Table:
    def __init__(self, seed, names_seed=None, plan=None, spaces=True):
        self.rng = Random(seed)
        self.casting = Casting(self.rng, seed if names_seed is None else names_seed, spaces)
        self.plan, self.openings, self.mistake = plan, Counter(), None
        self.lines, self.posts, self.forum, self.lagging = [], 0, False, None

    def chance(self, share):
        return self.rng.random() < share

    def die(self, sides):
        return self.rng.randint(1, sides)

    def dice(self, count, sides):
        return [self.die(sides) for _ in range(count)]

    def slips(self, kind, expected=None, *, accomplices=()):
        """Offer an opening for a mistake. If it is the planned one, the next line is the one that makes it."""
        self.openings[kind] += 1
        if self.plan != (kind, self.openings[kind]):
            return False
        self.mistake = Mistake(kind, expected, accomplices=accomplices)
        return True

    @property
    def slipping(self):
        return self.mistake is not None and self.mistake.line is None

    def new_post(self):
        self.posts += 1

    def write(self, speaker, text, owner=None):
        if self.lines and self.lines[-1].speaker != speaker:
            self.new_post()
        self.lines.append(line := Line(speaker, text, self.posts))
        if self.slipping:
            self.mistake.line, self.mistake.speaker = line, owner or speaker

    def say(self, person, text):
        self.write(person.screen_name, text.lower() if person.lower_case else text)

    def note(self, person, phrases, **fields):
        """Out of character, in the person's usual words and brackets."""
        self.say(person, person.aside(person.usually(phrases).format(**fields)))

    def narrate(self, person, phrases, **fields):
        self.say(person, self.any_of(phrases, **fields))

    def may_lag(self):
        """The last line is one that the next player need not have waited for."""
        self.lagging = self.lines[-1]

    def talk_over(self):
        """Now and then the line just typed arrives ahead of a lagging one."""
        earlier, later = self.lines[-2:]
        if earlier is self.lagging and earlier.speaker != later.speaker and not self.forum and self.chance(0.3):
            self.lines[-2:] = later, earlier

    def any_of(self, phrases, **fields):
        return self.rng.choice(phrases).format(**fields)

    def fight(self, roster, hit_points, small_talk):
        people = [person.screen_name for person in self.casting.people]
        return Fight(self.lines, self.forum, roster, people, self.mistake, hit_points, small_talk)


def simulate(table_type, seed, *, mistaken=False, names_seed=None):
    """A fight with a mistake is the legal fight of the same seed, up to the line that makes it."""
    table = table_type(seed, names_seed)
    fight = table.play()
    if not mistaken or not table.openings:
        return fight
    rng = Random(f"mistake {seed}")
    kind = rng.choice(sorted(table.openings))
    return table_type(seed, names_seed, (kind, rng.randint(1, table.openings[kind]))).play()


def capital(text):
    return text[:1].upper() + text[1:]
