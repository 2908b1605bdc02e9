"""Keeping at distance, closing and breaking away, as the GM tells them."""

from auditor.replay.facts import Fact, Source
from auditor.systems.brp.blows import Blow
from auditor.systems.brp.exchanges import Exchange
from auditor.systems.brp.fighters import Fighter, Gap, outreaches
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.records import KeepingOff, Manoeuvre, Said
from auditor.systems.brp.table import Table
from auditor.systems.brp.turns import Turn
from grammars.brp import declarations as said


def record_reach(exchanges: list[Exchange], blows: list[Blow], turns: dict[Fighter, Turn], table: Table) -> None:
    for fighter, turn in turns.items():
        if turn.attack.intent.breaks_away and blows:
            # Unless the GM says how it went, it is no longer known how they stand.
            tried = [other for other in fighter.gaps if not any(exchange.words.mentions(said.BREAKS_AWAY) or exchange.words.mentions(said.CLOSE_COMBAT) for exchange in exchanges)]
            for other in tried:
                fighter.set_gap(other, None)
    judged: set[tuple[Fighter, bool]] = set()
    for exchange in exchanges:
        words = exchange.words
        breaks = _done(words, words.mentions(said.BREAKS_AWAY))
        parted = {words.sentence(at).start for at in words.mentions(said.BREAKS_AWAY)}
        events = [(at, Gap.AT_DISTANCE, True) for at in breaks]
        events += [(at, Gap.AT_DISTANCE, False) for at in _done(words, words.mentions(said.KEEPS_OFF)) if not breaks]
        events += [(at, Gap.CLOSE, False) for at in _done(words, words.mentions(said.CLOSES)) if words.sentence(at).start not in parted]
        for at, gap, breaking in sorted(events, key=lambda event: event[0]):
            if not (pair := _pair(exchange, words.row(at), table)):
                continue
            player, npc = pair
            before = player.gaps.get(npc)
            turn = turns.get(player)
            uneven = before or (turn and turn.attack.intent.keeps_off) or any(outreaches(one.usual_arm(), other.usual_arm(), table.house) for one, other in (pair, pair[::-1]))
            if gap is Gap.CLOSE and not words.sentence(at).mentions(said.CLOSE_COMBAT) and not (before or (turn and turn.attack.intent.keeps_off)):
                continue
            unchanged = before and before.value is gap and (gap is Gap.CLOSE or words.clause(at).mentions(said.STILL_CLOSE))
            already = gap is Gap.CLOSE and not before and words.sentence(at).mentions(said.STILL_CLOSE)
            if (uneven or gap is not Gap.CLOSE or words.sentence(at).mentions(said.FORCED)) and not unchanged and not already and (player, breaking) not in judged:
                judged.add((player, breaking))
                _judge(Said(words[at].line, words.post.speaker, ""), at, gap, breaking, pair, blows, turns, table)
            player.set_gap(npc, Fact(gap, Source.STATED, words[at].line))


def _done(words: Passage, places: list[int]) -> list[int]:
    """Those that happen, and are not only tried or announced."""
    return [at for at in places if words.affirmed(at) and not words.clause(at).until(at).mentions(said.ATTEMPT) and not words.after(at, "TO | FOR")]


def _pair(exchange: Exchange, row: Passage, table: Table) -> tuple[Fighter, Fighter] | None:
    people = [*filter(None, (exchange.attacker, exchange.defender)), *row.people()]
    npc = next((one for one in people if one.npc), None)
    players = table.side(npc=False)
    player = next((one for one in people if not one.npc), None) or next((one for one in players if len(players) == 1 or (npc and one.opponent is npc)), None)
    npc = npc or (player and player.opponent) or table.latest(npc=True)
    return (player, npc) if player and npc else None


def _judge(where: Said, place: int, gap: Gap, breaking: bool, pair: tuple[Fighter, Fighter], blows: list[Blow], turns: dict[Fighter, Turn], table: Table) -> None:
    player, npc = pair
    turn = turns.get(player)
    intent = turn.attack.intent if turn else None
    player_longer = outreaches(player.usual_arm(), npc.usual_arm(), table.house)
    npc_longer = outreaches(npc.usual_arm(), player.usual_arm(), table.house)
    if intent and (intent.keeps_off or intent.breaks_away):
        player_longer = True
    elif player_longer is None and not npc_longer:
        player_longer = False if intent and intent.closes else None
    if not player_longer and not npc_longer and player_longer is None:
        return
    longer, shorter = pair if player_longer else pair[::-1]
    striker, mover = (shorter, longer) if breaking else (longer, shorter)
    blow = next((blow for blow in blows if blow.exchange.attacker is striker and blow.exchange.defender in (mover, None)), None)
    if blow is None or blow.words.start > place and gap is Gap.CLOSE:
        return
    defense = next(iter(blow.defenses), None)
    keeper = gap is Gap.AT_DISTANCE and not breaking
    where.actor = (longer if gap is Gap.AT_DISTANCE else shorter).name
    keeping = bool(blow.attack and (blow.attack.intent.keeps_off or blow.attack.intent.mentions(said.KEEPS_OFF)))
    declared = None
    if intent and intent.line and where.actor == player.name:
        declared = keeping if keeper else intent.mentions(said.BREAKS_AWAY) or intent.dodges and intent.forgoes if breaking else intent.dodges or intent.closes
    attacked = breaking and any(other.exchange.attacker is longer and other.check for other in blows)
    table.records.append(Manoeuvre(where, gap, breaking, blow.check, defense, declared, keeping, attacked))
    if keeper and not keeping and declared is None and blow.check and blow.taken:
        table.records.append(KeepingOff(where, blow.check, blow.taken.value, blow.change))
