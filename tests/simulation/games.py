from tests.simulation.rankdice.evening import RankDice

GAMES = {"rankdice": RankDice}
