import tomllib

import pytest

from auditor.audit import Audit
from auditor.errors import InputError
from auditor.judging.accounts import Range, settle_accounts
from auditor.judging.findings import Decision
from auditor.replay.ledger import UNBOUNDED
from auditor.reports import ruling, summary, terminal
from auditor.reports.appeals import find_appeals
from auditor.reports.costs import excess
from auditor.reports.findings import show_findings
from tests.reports.fights import HOSTILE, ogre_fight

DISMISSED = Decision("dismiss", "The club was blessed.")


def test_a_finding_reads_like_a_compilers_message():
    assert """\
violation[arithmetic]: 5 + 3 + 2 is 10, not 12.
  --> logs/ogre.txt:7  (id 00000002)
    4 | Mira Vale: 4 + 6 + 2 = 12
    6 | OnlineHost: Corvid rolled 2 6-sided dice: 5 3
  > 7 | Corvid: 5 + 3 + 2 = 12
  Stated        5 + 3 + 2 = 12
  By the rules  5 + 3 + 2 = 10
  Made by       Corvid, for Old Ogre
  Favoured      Old Ogre
  Cost          Mira took 2 HP too many, which bears on the outcome
  Rule          A written sum adds up.
  Basis         added to the rulebook: plain arithmetic
""" in terminal.render(ogre_fight())


def test_a_result_says_what_it_does_not_know():
    text = terminal.render(ogre_fight())
    assert "3 of 4 rolls accounted for" in text
    assert "line 9 (Tam, 1d100)" in text
    assert "armor for Mira and Old Ogre: needs their armor" in text
    assert "Inferred from the log, not stated\n  - Mira: damage bonus 2 (line 4)" in text
    assert "high impact spar (from line 1)" in text
    assert text.count(summary.CAVEAT) == 1
    assert "\x1b" not in text


@pytest.mark.parametrize(
    ("dismissed", "sentence"),
    [
        ([], "1 violation was found, and it changed the outcome."),
        (["00000002"], "Nothing is proved wrong, but 1 query needs an answer."),
        (["00000002", "00000003"], "No violation stands after the moderator's decisions."),
    ],
)
def test_the_headline_follows_the_decisions(dismissed, sentence):
    assert summary.headline(ogre_fight(decisions=dict.fromkeys(dismissed, DISMISSED))) == sentence


def test_a_log_that_was_partly_checked_is_not_called_wholly_clean():
    audit = ogre_fight()
    audit.findings = []
    assert summary.headline(audit) == "No violation was found in what could be checked."


def test_decisions_are_shown_even_if_their_finding_is_gone():
    text = terminal.render(ogre_fight(decisions={"00000002": DISMISSED, "deadbeef": Decision("uphold", "Seen.")}))
    assert "dismissed[arithmetic]" in text
    assert "Dismissed by a moderator: The club was blessed." in text
    assert "Finding deadbeef is gone" in text
    assert "HP too many" not in text


def test_an_unaudited_log_gives_its_cause_and_no_verdict():
    audit = Audit("a.txt", error="no combat was found")
    assert terminal.render(audit) == "a.txt\nNot audited: no combat was found\n"
    assert "no combat was found" in ruling.render(audit, ruling.BBCODE)


def test_an_appeal_lists_each_blow_with_what_it_rests_on_and_cost():
    rows = [" ".join(line.split()) for line in terminal.render(ogre_fight(), "mira").splitlines()]
    assert "5 1 Took 9 from Old Ogre the DM's word 12 12" in rows
    assert "7 2 Took 12 from Old Ogre checked 0 2 Mira took 2 HP too many; violation: arithmetic" in rows
    assert "4 1 Dealt 12 to Old Ogre checked 18 18" in rows
    assert "In all, Mira lost 2 HP too many." in rows
    assert not any("timestamp-missing" in row for row in rows)


@pytest.mark.parametrize(("asked", "name"), [("MIRA", "Mira"), ("miravale", "Mira"), ("ogre", "Old Ogre")])
def test_an_appeal_is_found_by_name_player_or_word(asked, name):
    assert [appeal.name for appeal in find_appeals(ogre_fight(), asked)] == [name]


def test_a_stranger_is_refused_with_the_names_that_are_there():
    with pytest.raises(InputError, match=r'"Bo".*Mira and Old Ogre'):
        find_appeals(ogre_fight(), "Bo")


@pytest.mark.parametrize(
    ("low", "high", "words"),
    [
        (3, 3, "3 HP too many"),
        (-9, -4, "4 to 9 HP too few"),
        (-6, 0, "up to 6 HP too few"),
        (-UNBOUNDED, -2, "at least 2 HP too few"),
        (-UNBOUNDED, 0, "an unknown number of HP too few"),
        (-1, 2, "between 1 HP too few and 2 HP too many"),
    ],
)
def test_costs(low, high, words):
    assert excess(Range(low, high)) == words


def test_a_mistake_that_fells_nobody_does_not_bear_on_the_outcome():
    shown = show_findings(ogre_fight(hp=30))[0]
    assert (shown.cost, shown.deciding) == ("Mira took 2 HP too many", False)


@pytest.mark.parametrize(("line", "standing"), [(8, "as stated"), (10, "the DM's word")])
def test_a_stated_figure_is_the_dms_word_only_if_the_dm_said_it(line, standing):
    audit = ogre_fight()
    ledger = audit.replay.ledger
    ledger.settle(ledger.combatants[0], 5, line)
    audit.accounts = settle_accounts(ledger.combatants, audit.findings)
    assert find_appeals(audit, "ogre")[0].taken[-1][2:] == ("Said to have 5 left", standing)


def test_a_long_paragraph_is_quoted_at_its_figure():
    quote = show_findings(ogre_fight(aside=" and so on" * 200))[0].quotes[-1]
    assert "5 + 3 + 2 = 12" in quote.text
    assert len(quote.text) < 400


def test_roster_additions_are_toml_whatever_the_name():
    additions = tomllib.loads(summary.roster_additions(ogre_fight(name=HOSTILE)))
    assert [entry["name"] for entry in additions["character"]] == [HOSTILE, "Old Ogre"]


def test_joined_files_keep_their_own_line_numbers():
    text = terminal.render(ogre_fight(split_at=5))
    assert "--> pages/two.txt:2 " in text
    assert "--> pages/one.txt\n    4 | Mira Vale" in text
    assert "in round 2 (line 2 of two.txt)" in text


def test_names_and_paths_cannot_drive_the_terminal():
    text = terminal.render(ogre_fight(name="\x1b]0;x\x07Mira", path="a\x1b[2J\nb\udcff.txt"), "Mira Vale")
    assert not {"\x1b", "\x07", "\udcff"} & set(text)


def test_a_ruling_has_the_verdict_the_evidence_and_no_folder_names():
    text = ruling.render(ogre_fight(), ruling.BBCODE)
    assert text.startswith("[b]Audit of ogre.txt: 1 violation was found, and it changed the outcome.[/b]")
    assert "Line 7: Corvid: 5 + 3 + 2 = 12[/quote]\nStated: 5 + 3 + 2 = 12\nBy the rules: 5 + 3 + 2 = 10" in text


def test_a_log_cannot_add_markup_to_a_ruling():
    audit = ogre_fight(name=HOSTILE, aside=" " + HOSTILE)
    bbcode, markdown = (ruling.render(audit, dialect) for dialect in (ruling.BBCODE, ruling.MARKDOWN))
    assert bbcode.count("[quote]") == bbcode.count("[/quote]") == 2
    for active in ("[url", "<script", "@everyone", "http://"):
        assert active not in bbcode + markdown
    for active in ("**bold**", "[a](b)", "`c`"):
        assert active not in markdown
