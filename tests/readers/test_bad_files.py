import json
import os

import pytest

from auditor import limits
from auditor.errors import InputError
from auditor.readers import decode, load, read

BLANK = {"messages": [{"author": {"name": "Mira"}, "content": ""}, {"author": {"name": "Tor"}, "content": ""}]}
FILES = {
    "empty": (b"", "empty"),
    "only spaces": (b"\xef\xbb\xbf \r\n", "empty"),
    "picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "binary"),
    "pdf": (b"%PDF-1.4\nTitle: x", "binary"),
    "prose": (b"Dear all,\nWarning: the inn is shut.\n" + b"It opens on Monday.\n" * 9, "layout"),
    "table": (b"name\thp\nMira\t30\nMira\t20\n", "layout"),
    "unknown thread": (b"Mira\nMarch 3\nGlaive: 1d10 6 [1d10=6]\nGlaive: 1d10 2 [1d10=2]\n", "layout"),
    "unknown page": (b"<html><div>Mira</div><div>Mar 6, 2016</div><div>#1</div><p>hello</p>", "layout"),
    "csv": (b'AuthorID,Author,Date,Content,Attachments,Reactions\n"1","Mira","x","hi","",""', "JSON"),
    "discord html": (b'<!DOCTYPE html><div class="chatlog__message">hi</div>', "JSON"),
    "blank export": (json.dumps(BLANK).encode(), "blank"),
    "blank text export": (b"=" * 62 + b"\nGuild: A\n" + b"=" * 62 + b"\n[3/2/2024 9:04 PM] mira\n\n", "blank"),
    "other json": (b'{"name": "x"}', "no Discord messages"),
    "cut json": (b'{"messages": [\n{"content": "a', "line 2"),
    "long number": (b'{"messages": ' + b"9" * 9000 + b"}", "digits"),
    "damaged rtf": (b"{\\rtf1 \\u99999999 x}", "damaged"),
    "long line": (b"Mira: hi\nMira: " + b"1 + " * 200_000, "line 2 is too long"),
    "many lines": (b"\n" * limits.LINES + b"a\nb", "more lines"),
    "nested tags": (b"<html>" + b"<blockquote>" * 50_000, "nested"),
    "nested json": (b"[" * 50_000, "nested"),
    "nested rtf": (b"{\\rtf1" + b"{" * 50_000, "nested"),
    "nested brackets": (b"Mira: " + b"(" * 50_000, "too long"),
}


@pytest.mark.parametrize("kind", FILES)
def test_a_refusal_names_its_cause(kind):
    data, cause = FILES[kind]
    with pytest.raises(InputError, match=cause):
        read(data)


def test_paths_that_cannot_be_loaded(tmp_path):
    with (tmp_path / "huge").open("wb") as huge:
        huge.truncate(limits.FILE_BYTES + 1)
    for name, cause in [("huge", "too large"), ("missing", "no such file"), (".", "folder"), ("huge/x", "read|such")]:
        with pytest.raises(InputError, match=cause):
            load(tmp_path / name)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_refused_without_waiting(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="pipe"):
        load(tmp_path / "pipe")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "windows-1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_encodings_and_line_endings(encoding, ending):
    assert decode(f"Zoë:\xa0“hi”{ending}Tor: ok".encode(encoding)) == "Zoë: “hi”\nTor: ok"


def test_invisible_characters_go():
    assert decode("Zoe\u0308\u200b:\u202f\x1b[31mhi\x07\u202e".encode()) == "Zoë: hi"


def test_a_page_may_declare_its_encoding():
    assert "Мира" in decode('<meta charset="windows-1251">Мира'.encode("windows-1251"))


def test_honest_aim_logs_nest_deeply():
    line = '<B><FONT COLOR="#0000ff">Mira<!-- (9:41:07 PM)-->:<FONT> hi<BR>'
    assert read(f"<HTML>{line * 3000}".encode()).count == 3000
