"""What part a name or a pronoun plays in its sentence."""

from enum import Enum, auto

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage
from grammars.brp import declarations as said
from grammars.brp.cues import Cue, cues

_POSSESSIVE = cues("NAMES HIS YOUR")
_AT_THE_HEAD = "(?: ^ | END | [RANKED ITEM] [JOIN STOP]? ) THE?"
_TITLED = """[EQUALS VS] THE? NAME
    | (?: [COMMA ON]? OPEN? [DEX RANK]{0,2} [RANKED LOW] CLOSE? )? [COLON DASH] (?! [LEFT BEFORE TAKES] )"""
_TAKES_A_BLOW = "[COLON DASH] [^ BREAK NAME NAMES HE HIS ROLL ATTACK HIT WEAPON]{1,20} COMMA TAKES TAKEN"
_RANK_AND_COLON = "[COMMA OPEN] [DEX RANK]{0,2} RANKED CLOSE? COLON"
_ON_A_RANK = "[WORD IS]{0,2} [COMMA OPEN]? (?: ON [DEX RANK]{0,2} | RANK ) RANKED"
_NEXT_UP = "(?: ^ | BREAK ) (?: [AND FIRST SECOND THIRD] | THROUGH THE )? COMMA? THE? | AND THROUGH HIM THE?"
_OWN_DEFENSE = "(?! WORD WORD ) [LEVEL FIRST SECOND WORD SHIELD WEAPON]{0,2} GUARDING"
_GOVERNED = "[PREPOSITION ATTACK HIT MISS GUARDING TAKES THROUGH ABSORBS STOPPED] THE? | NAME EQUALS"
_AFTER_A_VERB = "(?: [NAME NAMES HE YOU] | THE [WORD WEAPON] ) .{0,99} [WORD CLOSE] THE? $"
_NOTHING_TELLING = """(?: OPEN [^ CLOSE ROLL CHANCE]{1,8} CLOSE
    | [^ NAME NAMES BREAK GUARDING LEVEL ATTACK WEAPON SHIELD AMMO CAST CHANCE ROLL
        LEFT BEFORE TAKEN AMOUNT PART ARMOR BLEED WOUNDED STUN CON THRESHOLD STOPPED] ){0,14}"""
_DEFENDS = (
    "GUARDING | LEVEL{1,2} [HIS TO A THE WITH SECOND FIRST SHIELD]{0,3} GUARDING | ROLL [ON FOR] HIS GUARDING"
    " | ROLL VS HIS CHANCE PERCENT GUARDING"
    " | (?<! IS ) (?: [WEAPON SHIELD] [STOPPED ABSORBS TAKES GUARDING] | SHIELD (?! [ATTACK HIT MISS] ) | STOPPED )"
    " | (?<= ABSORBS ) NAMES [ATTACK WEAPON]"
)
_DEALS = "[WORD POINTS THROUGH] [WORD THROUGH IN PAST TO]* [HIS HIM THE] [IN ON THE WORD]{0,3} PART FOR AMOUNT"
_SUFFERS = "[LEFT BEFORE TAKEN PART ARMOR BLEED WOUNDED STUN CON THRESHOLD] | (?<= IS ) HIT | ROLL VS HIS? CON"
_MEETS_A_DEFENSE = """WORD (?: [FAILURE MISS] HIS | TAKES | WORD GUARDING OPEN
    | [WORD PAST]{1,2} (?: HIS | A | THE NAMES ) LEVEL? [USING] )"""
_STRIKES = "[ATTACK LEVEL CAST CHANCE ROLL]"
_CARRIES_ON = "[ATTACK HIT MISS CHANCE ROLL AMOUNT GUARD STOPPED]"


class Role(Enum):
    ACTS = auto()
    HEADS = auto()
    """Stands after a rank, with no word yet of what they do."""
    DEFENDS = auto()
    SUFFERS = auto()
    OBJECT = auto()
    NONE = auto()


def role_at(post: Passage, place: int, *, attack_pending: bool) -> Role:
    """`attack_pending` is true of a player whose attack the GM has yet to tell."""
    cue = post.cue(place)
    if cue in _POSSESSIVE and post.at(place + 1, _OWN_DEFENSE):
        return Role.DEFENDS
    if post.after(place, "[ABSORBS GUARDING STOPPED]") and post.at(place, "NAMES [ATTACK WEAPON]") and attack_pending:
        return Role.ACTS
    if cue == Cue.NAME and post.after(place, "(?<! CON ) ROLLED FOR") and not post.at(place + 1, "JOIN? GUARDING"):
        return Role.ACTS
    if is_passive_subject(post, place):
        return Role.SUFFERS
    if _is_object(post, place):
        return Role.OBJECT
    heads = cue == Cue.NAME and (post.after(place, _AT_THE_HEAD) or bool(post.at(place + 1, _RANK_AND_COLON)))
    if heads and post.at(place + 1, "[COLON DASH] GUARDING"):
        return Role.DEFENDS
    if heads and not attack_pending and post.at(place + 1, _TAKES_A_BLOW):
        return Role.SUFFERS
    if heads and post.at(place + 1, _TITLED) and post.row(place).since(place).has("[ROLL GUARD ATTACK HIT MISS]"):
        return Role.ACTS
    role = _by_predicate(post, place, attack_pending)
    ranked = post.at(place + 1, "[OPEN COMMA] [DEX RANK LOW]") or post.after(place, "[RANKED ITEM] [JOIN STOP]? THE?")
    next_up = post.after(place, _NEXT_UP) and post.at(place + 1, _ON_A_RANK)
    comes_up = cue == Cue.NAME and (next_up or post.between(place + 1, place + 2).mentions(said.TAKES_A_TURN))
    return Role.HEADS if role is Role.NONE and ((heads and ranked) or comes_up) else role


def is_passive_subject(post: Passage, place: int) -> bool:
    """`Ana is struck in the leg by Bo`"""
    found = post.at(place, "NAME IS [JUST WORD]? (?P<verb> [ATTACK HIT] ) [^ BREAK NAME NAMES]{0,12} PAST THE? NAME")
    return bool(
        found and not post[found.start("verb")].text.endswith("ing") and "by" in post.sentence(place).text.split()
    )


def _is_object(post: Passage, place: int) -> bool:
    if post.between(place - 2, place + 2).mentions(said.FORESTALLS):
        return True
    if post.after(place, "BREAK THROUGH THE") and post[place - 1].text == "that":
        return False
    if post.after(place, "METRES TO WORD THE?"):
        return True
    if post.after(place, "[STOPPED THROUGH] THE") and post.at(place, "NAME ATTACK ON"):
        return False
    if post.after(place, _GOVERNED):
        return not post.after(place, "(?: ^ | [BREAK GUARDING STOPPED] ) [MISS FAILURE THROUGH] THE?")
    if (
        post.after(place, "WORD THE?")
        and post.at(place + 1, "[PREPOSITION BREAK] | (?: OPEN | (?<= WORD WORD . ) COLON ) [ROLL CHANCE]")
        and post.cue(place) == Cue.NAME
    ):
        return True
    if post.after(place, "[NAME WORD] [ROLLED WORD]") and post.at(place, "NAME [PAST IN ON] THE PART"):
        return True
    goes_on = post.cue(place) not in _POSSESSIVE and post.at(place + 1, "[ATTACK GUARDING HIT MISS TAKES LEFT]")
    return not goes_on and post.clause(place).between(place - 20, place).has(_AFTER_A_VERB)


def _by_predicate(post: Passage, place: int, attack_pending: bool) -> Role:
    possessive, named = post.cue(place) in _POSSESSIVE, bool(post[place].who)
    at = post.end_of(place + 1, _NOTHING_TELLING)
    passed, rest = post.between(place + 1, at), post.sentence(place).since(at)
    if named and not possessive and not post.named(place).npc and passed.text.endswith(("and it", "but it")):
        return Role.NONE
    if possessive and post.at(place + 1, "[WEAPON AMMO ATTACK] [^ BREAK]{0,2} IS [JUST WORD]? STOPPED"):
        return Role.ACTS
    if named and possessive and post.at(place + 1, _MEETS_A_DEFENSE) and attack_pending:
        return Role.ACTS  # `Ana's guard` is the one whom she attacks.
    if post.at(at, _DEFENDS):
        return Role.DEFENDS
    if named and not passed.has("[TAKES IS HAS]"):
        point = possessive and attack_pending and post.at(place + 1, "[POINTS WORD] [^ BREAK]{0,3} [THROUGH IN PAST]")
        if point or post.at(place + 1, _DEALS) or (post.at(at, "PART") and passed.has("HIM [IN ON] THE $")):
            return Role.ACTS
    if post.at(at, _SUFFERS) or (post.at(at, "AMOUNT") and passed.has("TAKES")):
        return Role.SUFFERS
    if post.at(at, "AMOUNT") or (post.at(at, _STRIKES) and (post.affirmed(at) or rest.has("ROLL"))):
        return Role.ACTS
    if post.at(at, "[WEAPON SHIELD AMMO]"):
        return Role.ACTS if rest.has(_CARRIES_ON) or (possessive and named and attack_pending) else Role.NONE
    reaches = named and post.at(at, "[NAME NAMES]") and post.named(at).npc != post.named(place).npc
    return (
        Role.ACTS
        if reaches and rest.has("[ROLL PART GUARD AMOUNT]") and not passed.has("[COMMA AND TAKES] THE? $")
        else Role.NONE
    )


def victim_in(sentence: Passage) -> int | None:
    """The place of the name of whoever is hurt."""
    for written in (
        "NAMES WORD? [PART ARMOR] | NAME IS HIT",
        "(?: (?<= DAMAGE TO ) | (?<= DAMAGE TO THE ) ) NAME",
        "(?<! PAST ) NAME (?= TAKES [^ FIGURE]{0,2} [TAKEN AMOUNT] | [IN ON PAST] OWNED PART | FOR AMOUNT | TAKEN )",
    ):
        for place in sentence.all(written):
            if not sentence.at(place + 1, "PART [ATTACK HIT MISS]"):
                return place
    return None


def subject_at(passage: Passage, place: int, otherwise: Fighter | None) -> Fighter | None:
    """Whom the words at a place are about: the sentence's subject, or the last one before it."""
    sentence = passage.sentence(place)
    if passage.clause(place).until(place).has("(?<! PREPOSITION ) THE WORD{1,3} IS") and not passage.clause(
        place
    ).until(place).has("NAME"):
        return None
    for scope in (sentence.until(place), passage.row(place).until(place)):
        subjects = [at for at in scope.all("[NAME NAMES]") if not passage.after(at, "[PREPOSITION ATTACK HIT] THE?")]
        if subjects:
            return passage.named(subjects[-1], otherwise)
        if scope.at(scope.start, "THE WORD{1,2} IS"):
            return None
    return otherwise
