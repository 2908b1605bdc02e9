"""Closing on a foe: distances, preemptive attacks, and blows that are taken without a dodge."""

from auditor.systems.stars.model.fighters import Fighter, slot_of
from auditor.systems.stars.model.rolls import Purpose
from auditor.systems.stars.play.declarations import just_rolled
from auditor.systems.stars.play.table import Distance, Table
from auditor.systems.stars.reading.line import Line, Mention, Role
from grammars.stars import vocabulary
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_FACING = ("cost", "risk", "face", "suffer", "provoke")
_ARRIVING = frozenset({"to", "within", "ending", "ends", "stopping", "stops", "halts"})


def closing(table: Table, line: Line, phrase: Phrase) -> None:
    if phrase.meant and line.word(phrase.end) not in ("off", "away", "out", "from"):
        table.closing = table.doer(line, phrase).fighter, line.number


def crowd(table: Table, line: Line, phrase: Phrase) -> None:
    """`three hungry wolves`, `they surround you`"""
    nouns = (word for word in line.marked.plain[phrase.end : phrase.end + 2] if word.endswith(("s", "men")))
    many = "n" not in phrase.parts or any(may_be_name(noun) and not slot_of(noun) for noun in nouns)
    table.crowded |= many and phrase.meant and not line.own and not line.has("when", "only")


def distance(table: Table, line: Line, phrase: Phrase) -> None:
    """Where someone has run up to is not where they came from."""
    arrived = table.closer(line) and ("adjacent" in phrase.parts or not _ARRIVING.isdisjoint(line.around(phrase, 2, 0)))
    to_a_place = line.marked.words[phrase.end : phrase.end + 2] == ["from", "the"] and line.word(phrase.end + 2) != "@"
    if "further" in phrase.parts:
        for last in table.distances[-1:] if phrase.meant else ():
            table.distances.append(Distance(line.stated(last.tiles.value + phrase.n), last.between))
    elif phrase.meant and not (arrived or to_a_place):
        named = (line.marked.names[name.at] for name in line.beside(phrase, Kind.NAME))
        table.distances.append(Distance(line.stated(phrase.n or 1), {one[0] for one in named if len(one) == 1}))


def preemptive(table: Table, line: Line, phrase: Phrase) -> None:
    doer, closer = table.doer(line, phrase), table.closer(line)
    if "told" in phrase.parts:
        # Striking first is a preemptive attack only by reach, or at someone who is on the way.
        doer = table.default_doer(line, phrase)
        if not (line.has("reach", "range", "longer", "outreaches") or (closer and closer.npc != doer.fighter.npc)):
            return
    reacting = any(phrase.at - cue.end < 5 for cue in line.before(phrase, Kind.DEFEND, Kind.UNDEFENDED))
    if not line.own and any(word.startswith(_FACING) for word in line.around(phrase, 3, 0)):
        return  # `it costs you a preemptive`
    if "too" in line.around(phrase, 4, 0) and "for" in line.around(phrase, 2, 0):
        return  # too short for one
    if not phrase.meant or reacting or (line.own and (doer.fighter is not line.own or _is_the_enemys(line, phrase))):
        return
    if attack := just_rolled(line, phrase, doer.fighter):
        attack.preemptive = line.said()
        return
    # `The preemptive attack hits` is about the one just made.
    just_made = any(attack.attacker is doer.fighter and attack.preemptive for attack in table.in_play[-1:])
    if (
        not just_made
        or any(line.after(phrase, Kind.STARS, Kind.DICE, Kind.VERSUS))
        or "again" in line.around(phrase, 2, 3)
    ):
        plan = table.plans[doer.fighter]
        plan.preemptive, plan.named = line.said(), doer.named
        plan.cues[Purpose.ATTACK] = table.cue(line, phrase)
        if closer and closer.npc != doer.fighter.npc and not plan.target:
            plan.target = Mention(closer, Role.OBJECT, True, phrase)


def _is_the_enemys(line: Line, phrase: Phrase) -> bool:
    """A player who writes `I` does not mean themselves by `he`."""
    if line.has("i", "me", "my") and {"he", "she", "it", "they"} & set(line.around(phrase, 4, 0)):
        return True
    return bool({"his", "her", "its", "the", "their"} & set(line.around(phrase, 2, 0))) and not line.named_in_sentence(
        phrase
    )


def sacrifice(table: Table, line: Line, phrase: Phrase) -> None:
    subject = line.subject_of(phrase)
    fighter = line.own or (subject.fighter if subject else None)
    asked = phrase.supposed or "or" in line.around(phrase, 6, 3) or "too" in line.around(phrase, 4, 0)
    asked = asked or line.word(phrase.at - 1) in vocabulary.NEGATORS
    if fighter and not asked:
        if attack := just_rolled(line, phrase, fighter):
            attack.sacrificial = line.said()
        elif line.own or fighter.npc:
            table.plans[fighter].sacrificial = line.said()
        _leave_undefended(table, fighter)


def undefended(table: Table, line: Line, phrase: Phrase) -> None:
    if not phrase.supposed and "or" not in line.around(phrase, 3, 3):
        _leave_undefended(table, line.own or table.doer(line, phrase).fighter)


def _leave_undefended(table: Table, fighter: Fighter) -> None:
    for attack in reversed(table.in_play):
        if attack.target is fighter and not attack.defense and not attack.undefended:
            attack.undefended, attack.last_line = True, table.line
            return
