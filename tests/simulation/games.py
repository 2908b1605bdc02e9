from tests.simulation.brp.thread import BasicRoleplaying
from tests.simulation.rankdice.evening import RankDice
from tests.simulation.stars.scenes import StarDice

GAMES = {"rankdice": RankDice, "brp": BasicRoleplaying, "stars": StarDice}
