import json
import socket
import tempfile
import tomllib
from io import BytesIO

import pytest
from click.testing import CliRunner

from auditor.cli import main
from auditor.drafting.writing import character_model
from auditor.systems import NAMES
from auditor.web import form, guard
from auditor.web.app import create_app
from tests.selfcheck.fights import CRITICAL, ROUND_ONE


def upload(text, name="log.txt"):
    return BytesIO(text.encode()), name


def exported(client, game, typed):
    return client.post("/character", data={"rules": game, "character": json.dumps(typed)}).json


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "127.0.0.1:8620", "Origin": "http://127.0.0.1:8620"}, 200),
        ({"Host": "[::1]:8620"}, 200),
        ({"Host": "elsewhere.example"}, 403),
        ({"Host": "localhost.elsewhere.example"}, 403),
        ({"Origin": "http://elsewhere.example"}, 403),
        ({"Origin": "http://localhost:1"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_only_its_own_host_and_origin_are_answered(client, headers, status):
    assert client.post("/check", headers=headers).status_code == status


def test_a_club_can_name_its_host():
    headers = {"Host": "club.example", "Origin": "https://club.example"}
    assert create_app(["Club.example"]).test_client().get("/", headers=headers).status_code == 200


def test_an_oversized_request_is_refused_clearly(client):
    response = client.post(
        "/audit", data=b"x" * (guard.REQUEST_BYTES + 1), content_type="multipart/form-data; boundary=b"
    )
    assert (response.status_code, response.json) == (413, {"error": guard.TOO_LARGE})


def test_a_large_upload_never_reaches_the_disk(client, monkeypatch):
    body = (
        b'--b\r\nContent-Disposition: form-data; name="log"; filename="a.txt"\r\n\r\n'
        + b"\0" * 2**20
        + b"\r\n--b--\r\n"
    )
    monkeypatch.setattr(tempfile, "TemporaryFile", None)
    assert (
        client.post("/audit", data=body, content_type="multipart/form-data; boundary=b").json["status"] == "unaudited"
    )


def test_a_files_name_is_not_opened(client, tmp_path):
    (tmp_path / "log.txt").write_text(ROUND_ONE)
    answer = client.post("/audit", data={"log": upload("", str(tmp_path / "log.txt"))}).json
    assert "the file is empty" in answer["report"]
    assert str(tmp_path) not in answer["report"]


def test_the_report_and_the_decisions_are_the_commands(client, tmp_path, monkeypatch):
    [finding] = [
        key
        for key, choices in client.post("/audit", data={"log": upload(ROUND_ONE)}).json["choices"].items()
        if choices
    ]
    decision = {"finding": finding, "action": "dismiss", "why": "A typo."}
    answer = client.post("/audit", data={"log": upload(ROUND_ONE), **decision}).json
    monkeypatch.chdir(tmp_path)
    (tmp_path / "log.txt").write_text(ROUND_ONE)
    (tmp_path / "decisions.toml").write_text(answer["decisions"])
    assert CliRunner().invoke(main, ["audit", "log.txt", "--html", "report.html"]).exit_code == 0
    assert (tmp_path / "report.html").read_text(encoding="utf-8") == answer["report"]


def test_the_forms_character_serves_under_the_name_that_was_given(client):
    typed = {"name": "Tamsin", "strength": "2", "weapons": [{"name": "cutlass", "kind": "melee"}], "abilities": "none"}
    fields = {"rules": "rankdice", "character": json.dumps(typed), "author": "rook77"}
    answer = client.post("/check", data={"draft": upload(CRITICAL + "18 + 5 + 6 = 29"), **fields}).json
    assert answer["status"] == "violations"


@pytest.mark.parametrize("game", NAMES)
def test_the_form_offers_the_games_roster_keys(game):
    keys = {info.alias or name for name, info in character_model(game).model_fields.items()}
    assert keys - {field.key for field in form.fields_of(game)} == {"npc", "from", "until", "draft"}


def test_an_export_is_a_draft_and_leaves_empty_boxes_unknown(client):
    typed = {
        "name": 'Mira "Red"',
        "hp": " ",
        "strength": "0",
        "armor": "mundane 30, 25 magic",
        "weaknesses": "cold iron x2, fire 1.5",
        "weapons": [{}],
        "abilities": [{"name": "Blink", "grants": "Evade", "hp_trait": "endurance intelligence", "save": "yes"}],
    }
    [entry] = tomllib.loads(exported(client, "rankdice", typed)["roster"])["character"]
    assert entry == {
        "name": 'Mira "Red"',
        "draft": True,
        "strength": 0,
        "armor": {"mundane": 30, "magic": 25},
        "weaknesses": {"cold iron": 2, "fire": 1.5},
        "abilities": [{"name": "Blink", "grants": ["evade"], "hp_trait": {"endurance": "intelligence"}, "save": True}],
    }


@pytest.mark.parametrize(
    ("typed", "error"),
    [
        ({"hp": "3"}, "your character needs a name"),
        ({"name": "A", "strength": "lots"}, "Strength: it should be a whole number"),
        ({"name": "A", "weapons": [{"name": "axe", "dice": "8"}]}, "Weapon 1, Dice: it should be dice"),
        ({"name": "A", "weapons": [{"dice": "1d8"}]}, "Weapon 1, Name: it is needed"),
        ({"name": "A", "weaknesses": "fire"}, "Weaknesses: write it like this"),
        ([1], "the character was not sent as the form makes it"),
    ],
)
def test_a_box_that_is_wrong_is_named(client, typed, error):
    assert exported(client, "rankdice", typed)["error"].startswith(error)


def test_a_busy_port_gets_a_clear_message():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(main, ["serve", "--no-browser", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 2
    assert "is in use" in result.stderr


def test_serving_every_address_needs_a_host_name():
    result = CliRunner().invoke(main, ["serve", "--no-browser", "--address", "0.0.0.0"])
    assert result.exit_code == 2
    assert "--host-name" in result.stderr
