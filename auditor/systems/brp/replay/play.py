"""The replay, post by post."""

from collections.abc import Iterator
from functools import partial

from auditor.judging.common import Dice
from auditor.judging.rules import Rulebook
from auditor.names import name_key
from auditor.replay.result import DISCARDED, IDLE, Replay, Sitting
from auditor.script import Roll
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.cast import assemble
from auditor.systems.brp.reading.checks import read_checks
from auditor.systems.brp.reading.footing import note_footing
from auditor.systems.brp.reading.labels import DEFENSES, Use, name_shield_blows
from auditor.systems.brp.reading.passages import Passage, Post
from auditor.systems.brp.reading.roll_blocks import roll_blocks
from auditor.systems.brp.records.base import Judged
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.advice import advise
from auditor.systems.brp.replay.attacks import Attack
from auditor.systems.brp.replay.conditions import (
    note_armor,
    note_care,
    note_improvements,
    note_last_efforts,
    note_spells,
)
from auditor.systems.brp.replay.corrections import put_right
from auditor.systems.brp.replay.cutting import Cutter, drop_suppositions
from auditor.systems.brp.replay.leftovers import note_leftovers
from auditor.systems.brp.replay.own_count import mark_off, mark_off_blood, note_healing
from auditor.systems.brp.replay.posting import Posting, own_checks
from auditor.systems.brp.replay.reach import record_own_manoeuvre
from auditor.systems.brp.replay.stated import (
    name_sums_of_hit_points,
    note_figures,
    note_stat_blocks,
    note_thresholds,
    note_weapon_lengths,
)
from auditor.systems.brp.replay.stuns import note_recoveries, record_stun
from auditor.systems.brp.replay.summations import Summation, tells_of_a_blow
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.trust import set_aside_what_is_in_doubt
from auditor.systems.brp.replay.turns import Turn, settle_turn
from auditor.systems.brp.replay.wounds import name_blood_loss
from auditor.systems.brp.roster import BrpRoster
from grammars.brp import declarations as said
from grammars.brp import talk
from grammars.brp.cues import Cue

_PLAY = "INTENT | CHANCE [^ END]* ROLL | ROLL [^ END]* CHANCE | D100 | DIE"


def replay(book: Rulebook, sitting: Sitting, roster: BrpRoster) -> Replay:
    thread = Thread(sitting, roster)
    table = thread.play()
    set_aside_what_is_in_doubt(table, book)
    rolls = sorted(dict.fromkeys([*sitting.script.rolls, *table.rolls]), key=lambda roll: roll.line)
    return Replay(
        table.ledger,
        rolls,
        table.actions,
        table.records,
        partial(advise, thread.past, table),
        [*table.corrections, *put_right([Dice(rolls), *table.records], table.cast, book)],
        list(table.gaps),
        problem=_other_game(rolls),
    )


class Thread:
    def __init__(self, sitting: Sitting, roster: BrpRoster) -> None:
        self.table = Table(sitting, roster.house, assemble(sitting, roster.sheets_on(sitting.script.transcript.day)))
        self.past: dict[Fighter, list[Turn]] = {}
        self._turns: dict[Fighter, Turn] = {}
        """Each turn that the GM has not finished with."""
        self._line, self._numbered = 0, False

    def play(self) -> Table:
        table, cast = self.table, self.table.cast
        for post in cast.posts:
            self._line = post.line
            self._note_round(post)
            note_care(post.whole, table)
            note_armor(post.whole, table)
            note_improvements(post.whole, table)
            if post in cast.narrated:
                self._narration(post.whole)
            else:
                for fighter, passage in self._by_character(post):
                    self._player(fighter, passage)
            table.talked = post not in cast.narrated and not post.whole.has("[INTENT ROLL DIE]")
        self._settle()
        for post in cast.posts:
            note_leftovers(post.whole, table)
        for encounter in table.ledger.encounters[-1:]:
            encounter.last_line = len(table.sitting.script.transcript.lines)
        table.ledger.combatants = [one.combatant for one in cast.fighters if one not in cast.absent]
        return table

    def _note_round(self, post: Post) -> None:
        table, ledger, whole = self.table, self.table.ledger, post.whole
        numbers = [
            found.end - 1
            for found in whole.spans("ROUND HASH? NUMBERED")
            if not whole.sentence(found.start).has("STUN")
        ]
        number = whole.value(numbers[0]) if numbers else 1 if whole.mentions(said.ROUND_ONE) else None
        if not ledger.encounters or (number == 1 and self._opens_another_fight(post)):
            self._begin(post.line)
        if number is not None and (table.round == 1 or number >= ledger.round):
            if self._numbered and number > ledger.round:
                table.pass_unsummed(number - ledger.round)
            self._numbered = True
            ledger.round = max(number, 1)
        table.opening_round = ledger.round == 1 and (number == 1 or (table.opening_round and number is None))
        if whole.has("ROLL"):
            ledger.encounters[-1].rounds = max(ledger.encounters[-1].rounds, ledger.round)

    def _opens_another_fight(self, post: Post) -> bool:
        table, whole = self.table, post.whole
        sets_a_scene = (
            table.ledger.round > 2 and not whole.has("[GUARD ROLL LEFT]") and not whole.mentions(talk.OWNS_UP)
        )
        return post in table.cast.narrated and table.round > 1 and (sets_a_scene or whole.says(talk.NEW_FIGHT))

    def _begin(self, line: int) -> None:
        table, ledger = self.table, self.table.ledger
        self._settle()
        for encounter in ledger.encounters[-1:]:
            encounter.last_line = line - 1
        ledger.begin_encounter(line, "fight", table.sitting.runners.at(line))
        for fighter in table.cast.fighters:
            if len(ledger.encounters) > 1:
                fighter.rest()
                table.tended.add(fighter)
                continue
            fighter.combatant.max_hp = most.value if (most := fighter.hit_points()) else None
            start = table.sitting.starting_hp.get(name_key(fighter.name), fighter.combatant.max_hp)
            if start is not None:
                ledger.start(fighter.combatant, start, line)

    def _by_character(self, post: Post) -> Iterator[tuple[Fighter, Passage]]:
        """One poster may play two characters, each from the sentence that starts with their name."""
        whole, own = post.whole, self.table.cast.played_by(post.speaker)
        if not own:
            return
        if post.ruled_at and not whole.since(post.ruled_at).has(_PLAY):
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
        if aside := post.affirms(talk.NOT_THIS_TURNS):
            start = post.sentence(aside[0]).start
            _note_rolls_aside(post.since(start), table)
            post = post.until(start)
        if not post.length:
            return
        checks = own_checks(post, table)
        if table.scene.over and not post.has("[INTENT SPOT]"):
            # An experience roll succeeds over the skill, and its dice are no damage.
            table.use([check.die for check in checks], Use.SKILL)
            table.use([roll for at in post.all("DIE") for roll in post[at].rolls], Use.SKILL)
            return
        note_footing(post, fighter, [])
        note_figures(post, fighter)
        note_healing(post, fighter, table)
        mark_off_blood(post, fighter, table)
        note_spells(post, fighter, table)
        if con := next((check for check in reversed(checks) if check.use is Use.CON), None):
            failed = con.called_a_failure and not (post.has("STUN") or post.mentions(said.SPARE))
            fighter.rolls_con(table.round, failed=failed)
            fighter.con_roll = None if fighter.wounds else con.roll
            if post.has("DURATION"):
                record_stun(post, fighter, checks, table)
        if (turn := self._open_turn(fighter, post)) and _is_of_the_next_round(post, checks, turn):
            self._settle_turn(turn)
            if turn.answered:
                self._settle()
                self._next_round({})
        elif turn:
            Posting(turn, post, table).add(checks)
            return
        turn = self._new_turn(fighter, post)
        Posting(turn, post, table).add(checks)
        record_own_manoeuvre(post, turn, table)
        declares = turn.attack.intent.line and (post.has("INTENT") or not post.mentions(talk.OWNS_UP))
        if declares or turn.checks or turn.attack.thrown:
            self._turns[fighter] = turn
            self.past.setdefault(fighter, []).append(turn)

    def _new_turn(self, fighter: Fighter, post: Passage) -> Turn:
        ledger = self.table.ledger
        return Turn(Attack(fighter, post.post.speaker), post.line, ledger.round, len(ledger.encounters))

    def _open_turn(self, fighter: Fighter, post: Passage) -> Turn | None:
        """The turn that a post adds to. A new intent ends one that has its rolls, and replaces one that has none."""
        turn = self._turns.get(fighter)
        if turn and turn.called_again and len(post.all("ROLL")) > 1:
            self.table.use([check.die for check in turn.checks], DISCARDED)
            turn.checks, turn.attack.check, turn.called_again = [], None, False
        if turn is None or turn.settled:
            return None
        if post.has("INTENT") and (_names_a_later_round(post, turn) or not post.mentions(talk.OWNS_UP)):
            if turn.attack.check or (turn.checks and turn.attack.intent.line and post.has("ROLL")):
                self._settle_turn(turn)
                return None
            if turn.attack.intent.line and not turn.checks and post.has("ATTACK"):
                fighter.moved_at = turn.line if turn.attack.intent.move else fighter.moved_at
                self.past[fighter].remove(self._turns.pop(fighter))
                return None
        return turn

    def _settle(self) -> None:
        for turn in self._turns.values():
            if not turn.settled:
                self._settle_turn(turn)

    def _settle_turn(self, turn: Turn) -> None:
        table, intent, known = self.table, turn.attack.intent, len(self.table.records)
        settle_turn(turn, next(iter(self.past.get(turn.attack.fighter, [])[-2:-1]), None), table)
        for record in table.records[known:]:
            if isinstance(record, Judged):
                record.span = (turn.line, max(self._line, turn.line, *turn.lines))
        if turn.checks or intent.attacks or intent.move or intent.casts or intent.rank:
            table.actions.append(turn)

    def _narration(self, post: Passage) -> None:
        table = self.table
        for npc, rolls in roll_blocks(post):
            turn = self._open_turn(npc, rolls) or self._new_turn(npc, rolls)
            Posting(turn, rolls, table).add(own_checks(rolls, table))
            self._turns[npc] = turn
            rolls.rename(dict.fromkeys(rolls.all("[^ END]"), Cue.OTHER))
        note_stat_blocks(post)
        note_thresholds(post, None)
        note_weapon_lengths(post, table.side(npc=False))
        drop_suppositions(post)
        name_blood_loss(post)
        name_sums_of_hit_points(post, table.cast.fighters)
        name_shield_blows(post)
        checks = [check for check in read_checks(post, table.house, narrated=True) if table.admits(check)]
        exchanges = Cutter(post, checks, self._turns, table).exchanges
        if resolves := any(tells_of_a_blow(exchange, self._turns, table) for exchange in exchanges):
            self._settle()
        elif self._turns and (post.says(talk.PUTS_RIGHT) or post.mentions(talk.OWNS_UP)):
            for fighter, turn in self._turns.items():
                turn.amended |= bool(turn.checks) and fighter in (post.people() or [fighter])
        table.scene.note_modifiers(post, table.round)
        Summation(post, self._turns, table).play(exchanges)
        for fighter in table.cast.fighters:
            fighter.con_roll = None
        if resolves:
            # A post that names no round may resolve only some of it.
            waiting = {one: turn for one, turn in self._turns.items() if turn.untold and turn.untold.succeeded}
            self._next_round({} if post.has("NUMBERED") else waiting)
        for turn in self._turns.values():
            turn.called_again = bool(post.mentions(talk.AGAIN)) and post.has("ASK")
            turn.answered = bool(turn.checks) and not (turn.attack.fighter.npc or post.mentions(talk.AGAIN))
        table.scene.note(post, table.round)
        note_footing(post, None, table.side(npc=False))
        note_recoveries(post, table)
        note_last_efforts(post)

    def _next_round(self, unfinished: dict[Fighter, Turn]) -> None:
        table, self._turns = self.table, unfinished
        table.round, table.ledger.round, table.opening_round = table.round + 1, table.ledger.round + 1, False


def _note_rolls_aside(words: Passage, table: Table) -> None:
    """Rolls for someone else, or for a later round, are judged only by their own figures."""
    for check in own_checks(words, table):
        table.note_check(check, None)


def _names_a_later_round(post: Passage, turn: Turn) -> bool:
    heading = post.sentence(post.first("INTENT") or post.start)
    return any(post.value(at) > turn.round for at in heading.all("NUMBERED"))


def _is_of_the_next_round(post: Passage, checks: list[Check], turn: Turn) -> bool:
    """Once the GM has answered, or under a later round's heading, the same roll is no second try and no further one."""
    headed = post.sentence(post.start).mentions(said.LATER) or _names_a_later_round(post, turn)
    if not (turn.answered or headed) or turn.amended or post.mentions(talk.OWNS_UP) or post.mentions(talk.REROLLS):
        return False
    made = {(one.use, one.roll.value) for one in turn.checks}
    fresh = [check for check in checks if (check.use, check.roll.value) not in made]
    defends_anew = any(
        check.use is first.use and check.ordinal == 1 and check.against == first.against
        for first in turn.defenses[:1]
        for check in [one for one in fresh if one.use in DEFENSES][:1]
    )
    return defends_anew or (turn.attack.check is not None and any(check.use is Use.ATTACK for check in fresh))


def _other_game(rolls: list[Roll]) -> str | None:
    percentile = sum(roll.sides == 100 for roll in rolls)
    on_a_d20 = sum(roll.sides == 20 and (roll.modifier != 0 or roll.purpose in (None, IDLE)) for roll in rolls)
    if on_a_d20 > percentile:
        return "it does not look like Basic Roleplaying: its attacks are rolled on a d20, and not on a d100"
    return None
