"""Dice as the room's host or a forum's roller shows them, and sums as people write them."""

from typing import NamedTuple

from tests.simulation.rankdice.sheets import points

HOST = "OnlineHost"


class Term(NamedTuple):
    value: int
    label: str
    shown: str = ""
    """Where it is not written as its value, as in `7x2`."""


def total_of(terms):
    return sum(term.value for term in terms)


def written(person, terms, total):
    labelled = person.always("labels", [False, False, True])
    gap = " " if labelled else person.always("gaps", ["", " "])
    text = ""
    for term in terms:
        sign = f"{gap}{'-' if term.value < 0 else '+'}{gap}" if text else ""
        label = f" {term.label}" if labelled and term.label else ""
        text += f"{sign}{term.shown or abs(term.value)}{label}"
    return f"{text}{person.always('equals', [' = ', ' = ', f'{gap}={gap}'])}{total}"


def show_roll(table, person, sides, faces, label, host=HOST):
    who, dice = person.screen_name, f"{len(faces)}d{sides}"
    if table.forum:
        layout = table.roller.format(label=label.capitalize(), dice=dice, total=sum(faces), faces=str(faces)[1:-1])
        table.write(who, layout)
        return
    noun = "die" if len(faces) == 1 else "dice"
    table.write(host, f"{who} rolled {len(faces)} {sides}-sided {noun}: {' '.join(map(str, faces))}", owner=who)
    if person.always("scorer", [True, False, False]) and points(faces):
        table.write(who, f"~*~ {who} scored {points(faces)} poynts damage ~*~")


def roll(table, fighter, count, sides, label):
    faces = table.dice(count, sides)
    if not table.hidden(fighter):
        show_roll(table, fighter.person, sides, faces, label)
    return faces
