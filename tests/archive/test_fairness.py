from collections import Counter

import numpy as np
import pytest

from auditor.archive.fairness import Reading, assess, thrown_faces
from auditor.readers import read
from auditor.script import script_of
from tests.archive.fights import aol, audited, fight, run, save


def counted(sides, faces):
    return Counter({(sides, face): int(times) for face, times in enumerate(np.bincount(faces)) if times})


def fair(random, sides, rolls):
    return counted(sides, random.integers(1, sides + 1, rolls))


def fair_archive(random, players):
    """A few regulars and many occasional players, each with strikes, rank dice and a weapon."""
    archive = {}
    for player in range(players):
        turns = int(random.choice([20, 40, 100, 200, 600]))
        rank, weapon = int(random.integers(20, 50)) * 2, int(random.choice([4, 6, 8]))
        archive[f"p{player}"] = fair(random, 20, turns) + fair(random, rank, turns) + fair(random, weapon, turns // 2)
    return archive


def flagged(archive):
    return {name for name, found in assess(archive).items() if found.reading is Reading.UNUSUAL}


def false_alarms(archives, players, seed=1):
    random = np.random.default_rng(seed)
    return sum(bool(flagged(fair_archive(random, players))) for _ in range(archives))


def catches(archives, players, seed=2):
    """How often 200 rolls of a d20, each the better of two, are flagged among that many honest players."""
    random = np.random.default_rng(seed)
    honest = fair_archive(random, players)
    suspects = (counted(20, random.integers(1, 21, (200, 2)).max(axis=1)) for _ in range(archives))
    return sum("suspect" in flagged(honest | {"suspect": dice + fair(random, 52, 300)}) for dice in suspects)


@pytest.mark.parametrize(("archives", "players"), [(1000, 2), (200, 12)])
def test_fair_dice_raise_a_flag_in_at_most_one_archive_in_a_hundred(archives, players):
    assert false_alarms(archives, players) <= archives / 100


def test_a_d20_rolled_twice_and_kept_high_is_caught_within_200_rolls():
    assert catches(50, 20) == 50


def test_low_dice_and_too_many_twenties_are_unusual_too():
    random = np.random.default_rng(3)
    archive = {
        "low": counted(100, random.integers(1, 101, (200, 2)).min(axis=1)),
        "twenties": fair(random, 20, 120) + Counter({(20, 20): 25, (20, 1): 20}),
    }
    assert flagged(archive) == {"low", "twenties"}


def test_more_players_ask_for_more_evidence():
    dice = Counter({(2, 1): 82, (2, 2): 118}) + Counter({(2, 2): 15})
    even = Counter({(2, 1): 100, (2, 2): 100})
    assert flagged({"one": dice}) == {"one"}
    assert flagged({"one": dice} | {f"p{number}": even for number in range(50)}) == set()


def test_it_says_too_few_and_never_fair_or_cheat():
    even = Counter({(20, face): 10 for face in range(1, 21)})
    found = assess({"few": Counter({(20, 20): 30}), "even": even, "odd": Counter({(20, 20): 200})})
    assert [one.reading for one in found.values()] == list(Reading)
    assert found["few"].sentence.startswith("Too few rolls")
    assert not any(word in one.sentence.lower() for one in found.values() for word in ("fair", "cheat"))


@pytest.mark.parametrize(
    ("line", "faces"),
    [
        ("OnlineHost: Ana rolled 2 40-sided dice: 40 3", (40, 3)),
        ("OnlineHost: Ana rolled 2 40-sided dice: 44 3", ()),
        ("0nlineHost: Ana rolled 1 20-sided die: 20", ()),
        ("Ana: Attack: 1d20 + 5 ⇒ (14) + 5 = 19", ()),
        ("rollem: 25 ⟵ [20, 4] 2d20kh1 + 5", (20, 4)),
        ("Dice Maiden: Ana Request: [2d6+3] Roll: [5, 2] Result: 10", (5, 2)),
        ("Dice Maiden: Ana Request: [2d6!] Roll: [5, 6, 2] Result: 13", ()),
    ],
)
def test_only_a_rollers_own_even_dice_count(line, faces):
    [roll] = script_of(read(f"[21:00] Ana: here goes\n[21:01] {line}\n".encode())).rolls
    assert thrown_faces(roll) == faces


def test_an_archive_reports_each_players_dice():
    save({f"logs/{seed}.log": aol(fight(seed, rounds=20, lucky="Bo")) for seed in range(10)})
    save({"roster.toml": 'house.ignore = ["fumble-roll"]'})
    players = {player["name"]: player["fairness"]["reading"] for player in audited("logs")["archive"]["players"]}
    assert players == {"Ana": "nothing-unusual", "Bo": "unusual", "DM Rook": "too-few"}
    result = run("audit", "logs")
    assert "Bo: 200 d20 rolls average" in result.stdout
    assert result.exit_code == 0
