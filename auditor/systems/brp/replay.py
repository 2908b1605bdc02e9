"""Plays a thread through, post by post."""

from collections.abc import Iterator
from functools import partial

from auditor.names import name_key
from auditor.replay.result import IDLE, Gap, Replay, Sitting
from auditor.script import Roll
from auditor.systems.brp.advice import advise
from auditor.systems.brp.attacks import Attack
from auditor.systems.brp.cast import assemble
from auditor.systems.brp.checks import CheckReader, Use
from auditor.systems.brp.corrections import put_right
from auditor.systems.brp.exchanges import Cutter
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.judged import Judged
from auditor.systems.brp.own_count import mark_off, note_healing
from auditor.systems.brp.passages import Passage, Post
from auditor.systems.brp.roster import BrpRoster
from auditor.systems.brp.rules import BOOK
from auditor.systems.brp.scene import note_footing
from auditor.systems.brp.stated import note_figures, note_stat_blocks
from auditor.systems.brp.summations import Summation, tells_of_a_blow
from auditor.systems.brp.table import Table
from auditor.systems.brp.turns import Turn, read_checks, read_turn, settle_turn
from auditor.systems.brp.wounds import record_stun
from grammars.brp import declarations as said

_UNREAD = "BIG [^ FIGURE BREAK]{0,2} [SUCCESS FAILURE SPECIAL CRITICAL FUMBLE] | [CHANCE] [^ ROLL END]{0,6} BIG"


def replay(sitting: Sitting, roster: BrpRoster) -> Replay:
    return _Replayer(sitting, roster).run()


class _Replayer:
    def __init__(self, sitting: Sitting, roster: BrpRoster) -> None:
        self.sitting = sitting
        self.table = Table(sitting, roster.house, assemble(sitting, roster.sheets_on(sitting.script.transcript.day)))
        self.turns: dict[Fighter, Turn] = {}
        """Each player's turn that the GM has not finished with."""
        self.line = 0
        self.spare: list[tuple[Roll, str]] = []
        self.past: dict[Fighter, list[Turn]] = {}

    def run(self) -> Replay:
        table, script = self.table, self.sitting.script
        for post in table.cast.posts:
            self.line = post.line
            self._note_round(post)
            if post in table.cast.narrated:
                self._narration(post.whole)
            else:
                for fighter, passage in self._by_character(post):
                    self._player(fighter, passage)
            self._note_unread(post.whole)
        self._settle()
        for roll, purpose in self.spare:
            table.use([roll], purpose)
        if table.ledger.encounters:
            table.ledger.encounters[-1].last_line = len(script.transcript.lines)
        rolls = sorted({**dict.fromkeys(script.rolls), **table.rolls}, key=lambda roll: roll.line)
        problem = _other_game(rolls)
        table.ledger.combatants = [one.combatant for one in table.cast.fighters if one not in table.cast.absent]
        table.corrections += put_right(table, BOOK)
        return Replay(table.ledger, rolls, table.actions, table.records, partial(advise, self.past, table), table.corrections, list(table.gaps), table.inferences, problem)

    def _note_round(self, post: Post) -> None:
        table, ledger, whole = self.table, self.table.ledger, post.whole
        numbers = [at for at in whole.all("(?<= ROUND ) NUMBERED | (?<= ROUND HASH ) NUMBERED") if not whole.sentence(at).has("STUN")]
        number = whole.value(numbers[0]) if numbers else 1 if whole.mentions(said.ROUND_ONE) else None
        afresh = post in table.cast.narrated and number == 1 and ledger.round > 1 and table.round > 1 and (whole.says(said.NEW_FIGHT) or not whole.has("[GUARD ROLL LEFT]") and not whole.mentions(said.OWNS_UP) and ledger.round > 2)
        if not ledger.encounters or afresh:
            self._begin(post.line)
        if number is not None and (table.round == 1 or number >= ledger.round):
            ledger.round = max(number, 1)
        table.opening_round = (number == 1 or (table.opening_round and number is None)) and ledger.round == 1
        ledger.encounters[-1].rounds = max(ledger.encounters[-1].rounds, ledger.round if whole.has("ROLL") else 0)

    def _begin(self, line: int) -> None:
        table, ledger = self.table, self.table.ledger
        self._settle()
        if ledger.encounters:
            ledger.encounters[-1].last_line = line - 1
        ledger.begin_encounter(line, "fight", self.sitting.runners.at(line))
        for fighter in table.cast.fighters:
            hit_points = fighter.hit_points()
            start = self.sitting.starting_hp.get(name_key(fighter.name), hit_points.value if hit_points else None)
            if len(ledger.encounters) > 1:
                fighter.wounds, fighter.stun, fighter.gaps, fighter.fought = [], None, {}, set()
                table.tended.add(fighter)
            elif start is not None:
                fighter.combatant.max_hp = hit_points.value if hit_points else None
                ledger.start(fighter.combatant, start, line)

    def _by_character(self, post: Post) -> Iterator[tuple[Fighter, Passage]]:
        """One poster may play two characters, each from the sentence that starts with their name."""
        whole, own = post.whole, self.table.cast.played_by(post.speaker)
        if not own:
            return
        if post.ruled_at and not whole.since(post.ruled_at).has("INTENT | CHANCE [^ END]* ROLL | ROLL [^ END]* CHANCE | D100 | DIE"):
            whole = whole.until(post.ruled_at)
        fighter, start = own[0], 0
        for at in whole.all("(?<! [^ BREAK COLON] ) [NAME NAMES]") if len(own) > 1 else ():
            if (named := whole.named(at)) in own and named is not fighter:
                if whole.between(start, at).has("[ROLL ATTACK NAME]"):
                    yield fighter, whole.between(start, at)
                    start = at
                fighter = named
        yield fighter, whole.since(start)

    def _player(self, fighter: Fighter, post: Passage) -> None:
        table = self.table
        post = post.since(mark_off(post, fighter, table))
        if post.start == post.end:
            return
        checks = read_checks(post, table)
        note_footing(post, fighter, [])
        note_figures(post, fighter)
        note_healing(post, fighter, table)
        self._note_care(post)
        for wound in fighter.wounds if any(check.use is Use.CON for check in checks) else ():
            wound.con_rolled = True
        if any(check.use is Use.CON for check in checks) and post.has("STUN .* DURATION | DURATION .* STUN"):
            record_stun(post, fighter, checks, table)
        turn = self.turns.get(fighter)
        declares = post.has("INTENT") and not post.mentions(said.OWNS_UP)
        if turn and (turn.settled or (declares and turn.attack.check) or (declares and turn.attack.intent.line and not turn.checks and post.has("ATTACK"))):
            if not turn.settled and turn.checks:
                self._settle_turn(turn)
            elif not turn.settled:
                self.past[fighter].remove(turn)
            turn = None
        if turn is None:
            ledger = table.ledger
            turn = Turn(Attack(fighter, post.post.speaker), post.line, ledger.round, len(ledger.encounters))
            read_turn(turn, post, checks, table)
            talk = not turn.attack.intent.line or (not post.has("INTENT") and post.mentions(said.OWNS_UP))
            if talk and not turn.checks and not turn.attack.thrown:
                return
            self.turns[fighter] = turn
            self.past.setdefault(fighter, []).append(turn)
        else:
            read_turn(turn, post, checks, table)

    def _settle(self) -> None:
        for turn in self.turns.values():
            if not turn.settled:
                self._settle_turn(turn)

    def _settle_turn(self, turn: Turn) -> None:
        earlier = self.past[turn.attack.fighter][:-1]
        count = len(self.table.records)
        settle_turn(turn, earlier[-1] if earlier else None, self.table)
        for record in self.table.records[count:]:
            if isinstance(record, Judged):
                record.span = (turn.line, max(self.line, *turn.lines, turn.line))
        intent = turn.attack.intent
        if turn.checks or intent.attacks or intent.move or intent.casts or intent.rank:
            self.table.actions.append(turn)

    def _narration(self, post: Passage) -> None:
        table = self.table
        note_stat_blocks(post, table)
        checks = [check for check in CheckReader(post, table.house, narrated=True).checks if table.admits(check)]
        self._note_care(post)
        exchanges = Cutter(post, checks, self.turns, table).exchanges
        resolves = any(tells_of_a_blow(exchange, self.turns) for exchange in exchanges)
        if resolves:
            self._settle()
        else:
            self.turns_amended(post)
        Summation(post, exchanges, self.turns, table).play()
        if resolves:
            waiting = {one: turn for one, turn in self.turns.items() if turn.attack.check and not turn.resolved and not post.has("NUMBERED") and turn.attack.check.succeeded}
            self.turns = waiting
            table.round += 1
            table.opening_round = False
            table.ledger.round += 1
        table.scene.note(post, table.round)
        note_footing(post, None, table.side(npc=False))
        for sentence in post.sentences():
            if sentence.has("STUN") and sentence.says(said.STUN_OVER) and not sentence.has("[DURATION ROLL CON]"):
                for fighter in sentence.people() or table.side(npc=False):
                    fighter.stun = fighter.stun and fighter.stun.__class__(fighter.stun.line, 0, fighter.stun.perhaps_until)

    def turns_amended(self, post: Passage) -> None:
        if post.says(said.PUTS_RIGHT) or post.mentions(said.OWNS_UP):
            for fighter, turn in self.turns.items():
                turn.amended |= bool(turn.checks) and (fighter in post.people() or not post.people())

    def _note_care(self, post: Passage) -> None:
        for at in post.affirms(said.TENDED):
            for fighter in post.row(at).people() or self.table.cast.fighters:
                self.table.tended.add(fighter)
                for wound in fighter.wounds:
                    wound.tended = True

    def _note_unread(self, post: Passage) -> None:
        """Unread is never clean: a number that looks like a roll, and was not read as one, is listed."""
        for at in post.all("DIE"):
            row = post.row(at)
            if row.has("HEALS") or row.mentions(said.TENDED):
                self.spare += [(roll, "healing") for roll in post[at].rolls]
            elif post.has("ROLL") and row.has("[DAMAGE ATTACK BONUS SPOT PART HIT SPECIAL CRITICAL]"):
                self.spare += [(roll, "damage") for roll in post[at].rolls]
        for at in post.all("D20") if post.has("ROLL") else ():
            self.spare += [(roll, "location") for roll in post[at].rolls if post.row(at).has("[LOCATION PART]")]
        for at in post.all(_UNREAD):
            if not post.sentence(at).has("ROLL") and post.affirmed(at):
                self.table.gaps[Gap(("success-level",), None, f"a plainer roll on line {post[at].line}, such as `Sword 60%: 41, hit`")] = None


def _other_game(rolls: list[Roll]) -> str | None:
    percentile = sum(roll.sides == 100 for roll in rolls)
    modified = sum(roll.sides == 20 and (roll.modifier != 0 or roll.purpose in (None, IDLE)) for roll in rolls)
    if modified > max(percentile, 1):
        return "it does not look like Basic Roleplaying: its attacks are rolled on a d20, and not on a d100"
    return None
