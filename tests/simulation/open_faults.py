"""The seeds that the quick tests draw from, and those among them that the auditor still gets wrong.

`python -m tests.simulation GAME --seed N` shows one. Take a seed off the list when its fault is mended.
"""

SEEDS = range(40)
OPEN_FAULTS = {
    "rankdice": [4, 29, 37],
    "brp": [],
    "stars": [],
}
