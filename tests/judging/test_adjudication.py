"""What becomes of a mistake: a ruling, a correction or a custom, and how the ledgers follow."""

import pytest

from tests.cases import audit_text
from tests.rankdice.fen import OPENING, audited, found, rolled, swing

BONUS_FROM_NOWHERE = OPENING + swing("9 + 5 + 4 + 3 = 21 damage")


def wight(audit):
    return next((one.hp, one.hp_corrected) for one in audit.accounts if one.combatant.name == "Wight")


def notes(audit):
    return [one.rule.name for one in audit.findings if one.level == "note" and one.rule.name != "timestamp-missing"]


def test_a_ruling_is_a_note_and_stands_in_both_ledgers():
    audit = audited(BONUS_FROM_NOWHERE + "Lampwright: I'll allow the extra 3 damage.\n")
    assert (found(audit), notes(audit), wight(audit)) == ([], ["dm-ruling"], (39, 39))


def test_a_dm_who_is_only_playing_makes_no_ruling():
    log = "Ferrule: I'm your DM tonight.\n" + BONUS_FROM_NOWHERE.replace("Lampwright", "Ferrule")
    leave = "{}: I'll allow the extra 3 damage.\n"
    assert found(audited(log + leave.format("Lampwright"))) == ["violation damage-total"]
    assert found(audited(log + leave.format("Ferrule"))) == []


def test_a_slip_put_right_is_a_note_and_the_right_figure_is_counted():
    audit = audited(OPENING + swing("9 + 5 + 4 = 20 damage") + "FenBran: oops, 18\nLampwright: Wight has 42 left.\n")
    assert (found(audit), notes(audit), wight(audit)) == ([], ["corrected"], (42, 42))


def test_a_mistake_does_not_echo_in_the_counts_that_follow():
    later = "Lampwright: Wight has 39 left. Round 2.\n" + swing() + "Lampwright: Wight has 21 left.\n"
    audit = audited(BONUS_FROM_NOWHERE + later)
    assert (found(audit), wight(audit)) == (["violation damage-total"], (21, 24))


@pytest.mark.parametrize(("total", "favoured"), [(20, "Brannoc"), (16, "Wight")])
def test_a_mistake_counts_whomever_it_favours(total, favoured):
    audit = audited(OPENING + swing(f"9 + 5 + 4 = {total} damage"))
    assert [one.favours for one in audit.findings if one.level == "violation"] == [favoured]


def party_scoring(*points):
    turns = [
        swing(f"{scored} + 5 + 4 = {scored + 9} damage").replace("FenBran", player)
        for player, scored in zip(("Osk", "Pim", "Rue", "Sable"), points, strict=False)
    ]
    return found(audited("DM Lampwright: A wight climbs out of the peat. Round 1.\n" + "".join(turns), ""))


def test_three_players_who_all_add_raw_faces_are_asked_once():
    assert party_scoring(67, 67, 67) == ["query house-rule"]


def test_two_players_are_no_custom():
    assert party_scoring(67, 67) == ["violation poynt-score"] * 2


def test_it_is_no_custom_if_somebody_keeps_the_rule():
    assert party_scoring(67, 67, 67, 9) == ["violation poynt-score"] * 3


DND = (
    "DM Quill: Roll initiative. The bugbear has AC 16.\n"
    f"Tavi: I attack with my rapier, with advantage\n{rolled('1d20', 15, 'Tavi')}Tavi: 21 to hit\n"
    f"{rolled('1d8', 6, 'Tavi')}{rolled('2d6', '3 5', 'Tavi')}Tavi: 6 + 8 sneak attack + 4 = 19 piercing\n"
    f"Hesper: greataxe, and I burn a spell slot to smite\n{rolled('1d20', 20, 'Hesper')}Hesper: crit!\n"
    f"{rolled('2d12', '9 4', 'Hesper')}Hesper: 16 slashing\nDM Quill: It drops.\n"
)


@pytest.mark.parametrize("rules", [None, "rankdice"])
def test_a_dnd_log_is_unaudited_and_accuses_nobody(rules):
    audit = audit_text(DND, rules=rules)
    assert (audit.status, audit.findings, audit.verdicts, len(audit.rolls)) == ("unaudited", [], [], 5)
    assert "game" in audit.error


def test_talk_with_no_fight_is_unaudited_and_not_clean():
    audit = audit_text("Osk: anyone on for a quest on friday?\nPim: me, if I find my dossier\n", rules="rankdice")
    assert (audit.status, audit.error) == ("unaudited", "no combat was found")


@pytest.mark.parametrize("given", ["lamp", "Someone Else"])
def test_a_given_dm_may_be_a_part_of_a_name_and_an_absent_one_is_passed_over(given):
    audit = audit_text(BONUS_FROM_NOWHERE, 'rules = "rankdice"', dm=given)
    assert [verdict.encounter.dm for verdict in audit.verdicts] == ["Lampwright"]
