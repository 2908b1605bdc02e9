"""Seeded ways to spoil a labelled case."""

import re
from functools import cache

from tests.cases import all_cases

NUMBERS = ["0", "00", "1", "-1", "-7", "2", "20", "21", "99", "100", "101", "999", "1000", "0.5", "999999999", "1" * 12]
NUMBERS += ["9:10", "1,000", "3rd", "1e9", "2-3", "1/2", "12/0", "2d", "½", "²"]
MARKS = [*"+-x*/=()[]{}<>:,.!?%#@\"'~|★☆☾☠½²٣İß", "->", "::", "((", "d", "d0", "0d6", "1d0", "d%", "/0", "0/0", "\n"]
_NUMBER = re.compile(r"\d+")
_LONGEST = 80


@cache
def cases_by_game():
    games = {}
    for case in all_cases():
        games.setdefault(re.match(r"[a-z]+", case.title)[0], []).append(case)
    return games


def damaged_case(rng):
    """The game, the lines and the roster."""
    game = rng.choice(sorted(cases_by_game()))
    case = rng.choice(cases_by_game()[game])
    lines = case.lines[: _LONGEST if rng.random() < 0.9 else None]
    for _ in range(rng.choice([1, 2, 4, 8, 16])):
        donor = rng.choice(cases_by_game()[game if rng.random() < 0.9 else rng.choice(sorted(cases_by_game()))])
        if lines:
            rng.choices(list(WAYS), WAYS.values())[0](rng, lines, rng.randrange(len(lines)), donor.lines)
    return game, lines, _roster(rng, case.roster)


def _roster(rng, roster):
    rows = roster.splitlines()
    match rng.randrange(6):
        case 0 | 1:
            return ""
        case 2:
            return "\n".join(row for row in rows if not re.match(r"(?!name)\w+ = .*[^\[]$", row) or rng.random() < 0.6)
        case 3:
            return _NUMBER.sub(lambda number: rng.choice(NUMBERS) if rng.random() < 0.05 else number[0], roster)
    return roster


def _delete_line(rng, lines, at, donor):
    del lines[at]


def _swap_lines(rng, lines, at, donor):
    other = rng.choice([at - 1, rng.randrange(len(lines))])
    lines[at], lines[other] = lines[other], lines[at]


def _repeat_lines(rng, lines, at, donor):
    lines[at:at] = lines[at : at + rng.choice([1, 1, 2, 6])]


def _cut_off(rng, lines, at, donor):
    lines[:] = rng.choice([lines[at:], [*lines[:at], lines[at][: rng.randint(0, len(lines[at]))]]])


def _splice(rng, lines, at, donor):
    start = rng.randrange(len(donor))
    lines[at:at] = donor[start : start + rng.choice([1, 3, 12])]


def _change_number(rng, lines, at, donor):
    if numbers := list(_NUMBER.finditer(lines[at])):
        old = rng.choice(numbers[-4:])
        new = rng.choice([rng.choice(NUMBERS), int(old[0]) + rng.randint(-3, 3)])
        lines[at] = f"{lines[at][: old.start()]}{new}{lines[at][old.end() :]}"


def _change_words(rng, lines, at, donor):
    words = lines[at].split(" ")
    one, other = rng.randrange(len(words)), rng.randrange(len(words))
    words[one], words[other] = words[other], words[one]
    word = words[one]
    words[one] = rng.choice(["", word, f"{word} {word}", f"{word}'s {words[other]}", word.upper(), rng.choice(MARKS)])
    lines[at] = " ".join(words)


def _put_words_in_a_mouth(rng, lines, at, donor):
    speaker, colon, _ = lines[at].partition(": ")
    lines.insert(at + 1, (speaker + colon) * bool(colon) + rng.choice(donor + lines).split(": ", 1)[-1])


def _babble(rng, lines, at, donor):
    """Random text, from the game's own words."""
    words = " ".join(donor).split()
    speaker, colon, _ = lines[at].partition(": ")
    noise = (rng.choice(rng.choice([words, words, NUMBERS, MARKS])) for _ in range(rng.choice([2, 5, 14, 99])))
    lines.insert(at + 1, (speaker + colon) * bool(colon) + rng.choice([" ", " ", " ", ""]).join(noise))


WAYS = {
    _delete_line: 3,
    _swap_lines: 3,
    _repeat_lines: 2,
    _cut_off: 1,
    _splice: 1,
    _change_number: 6,
    _change_words: 4,
    _put_words_in_a_mouth: 4,
    _babble: 6,
}
