"""Keeping at distance, closing and breaking away, as the GM tells them."""

from dataclasses import dataclass

from auditor.replay.facts import Fact, Source
from auditor.systems.brp.fighters import Arm, Fighter, Stance, outreaches
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.records.events import KeepingOff, Manoeuvre, Move, Said
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from grammars.brp import declarations as said
from grammars.brp.phrases import Phrase


@dataclass(slots=True)
class _Event:
    move: Move
    exchange: Exchange
    place: int
    player: Fighter
    npc: Fighter
    intent: Intent
    posted: Check | None
    """The player's attack roll; the intent is theirs too."""

    @property
    def sentence(self) -> Passage:
        return self.exchange.words.sentence(self.place)

    @property
    def stance(self) -> Stance:
        return Stance.CLOSE if self.move is Move.CLOSES else Stance.AT_DISTANCE


def record_reach(exchanges: list[Exchange], blows: list[Blow], turns: dict[Fighter, Turn], table: Table) -> None:
    post = exchanges[0].words.post.whole
    judged: set[tuple[Fighter, Move]] = set()
    for player in table.side(npc=False) if blows else ():
        player.take_stance(table.nameless_foe, None)  # How it ends could not be followed.
    for exchange in exchanges:
        for place, move in _moves(exchange.words):
            if not (pair := _pair(exchange, exchange.words.row(place), table)):
                if move is Move.CLOSES and not blows:
                    _note_a_nameless_foe(exchange.words.row(place), table)
                continue
            before = pair[0].stances.get(pair[1])
            if move is Move.KEEPS_OFF and before and before.value is Stance.CLOSE and (before.line or 0) < post.line:
                move = Move.BREAKS
            turn = turns.get(pair[0])
            intent, posted = (turn.attack.intent, turn.untold) if turn else (Intent(), None)
            event = _Event(move, exchange, place, *pair, intent, posted)
            contested = event.npc in event.player.stances or event.intent.keeps_off
            if move is Move.CLOSES and not contested and not event.sentence.mentions(said.CLOSE_COMBAT):
                continue  # It is only a step forward.
            if intent.keeps_off and intent.target in (None, event.npc):
                event.player.held_off_with[event.npc] = event.player.melee_arm()
            if _is_news(event, contested, table) and (key := (event.player, move)) not in judged:
                judged.add(key)
                _record(event, blows, table)
            for player in event.sentence.together_with(event.player):
                player.take_stance(event.npc, Fact(event.stance, Source.STATED, event.sentence.line))
    _note_listed_pairs(post)
    _forget_what_may_have_changed(post, blows, turns, table)


def _note_listed_pairs(post: Passage) -> None:
    """`Ana is in close combat with Bo and Cy is in close combat with Di`"""
    pairs = [pair for pair in post.spans("NAME IS IN [^ NAME BREAK]{1,3} WITH THE? NAME") if pair.says(said.CLOSES)]
    for pair in pairs if len(pairs) > 1 else ():
        one, other = map(post.named, pair.all("NAME"))
        one.take_stance(other, Fact(Stance.CLOSE, Source.STATED, pair.line))


def _forget_what_may_have_changed(post: Passage, blows: list[Blow], turns: dict[Fighter, Turn], table: Table) -> None:
    """The GM does not say how an attempt to break away went, or speaks of close combat in words that were not read."""
    may_have_closed = any(not post.denied(at) for at in post.mentions(said.CLOSE_COMBAT))
    for fighter in table.side(npc=False):
        tried = blows and fighter in turns and turns[fighter].attack.intent.breaks_away
        may_have_left = tried and not post.mentions(said.BREAKS_AWAY)
        for other, stance in list(fighter.stances.items()):
            unsettled = may_have_left or (may_have_closed and stance.value is Stance.AT_DISTANCE)
            if unsettled and (stance.line or 0) < post.line:
                fighter.take_stance(other, None)


def record_own_manoeuvre(post: Passage, turn: Turn, table: Table) -> None:
    """A player who rolls a defense, and says that they have closed or broken away by it."""
    player, blow = turn.attack.fighter, next((one for one in reversed(table.actions) if isinstance(one, Blow)), None)
    if (dodge := next((check for check in turn.defenses if check.roll.line >= post.line), None)) is None:
        return
    waiting = blow if blow and blow.exchange.defender is player and not (blow.defenses or blow.taken) else None
    words = post.since(dodge.end)
    for place, move in _moves(words):
        held_off = move is Move.CLOSES and waiting and waiting.words.mentions(said.KEEPS_OFF)
        if (move is Move.BREAKS or held_off) and words.sentence(place).mentions(said.CLOSE_COMBAT):
            where = Said(words[place].line, post.post.speaker, player.name)
            table.records.append(Manoeuvre(where, move, waiting.check if waiting else None, dodge, None))


def _note_a_nameless_foe(row: Passage, table: Table) -> None:
    """The GM puts those with long weapons in close combat with knives whose owners are not in the cast."""
    if not row.says(said.CLOSE_COMBAT) or not any(row[at].meaning == "dagger" for at in row.all("WEAPON")):
        return
    for player in row.together_with(first) if (first := next(iter(row.people()), None)) else ():
        if (arm := player.melee_arm()) and outreaches(arm, Arm("dagger", "dagger"), table.house):
            player.held_off_with[table.nameless_foe] = arm
            player.take_stance(table.nameless_foe, Fact(Stance.CLOSE, Source.STATED, row.line))


def _moves(words: Passage) -> list[tuple[int, Move]]:
    def done(phrase: Phrase) -> list[int]:
        """Those that happen, and are not only tried or announced."""
        places = [at for at in words.affirms(phrase) if not words.after(at, "[TO FOR]")]
        return [at for at in places if not words.clause(at).until(at).mentions(said.ATTEMPT)]

    kept = {words.sentence(at).start: at for at in reversed(done(said.KEEPS_OFF))}
    moves = [(at, Move.BREAKS) for at in done(said.BREAKS_AWAY)] or [(at, Move.KEEPS_OFF) for at in kept.values()]
    moves += [(at, Move.CLOSES) for at in done(said.CLOSES) if not words.sentence(at).mentions(said.BREAKS_AWAY)]
    return sorted(moves, key=lambda move: move[0])[-1:]  # The last word is how the two end up.


def _pair(exchange: Exchange, row: Passage, table: Table) -> tuple[Fighter, Fighter] | None:
    people, players = [*filter(None, (exchange.attacker, exchange.defender)), *row.people()], table.side(npc=False)
    npc = next((one for one in people if one.npc), None)
    facing = [one for one in players if len(players) == 1 or (npc and one.opponent is npc)]
    player = next((one for one in (*people, *facing) if not one.npc), None)
    npc = npc or (player and player.opponent) or table.latest(npc=True)
    return (player, npc) if player and npc else None


def _is_news(event: _Event, contested: bool, table: Table) -> bool:
    """Whether it happens now, and is not just how the two already stand."""
    before, sentence = event.player.stances.get(event.npc), event.sentence
    if event.move is not Move.CLOSES:
        # `At distance` with no verb is how they stand, unless someone has tried to bring that about.
        only_so = sentence.at(event.place, "ON") and not (event.intent.keeps_off or event.move is Move.BREAKS)
        still = before and before.value is event.stance and sentence.clause(event.place).mentions(said.STILL_CLOSE)
        return not (still or only_so)
    if before:
        return before.value is not Stance.CLOSE
    uneven = contested or _longer(event, table) is not None or bool(sentence.mentions(said.FORCED))
    return uneven and not sentence.mentions(said.STILL_CLOSE)


def _longer(event: _Event, table: Table) -> Fighter | None:
    player, npc, intent = event.player, event.npc, event.intent
    if intent.keeps_off or intent.breaks_away or outreaches(player.melee_arm(), npc.melee_arm(), table.house):
        return player
    return npc if intent.closes or outreaches(npc.melee_arm(), player.melee_arm(), table.house) else None


def _record(event: _Event, blows: list[Blow], table: Table) -> None:
    if (longer := _longer(event, table)) is None:
        return
    shorter = event.npc if longer is event.player else event.player
    striker, other = (shorter, longer) if event.move is Move.BREAKS else (longer, shorter)
    between_them = (one for one in blows if one.exchange.attacker is striker and one.exchange.defender in (other, None))
    blow = next(between_them, None)
    mover = shorter if event.move is Move.CLOSES else longer
    where = event.exchange.said_of(mover, event.sentence.line)
    undefended = event.exchange.words.has("NOT [WORD TO]{0,2} GUARDING")
    as_before = event.sentence.clause(event.place).mentions(said.STILL_CLOSE)
    if blow is None and event.intent.keeps_off and event.posted and not as_before:
        manoeuvre = Manoeuvre(where, event.move, event.posted, None, not undefended or mover is longer, True)
        table.records.append(manoeuvre)
    if blow is None or (event.move is Move.CLOSES and blow.words.start > event.place):
        return
    keeping = blow.attack is not None and blow.attack.intent.mentions(said.KEEPS_OFF)
    attacked = any(one.exchange.attacker is longer and one.check for one in blows)
    declared = _declared(event, keeping) if mover is event.player and event.intent.line else None
    if event.exchange.words.row(event.place).mentions(said.UNDECLARED) or (undefended and mover is shorter):
        declared = False
    defense = next(iter(blow.defenses), None)
    table.records.append(Manoeuvre(where, event.move, blow.check, defense, declared, keeping, attacked))
    if event.move is Move.KEEPS_OFF and not keeping and declared is None and blow.check and blow.taken:
        table.records.append(KeepingOff(where, blow.check, blow.taken.value, blow.change))


def _declared(event: _Event, keeping: bool) -> bool:
    intent = event.intent
    if event.move is Move.BREAKS:
        return intent.mentions(said.BREAKS_AWAY) or (intent.dodges and intent.forgoes)
    return keeping if event.move is Move.KEEPS_OFF else intent.dodges or intent.closes
