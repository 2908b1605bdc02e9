"""Basic Roleplaying, as the pipeline sees it."""

from functools import partial

from auditor.replay.result import DISCARDED, IDLE
from auditor.systems import System
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.replay.play import replay
from auditor.systems.brp.roster import BrpRoster
from auditor.systems.brp.rules import BOOK

_PURPOSES = (*map(str, Use), "damage", "location", "healing", IDLE, DISCARDED)
SYSTEM = System("brp", "Basic Roleplaying", BrpRoster, BOOK, partial(replay, BOOK), _PURPOSES)
