"""What a roll can be for."""

from auditor.replay.result import DISCARDED, IDLE

STRIKE = "strike"
RANK = "rank"
WEAPON = "weapon"
FUMBLE = "fumble"
PICK = "target"
INITIATIVE = "initiative"
CHECK = "check"
PURPOSES = (STRIKE, RANK, WEAPON, FUMBLE, PICK, INITIATIVE, CHECK, IDLE, DISCARDED)
MOST_ROLLS = 8
"""Of one purpose in one attack; any more begin another."""
