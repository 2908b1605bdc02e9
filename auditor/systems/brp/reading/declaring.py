"""Reads an intent from a player's post, or from the GM's words about an NPC."""

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.ranks import read_rank
from grammars.brp import declarations as said
from grammars.brp.cues import Cue
from grammars.brp.phrases import Phrase

_DECLARES = "INTENT | [NAME ME] [WORD IS TO JUST]{0,2} [ATTACK MOVE CAST HIT] | [ATTACK HIT WEAPON] ON? [THE NAME HIM]"
_HELD = "[^ FIGURE BREAK COMMA AND ATTACK PREPOSITION]{0,3} [WEAPON SHIELD AMMO]"
_AFTER_A_MOVE = "MOVE [^ FIGURE DISTANCE BREAK ATTACK WEAPON AMMO RANGE]{0,7}"
_AT_SOMEONE = """[ATTACK HIT] [^ BREAK COMMA AND]{0,4} [NAME NAMES HIM WEAPON DEX RANK]
    | ATTACK WORD? [ON VS]? (?: [THE A] WORD | HIS | HE ) | ATTACK [ON VS] WORD"""
_NAMED_SUBJECT = """NAME COMMA? WORD? HE [IS JUST]? $
    | (?<! PREPOSITION ) (?<! PREPOSITION THE ) NAME [^ AND COMMA FIGURE NAME]{0,3} $"""
_AFTER_ANY_VERB = "(?: ^ | [COLON IS] ) (?: [NAME ME] | WORD (?<= COLON . ) ) WORD (?: OPEN WORD CLOSE )? THE?"
_NOT_THEIR_WEAPON = "GUARDING [^ AND COMMA BREAK ATTACK]{0,4} | NAMES | [PAST VS] [THE HIS] | THE NAME WORD THE"
_RANGE_BANDS = "RANGE DISTANCE METRES (?: COMMA WORD DISTANCE METRES )* COMMA WORD $"
_SHORTEST_SENTENCE, _LONGEST_LABEL = 4, 6


def read_intent(intent: Intent, passage: Passage, actor: Fighter) -> None:
    """Add what a passage declares."""
    intent.passages.append(passage)
    first_roll = passage.first("ROLL")
    marked = passage.first("INTENT")
    for sentence in passage.sentences():
        if sentence.has("ASK"):
            continue
        preamble = (
            marked is not None and sentence.end <= marked and not sentence.has("[NAME NAMES DEX RANK] | MOVE COLON")
        )
        if sentence.has("[DISTANCE REACH SPENT RANKED]") and not preamble:
            _read_measures(intent, sentence, actor)
            read_rank(intent, sentence, actor)
        if prose := _declaration(sentence):
            # Once there is an intent, the words under the rolls are remarks on them.
            if not intent.line or first_roll is None or sentence.start <= first_roll or prose.has("INTENT"):
                _read_action(intent, prose, actor)
            intent.line = intent.line or sentence.line
    _read_handling(intent, passage)
    _read_stun(intent, passage, actor)
    snaps = [at for at in passage.mentions(said.SNAP_SHOT) if not passage.supposed(at)]
    snaps = [at for at in snaps if not passage.between(at - 3, at).mentions(said.EARLIER)]
    snaps = [at for at in snaps if not (passage[at].text == "snap" and passage.sentence(at).has("[SPOT PART]"))]
    intent.snap |= any(passage.cue(at) == Cue.NOT or not passage.denied(at) for at in snaps)
    intent.aims |= bool(_now(passage, said.AIMS))
    intent.readied |= passage.says(said.READIED)
    begun_before = passage.has("[CAST SPENT]") and bool(passage.mentions(said.EARLIER))
    intent.carried_over |= begun_before or passage.says(said.CARRIED_OVER)
    intent.keeps_off |= any(
        not (_is_anothers(passage.clause(at), at, actor) or passage.between(at - 2, at).mentions(said.GIVEN_UP))
        for at in _now(passage, said.KEEPS_OFF)
    )
    intent.closes |= passage.says(said.CLOSES)
    intent.breaks_away |= bool(_now(passage, said.BREAKS_AWAY))
    intent.spare_rolls |= bool(passage.mentions(said.SPARE))
    if intent.keeps_off or intent.breaks_away or intent.snap or intent.aims:
        intent.line = intent.line or passage.line
    intent.forgoes |= any(not passage.supposed(at) for at in passage.mentions(said.NO_ATTACK))


def _declaration(sentence: Passage) -> Passage | None:
    """Its words up to any roll, if they are more than that roll's label."""
    rolled = sentence.first("[CHANCE ROLL D100 DIE D20 SPOT AMOUNT]")
    prose = sentence if rolled is None else sentence.until(rolled)
    long_enough = prose.length >= _SHORTEST_SENTENCE if rolled is None else prose.length > _LONGEST_LABEL
    warlike = long_enough and prose.has("[ATTACK MOVE CAST GUARDING WEAPON HIT NAME NAMES] | WITH OWNED WORD")
    warlike |= rolled is None and prose.has("WORD THE? NAME BREAK")
    return prose if warlike or prose.has(_DECLARES) or prose.mentions(said.SAME_AGAIN) else None


def _is_now(passage: Passage, place: int) -> bool:
    """Whether something is said of this round, and is neither denied nor supposed."""
    clause, lead = passage.clause(place), passage.sentence(place).until(place)
    clause = clause.until(
        clause.since(place).first("WITH OWNED [WEAPON AMMO]") or clause.end
    )  # `with her axe already out`
    done = passage[place].text.endswith(("ed", "ing", "drew", "ran")) and lead.mentions(said.EARLIER)
    afterwards = lead.has("RANKED COMMA? AND") and passage.sentence(place).since(place).mentions(said.LATER)
    later = afterwards or clause.mentions(said.LATER) or lead.mentions(said.LATER)
    another_time = done or later or clause.mentions(said.EARLIER)
    return not another_time and passage.affirmed(place)


def _now(passage: Passage, phrase: Phrase) -> list[int]:
    return [place for place in passage.mentions(phrase) if _is_now(passage, place)]


def _read_action(intent: Intent, prose: Passage, actor: Fighter) -> None:
    theirs = "[HE IF] | GUARDING [^ AND COMMA BREAK]{0,3} | TO WORD NAMES"
    blows = [at for at in prose.all("[ATTACK HIT]") if _is_now(prose, at) and not prose.after(at, theirs)]
    blows = [at for at in blows if not _is_a_strangers(prose, at) and not prose.at(at + 1, "OPEN NOT")]
    blows = [at for at in blows if not (prose.after(at, "NAMES") and prose.named(at - 1, actor) is not actor)]
    intent.attacks |= bool(blows) or prose.has("(?<! [^ BREAK] ) HE ATTACK WITH OWNED WEAPON")
    intent.strikes |= any(_is_aimed(prose, at, actor) for at in blows)
    intent.manners.update(prose[at].meaning for at in blows)
    intent.dodges |= any(not prose.denied(at) for at in prose.all("DODGE"))
    intent.parries_with.update(prose[one.end - 1].text for one in prose.spans("PARRY [WITH ON] OWNED? WORD"))
    intent.casts |= any(_is_now(prose, at) for at in prose.all("[CAST SPENT]"))
    sheltering = () if prose.has("DISTANCE") or prose.mentions(said.WHOLE_WAY) else prose.mentions(said.COVER)
    intent.moves |= any(
        _is_now(prose, at) and at not in sheltering for at in prose.all("(?<! PREPOSITION THE WORD ) MOVE")
    )
    intent.other_action |= prose.has("SKILL") or bool(_now(prose, said.OTHER_ACTION))
    intent.paid_action |= bool(_now(prose, said.PAID_ACTION))
    for at in prose.all("[WEAPON SHIELD]"):
        if _strikes_with(prose, at):
            intent.arms += actor.arms_called(prose[at].text, prose[at].meaning)
    foes = [at for at in prose.all("[NAME NAMES]") if _is_a_foe(prose, at, actor)]
    struck = [at for at in foes if blows and at > blows[0]]
    if struck or (foes and not intent.target):
        intent.target = prose.named((struck or foes)[0], actor.opponent)


def _is_aimed(prose: Passage, at: int, actor: Fighter) -> bool:
    """The verb is the actor's own, and has a foe or a weapon after it, or ends its clause."""
    if prose.after(at, "NAME") and prose.named(at - 1, actor) is not actor:
        return False
    alone = prose.at(at, "ATTACK (?: [BREAK COMMA AND OPEN] | $ )") and not prose.after(at, "[TO THE]")
    return bool(alone or prose.at(at, _AT_SOMEONE))


def _is_a_foe(prose: Passage, at: int, actor: Fighter) -> bool:
    other = prose.named(at, actor.opponent)
    return other.npc != actor.npc or (
        other is not actor and prose.after(at, "ATTACK ON?") and prose.cue(at) == Cue.NAME
    )


def _strikes_with(prose: Passage, at: int) -> bool:
    lead = prose.between(at - 3, at)
    defends = prose.after(at, _NOT_THEIR_WEAPON) or prose.at(at + 1, "GUARDING")
    shield_up = prose.cue(at) == Cue.SHIELD and not prose.clause(at).has("[ATTACK HIT] | SHIELD ON THE? NAME")
    return not (defends or shield_up or prose.denied(at) or lead.mentions(said.DROPS) or lead.mentions(said.SHEATHES))


def _read_handling(intent: Intent, passage: Passage) -> None:
    """The same draw is often told twice, in the story and in the working."""
    handled = set()
    for phrase in (said.DRAWS, said.SHEATHES):
        for at in _now(passage, phrase):
            found = passage.at(at + 1, _HELD) or passage.between(at - 3, at + 5).search("[WEAPON AMMO]")
            thing = found.end() - 1 if found else None
            if thing is not None and passage.cue(thing) == Cue.AMMO:
                intent.draws_arrow |= phrase is said.DRAWS
            elif thing is None or (phrase is said.DRAWS and passage[thing].meaning in ("bow", "sling")):
                intent.other_action = True  # To draw a bow may be only to bend it.
            else:
                handled.add(id(phrase))
    intent.draws = max(intent.draws, len(handled))
    intent.drops |= bool(_now(passage, said.DROPS))


def _read_stun(intent: Intent, passage: Passage, actor: Fighter) -> None:
    for at in passage.all("STUN"):
        clause = passage.clause(at)
        over = passage.sentence(at).mentions(said.STUN_OVER)
        if (
            _is_now(passage, at)
            and not over
            and not passage.after(at, "[THE TO A]")
            and set(clause.people()) <= {actor}
        ):
            pronoun = {"he's", "she's", "it's"} & set(passage.between(at - 2, at).text.split())
            anyone = clause.until(at).has("[HE HIM WORD]") or pronoun
            of_feelings = passage.at(at + 1, "[PAST TO ON] OWNED? WORD")
            unsure = of_feelings or (anyone and (not clause.people() or clause.until(at).has("ATTACK")))
            intent.stunned = None if unsure and not intent.stunned else True


def _read_measures(intent: Intent, sentence: Passage, actor: Fighter) -> None:
    for at in sentence.all("DISTANCE"):
        of_range = sentence.after(at, "RANGE [OF IS COLON]?")
        if sentence.after(at, "[A THE]") and sentence.between(at - 3, at).mentions(said.ALONGSIDE):
            continue  # the size of a wall
        if sentence.between(at + 2, at + 3).mentions(said.NEARER) and not _is_a_move(sentence, at):
            continue
        if of_range and sentence.between(at - 5, at).mentions(said.OWN_RANGE):
            intent.listed_range = sentence.value(at)
        elif _is_a_move(sentence, at):
            _read_move(intent, sentence, at, actor)
        elif intent.move and intent.move.line == sentence[at].line and _goes_further(sentence, at):
            intent.move.value += sentence.value(at)
        elif (of_range and sentence.since(at + 1).has("DISTANCE")) or sentence.until(at).has(_RANGE_BANDS):
            continue
        elif not sentence.supposed(at) and (
            _is_far_off(sentence, at) or sentence.at(at + 2, "TO") or not sentence.after(at, "[VS OF IS SCALED]")
        ):
            intent.distance = intent.distance or sentence.figure(at)
    if (listed := sentence.first("REACH")) is not None:
        intent.listed_range = sentence.value(listed)
    spent = [at for at in sentence.all("SPENT (?! MP REMAINING | SLASH )") if sentence.affirmed(at)]
    if spent and intent.magic_points is None:
        intent.magic_points = sentence.value(spent[0])


def _is_far_off(sentence: Passage, at: int) -> bool:
    if sentence.between(at - 2, at).mentions(said.WITHIN):
        return True
    return bool(sentence.between(at + 2, at + 3).mentions(said.FAR_OFF)) and not sentence.after(at, "MOVE THE?")


def _is_a_move(sentence: Passage, at: int) -> bool:
    """Any verb will do, if its object is the distance itself."""
    unfamiliar = sentence.at(at + 2, "[TO IN PAST AND WORD]") and sentence.after(at, _AFTER_ANY_VERB)
    unfamiliar = unfamiliar or (sentence.at(at + 2, "PAST? TO THE") and sentence.after(at, "COMMA WORD"))
    unfamiliar = unfamiliar or sentence.post.whole.after(at, "MOVE [BREAK COMMA DASH] THE? ALL")
    worded_so = unfamiliar or sentence.after(at, _AFTER_A_MOVE) or sentence.at(at + 1, "METRES [WORD OF]? MOVE")
    return (
        bool(worded_so)
        and not _is_far_off(sentence, at)
        and not sentence.after(at, "[ON TO] | HE IS | NAME COMMA? HE? [OPEN IS]?")
        and not (sentence.after(at, "IS") and sentence.at(at + 2, "FROM"))
    )


def _goes_further(sentence: Passage, at: int) -> bool:
    if sentence.after(at, "[RANGE IS ON] [AND JUST NOW WORD]{0,2}"):
        return False
    return bool(sentence.between(at - 2, at + 3).mentions(said.FURTHER)) and not _is_far_off(sentence, at)


def _is_anothers(words: Passage, verb: int, actor: Fighter) -> bool:
    """The verb has a subject of its own, who is not the actor."""
    lead = words.between(verb - 8, verb)
    found = lead.search(_NAMED_SUBJECT)
    stranger = _is_a_strangers(words, verb) or lead.has("THE WORD{1,2} COMMA? WORD? HE [IS JUST]? $")
    stranger |= lead.has("WORD FOR (?: HIM | THE? NAME ) TO $ | NAME AND HE $")
    return stranger or bool(found and lead.named(found.start(), actor) is not actor)


def _is_a_strangers(words: Passage, verb: int) -> bool:
    """`while Odo shoots`, `as the guard runs`, where the cast has nobody of that name."""
    lead = words.between(verb - 4, verb)
    return any(lead.at(at + 1, "(?: THE WORD{1,2} | WORD ) $") for at in lead.mentions(said.ANOTHERS_DOING))


def _read_move(intent: Intent, sentence: Passage, at: int, actor: Fighter) -> None:
    lead = sentence.until(at)
    arrived = "having" in lead.text and sentence.since(at).has("NOW")
    rest = sentence.between(at, at + 8)
    not_now = rest.mentions(said.GIVEN_UP) or rest.mentions(said.ARRIVES_LATER)
    thought_better = sentence.clause(at).until(at).mentions(said.WISHED) or sentence.since(at).has("IS NOT BREAK")
    whole_way = any(sentence.value(rounds) > 1 for rounds in sentence.all("DURATION")) or (
        sentence.after(at, "THE") and lead.mentions(said.SETS_OUT) and not sentence.since(at).has("ATTACK")
    )
    anecdote = (
        (lead.has("ME") or lead.mentions(said.BYGONE))
        and lead.mentions(said.WENT)
        and not sentence.has("[INTENT ATTACK DEX RANK NAME WEAPON]")
    )
    if (
        not (
            whole_way
            or arrived
            or anecdote
            or not_now
            or thought_better
            or _is_anothers(lead, lead.last("MOVE") or at, actor)
        )
        and _is_now(sentence, at)
        and _is_now(sentence, lead.last("MOVE") or at)
    ):
        intent.move, intent.line = intent.move or sentence.figure(at), intent.line or sentence.line
