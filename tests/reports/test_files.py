import errno
from pathlib import Path

import pytest

from auditor.errors import InputError
from auditor.reports.files import PAGE_MARK, write_file

OLD, NEW = PAGE_MARK + "old", PAGE_MARK + "new"


@pytest.fixture
def page(tmp_path):
    write_file(tmp_path / "site" / "page.html", OLD)
    return tmp_path / "site" / "page.html"


def test_its_own_page_is_replaced_even_with_other_line_endings(page):
    page.write_bytes(OLD.replace("\n", "\r\n").encode())
    write_file(page, NEW, mark=PAGE_MARK)
    assert page.read_text() == NEW
    assert list(page.parent.iterdir()) == [page]


@pytest.mark.parametrize("content", [b"", b"my notes", b"\xff\xfe\x00"])
def test_another_file_is_not_replaced(page, content):
    page.write_bytes(content)
    with pytest.raises(InputError, match="did not write"):
        write_file(page, NEW, mark=PAGE_MARK)
    assert page.read_bytes() == content


def test_nothing_is_replaced_without_a_mark(page):
    with pytest.raises(InputError, match="there already"):
        write_file(page, NEW)


def test_an_input_is_not_replaced_under_another_name(page, tmp_path):
    (tmp_path / "link.html").symlink_to(page)
    with pytest.raises(InputError, match="being read"):
        write_file(tmp_path / "link.html", NEW, mark=PAGE_MARK, inputs=[page])
    assert page.read_text() == OLD


def test_a_folder_or_a_path_through_a_file_is_refused(page):
    with pytest.raises(InputError, match="is a folder"):
        write_file(page.parent, NEW, mark=PAGE_MARK)
    with pytest.raises(InputError, match="is not a folder"):
        write_file(page / "inner.html", NEW)


@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left on device"), InputError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_write_that_stops_halfway_leaves_the_old_page(page, monkeypatch, failure, raised):
    def write_half(path, data):
        path.write_text("half")
        raise failure

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(raised):
        write_file(page, NEW, mark=PAGE_MARK)
    assert page.read_text() == OLD
    assert list(page.parent.iterdir()) == [page]
