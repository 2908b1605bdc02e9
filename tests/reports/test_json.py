import json

from auditor.audit import Audit
from auditor.judging.findings import Decision
from auditor.reports.json import document, render
from tests.reports.fights import ogre_fight


def read(audit, character=None):
    return json.loads(render(audit, character))


def test_the_document_holds_each_log_in_order():
    whole = json.loads("".join(document(map(render, [ogre_fight(), Audit("b\udcff.txt", error="empty")]))))
    assert whole["schema_version"] == 1
    assert [(log["status"], log["error"]) for log in whole["logs"]] == [("violations", None), ("unaudited", "empty")]
    assert whole["logs"][0].keys() == whole["logs"][1].keys()


def test_keys_can_follow_the_logs():
    whole = json.loads("".join(document([], lambda: {"archive": {"skipped": 2}})))
    assert (whole["logs"], whole["archive"]) == ([], {"skipped": 2})


def test_the_keys_that_scripts_rely_on():
    log = read(ogre_fight())
    assert (log["path"], log["format"], log["messages"]) == ("logs/ogre.txt", "chat", 10)
    assert log["rolls"][1] == {"line": 3, "roller": "Mira Vale", "dice": "2d6", "faces": [4, 6], "purpose": "weapon"}
    assert log["combatants"][1].items() >= {"name": "Mira", "hp": 0, "hp_corrected": 2}.items()
    finding = {"id": "00000002", "rule": "arithmetic", "level": "violation", "actor": "Old Ogre", "speaker": "Corvid"}
    finding |= {"line": 7, "stated": 12, "expected": 10, "message": "5 + 3 + 2 is 10, not 12.", "evidence": [4, 6, 7]}
    assert log["findings"][1].items() >= finding.items()


def test_verdicts_and_limits():
    log = read(ogre_fight())
    assert (log["outcome"], log["rolls_accounted_for"]) == ("changed", 3)
    assert (log["verdicts"][0]["match"], log["verdicts"][0]["match_source"]) == ("high-impact-spar", "line 1")
    assert log["unchecked"][0]["needs"] == "their armor"
    assert log["inferred"] == [{"actor": "Mira", "what": "damage bonus", "value": 2, "line": 4}]


def test_a_dismissed_violation_is_kept_and_marked():
    log = read(ogre_fight(decisions={"00000002": Decision("dismiss", "Allowed."), "gone": Decision("uphold", "")}))
    assert log["status"] == "queries"
    assert log["findings"][1]["dismissed"]
    assert log["findings"][1]["decision"] == {"outcome": "dismiss", "why": "Allowed."}
    assert log["decisions"]["orphaned"] == ["gone"]


def test_a_joined_finding_names_its_own_file_and_line():
    finding = read(ogre_fight(split_at=5))["findings"][1]
    assert (finding["file"], finding["line"], finding["transcript_line"]) == ("pages/two.txt", 2, 7)
    assert finding["evidence"] == [4, 1, 2]
    assert finding["evidence_files"] == ["pages/one.txt", "pages/two.txt", "pages/two.txt"]


def test_an_appeal():
    (appeal,) = read(ogre_fight(), "Mira")["appeals"]
    blows = [(blow["amount"], blow["standing"], blow["cost"]) for blow in appeal["taken"]]
    assert blows == [(21, None, [0, 0]), (9, "the DM's word", [0, 0]), (12, "checked", [2, 2])]
    assert [blow["line"] for blow in appeal["dealt"]] == [4, 8]
