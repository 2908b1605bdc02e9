"""Which lines of one copy are which lines of the other."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Sequence

from rapidfuzz.distance import Indel, Levenshtein

from auditor.compare.copies import Line
from auditor.names import name_key

Pair = tuple[int, int]
_LARGEST_TABLE = 10**8
"""Past this many cells, a stretch is aligned by a method that needs no table."""


def other_names(ours: list[Line], theirs: list[Line]) -> dict[str, str]:
    """Names that only the second copy has, each with the first copy's name for whoever says the same things."""
    our_names, their_names = ({name_key(line.speaker) for line in lines} for lines in (ours, theirs))
    pairs = _unique_pairs([line.content for line in ours], [line.content for line in theirs])
    votes = Counter((theirs[b].speaker, ours[a].speaker) for a, b in pairs)
    names: dict[str, str] = {}
    for (their, our), _ in votes.most_common():
        strangers = name_key(their) not in our_names and name_key(our) not in their_names
        if strangers and their not in names and our not in names.values():
            names[their] = our
    return names


def align(ours: Sequence[Hashable], theirs: Sequence[Hashable]) -> list[Pair]:
    """Equal items, in order. Those that occur once in each fix the rest, since `hit` or `ok` could be any of many."""
    numbers: dict[Hashable, int] = {}
    left, right = ([numbers.setdefault(item, len(numbers)) for item in items] for items in (ours, theirs))
    anchors = _longest_rising(_unique_pairs(left, right))
    pairs: list[Pair] = []
    a = b = 0
    for next_a, next_b in [*anchors, (len(left), len(right))]:
        if anchors and not pairs:
            # One copy may start far earlier, so the opening is matched backwards, from where they meet.
            backwards = _common(left[:next_a][::-1], right[:next_b][::-1])
            pairs += [(next_a - 1 - x, next_b - 1 - y) for x, y in reversed(backwards)]
        elif a < next_a and b < next_b:
            pairs += [(a + x, b + y) for x, y in _common(left[a:next_a], right[b:next_b])]
        pairs.append((next_a, next_b))
        a, b = next_a + 1, next_b + 1
    return pairs[:-1]


def _common(left: list[int], right: list[int]) -> list[Pair]:
    measure = Indel.editops if len(left) * len(right) < _LARGEST_TABLE else Levenshtein.editops
    blocks = measure(left, right).as_matching_blocks()
    return [(block.a + step, block.b + step) for block in blocks for step in range(block.size)]


def _unique_pairs(left: Sequence[Hashable], right: Sequence[Hashable]) -> list[Pair]:
    in_left, in_right = Counter(left), Counter(right)
    places = {item: place for place, item in enumerate(right) if in_right[item] == 1}
    return [(place, places[item]) for place, item in enumerate(left) if in_left[item] == 1 and item in places]


def _longest_rising(pairs: list[Pair]) -> list[Pair]:
    ends: list[int] = []
    lengths = []
    for _, b in pairs:
        lengths.append(length := bisect_left(ends, b))
        ends[length : length + 1] = [b]
    chain: list[Pair] = []
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == len(ends) - 1 - len(chain):
            chain.append(pair)
    return chain[::-1]
