"""An archive's totals, by log and by player, with nothing counted twice."""

import sys
from bisect import bisect_right
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from auditor.archive import fairness
from auditor.archive.scenes import Match, Scenes
from auditor.archive.summary import Log, Mention, Summary
from auditor.audit import Status
from auditor.judging.rules import Level
from auditor.names import name_key


@dataclass(slots=True)
class Appearance:
    """One player in one log."""

    log: Log
    roles: tuple[str, ...] = ()
    rolls: int = 0
    mentions: tuple[Mention, ...] = ()


@dataclass(slots=True)
class Player:
    name: str
    appearances: list[Appearance] = field(default_factory=list)
    dice: fairness.Dice = field(default_factory=Counter)

    @property
    def rolls(self) -> int:
        return sum(appearance.rolls for appearance in self.appearances)

    @property
    def roles(self) -> list[str]:
        return list(dict.fromkeys(role for appearance in self.appearances for role in appearance.roles))

    def standing(self, level: Level) -> Counter[str]:
        """How many findings of a level stand, by rule."""
        mentions = (mention for appearance in self.appearances for mention in appearance.mentions)
        return Counter(mention.rule for mention in mentions if mention.level is level and not mention.dismissed)


class Archive:
    """Logs are added in order. What two of them share is counted with the first."""

    def __init__(self, skipped: Counter[str]) -> None:
        self.skipped = skipped
        """How many files were not logs, by what they were."""
        self.logs: list[Log] = []
        self.players: dict[str, Player] = {}
        """By name key."""
        self.rolls = 0
        self.findings: Counter[Level] = Counter()
        self._scenes = Scenes()
        self._mistakes: dict[int, Counter[int]] = {}

    def close(self) -> None:
        self._scenes.close()

    def add(self, summary: Summary) -> set[str]:
        """Gives the ids of the log's findings that an earlier log has."""
        log, number = summary.log, len(self.logs)
        self.logs.append(log)
        if summary.trace is None:
            return set()
        match = self._scenes.meet(number, summary.trace)
        repeated = self._repeated_findings(summary, match)
        mistakes = Counter(mention.mistake for mention in summary.mentions)
        for other in (number, *match.logs) if mistakes else ():
            self._mistakes[other] = self._mistakes.get(other, Counter()) | mistakes
        log.repeats, log.repeated_rolls = tuple(self.logs[other] for other in match.logs), len(match.rolls)
        new = [found for found in summary.mentions if found.id not in repeated and found.level is not Level.NOTE]
        log.duplicate = bool(match.logs) and len(match.rolls) == log.rolls and not new
        log.players = tuple(map(sys.intern, summary.roles))
        if not log.duplicate:
            self._count(summary, match.rolls, new)
        return repeated

    def _repeated_findings(self, summary: Summary, match: Match) -> set[str]:
        """Copies can differ, so a finding in a shared stretch is new unless the earlier log has it too."""
        earlier: Counter[int] = Counter()
        for other in match.logs:
            earlier |= self._mistakes.get(other, Counter())
        repeated = set()
        for mention in summary.mentions if earlier else ():
            following = bisect_right(summary.throws, mention.line, key=lambda throw: throw.line)
            shared = not summary.throws or not match.rolls.isdisjoint((following - 1, following))
            if shared and earlier[mention.mistake] > 0:
                earlier[mention.mistake] -= 1
                repeated.add(mention.id)
        return repeated

    def _count(self, summary: Summary, repeated_rolls: set[int], new: list[Mention]) -> None:
        appearances: defaultdict[str, Appearance] = defaultdict(lambda: Appearance(summary.log))
        for name, roles in summary.roles.items():
            self.players.setdefault(name_key(name), Player(name))
            appearances[name_key(name)].roles += tuple(map(sys.intern, roles))
        dice: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        for place, throw in enumerate(summary.throws):
            if place not in repeated_rolls:
                key = name_key(throw.roller)
                self.rolls += 1
                appearances[key].rolls += 1
                dice[key] += [(throw.sides, face) for face in throw.faces]
        mentions: defaultdict[str, list[Mention]] = defaultdict(list)
        for mention in new:
            self.findings[mention.level] += not mention.dismissed
            lighter = mention._replace(rule=sys.intern(mention.rule), speaker=sys.intern(mention.speaker))
            mentions[name_key(mention.speaker)].append(lighter)
        for key, appearance in appearances.items():
            if player := self.players.get(key):
                appearance.mentions = tuple(mentions[key])
                player.appearances.append(appearance)
                player.dice.update(dice[key])
                fairness.prepare_for(player.dice)

    def with_status(self, status: Status) -> list[Log]:
        return [log for log in self.logs if log.status is status]

    @property
    def repeating(self) -> list[Log]:
        return [log for log in self.logs if log.repeats]

    @cached_property
    def fairness(self) -> dict[str, fairness.Fairness]:
        """By name key, in order. It is worked out once, when every log is in."""
        return fairness.assess({key: self.players[key].dice for key in sorted(self.players)})
