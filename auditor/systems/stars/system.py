"""Star dice, as the pipeline sees it."""

from auditor.replay.result import DISCARDED, IDLE
from auditor.systems import System
from auditor.systems.stars.model.rolls import Purpose
from auditor.systems.stars.replay import replay
from auditor.systems.stars.roster import StarsRoster
from auditor.systems.stars.rules import BOOK

SYSTEM = System("stars", "Star dice, arms and armor", StarsRoster, BOOK, replay, (*map(str, Purpose), IDLE, DISCARDED))
