"""Each shortcut gives what the slow way gives."""

from string import ascii_lowercase

import pytest

from grammars.rollers import rolls_in
from grammars.rollers.host import imitates_host, is_host
from grammars.rollers.layouts import LAYOUTS


def test_every_name_one_slip_from_the_hosts_imitates_it():
    cuts = [("onlinehost"[:at], "onlinehost"[at:]) for at in range(11)]
    slips = {start + end[1:] for start, end in cuts} | {start + end[1::-1] + end[2:] for start, end in cuts}
    slips |= {start + letter + end[skip:] for start, end in cuts for letter in ascii_lowercase for skip in (0, 1)}
    assert [name for name in slips if not is_host(name) and not imitates_host(name)] == []


def test_typed_shapes_are_tried_last_so_leaving_them_out_changes_no_other():
    typed = [layout.writer == "anyone" for layout in LAYOUTS]
    assert typed == sorted(typed)


@pytest.mark.parametrize("text", ["1d20 ⇒ (14) = 14, so 1d8 = 5", "1d6 = 4\nMira rolled 3 using 1d8."])
def test_leaving_out_typed_shapes_keeps_the_rollers(text):
    found = rolls_in(text)
    assert len(found) == 2
    assert rolls_in(text, typed=False) == [one for one in found if one.layout.writer != "anyone"]
