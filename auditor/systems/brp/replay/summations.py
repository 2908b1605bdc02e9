"""A GM's post: each of its exchanges played out in order."""

from dataclasses import dataclass, field

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.declaring import read_intent
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.roles import subject_at
from auditor.systems.brp.records.events import Said
from auditor.systems.brp.replay.attacks import Attack, record_timing
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.replay.fitness import record_fitness
from auditor.systems.brp.replay.hit_points import Counter, Statement, statements_in
from auditor.systems.brp.replay.landing import land
from auditor.systems.brp.replay.levels import record_stopped
from auditor.systems.brp.replay.matching import Matcher
from auditor.systems.brp.replay.order import record_announced_order, record_order
from auditor.systems.brp.replay.outcomes import record_outcomes
from auditor.systems.brp.replay.reach import record_reach
from auditor.systems.brp.replay.stuns import record_stun
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from auditor.systems.brp.replay.untold_hits import count_untold_hits
from auditor.systems.brp.replay.witnesses import cross_check, is_tangled
from auditor.systems.brp.replay.wounds import record_bare_wounds, record_wound
from grammars.brp import declarations as said
from grammars.brp import talk
from grammars.brp.cues import Cue

_DAMAGE_DEALT = """[AMOUNT TAKEN] [^ BREAK]{0,12} [GUARD PART LEFT] | GUARD [^ BREAK]{0,8} TAKEN
    | TAKES OWNED? ALL? TAKEN
    | HIT THE? [NAME HIM HIS] [^ BREAK]{0,20} FOR AMOUNT | [IN ON] OWNED PART FOR AMOUNT
    | TAKEN [DAMAGE POINTS]? THROUGH"""
_OF_HARM = "[ROLL ATTACK HIT TAKES THROUGH DAMAGE MINUS LESS ABSORBS DIE] | FOR AMOUNT | [AMOUNT TAKEN] [TO IN]"
_OF_SOMEONE = "[NAME NAMES HE HIS HIM PART ARMOR DAMAGE HP DIE LEFT ATTACK HIT MISS TAKES THROUGH]"
_SUM_OF_HIT_POINTS = "[AMOUNT LEFT] HP? [MINUS LESS] GUARD [EQUALS IS] [TAKEN LEFT]"
_MOVES = """(?<! PREPOSITION ) (?<! PREPOSITION THE ) NAME (?: COMMA [^ BREAK COMMA]{1,9} COMMA | [^ BREAK NAME]{0,4} )
    MOVE [^ BREAK]{0,7} DISTANCE"""
_OF_A_STRANGER = """(?: ^ | [BREAK COMMA COLON] ) THE? WORD{1,2} COLON? $
    | (?<! [^ BREAK] ) THE [WORD ATTACK]{1,2} IS WORD{1,2} COMMA $"""


def _only_answers(post: Passage, turns: dict[Fighter, Turn], table: Table) -> bool:
    """A player has spoken without playing and nothing waits to be resolved, so the GM's figures are amendments."""
    return table.talked and not (post.has("[ROLL BLEED NUMBERED]") or any(turn.untold for turn in turns.values()))


def tells_of_a_blow(exchange: Exchange, turns: dict[Fighter, Turn], table: Table) -> bool:
    words, post = exchange.words, exchange.words.post.whole
    if exchange.attack or exchange.defense:
        return True
    if not post.has(_OF_SOMEONE):
        return False
    if _only_answers(post, turns, table) and not post.has("[ATTACK HIT]"):
        return False
    turn = turns.get(exchange.attacker) if exchange.attacker else None
    waiting = turn is not None and not turn.resolved
    if not waiting and (words if post.has("ROLL") else post).mentions(talk.OWNS_UP):
        return False
    if not waiting and not post.has(_OF_HARM) and not any(one.untold for one in turns.values()):
        return False  # Figures with no word of a blow are only a description.
    posted = {one.attack.posted for one in turns.values() if one.untold and one.untold.succeeded}
    repeated = [at for at in words.all("AMOUNT") if words.value(at) in posted and words.has("LEFT")]
    if any(map(words.affirmed, words.all(_DAMAGE_DEALT) + repeated)):
        recalled = post.row(exchange.damage_at or words.start).until(words.end).mentions(said.EARLIER)
        return waiting or post.has("ROLL") or not recalled
    asks = words.has("ASK") or (words.says(talk.PUTS_RIGHT) and not post.has("[ROLL GUARD LEFT]"))
    told = words.has("[HIT MISS STOPPED LEFT]") or post.has("[ROLL GUARD NUMBERED]")
    return bool(turn and turn.untold) and exchange.strikes and told and not asks


@dataclass
class Summation:
    post: Passage
    turns: dict[Fighter, Turn]
    table: Table
    blows: list[Blow] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._counter, self._matcher = Counter(self.post, self.table), Matcher(self.turns, self.table)

    def play(self, exchanges: list[Exchange]) -> None:
        exchanges = cross_check(exchanges, self.turns)
        with_figures = {one.attacker: one for one in exchanges if one.attack or one.concluded}
        for exchange in exchanges:
            # The story of a blow may come before its figures.
            told_later = (
                exchange.attacker and with_figures.get(exchange.attacker, exchange).words.start > exchange.words.start
            )
            if told_later and not (exchange.attack or exchange.concluded):
                self._play_rest(exchange)
            elif tells_of_a_blow(exchange, self.turns, self.table):
                self._play_blow(exchange)
            else:
                self._play_rest(exchange)
        for place, blow in enumerate(self.blows):
            if not blow.taken and blow.exchange.defender not in self._counter.excused:
                record_stopped(blow, self.blows[place + 1 :], self.table)
        if is_tangled(self.blows, self.turns):
            self.table.tangled.update(blow.words[at].line for blow in self.blows for at in blow.words.all("FIGURE"))
        count_untold_hits(self.post, self.blows, self.turns, self.table)
        self._record_moves()
        record_order(self.blows, self.table)
        record_announced_order(self.post, self.table)
        record_reach(exchanges, self.blows, self.turns, self.table)
        if self.blows:
            self._counter.close(self.blows[-1].words)
        for blow in self.blows:
            if (attacker := blow.exchange.attacker) and (defender := blow.exchange.defender):
                attacker.fought.add(defender)
                defender.fought.add(attacker)

    def _record_moves(self) -> None:
        """An NPC's move in the round, where it does not lead into an attack."""
        timed = {blow.attack.intent.move for blow in self.blows if blow.attack}
        for at in self.post.all(_MOVES) if self.blows or (self.turns and self.post.has("NUMBERED")) else ():
            mover, sentence = self.post.named(at), self.post.sentence(at)
            attack = Attack(mover, self.post.post.speaker)
            if mover.npc and not sentence.has("[ROLL GUARD]"):
                read_intent(attack.intent, sentence, mover)
            if attack.intent.move and attack.intent.move not in timed:
                record_timing(attack, self.table, acts=False)
                record_fitness(attack, Said(sentence.line, attack.speaker, mover.name), [], self.table)

    def _play_blow(self, exchange: Exchange) -> None:
        _rename_sums_of_hit_points(exchange)
        blow = self._matcher.blow_of(exchange)
        words, defender, struck = exchange.words, exchange.defender, exchange.damage_at
        statements = statements_in(words, defender)
        later = [one for one in statements if struck is None or one.place > struck or one.before is not None]
        if defender and not later:
            later = [one for one in statements if one.owner is defender and one.follows(words, defender)]
        self._state([one for one in statements if one not in later], None)
        own = next((one for one in later if one.owner in (None, defender)), None)
        lost = self._counter.loss_to(own, defender) if own and defender else None
        land(blow, lost, self._counter, self.table)
        if not blow.muddled:
            record_outcomes(blow, lost, self.table)
        self.blows.append(blow)
        self.table.actions.append(blow)
        self.table.last_hurt = defender if blow.taken else self.table.last_hurt
        if own and defender and defender.combatant.hp is None:
            self._state([own], defender)
            later.remove(own)
        rates: set[int] = set()
        if defender and blow.taken and not blow.muddled:
            con = next((check for check in exchange.others if check.use is Use.CON), None)
            aftermath = words.since(words.sentence(struck or words.start).start)
            rates = record_wound(aftermath, blow, con, self.table)
        self._finish(exchange, later, defender, rates)

    def _play_rest(self, exchange: Exchange) -> None:
        words = exchange.words
        if words.has("[AMOUNT TAKEN GUARD]"):
            self._counter.unsure.update(words.people() or self.table.cast.fighters)
        statements = [one for one in statements_in(words) if not self._is_foretold(one, words)]
        self._finish(
            exchange, statements, exchange.attacker or exchange.defender, record_bare_wounds(words, self.table)
        )

    def _is_foretold(self, statement: Statement, words: Passage) -> bool:
        """Totals may be given ahead of the blows that lead to them."""
        lost = (statement.owner.combatant.hp or 0) - statement.left if statement.owner and not self.blows else 0
        return lost > 0 and any(self.post.value(at) == lost for at in self.post.since(words.end).all("TAKEN"))

    def _finish(self, exchange: Exchange, statements: list[Statement], usual: Fighter | None, rates: set[int]) -> None:
        """The rest of an exchange. `usual` is whom it is mostly about, and `rates` are those read with a wound."""
        words = exchange.words
        for check in exchange.others:
            suffers = check.use is Use.CON and exchange.damage_at is not None
            owner = exchange.defender if suffers else subject_at(words.sentence(check.place), check.place, usual)
            self.table.note_check(check, owner)
            if owner and check.use is Use.CON:
                owner.rolls_con(self.table.round, failed=check.called_a_failure and not words.has("STUN"))
        if (stun := words.first("STUN")) is not None and (target := self._stunned(exchange, stun, usual)):
            for one in words.sentence(stun).together_with(target):
                record_stun(words, one, exchange.others, self.table, with_its_blow=bool(self.blows))
        by_place = {one.place: one for one in statements}
        for place in words.all("[LEFT RATE HEALED]"):
            if place in by_place:
                self._state([by_place[place]], usual)
            elif words.cue(place) == Cue.HEALED:
                clause = words.clause(place)
                patients = clause.until(clause.first("FROM THE? NAME") or clause.end).people()
                self._counter.heal(place, patients or words.sentence(place).people())
            elif words.cue(place) == Cue.RATE and place not in rates and not words.supposed(place):
                self._counter.bleed(place, subject_at(words.sentence(place), place, None))

    def _stunned(self, exchange: Exchange, place: int, usual: Fighter | None) -> Fighter | None:
        players = self.table.side(npc=False)
        rolled = [one for one in players if one.con_roll or (len(players) == 1 and exchange.attack)]
        only_player = rolled[0] if len(rolled) == 1 else None
        words = exchange.words
        strikers = [words.named(at) for at in words.until(place).all("NAMES [ATTACK WEAPON SHIELD SPECIAL]")]
        subject = subject_at(words, place, usual)
        if subject in strikers:
            subject = next((one for one in words.row(place).people() if one not in strikers), None)
        of_another = subject in words.sentence(place).people() and exchange.defender not in words.row(place).people()
        return subject if of_another else exchange.defender or subject or only_player

    def _state(self, statements: list[Statement], usual: Fighter | None) -> None:
        post = self.post
        for statement in statements:
            amends = bool((post.row(statement.place) if self.blows else post).mentions(talk.OWNS_UP))
            amends |= _only_answers(post, self.turns, self.table)
            if self._is_a_rank(statement):
                continue
            if statement.owner:
                self._counter.state(statement, statement.owner, checked=not amends)
            elif not post.sentence(statement.place).until(statement.place).has(_OF_A_STRANGER):
                self._state_of_someone(statement, usual, checked=not amends)

    def _is_a_rank(self, statement: Statement) -> bool:
        """`Ana on 8`, where 8 is when she acts."""
        turn = self.turns.get(statement.owner) if statement.owner else None
        bare = self.post.after(statement.place, "BREAK NAME ON") and self.post.at(statement.place + 1, "BREAK")
        return bool(bare and turn and turn.attack.timing and statement.left in turn.attack.timing.played)

    def _state_of_someone(self, statement: Statement, usual: Fighter | None, *, checked: bool) -> None:
        """`He is on 9`: of whoever it is true, else of whoever has just been hurt."""
        counter, place = self._counter, statement.place
        hurt = next((blow for blow in reversed(self.blows) if blow.taken), None)
        victim, subject = hurt.exchange.defender if hurt else None, subject_at(self.post, place, None)
        just_hurt = victim if hurt and place < hurt.words.end else None
        likely = [one for one in (victim, usual, subject, *self.turns) if one]
        # A second figure, after one that was true of whoever has just been hurt, may be of someone hurt earlier.
        counted = just_hurt is not None and not just_hurt.combatant.since_last_figure()[1]
        earlier = [blow.exchange.defender for blow in self.blows if blow.exchange.defender and counted]
        true_of = next((one for one in (*likely, *earlier) if one.combatant.hp == statement.left), None)
        bystander = subject in self.post.sentence(place).people() and hurt and subject not in hurt.exchange.parties
        if subject and not true_of and _is_accounted_for(self.post.sentence(place).until(place), subject):
            counter.state(statement, subject, checked=checked)
        elif subject and bystander and not true_of:
            counter.state(statement, subject, checked=False)
        elif just_hurt and (true_of is None or just_hurt.combatant.hp is None):
            counter.state(statement, just_hurt, checked=checked)
        elif owner := true_of or (None if self.blows else subject):
            counter.state(statement, owner, checked=False)
        elif (usual := usual or (None if checked else self.table.last_hurt)) and (
            not checked or usual in counter.unsure
        ):
            counter.state(statement, usual, checked=False)
        elif (bleeding := [one for one in likely if one.wounds]) and self.post.sentence(place).has("BLEED"):
            counter.state(statement, bleeding[0])


def _is_accounted_for(lead: Passage, subject: Fighter) -> bool:
    """The sentence names one person, and what changes their hit points."""
    return lead.people()[:1] == [subject] and (
        lead.has("HEALED") or (lead.has("[BLEED RATE]") and bool(subject.wounds))
    )


def _rename_sums_of_hit_points(exchange: Exchange) -> None:
    """In `4 gets through, 12 - 4 = 8`, the 4 is not armor."""
    words = exchange.words
    running = exchange.defender.combatant.hp if exchange.defender else None

    for written in words.spans(_SUM_OF_HIT_POINTS):
        start, guard, result = written.start, written.end - 3, written.end - 1
        earlier = [words.value(at) for at in words.until(start).all("[TAKEN AMOUNT TERM RESULT]")]
        from_the_count = words.until(start).has("GUARD") or words.at(result + 1, "HP") or running == words.value(start)
        if (from_the_count and words.value(guard) in earlier[-1:]) or words.cue(result) == Cue.LEFT:
            words.rename({start: Cue.OTHER, guard: Cue.OTHER if earlier else Cue.TAKEN, result: Cue.LEFT})
