"""What is left when two copies have been lined up."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import StrEnum
from itertools import pairwise
from statistics import median_low

from rapidfuzz.fuzz import ratio

from auditor.compare.alignment import Pair, align, other_names
from auditor.compare.copies import Copy, Line
from auditor.errors import InputError
from auditor.names import name_key

_LAG = 8
"""How many shared lines a message can fall behind on its way to another person's screen."""
_REACH = 40
"""How far into a stretch of unmatched lines another wording of one is looked for."""
_ALIKE = 60
_DAY = 24 * 60 * 60


class Kind(StrEnum):
    CHANGED = "changed"
    MOVED = "moved"
    ONLY_A = "only_a"
    ONLY_B = "only_b"


@dataclass(slots=True)
class Difference:
    kind: Kind
    a: Line | None
    b: Line | None

    @property
    def about_a_roll(self) -> bool:
        return any(line and line.roll for line in (self.a, self.b))


@dataclass(slots=True)
class Comparison:
    a: Copy
    b: Copy
    same: list[tuple[Line, Line]] = field(default_factory=list)
    differences: list[Difference] = field(default_factory=list)
    before: tuple[list[Line], list[Line]] = ([], [])
    """What each copy has from before the other starts. It is no difference: people join at different times."""
    after: tuple[list[Line], list[Line]] = ([], [])
    names: dict[str, str] = field(default_factory=dict)
    """B's names for people whom A calls otherwise."""

    @property
    def clock_ahead(self) -> int | None:
        """By how many seconds B's clock is ahead of A's."""
        gaps = [b.clock - a.clock for a, b in self.same if a.clock is not None and b.clock is not None]
        return (median_low(gap % _DAY for gap in gaps) + _DAY // 2) % _DAY - _DAY // 2 if gaps else None


def compare(a: Copy, b: Copy) -> Comparison:
    matching = _Matching(a.lines, b.lines)
    if not matching.one_scene():
        raise InputError(f"{a.path} and {b.path} have too little in common to be copies of one scene")
    matching.find_moved()
    for start, end in matching.gaps():
        matching.explain(start, end)
    comparison = Comparison(a, b, names=matching.names)
    comparison.before, comparison.after = matching.margin(opening=True), matching.margin(opening=False)
    comparison.same = [(a.lines[x], b.lines[y]) for x, y in sorted(matching.pairs + matching.lagged)]
    comparison.differences = matching.differences()
    return comparison


class _Matching:
    """Lines are known by their places. Each step takes those that it explains out of `loose_a` and `loose_b`."""

    def __init__(self, ours: list[Line], theirs: list[Line]) -> None:
        self.ours, self.theirs = ours, theirs
        self.names = other_names(ours, theirs)
        self.keys_a = [(name_key(line.speaker), line.content) for line in ours]
        self.keys_b = [(name_key(self.names.get(line.speaker, line.speaker)), line.content) for line in theirs]
        self.pairs = align(self.keys_a, self.keys_b)
        self.shared_a, self.shared_b = [x for x, _ in self.pairs], [y for _, y in self.pairs]
        self.loose_a = set(range(len(ours))) - set(self.shared_a)
        self.loose_b = set(range(len(theirs))) - set(self.shared_b)
        self.lagged: list[Pair] = []
        self.unequal: list[tuple[Kind, int, int]] = []

    def one_scene(self) -> bool:
        """Any two fights share a few `ok`s and d20s; copies share most of the stretch that both cover."""
        if not self.pairs:
            return False
        (first_a, first_b), (last_a, last_b) = self.pairs[0], self.pairs[-1]
        tail = min(len(self.ours) - last_a, len(self.theirs) - last_b)
        covered = min(first_a, first_b) + min(last_a - first_a, last_b - first_b) + tail
        return len(self.pairs) * 3 >= covered and len(self.pairs) >= min(2, len(self.ours), len(self.theirs))

    def find_moved(self) -> None:
        waiting: defaultdict[tuple[str, str], deque[int]] = defaultdict(deque)
        for y in sorted(self.loose_b):
            waiting[self.keys_b[y]].append(y)
        rarity = Counter(self.keys_a + self.keys_b)
        for x in sorted(self.loose_a):
            here, twins = bisect_left(self.shared_a, x), waiting[self.keys_a[x]]
            while len(twins) > 1 and bisect_left(self.shared_b, twins[0]) < here - _LAG:
                twins.popleft()
            if not twins:
                continue
            low, high = sorted((here, bisect_left(self.shared_b, twins[0])))
            if high - low <= _LAG:
                y = self._take(x, twins.popleft())
                if any(self._ordered_with(x, other) for other in self.shared_a[low:high]):
                    self.unequal.append((Kind.MOVED, x, y))
                else:
                    self.lagged.append((x, y))
            elif rarity[self.keys_a[x]] == 2 and low > 0 and high < len(self.pairs):
                self.unequal.append((Kind.MOVED, x, self._take(x, twins.popleft())))

    def _ordered_with(self, x: int, other: int) -> bool:
        """Lag shuffles people's lines among each other, but not one person's words, nor one person's rolls."""
        return self.keys_a[x][0] == self.keys_a[other][0] and bool(self.ours[x].roll) == bool(self.ours[other].roll)

    def _take(self, x: int, y: int) -> int:
        self.loose_a.remove(x)
        self.loose_b.remove(y)
        return y

    def gaps(self) -> Iterator[tuple[Pair, Pair]]:
        return pairwise([(-1, -1), *self.pairs, (len(self.ours), len(self.theirs))])

    def explain(self, start: Pair, end: Pair) -> None:
        """Pair up what two copies have in each other's place."""
        xs = [x for x in range(start[0] + 1, end[0]) if x in self.loose_a]
        ys = [y for y in range(start[1] + 1, end[1]) if y in self.loose_b]
        if not xs or not ys:
            return
        if _run_together(self.keys_a, xs) == _run_together(self.keys_b, ys):
            self.loose_a.difference_update(xs)
            self.loose_b.difference_update(ys)
            return
        at_an_end = start[0] < 0 or end[0] == len(self.ours)
        if start[0] < 0:
            xs.reverse()
            ys.reverse()
        if at_an_end:
            reach = min(len(xs), len(ys)) + _LAG
            xs, ys = xs[:reach], ys[:reach]
        scored = [
            (-score, abs(row - column), x, ys[column])
            for row, x in enumerate(xs)
            for column in range(max(row - _REACH, 0), min(row + _REACH, len(ys)))
            if (score := self._likeness(x, ys[column], alone=len(xs) == len(ys) == 1)) >= _ALIKE
        ]
        for *_, x, y in sorted(scored):
            if x in self.loose_a and y in self.loose_b:
                self.unequal.append((Kind.CHANGED, x, self._take(x, y)))

    def _likeness(self, x: int, y: int, alone: bool) -> float:
        ours, theirs = self.ours[x], self.theirs[y]
        if self.keys_a[x][0] != self.keys_b[y][0]:
            return _ALIKE if ours.content == theirs.content else 0
        if ours.roll and theirs.roll:
            return 100 if ours.roll.dice == theirs.roll.dice else _ALIKE
        if ours.roll or theirs.roll:
            return 0
        return 100 if alone else ratio(ours.content, theirs.content)

    def margin(self, opening: bool) -> tuple[list[Line], list[Line]]:
        """At either end, what the copy that runs further has beyond the other's last line."""
        matched = [*self.pairs, *self.lagged, *((x, y) for _, x, y in self.unequal)]
        sides = []
        for side, loose in enumerate((self.loose_a, self.loose_b)):
            edge = (min if opening else max)(pair[side] for pair in matched)
            sides.append(sorted(place for place in loose if (place < edge if opening else place > edge)))
        if len(sides[0]) > len(sides[1]):
            self.loose_a.difference_update(sides[0])
            return [self.ours[x] for x in sides[0]], []
        if len(sides[1]) > len(sides[0]):
            self.loose_b.difference_update(sides[1])
            return [], [self.theirs[y] for y in sides[1]]
        return [], []

    def differences(self) -> list[Difference]:
        found = [(x, Difference(kind, self.ours[x], self.theirs[y])) for kind, x, y in self.unequal]
        found += [(x, Difference(Kind.ONLY_A, self.ours[x], None)) for x in self.loose_a]
        found += [(y, Difference(Kind.ONLY_B, None, self.theirs[y])) for y in self.loose_b]

        def order(item: tuple[int, Difference]) -> tuple[int, bool, int]:
            place, difference = item
            return bisect_left(self.shared_a if difference.a else self.shared_b, place), not difference.a, place

        return [difference for _, difference in sorted(found, key=order)]


def _run_together(keys: list[tuple[str, str]], places: list[int]) -> list[tuple[str, str]]:
    """Each speaker's unbroken words, since formats break a long message in different places."""
    return [(speaker, word) for speaker, content in map(keys.__getitem__, places) for word in content.split()]
