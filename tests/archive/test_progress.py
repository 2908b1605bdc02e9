import io
import sys

from auditor.archive import progress


class Terminal(io.StringIO):
    def isatty(self):
        return True


def drawn_on(stream, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    monkeypatch.setattr(sys, "stderr", stream)
    bar = progress.ProgressBar(5)
    for _ in range(2):
        bar.advance()
        bar.hide()
    return stream.getvalue()


def test_a_terminal_gets_a_bar_and_its_cursor_back(monkeypatch):
    drawn = drawn_on(Terminal(), monkeypatch)
    assert "2/5" in drawn
    assert drawn.rfind("\x1b[?25h") > drawn.rfind("\x1b[?25l")


def test_a_file_gets_none(monkeypatch):
    assert drawn_on(io.StringIO(), monkeypatch) == ""
