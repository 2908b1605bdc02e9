"""Talk that is not play, dropped between the lines of a fight."""

from dataclasses import replace
from random import Random

from tests.simulation.table import Line

CHATTER = [
    "lol",
    "haha nice",
    "ouch",
    "brb",
    "back, sorry",
    "brb {few} min, phone",
    "afk {few} mins, someone at the door",
    "sorry, lagging",
    "my cat just walked over the keyboard",
    "these dice hate me",
    "I have to be up at {few} tomorrow",
    "it's {many} degrees in this room",
    "pizza's here! only took {many} minutes",
    "my brother turns {many} on friday",
    "is anyone else's connection this slow?",
    "did you all see the game last night? lost {many}-{few}",
    "I'll miss next week, exams",
    "this song is a hit for a reason",
    "that pun did more damage than anything else tonight",
    "how late are we going?",
    "I can stay until {few}:30 or so",
    "we should do this more often",
    "my battery is at {many}%",
    "remind me to update my sheet after this",
    "good luck!",
    "I love this group",
    "just spilled {drink} on my {thing}",
    "has anyone seen my {thing}? never mind, found it",
    "getting more {drink}, carry on",
    "that is my {few}th cup of {drink} today",
    "the new {thing} cost me ${many}, worth it",
]
DRINKS = ["tea", "coffee", "soda", "cocoa", "juice", "lemonade"]
THINGS = ["notes", "keyboard", "mouse", "headset", "lamp", "charger", "notebook"]
BRACKETS = ["{}", "(({}))", "(({}))", "({})", "ooc: {}"]


def with_chatter(fight, seed, share=0.15):
    rng = Random(f"chatter {seed}")
    brackets = {person: rng.choice(BRACKETS) for person in fight.people}
    phrases = CHATTER + fight.small_talk
    lines = fight.lines[:1]
    for line in fight.lines[1:]:
        inside_post = fight.forum and line.post == lines[-1].post
        while not inside_post and rng.random() < share:
            speaker = rng.choice(fight.people[1:])
            text = rng.choice(phrases).format(
                few=rng.randint(4, 9), many=rng.randint(21, 48), drink=rng.choice(DRINKS), thing=rng.choice(THINGS)
            )
            lines.append(Line(speaker, brackets[speaker].format(text), post=object()))
        lines.append(line)
    return replace(fight, lines=lines)
