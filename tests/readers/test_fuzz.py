"""Whatever is given, the readers give a sound transcript or a refusal."""

import os

from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.errors import InputError
from auditor.readers import join, read
from auditor.script import script_of
from tests.readers.containers import CONTAINERS
from tests.readers.test_containers import HOSTED, POSTED
from tests.readers.test_rollers import LINES

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "200"))
fuzz = settings(max_examples=EXAMPLES, deadline=None, derandomize=True, database=None)

ROLLS = [text for text, _ in LINES]
MARKS = '\n\n\t :,.-+=()[]<>{}*_~`@#\\"0d⇒²٣İ!%'
WORDS = "00|999999999999|1d0|0d6|kh|ro|[quote]|[/quote]|[s]|[/s]|Mira wrote:\n|OnlineHost: |(25:61) |\nAPP\n"
PIECES = st.sampled_from([*MARKS, *WORDS.split("|"), "[9:41 PM] ", "* ", "#1\n", "____\n", *ROLLS])
NOISE = st.lists(PIECES | st.text(max_size=3), max_size=6).map("".join)


@st.composite
def damaged(draw, texts):
    text = draw(texts)
    for _ in range(draw(st.integers(0, 4))):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + draw(NOISE) + text[at + draw(st.sampled_from([0, 0, 1, 3, 20, len(text)])) :]
    return text


@st.composite
def logs(draw):
    extra = draw(st.lists(st.tuples(st.sampled_from(["Mira", "Avrae", "OnlineHost"]), damaged(st.sampled_from(ROLLS)))))
    fight = draw(st.sampled_from([[], HOSTED, POSTED])) + extra[:5]
    return CONTAINERS[draw(st.sampled_from(sorted(CONTAINERS)))](fight)


def check(log):
    script = script_of(log)
    lines = [message.line for message in log.messages] + [event.line for event in script.events] + list(log.set_aside)
    assert all(1 <= line <= len(log.lines) for line in lines)
    assert all(message.speaker for message in log.messages)
    assert all(roll.roller for roll in script.rolls)


def read_or_refuse(data):
    try:
        return [("file", read(data))]
    except InputError as error:
        assert str(error)
        return []


@fuzz
@given(damaged(logs()), damaged(logs()))
def test_damaged_logs(one, other):
    parts = read_or_refuse(one.encode()) + read_or_refuse(other.encode())
    for _, log in parts:
        check(log)
    if parts:
        check(join(parts))


@fuzz
@given(st.binary(max_size=60) | NOISE.map(str.encode))
def test_any_bytes(data):
    for _, log in read_or_refuse(data):
        check(log)
