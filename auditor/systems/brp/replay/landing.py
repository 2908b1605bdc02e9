"""Where a blow landed and how much of it got through, as the GM played it."""

from auditor.replay.claims import Correction, WrittenSum
from auditor.replay.facts import Figure
from auditor.replay.ledger import Effect, Kind, Standing
from auditor.systems.brp.reading.damage import read_damage
from auditor.systems.brp.reading.spots import Spot, read_spot
from auditor.systems.brp.records.damage import Damage
from auditor.systems.brp.records.events import Placing
from auditor.systems.brp.replay.attacks import record_damage, record_spot
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.hit_points import Counter
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.tables import CHARTS, Success, location
from grammars.brp import declarations as said
from grammars.brp.cues import Cue
from grammars.sums import Sum, Term

RAW = "[AMOUNT TAKEN RESULT TERM]"
_AFTER_ARMOR = """(?: TAKEN (?P<part> [TO IN] OWNED PART ) | [TAKEN AMOUNT] [DAMAGE POINTS]? )
    (?P<after> THROUGH ) OWNED{0,2} GUARD (?! [^ BREAK]* TAKEN )"""
_ALL_STOPPED = "ARMOR (?: ABSORBS (?: ALL | HE ALL? BREAK ) | STOPPED | TAKES HE? ALL ) (?! [^ BREAK]{0,6} FIGURE )"


def land(blow: Blow, lost: int | None, counter: Counter, table: Table) -> None:
    """`lost` is how far the next figure for the defender's hit points is below the count, if there is one."""
    posted = blow.attack.damage if blow.attack else None
    _locate(blow, table)
    _roll_damage(blow, table)
    _name_the_parts_of_the_damage(blow)
    if _is_only_spoken_of(blow, lost) or blow.words.has("SHIELD ABSORBS ALL"):
        pass
    elif guards := [at for at in blow.words.all("GUARD") if not blow.words.supposed(at)]:
        _through_armor(blow, guards, table)
    elif not lost and (stop := blow.words.first(_ALL_STOPPED)) is not None and blow.words.affirmed(stop + 1):
        blow.taken = Figure(0, blow.words[stop].line, blow.words.post.speaker)
        blow.stopped = None if blow.lowered else blow.raw
    elif not _without_armor(blow, lost):
        counter.unsure.update(filter(None, [blow.exchange.defender]))
    if not (blow.exchange.named or blow.exchange.attack or blow.exchange.defender in blow.words.people()):
        counter.unsure.update(blow.exchange.parties)
    if blow.exchange.defender_guessed and blow.taken and lost != blow.taken.value:
        counter.unsure.update(table.side(npc=False))
    if blow.taken and blow.taken.value == blow.raw and not blow.words.has("[GUARD CRITICAL]"):
        counter.before_armor.update(filter(None, [blow.exchange.defender]))
    if posted:
        _note_silent_correction(blow, posted, table)
    if blow.muddled:
        blow.stopped = None
        counter.unsure.update(blow.exchange.parties, blow.words.people())
        table.miscounted.update(blow.exchange.parties)
    if defender := blow.exchange.defender:
        _enter(blow, table)
    # The GM may know a character by a name that their player has not given.
    if blow.taken and (defender is None or (defender.name == defender.combatant.player and not defender.listed)):
        counter.stray.append(blow.taken.value)


def _note_silent_correction(blow: Blow, damage: Damage, table: Table) -> None:
    """A player's wrong damage is put right if the GM plays on from a figure that their weapon could give."""
    slip, raw = damage.thrown.total, blow.raw
    if not (slip and raw and damage.wrong and blow.attack):
        return
    if raw != slip.value and blow.attack.intent.gives(raw) and not damage.thrown.working.has("EQUALS [RESULT AMOUNT]"):
        table.records.remove(damage)  # The GM has found the total where the reading did not.
        return
    least, most = damage.armament.normal_span
    if raw != slip.value and least <= raw <= most and blow.words.has("[DIE BONUS]") and not blow.lowered:
        what = f"{slip.value} damage was changed to {raw}"
        table.corrections.append(Correction(slip, slip.line, blow.words.line, damage.actor, damage.speaker, what))


def _name_the_parts_of_the_damage(blow: Blow) -> None:
    """Two numbers that add up to the damage are what the armor stops and what gets through, whatever the words."""
    words, defender = blow.words, blow.exchange.defender
    if blow.raw is None or blow.lowered or words.has("[GUARD TAKEN]") or not words.has("LOW"):
        return
    places = [at for at in words.all("[LOW AMOUNT]") if 0 < words.value(at) < blow.raw and words.affirmed(at)]
    if len(places) == 2 and sum(map(words.value, places)) == blow.raw:
        armor = defender.armor_at(blow.part) if defender else None
        if armor and words.value(places[1]) in armor.value - {words.value(places[0])}:
            words.rename({places[0]: Cue.TAKEN, places[1]: Cue.OTHER})
        else:
            words.rename({places[0]: Cue.GUARD, places[1]: Cue.TAKEN})


def _is_only_spoken_of(blow: Blow, lost: int | None) -> bool:
    """The damage of a blow that is parried may be given all the same."""
    words = blow.words
    suffered = lost or words.has("GUARD | [NAME HE YOU] TAKES ALL? [TAKEN AMOUNT] | TAKEN [^ BREAK]{0,2} THROUGH")
    suffered = suffered or words.says(said.LANDS_AS_A_HIT)
    parried = words.since(words.last(RAW) or words.end).has("STOPPED") and Success.FAILURE in (
        blow.due or {Success.FAILURE}
    )
    dealt = words.has(
        "(?<! [SHIELD WEAPON GUARDING] ) FOR THE? AMOUNT (?! [^ BREAK]* AND [^ BREAK]{0,4} [SHIELD GUARDING] )"
    )
    return not suffered and (parried or (blow.due == {Success.FAILURE} and bool(blow.defenses) and not dealt))


def _locate(blow: Blow, table: Table) -> None:
    attack, words, told = blow.attack, blow.words, read_spot(blow.words, table.house)
    posted = attack.spot if attack else None
    rolled = posted.roll if posted else None
    if told and not told.roll and rolled and words.has("NAME WORD HIS PART") and len(words.all("PART")) == 1:
        told = None
    elif told and not told.roll and posted and posted.parts:
        # Against the player's own word, a part counts only beside the damage: elsewhere it may be only story.
        beside = (one for one in words.sentences() if one.has("PART") and one.has("[AMOUNT TAKEN GUARD WOUNDED]"))
        told = next((read_spot(one, table.house) for one in beside), None)
    if told and told.roll and told.die and not (rolled and rolled.value == told.roll.value):
        table.use([told.die], "location")
        if attack:
            attack.picks_location |= words.says(said.CHOOSES_LOCATION)
            for placing in [one for one in attack.bearing if isinstance(one, Placing) and one.spot is posted]:
                placing.rolled_anew = blow.exchange.named and not blow.muddled
            record_spot(attack, told, table)
    elif attack and told and told.parts and posted and rolled and _reads_the_chart(blow, told, posted):
        parts = [words[at].meaning for at in words.all("PART")]
        record_spot(attack, Spot(told.line, told.speaker, parts, Figure(rolled.value, told.line, told.speaker)), table)
    if parts := [*(told.parts if told else ()), *(posted.parts if posted else ())]:
        blow.part = next((part for part in parts if part.endswith(parts[0]) and " " in part), parts[0])
    elif roll := (told and told.roll) or rolled:
        blow.part = _part_for(roll.value, blow, table)


def _part_for(roll: int, blow: Blow, table: Table) -> str | None:
    """With no part named beside the roll: the story's, if a chart agrees, or the one that both charts give."""
    charted: set[str | None] = {location(roll, chart, table.house) for chart in CHARTS}
    fitting = charted & {blow.words[at].meaning for at in blow.words.all("PART")} or charted
    limbs = fitting if len(fitting) == 1 else {part and part.split()[-1] for part in fitting}
    return limbs.pop() if len(limbs) == 1 else None


def _reads_the_chart(blow: Blow, told: Spot, posted: Spot) -> bool:
    """The GM names a part for the player's roll, and it is not just the one that the player named."""
    chosen = blow.check is not None and Success.CRITICAL in blow.check.played
    repeated = any(part.endswith(told.parts[0]) for part in posted.parts)
    return (
        blow.exchange.named
        and blow.words.has("[GUARD TAKEN]")
        and not (blow.amended or blow.muddled or chosen or repeated)
    )


def _roll_damage(blow: Blow, table: Table) -> None:
    attack, words, posted = blow.attack, blow.words, blow.posted
    at_its_most = posted is None and blow.exchange.attack and words.has("MAX [^ FIGURE BREAK]{0,4} AMOUNT")
    thrown = read_damage(words) if words.has("DIE") or at_its_most else None
    if thrown is None or not all(map(table.direct, thrown.rolls)):
        blow.raw = posted
        return
    table.use(thrown.rolls, "damage")
    used = words.last("AMOUNT (?= [^ FIGURE BREAK]{0,9} GUARD )")
    if posted is not None and used is not None and words.value(used) != thrown.value:
        blow.raw = words.value(used)  # The GM's dice are only some of the player's, thrown again.
        return
    if attack and (posted is None or thrown.total):
        thrown.open_ended |= posted is not None  # The GM may keep some of the player's dice.
        levels = blow.due | (blow.check.played if blow.check and posted is None else set())
        if blow.lowered and (words.says(said.AS_NORMAL) or Success.FAILURE in blow.due):
            levels = levels | {Success.SUCCESS}  # If that is the wrong level, it is one mistake.
        record_damage(attack, thrown, words.post.speaker, levels, table)
    blow.raw = thrown.value if thrown.total or blow.lowered else posted


def _through_armor(blow: Blow, guards: list[int], table: Table) -> None:
    """`7 - 4 armour = 3`, `takes 3 after 4 of armour`."""
    words, first = blow.words, guards[0]
    before, after = words.until(first).last(RAW), words.since(first).first("TAKEN")
    net = None if before is None else words.at(before, _AFTER_ARMOR)
    if before is not None and net and (net["part"] or words[net.start("after")].text == "after"):
        blow.taken, blow.stopped = words.figure(before), words.value(first)
        blow.raw = blow.raw or blow.taken.value + blow.stopped
        return
    layers = [at for at in guards if at < min(after or words.end, words.sentence(first).end)]
    blow.stopped = stopped = sum(
        map(words.value, layers if words.after(layers[-1], "[MINUS LESS AND]") else guards[:1])
    )
    if before is not None and _is_before_armor(blow, before, first):
        blow.raw = words.value(before)
    elif whole := words.at(first, "GUARD OF OWNED AMOUNT"):
        blow.raw = words.value(whole.end() - 1)
    if after is not None and blow.raw is not None and not words.after(after, "[EQUALS IS]"):
        fitting = [
            at for at in words.since(first + 1).all("[TAKEN AMOUNT LOW]") if words.value(at) == blow.raw - stopped
        ]
        loose = words.after(after, "[HIS NAMES]") and not words.at(after + 1, "[THROUGH TO IN DAMAGE POINTS]")
        after = next(iter(fitting), None if loose else after)
    if (
        after is not None
        and blow.raw is not None
        and words.value(after) > blow.raw
        and not words.after(after, "EQUALS")
    ):
        after = None  # More cannot get through than was dealt, so it is some other figure.
    if blow.raw is None and len(guards) > 1 and words.after(guards[1], "ABSORBS ALL"):
        blow.raw = words.value(guards[1])
    if after is None and blow.raw is not None:
        ahead = [at for at in words.until(first).all("[TAKEN AMOUNT]") if words.value(at) == blow.raw - stopped]
        after = next(
            iter(ahead if stopped else ()),
            words.since(first).first("(?<! OF OWNED ) AMOUNT (?! [^ BREAK]{0,9} GUARD )"),
        )
    if after is None:
        blow.taken = (
            None if blow.raw is None else Figure(max(blow.raw - stopped, 0), words[first].line, words.post.speaker)
        )
        return
    blow.taken = words.figure(after)
    stops = words.after(first, "[MINUS LESS DASH ABSORBS TAKES] OWNED?") or words.at(first + 1, "[STOPPED ABSORBS]")
    subtracts = stops and not words.mentions(said.IGNORES_ARMOR)
    if subtracts and before is not None and before < after and words.value(before) == blow.raw:
        written = Sum((Term(words.value(before), before), Term(-stopped, first)), blow.taken.value, after, strict=True)
        if words.between(before, after).has("[SCALED PLUS TIMES N]"):
            return
        if blow.attack:
            blow.attack.add(WrittenSum(written, blow.taken, blow.attack.fighter.name), table)
        elif words.at(before, ". MINUS GUARD ARMOR? EQUALS TAKEN"):
            table.records.append(WrittenSum(written, blow.taken, words.post.speaker))


def _is_before_armor(blow: Blow, place: int, guard: int) -> bool:
    words = blow.words
    if blow.raw is None:
        return True
    net = words.after(place, "TAKES") and words.value(place) + (blow.stopped or 0) == blow.raw
    return words.cue(place) != Cue.TERM and words.sentence(guard).start <= place and not net


def _without_armor(blow: Blow, lost: int | None) -> bool:
    """With no armor figure, the hit points show whether a number is before armor or after it. False if in doubt."""
    words, defender = blow.words, blow.exchange.defender
    armor = defender.armor_at(blow.part) if defender else None
    places = [at for at in words.all("TAKEN") or words.all("AMOUNT") if words.affirmed(at)]
    if not places:
        if blow.raw is None or (not words.has("TERM") and (blow.lowered or not lost)):
            return words.has("STOPPED") or blow.due == {Success.FAILURE}
        return _from_raw(blow, blow.raw, lost, None, plainly=bool(words.mentions(said.IGNORES_ARMOR)))
    place = places[-1]
    if words.at(place + 1, "TOTAL") and lost != words.value(place):  # It may count earlier blows too.
        place = next((at for at in words.until(place).all("[LOW AMOUNT]") if words.value(at) == lost), place)
    told = words.value(place)
    before = words.until(place).last("[AMOUNT TAKEN]") if words.cue(place) == Cue.TAKEN else None
    if before is not None and words.value(before) >= told:
        blow.raw = words.value(before)
    net = words.has("TAKEN") and (not words.has("ARMOR") or words.has("TAKEN THROUGH"))
    plainly = net or bool(words.mentions(said.IGNORES_ARMOR))
    if told == blow.raw or (blow.raw is None and armor and not plainly and lost != told):
        return _from_raw(blow, told, lost, place, plainly=plainly)
    blow.taken = words.figure(place)
    if blow.raw is not None and told < blow.raw and not blow.lowered and (plainly or lost == told):
        blow.stopped = blow.raw - told
    return plainly or lost in (None, told)


def _from_raw(blow: Blow, raw: int, lost: int | None, place: int | None, *, plainly: bool) -> bool:
    words, defender = blow.words, blow.exchange.defender
    fact = defender.armor_at(blow.part) if defender else None
    armor, blow.raw = fact.value if fact else set(), raw
    line = words[(words.last("LEFT") or words.start) if place is None else place].line
    if lost == raw or (plainly and (lost is None or raw - lost not in armor)):
        blow.taken, blow.stopped = Figure(raw, line, words.post.speaker) if place is None else words.figure(place), 0
        return True
    by_the_sheet = max(raw - min(armor, default=0), 0)
    shown = lost is not None and 0 <= lost <= raw and (len(armor) != 1 or lost == by_the_sheet)
    blow.taken = Figure(lost if shown and lost is not None else by_the_sheet, line, words.post.speaker)
    return shown or (lost is not None and len(armor) == 1)


def _enter(blow: Blow, table: Table) -> None:
    exchange, taken = blow.exchange, blow.taken
    assert exchange.defender
    to_spare = min((blow.raw or 0) - (blow.stopped or 0), 0) if taken and not taken.value else 0
    blow.change = change = table.ledger.record(
        Kind.DAMAGE if taken else Kind.MISS,
        taken.line if taken else blow.words.line,
        exchange.defender.combatant,
        taken.value + to_spare if taken else 0,
        exchange.attacker.combatant if exchange.attacker else None,
    )
    shown = not taken or blow.words.has("DIE") or blow.posted is not None
    change.standing = Standing.CHECKED if blow.check and shown else Standing.DM_WORD
    if blow.attack:
        blow.attack.landed_as(change)
    for check in filter(None, (blow.check, *blow.defenses[:1])):
        check.change = change
    if blow.check and blow.check.rerolled:
        blow.check.rerolled.effects = Effect.undoing(change)
    if blow.check and (misquoted := blow.check.misquoted):
        missed = max(blow.check.levels, default=Success.SUCCESS) < Success.SUCCESS
        misquoted.effects = Effect.undoing(change) if missed else Effect.of(change, 0)
