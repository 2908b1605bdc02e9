"""Rank dice, as the pipeline sees it."""

from auditor.systems import System
from auditor.systems.rankdice.purposes import PURPOSES
from auditor.systems.rankdice.replay.play import replay
from auditor.systems.rankdice.rules import BOOK
from auditor.systems.rankdice.sheets import Roster

SYSTEM = System("rankdice", "Rank dice (Combat 101)", Roster, BOOK, replay, PURPOSES)
