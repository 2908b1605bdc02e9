"""How a roll is said to have gone. Only words that plainly go with it count, since a wrong claim is a violation."""

from auditor.systems.brp.reading.damage import specials_named
from auditor.systems.brp.reading.labels import DEFENSES, Use
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check, Claim
from auditor.systems.brp.tables import Success
from grammars.brp.cues import Cue

_LEVELS: dict[str, Success] = {
    **dict.fromkeys((Cue.HIT, Cue.SUCCESS, Cue.NORMAL, Cue.STOPPED), Success.SUCCESS),
    **dict.fromkeys((Cue.MISS, Cue.FAILURE, Cue.NOT), Success.FAILURE),
    Cue.SPECIAL: Success.SPECIAL,
    Cue.CRITICAL: Success.CRITICAL,
    Cue.FUMBLE: Success.FUMBLE,
}
_REFINING = (Cue.SPECIAL, Cue.CRITICAL, Cue.FUMBLE, Cue.NORMAL)
_NOT_OF_THIS_ROLL = """(?! [A THE] [SPECIAL CRITICAL FUMBLE] | [ON VS]? [N CHANCE OTHER] | NEED | IS [N ON] | IF
    | [LESS MINUS] A? LEVEL )"""
_BY_THE_GM = f"""[JOIN A IS JUST AND FOR]{{0,5}} (?: HE (?= [HIT MISS] BREAK ) )?
    (?P<level> LEVEL | NOT (?= [BREAK COMMA CLOSE] ) ) {_NOT_OF_THIS_ROLL}"""
_BY_A_PLAYER = f"""(?: END ROLLED COLON | (?: [JOIN A IS JUST AND FOR STOP SLASH NOW] | ME WORD (?= [IS A] )
    | THE (?= JUST ) | (?<= SUCCESS ) WORD (?= A [SPECIAL CRITICAL] BREAK ) ){{0,6}} )
    (?: [HE ME] (?= [HIT MISS] BREAK ) )?
    (?P<level> [LEVEL STOPPED] | NOT (?= [BREAK COMMA CLOSE SLASH] ) ) {_NOT_OF_THIS_ROLL}"""
_CONCLUSION = """(?: STOP (?= [NOW JUST WORD]{0,2} VS [HIS MY] NEED ) )?
    (?: [^ FIGURE BREAK NOT IF LEVEL USING NAME NAMES] | CHANCE ){1,12} IS [THE HE]? IS? A? (?P<level> LEVEL )
    (?= BREAK | COMMA AND )"""
"""`97, well under my skill, so a hit`"""
_UP_TO_THE_ROLL = "[JOIN ON WITH A CHANCE PERCENT ROLLED D100]{0,9} $"
_DEFENSE_AHEAD = f"""(?: GUARDING JUST? (?P<after> [FAILURE MISS SUCCESS] ) | (?P<done> STOPPED ) JUST?
    | (?P<before> [FAILURE MISS SUCCESS] ) [TO HIS A SECOND]{{0,2}} GUARDING ) {_UP_TO_THE_ROLL}"""
_ATTACK_AHEAD = f"""(?: (?P<verb> [HIT MISS] ) THE? [NAME HIM YOU]?
    | (?P<level> [FAILURE SUCCESS SPECIAL CRITICAL FUMBLE] ) ) {_UP_TO_THE_ROLL}"""


def claim_at(passage: Passage, place: int) -> Claim:
    return Claim(_LEVELS[passage.cue(place)], passage[place].line, passage.cue(place) == Cue.NORMAL)


def read_claim(check: Check, passage: Passage, before: Passage, *, narrated: bool) -> None:
    """`41, hit`, `02, a hit, critical!`; else `his parry fails (40%, rolled 77)`."""
    place = check.place + 1 if passage.between(check.place + 1, check.end).has("LEVEL") else check.end
    while found := passage.at(place, _BY_THE_GM if narrated else _BY_A_PLAYER):
        at, place = found.start("level"), found.end()
        if passage.supposed(at) or _is_of_another_roll(check, passage, at, narrated):
            break
        cue = passage.cue(at)
        if cue == Cue.NORMAL and passage.at(place, "[FAILURE MISS DAMAGE ATTACK]"):
            continue
        claim = claim_at(passage, at)
        opens_a_remark = passage.cue(at - 1) == Cue.STOP and passage.at(place, "WORD [WORD IS NOT] | COMMA? IS")
        # A dodge makes a blow miss, and a fumble may hit a friend.
        a_sequel = check.use in DEFENSES if cue == Cue.MISS else cue == Cue.HIT and before.has("FUMBLE")
        on_scenery = cue == Cue.HIT and passage.at(
            place, "[THE A]? WORD" if passage.after(at, "JUST") else "[THE A] WORD"
        )
        if (opens_a_remark or (narrated and (a_sequel or on_scenery))) and not check.fits(claim):
            break
        if check.claim is None or (cue in _REFINING and check.claim.level <= max(claim.level, Success.SUCCESS)):
            check.claim = claim
        check.end = max(check.end, place)
    found = None if check.claim or (narrated and check.use is not Use.ATTACK) else passage.at(check.end, _CONCLUSION)
    if (
        found
        and passage.affirmed(at := found.start("level"))
        and (check.use is Use.ATTACK or passage.cue(at) != Cue.HIT)
    ):
        check.claim, check.end = claim_at(passage, at), found.end()
    named = passage.at(check.end, "JOIN A? ATTACK BREAK")
    if not check.claim and named and specials_named(passage.between(*named.span())) and Success.SPECIAL in check.levels:
        check.claim = Claim(Success.SPECIAL, check.roll.line)
    if check.claim is None and (found := before.search(_DEFENSE_AHEAD if check.use in DEFENSES else _ATTACK_AHEAD)):
        at = max(map(found.start, found.groupdict()))
        check.claim = None if before.denied(at) else claim_at(before, at)


def _is_of_another_roll(check: Check, passage: Passage, at: int, narrated: bool) -> bool:
    cue = passage.cue(at)
    if passage.at(at + 1, "[THE HIS MY] [FIRST SECOND] GUARDING? [WITH ON] A? [ROLL N]"):
        return True
    if passage.after(at, "AND A") and passage.at(at + 1, "WORD A LEVEL"):
        return True  # `but a special beats a success`
    if check.use not in DEFENSES:
        return cue == Cue.STOPPED or (check.use is Use.ATTACK and bool(passage.at(at + 1, "HIS? GUARDING")))
    outside_bracket = passage.between(check.end, at).has("CLOSE")
    told_late = check.claim is None and cue in (Cue.FAILURE, Cue.SUCCESS)
    return narrated and (cue == Cue.HIT or (outside_bracket and not told_late))
