"""Basic Roleplaying, as the pipeline sees it."""

from auditor.replay.result import DISCARDED, IDLE
from auditor.systems import System
from auditor.systems.brp.checks import Use
from auditor.systems.brp.replay import replay
from auditor.systems.brp.roster import BrpRoster
from auditor.systems.brp.rules import BOOK

SYSTEM = System("brp", "Basic Roleplaying", BrpRoster, BOOK, replay, (*map(str, Use), "damage", "location", "healing", IDLE, DISCARDED))
