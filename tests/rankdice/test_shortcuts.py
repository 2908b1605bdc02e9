"""What is skipped or shared for speed gives what the long way does."""

import pyparsing as pp
import pytest

from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.sums import arms
from grammars.rankdice import abilities
from tests.cases import all_cases

CASES = all_cases("rankdice-quests*.md")


def test_a_line_with_no_kind_of_ability_declares_the_same_without_those_grammars(monkeypatch):
    lines = [line for case in CASES for line in case.lines]
    quick = [list(abilities.declared_in(line)) for line in lines]
    monkeypatch.setattr(abilities, "_ANY_KIND", pp.Regex("^"))
    assert any(quick)
    assert quick == [list(abilities.declared_in(line)) for line in lines]


@pytest.mark.parametrize("case", CASES[::4], ids=lambda case: case.title)
def test_a_shared_kit_is_the_one_that_the_attack_would_have_alone(case):
    attacks = [record for record in case.audit().replay.records if isinstance(record, Attack)]
    assert attacks
    for attack in attacks:
        attack.worked.clear()
    shared = [arms.kit_of(attack) for attack in attacks]
    for attack, kit in zip(attacks, shared, strict=True):
        attack.worked.clear()
        attack.actor.kits.clear()
        alone = arms.kit_of(attack)
        assert (alone.sure, alone.possible) == (kit.sure, kit.possible)
