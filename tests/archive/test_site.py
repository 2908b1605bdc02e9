import errno
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from tests.archive.fights import aol, fight, run, save

LOGS = {"a/2005/quest.log": aol(fight(1, mistakes=[2])), "a/2006/quest.log": aol(fight(2)), "a/broken.log": ""}


def pages(folder="site"):
    return {path.as_posix(): path.read_text() for path in Path(folder).rglob("*") if path.is_file()}


def test_every_log_and_player_has_a_page_and_every_link_leads_somewhere():
    save(LOGS)
    run("audit", Path("a").absolute(), "--html", "site")
    site = pages()
    assert [sum(f"/{kind}/" in name for name in site) for kind in ("logs", "players")] == [3, 3]
    for name, text in site.items():
        for target, anchor in re.findall(r'<a [^>]*href="([^"#]*)#?([^"]*)"', text):
            linked = (Path(name).parent / target if target else Path(name)).read_text()
            assert not anchor or f'id="{anchor}"' in linked, (name, target, anchor)
    assert "The file is empty" in site["site/index.html"]
    assert not any(str(Path.cwd()) in text for text in site.values())


def test_names_from_logs_never_steer_where_a_page_goes():
    names = ["../../up", "CON", "Ana.", "Ана", "Аня", "<i>x</i>"]
    save({"a/" + "long" * 60 + ".log": aol(fight(1, names)), 'a/<script>"#?.log': aol(fight(2)), "a/\udcff.log": ""})
    run("audit", "a", "--html", "site")
    assert sorted(path.name for path in Path().iterdir()) == ["a", "site"]
    site = pages()
    assert all(re.fullmatch(r"site/(index|(logs|players)/[a-z0-9-]{14,61})\.html", name) for name in site)
    assert sum("/players/" in name for name in site) >= len(names)
    assert not any(markup in text for text in site.values() for markup in ("<i>x", '<script>"#'))


def test_a_new_run_replaces_and_removes_only_its_own_pages():
    theirs = {"a/site/notes.md": "mine", "a/site/players/ana-0123456789ab.html": "Ana: mine too"}
    save(LOGS)
    run("audit", "a", "--html", "a/site")
    save(theirs)
    Path("a/2005/quest.log").unlink()
    run("audit", "a/2006", "--html", "a/site")
    site = pages("a/site")
    assert sum("/logs/" in name for name in site) == 1
    assert theirs.items() <= site.items()


@pytest.mark.parametrize("name", ["site", "site/index.html", "site/logs"])
def test_someone_elses_file_in_the_way_is_refused_before_anything_is_written(name):
    save(LOGS | {name: "mine"})
    result = run("audit", "a", "--html", "site")
    assert (result.exit_code, result.stdout) == (2, "")
    assert name in result.stderr
    assert Path(name).read_text() == "mine"
    assert len(pages(".")) == len(LOGS) + 1


def test_a_full_disk_leaves_the_earlier_pages_whole(monkeypatch):
    def half_then_full(path, data, write=Path.write_bytes):
        write(path, data[:100])
        raise OSError(errno.ENOSPC, "No space left on device")

    save(LOGS)
    run("audit", "a", "--html", "site")
    before = pages()
    monkeypatch.setattr(Path, "write_bytes", half_then_full)
    result = run("audit", "a", "--html", "site")
    assert result.exit_code == 2
    assert "No space left on device" in result.stderr
    assert pages() == before


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
def test_ctrl_c_leaves_no_half_written_page():
    save({f"a/{seed}.log": aol(fight(seed, rounds=20)) for seed in range(400)})
    start = "import signal; signal.signal(2, signal.default_int_handler); from auditor.cli import main; main()"
    command = [sys.executable, "-c", start, "audit", "a", "--html", "site", "--jobs", "2"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        while not any(Path("site/logs").glob("*.html")) and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == "auditor: interrupted\n"
    site = pages()
    assert 0 < len(site) < 400
    assert all(text.rstrip().endswith("</html>") for text in site.values())
