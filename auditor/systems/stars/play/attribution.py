"""Which attack a figure of damage belongs to, when several are open."""

from auditor.systems.stars.model import contests
from auditor.systems.stars.model.attack import Attack, Claim
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.model.rolls import Purpose
from auditor.systems.stars.play import attacks
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.reading.line import Line, Role
from grammars.stars import vocabulary
from grammars.stars.introductions import may_be_name
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_JUST_NOW, _LONG_AGO = 3, 12
"""In lines before the message."""


def victim_of(line: Line, phrase: Phrase, claim: Claim) -> Fighter | None:
    """Whom the words say that the damage is dealt to."""
    names, costs = line.marked.names, line.word(phrase.at).startswith("cost")
    entered = costs or line.word(phrase.at) == "/" or "listed" in phrase.parts
    given = [at for at in range(phrase.at, phrase.end) if at in names and entered]
    dealt_to = [at for at in range(phrase.end, phrase.end + 3) if at in names and line.word(phrase.end) in ("to", "on")]
    for at in (given or dealt_to)[:1]:
        return names[at][0] if len(names[at]) == 1 else None
    struck, start = line.owner_of(phrase), phrase.at - (line.word(phrase.at - 1) == "for")
    if (
        struck
        and struck.named
        and line.word(start) == "for"
        and struck.phrase.end == start
        and line.word(start - 2).isalpha()
    ):
        return struck.fighter
    subject = line.subject_of(phrase)
    told_hit = any(hit.clause == phrase.clause for hit in line.before(phrase, Kind.HIT))
    if told_hit and struck and struck.named and struck.role is Role.OBJECT and line.word(start) == "for":
        return struck.fighter
    if subject and line.word(subject.phrase.at) in ("he", "she") and not line.has("you"):
        return None  # A GM may tell of a player's character that way too.
    if claim.taken and not costs and subject and subject.named and subject.role is Role.SUBJECT:
        return subject.fighter if subject.phrase.clause == phrase.clause else None
    return None


def attack_for(table: Table, line: Line, phrase: Phrase, claim: Claim, victim: Fighter | None) -> Attack | None:
    """It may be one that was declared and never rolled."""
    possible = [attack for attack in table.in_play if _is_possible(line, phrase, attack, claim, victim)]
    if not claim.written and not vocabulary.HAZARDS.isdisjoint(line.sentence_of(phrase)):
        # Bleeding or a fall is nobody's blow, unless a hit is waiting for its figure or has just this one.
        hits = (attack for attack in reversed(possible) if True in contests.outcomes(attack))
        return next(
            (
                attack
                for attack in hits
                if attack.damage in (None, claim.figure.value) or attack.claims[-1].before_armor
            ),
            None,
        )
    if len(possible) > 1:
        newest = possible[-1].line
        possible.sort(key=lambda attack: (_likelihood(line, phrase, attack, claim, newest), _turn(line, attack)))
    attack, declarer = possible[-1] if possible else None, _unrolled_attacker(table, line, victim)
    if not attack and line.own and victim is not line.own and any(line.before(phrase, Kind.HIT)):
        aimed = table.plans[line.own].target
        declarer = declarer or (line.own if aimed and not line.post.retracts else None)
    elif not attack and line.own and _tells_of_their_own_blow(line, phrase):
        declarer = declarer or line.own
    if declarer and attack:
        cue = table.plans[declarer].cues[Purpose.ATTACK]
        worked_afresh = (
            bool(attack.claims and claim.written) and not claim.follows and attack.damage != claim.figure.value
        )
        own_word = line.own is declarer is not attack.attacker and cue.shares_sentence(line, phrase) and not claim.taken
        if line.post.retracts or attack.line >= cue.said.line or not (worked_afresh or own_word):
            return attack
    return attacks.begin(table, line, phrase, declarer) if declarer else attack


def _tells_of_their_own_blow(line: Line, phrase: Phrase) -> bool:
    """`I stick it in the wing for 4 damage`, whatever the verb."""
    subject, verb, whom = [*line.sentence_of(phrase), "", ""][:3]
    now = may_be_name(verb) and not verb.endswith("ed") and not line.post.retracts
    return subject == "i" and now and whom in ("it", "him", "her") and line.word(phrase.at - 1) == "for"


def _unrolled_attacker(table: Table, line: Line, victim: Fighter | None) -> Fighter | None:
    for fighter, plan in reversed(table.plans.items()):
        if (cue := plan.cues.get(Purpose.ATTACK)) and fighter is not victim and line.own in (None, fighter):
            # `The club smashes into your ribs` tells of the attack just made, and declares no other.
            retold = any(
                a.attacker is fighter and table.apart(a.last_line, cue.said.line) <= 1 for a in table.in_play[-2:]
            )
            # A verb that led up to a roll of another kind was a figure of speech.
            thrown = table.latest_throw(fighter)
            spent = thrown is not None and thrown.line == cue.said.line and thrown.order > cue.order
            fresh = line.lag(cue.said.line) < _JUST_NOW and not (retold or spent)
            if plan.preemptive or (fresh and (line.own or fighter.npc)):
                return fighter
    return None


def _is_possible(line: Line, phrase: Phrase, attack: Attack, claim: Claim, victim: Fighter | None) -> bool:
    fixed = attack.target_named and not attack.directed
    if victim and victim is not attack.target and (fixed or victim.npc == attack.attacker.npc):
        return False
    if len(named := line.names_beside(phrase)) > 1 and named.isdisjoint(attack.parties):
        return False
    if line.post.retracts:
        return True
    if line.own and line.own not in attack.parties and attack.roll and not (attack.answered or attack.claims or victim):
        return False  # An onlooker gives no figure for a blow that is still in the air.
    to_a_player = line.word(phrase.at) == "take" or line.marked.words[phrase.end : phrase.end + 2] == ["to", "you"]
    if to_a_player and not (line.own or attack.attacker.npc or victim):
        return False
    if line.own and line.own not in attack.parties and not {"i", "my"}.isdisjoint(line.around(phrase, 4, 0)):
        return False
    just_now = line.lag(attack.last_line) <= _JUST_NOW or attack is line.post.focus
    if attack.settled:
        return just_now and attack.damage == claim.figure.value
    outcomes = contests.outcomes(attack)
    if outcomes == {False} and not any(call.hit for call in attack.calls) and line.word(phrase.at - 1) == "was":
        return False
    if attack.calls and attack.calls[-1].firm and not attack.calls[-1].hit:
        return just_now and (False not in outcomes or (True in outcomes and any(call.hit for call in attack.calls)))
    return just_now or bool(claim.written or attack.preemptive) or not (attack.lapsed or outcomes == {False})


def _likelihood(line: Line, phrase: Phrase, attack: Attack, claim: Claim, newest: int) -> int:
    named = line.names_beside(phrase)
    counted = [line.marked.names[name.at] for name in line.after(phrase, Kind.NAME) if line.word(name.end).isdecimal()]
    gear = [line.word(word.at) for word in line.beside(phrase, Kind.GEAR) if word.at < phrase.end]
    last = attack.claims[-1] if attack.claims else None
    given_twice = bool(last and last.taken and line.since(last.figure.line) == 1 and line.word(phrase.at) == "/")
    worked_twice = len(claim.added) > 1 and any(len(earlier.added) > 1 for earlier in attack.claims)
    signs = (
        (7, line.post.retracts and last),
        (7, line.post.retracts and last and line.lag(attack.last_line) <= _JUST_NOW),
        (7, line.post.retracts and not last and line.own is attack.attacker and attack.defense and claim.written),
        (6, line.own in attack.parties),
        (
            6,
            attack.damage == claim.figure.value
            and attack.last_line >= newest
            and not claim.written
            and not given_twice,
        ),
        (5, not last and (attack.calls or True in contests.outcomes(attack))),
        (4, attack is line.post.focus),
        (4, counted and attack.target in counted[0]),
        (4, attack.last_line == line.number and (claim.follows or (last and len(claim.added) < 2))),
        (3 * len(named & attack.parties) - 3 * len(named - attack.parties), True),
        (3, any(weapon.answers_to(word) for weapon in attack.weapons for word in gear)),
        (3, Blow.of(attack, [claim]).is_plausible),
        (2, attack.answered),
        (2, not last and attack.calls and line.lag(attack.calls[-1].said.line) <= 2),
        (-3, attack.line < newest and not (attack.answered or attack.calls or last or attack.preemptive)),
        (-3, attack.lapsed or attack.settled),
        (-4, attack.calls and not attack.calls[-1].hit),
        (-4, line.lag(attack.last_line) > _LONG_AGO),
        (-5, worked_twice and not line.post.retracts),
    )
    return sum(weight for weight, shown in signs if shown)


def _turn(line: Line, attack: Attack) -> int:
    """Among equals, hits that are waiting are dealt with in their order, and anything else is about the latest."""
    waiting = not attack.claims and True in contests.outcomes(attack) and line.lag(attack.line) <= _LONG_AGO
    return -attack.line if waiting else attack.last_line
