"""The seeds that the quick tests draw from, and those among them that the auditor still gets wrong.

`python -m tests.simulation GAME --seed N` shows one. Take a seed off the list when its fault is mended.
"""

SEEDS = range(40)
OPEN_FAULTS = {
    "rankdice": [4, 5, 6, 7, 8, 9, 11, 12, 13, 15, 16, 19, 21, 22, 23, 24, 25, 27, 28, 29, 30, 31, 32, 35, 36, 37, 39],
    "brp": [],
    "stars": [],
}
