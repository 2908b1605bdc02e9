"""Seeded fight simulators, written from the rulebooks alone. `python -m tests.simulation --help` runs them."""

from tests.simulation.rankdice.marathon import long_log

__all__ = ["long_log"]
