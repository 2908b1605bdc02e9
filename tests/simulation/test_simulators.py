"""The simulators themselves: a property that holds of a broken simulator would prove nothing."""

import re
from pathlib import Path

import pytest

from auditor.systems import system_named
from tests.cases import audit_text
from tests.simulation import long_log
from tests.simulation.containers import save, text_containers
from tests.simulation.games import GAMES
from tests.simulation.rankdice.sheets import points
from tests.simulation.table import simulate

each_game = pytest.mark.parametrize("game", GAMES)


def texts(fight):
    return [(line.speaker, line.text) for line in fight.lines]


def test_fights_are_worked_out_without_the_auditor():
    importers = {
        path.name
        for path in Path(__file__).parent.rglob("*.py")
        if re.search(r"^\s*(from|import) (auditor|grammars)\b", path.read_text(encoding="utf-8"), re.M)
    }
    assert {name for name in importers if not name.startswith("test_")} == {"properties.py", "__main__.py"}


def test_the_points_chart_gives_the_rulebooks_figures():
    assert [points(faces) for faces in ([38, 24], [14], [15], [89], [90], [100])] == [7, 0, 1, 15, 16, 26]


@each_game
def test_a_seed_gives_one_fight_and_other_names_leave_its_shape(game):
    fight, renamed = simulate(GAMES[game], 1), simulate(GAMES[game], 1, names_seed=2)
    assert texts(fight) == texts(simulate(GAMES[game], 1)) != texts(renamed)
    assert len(fight.lines) == len(renamed.lines)
    assert list(fight.hit_points.values()) == list(renamed.hit_points.values())


@each_game
def test_mistakes_are_of_many_real_rules_and_their_lines_are_known(game):
    planted = set()
    for seed in range(60):
        fight = simulate(GAMES[game], seed, mistaken=True)
        if fight.mistake:
            log, numbers = save(fight, text_containers(fight)[seed % 4])
            assert fight.mistake.line.text in log.split("\n")[numbers[fight.mistake.line] - 1]
            planted.update(fight.mistake.rules)
    assert len(planted) > 10
    assert planted <= set(system_named(game).book.rules)


@pytest.mark.parametrize("one_fight", [False, True])
def test_a_long_log_is_stamped_varied_and_understood(one_fight):
    log, roster = long_log(1500, one_fight, seed=1, stamps=True)
    said = [re.fullmatch(r"\[\d\d:\d\d:\d\d\] <\S+> (.+)", line)[1] for line in log.splitlines()]
    assert len(said) == 1500
    assert len(set(said)) > 750
    audit = audit_text(log, roster)
    assert audit.error is None
    assert len(audit.unexplained) < len(audit.rolls) / 20
    assert (len(audit.verdicts) == 1) == one_fight
