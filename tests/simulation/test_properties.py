"""The properties, on a few seeds of each game. `python -m tests.simulation` tries as many as you like."""

import json
import os
import subprocess
import sys
from functools import cache

import pytest
from hypothesis import Phase, given, seed, settings
from hypothesis import strategies as st

from tests.simulation.games import GAMES
from tests.simulation.properties import PROPERTIES, Trial

SEEDS = range(40)
shared_trial = cache(Trial)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("check", PROPERTIES)
def test_property(check, game):
    # Every property draws the same seeds, so that they share their audits. A smaller seed is no simpler a fight.
    @seed(0)
    @settings(max_examples=16, deadline=None, database=None, phases=[Phase.generate])
    @given(st.sampled_from(SEEDS))
    def holds(fight):
        failures = [f"{each.what}, line {each.line}: {each.detail}" for each in check(shared_trial(game, fight))]
        assert not failures, f"see python -m tests.simulation {game} --seed {fight} --only {check.__name__}"

    holds()


def test_any_number_of_jobs_gives_the_same_bytes(tmp_path):
    for game in GAMES:
        for fight in range(4):
            run, folder = shared_trial(game, fight).mistaken, tmp_path / f"{game}-{fight}"
            folder.mkdir()
            (folder / "log.txt").write_text(run.log, encoding="utf-8")
            (folder / "roster.toml").write_text(run.roster, encoding="utf-8")
    command = [sys.executable, "-c", "from auditor.cli import main; main()", "audit", tmp_path, "--format", "json"]
    one, two = (
        subprocess.run([*command, "--jobs", jobs], capture_output=True, env=os.environ | {"PYTHONHASHSEED": jobs})
        for jobs in ("1", "2")
    )
    assert one.returncode == two.returncode == 1
    assert len(json.loads(one.stdout)["logs"]) == 12
    assert one.stdout == two.stdout
