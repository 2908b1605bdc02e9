"""Seeded rank-dice fights, each of other dice, to fill folders with."""

import json
import random
from pathlib import Path

from click.testing import CliRunner

from auditor.cli import main

ACTS = ("swings a sword at", "lunges at", "hacks at", "stabs", "slashes at")


def fight(seed, players=("Ana", "Bo"), *, rounds=6, mistakes=(), dm="DM Rook", sides=50, lucky=None):
    """As (speaker, words). The first player's sum is 3 too high in the rounds of `mistakes`.

    Nobody fumbles, unless there is a `lucky` player to hold true d20s against. They keep the better of two.
    """
    dice = random.Random(seed)
    hp = 60 * rounds * len(players)
    said = [(dm, f"I'm your DM tonight. A troll climbs out of the ditch. Troll: {hp} HP, DC 5, no armor.")]
    for number in range(1, rounds + 1):
        said.append((dm, f"Round {number}"))
        for player in players:
            wrong = player == players[0] and number in mistakes
            strike = max(dice.randint(2 - bool(lucky), 20) for _ in range(1 + (player == lucky)))
            strike = dice.randint(6, 19) if wrong else strike
            said.append((player, f"::{dice.choice(ACTS)} the troll::"))
            said.append(("OnlineHost", f"{player} rolled 1 20-sided die: {strike}"))
            if strike < 5:
                said.append((player, f"{strike}, miss"))
                continue
            faces, weapon = [dice.randint(1, sides) for _ in "ab"], dice.randint(1, 6)
            points = sum(max(face - 10, 0) // 5 for face in faces) * (1 + (strike == 20))
            total = points + weapon + 2 + 3 * wrong
            hp -= total
            said += [
                (player, f"{strike}, hit"),
                ("OnlineHost", f"{player} rolled 2 {sides}-sided dice: {faces[0]} {faces[1]}"),
                ("OnlineHost", f"{player} rolled 1 6-sided die: {weapon}"),
                (player, f"{points} + {weapon} + 2 = {total}"),
                (dm, f"Troll has {hp} left."),
            ]
    return said


def aol(said):
    return "".join(f"{speaker}: {words}\n" for speaker, words in said)


def pidgin(said, start=20 * 3600, day="2006-12-21"):
    header = f"Conversation with tavern at {day} {stamp(start)} on me (aim)\n"
    return header + "".join(f"({stamp(start + 7 * n)}) {who}: {words}\n" for n, (who, words) in enumerate(said))


def stamp(seconds):
    return f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def save(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())


def run(*arguments, **options):
    return CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False, **options)


def audited(*arguments):
    return json.loads(run("audit", *arguments, "--format", "json").stdout)
