"""Did the mistakes change the outcome?"""

import re

from auditor.judging.verdict import Outcome
from tests.rankdice.fen import OPENING, ROSTER, audited, found, rolled, swing

TOO_MUCH = swing("9 + 5 + 4 = 22 damage")
TOO_LITTLE = swing("9 + 5 + 4 = 15 damage")


def against_a_wight_of(hp, turns, roster=ROSTER):
    return audited(OPENING + turns, roster.replace("hp = 60", f"hp = {hp}"))


def verdict_of(audit):
    (verdict,) = audit.verdicts
    return verdict.outcome, " ".join(verdict.sentences)


def ledgers(audit, name="Wight"):
    (account,) = [account for account in audit.accounts if account.combatant.name == name]
    return account.hp, account.hp_corrected


def test_a_fight_with_no_mistake():
    audit = against_a_wight_of(20, swing())
    assert (ledgers(audit), verdict_of(audit)) == ((2, 2), (Outcome.UNCHANGED, "No mistake was found."))


def test_someone_who_fell_would_have_stood():
    audit = against_a_wight_of(20, TOO_MUCH + "Lampwright: The wight goes down.\n")
    outcome, words = verdict_of(audit)
    assert (ledgers(audit), outcome) == ((0, 2), Outcome.CHANGED)
    assert "Wight would have stood, on 2 HP, instead of reaching 0 in round 1" in words


def test_someone_who_stood_would_have_fallen():
    audit = against_a_wight_of(17, TOO_LITTLE + "Lampwright: Wight has 2 left.\n")
    outcome, words = verdict_of(audit)
    assert (ledgers(audit), outcome) == ((2, 0), Outcome.CHANGED)
    assert "Wight would have reached 0 HP in round 1 (line 7) instead of standing" in words


def test_someone_would_have_fallen_a_round_sooner():
    audit = against_a_wight_of(17, TOO_LITTLE + "Lampwright: Round 2, Brannoc.\n" + swing())
    outcome, words = verdict_of(audit)
    assert (ledgers(audit), outcome) == ((0, 0), Outcome.CHANGED)
    assert "reached 0 HP in round 1 (line 7) and not in round 2" in words


def test_a_mistake_that_moves_a_ledger_and_not_the_outcome():
    audit = against_a_wight_of(60, TOO_MUCH + "Lampwright: Wight has 38 left.\n")
    assert (found(audit), ledgers(audit)) == (["violation arithmetic"], (38, 42))
    assert verdict_of(audit) == (Outcome.UNCHANGED, "Nobody would have stood or fallen differently.")


WRONG_MISS = (
    f"FenBran: ::brings his axe down on the wight::\n{rolled('1d20', 12)}FenBran: 14 to hit\nLampwright: Miss.\n"
)


def test_a_wrongly_called_miss_gives_the_range_of_the_damage_never_rolled():
    audit = against_a_wight_of(20, WRONG_MISS)  # 2d48 score 0 to 14, the axe is 1 to 8, and Strength is 4
    outcome, words = verdict_of(audit)
    assert (found(audit), ledgers(audit), outcome) == (["violation hit-call"], (20, None), Outcome.UNKNOWN)
    assert "a wrongly called miss has no damage roll. By the rules they end on 0 to 15 HP." in words


def test_a_wrongly_called_miss_that_could_fell_nobody_changes_nothing():
    assert verdict_of(against_a_wight_of(27, WRONG_MISS))[0] is Outcome.UNCHANGED


def test_an_open_query_gives_both_outcomes_and_moves_no_ledger():
    draft = re.sub(r"(?s)abilities = \[.*?\n\]", "draft = true", ROSTER)
    audit = against_a_wight_of(20, swing("9 + 5 + 7 = 21 damage"), draft)
    outcome, words = verdict_of(audit)
    assert (found(audit), ledgers(audit), outcome) == (["query damage-total"], (0, 0), Outcome.UNKNOWN)
    assert "If it is dismissed, Wight falls in round 1" in words
    assert "if upheld, Wight would have stood, on 2 HP" in words


def test_a_player_felled_by_a_blow_with_no_dice_falls_on_the_dms_word():
    blow = "Lampwright: The wight swings its claws at Brannoc. 19 hits, 35 damage\nFenBran: 32 taken, 0 left\n"
    audit = against_a_wight_of(60, swing() + blow)
    outcome, words = verdict_of(audit)
    assert (found(audit), ledgers(audit, "Brannoc"), outcome) == ([], (0, 0), Outcome.UNKNOWN)
    assert "The blow that felled Brannoc in round 1 (line 8) rests on the DM's word alone." in words


def test_each_encounter_has_its_own_verdict():
    second = "Lampwright: The wight goes down. Combat over.\nLampwright: New combat. Lurker: 50 HP, DC 12. Round 1.\n"
    audit = against_a_wight_of(20, TOO_MUCH + second + swing(does="::brings his axe down on the lurker::"))
    assert [verdict.outcome for verdict in audit.verdicts] == [Outcome.CHANGED, Outcome.UNCHANGED]
