"""A GM's post: its exchanges matched to the players' rolls, and each played out in order."""

from collections import Counter as Tallies
from dataclasses import dataclass, field

from auditor.replay.claims import Quotation
from auditor.replay.facts import Fact, Source
from auditor.script import Roll
from auditor.systems.brp.attacks import Attack, record_condition, record_timing
from auditor.systems.brp.blows import Blow, resolve
from auditor.systems.brp.checks import Check, Use
from auditor.systems.brp.exchanges import Exchange
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.hit_points import Counter, Statement, statements_in
from auditor.systems.brp.intents import Intent, read_intent
from auditor.systems.brp.order import rank_given, record_order
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.reach import record_reach
from auditor.systems.brp.scene import subject_at
from auditor.systems.brp.skills import arms_for, weigh
from auditor.systems.brp.table import Table
from auditor.systems.brp.turns import Turn
from auditor.systems.brp.wounds import record_bare_wounds, record_stun, record_wound
from grammars.brp import declarations as said
from grammars.brp.cues import Cue


def tells_of_a_blow(exchange: Exchange, turns: dict[Fighter, Turn]) -> bool:
    words = exchange.words
    if exchange.attack or exchange.defense:
        return True
    turn = turns.get(exchange.attacker) if exchange.attacker else None
    waiting = bool(turn and not turn.resolved)
    if words.post.whole.mentions(said.OWNS_UP) and not waiting and (words.mentions(said.OWNS_UP) or not words.post.whole.has("ROLL")):
        return False
    if any(words.affirmed(at) for at in words.all("[AMOUNT TAKEN] [^ BREAK]{0,12} (?: GUARD | PART | LEFT ) | GUARD [^ BREAK]{0,8} TAKEN | TAKES TAKEN")):
        return True
    asks = words.has("ASK") or words.says(said.PUTS_RIGHT) and not words.post.whole.has("[ROLL GUARD LEFT]")
    told = words.has("[HIT MISS STOPPED LEFT]") or words.post.whole.has("[ROLL GUARD NUMBERED]")
    return waiting and exchange.strikes and told and not asks and bool(turn and turn.attack.check)


@dataclass
class Summation:
    post: Passage
    exchanges: list[Exchange]
    turns: dict[Fighter, Turn]
    table: Table
    blows: list[Blow] = field(default_factory=list)
    _attacked: Tallies[Fighter] = field(default_factory=Tallies)
    _struck: Tallies[Fighter] = field(default_factory=Tallies)
    _astray: int = 0
    """Attacks whose target could not be told."""
    _defended: dict[Fighter, list[Check]] = field(default_factory=dict)

    def play(self) -> None:
        counter = Counter(self.post, self.table)
        for exchange in self.exchanges:
            if tells_of_a_blow(exchange, self.turns):
                self._play_blow(exchange, counter)
            else:
                self._play_rest(exchange, counter)
        record_order(self.blows, self.table)
        record_reach(self.exchanges, self.blows, self.turns, self.table)
        for blow in self.blows:
            attacker, defender = blow.exchange.attacker, blow.exchange.defender
            if attacker and defender:
                attacker.fought.add(defender)
                defender.fought.add(attacker)

    def _play_blow(self, exchange: Exchange, counter: Counter) -> None:
        table = self.table
        self._mend_sums_of_hit_points(exchange)
        self._find_parties(exchange)
        attack, defender, words = self._attack_of(exchange), exchange.defender, exchange.words
        blow = Blow(exchange, attack, self._defenses_of(exchange, attack), table.ledger.round, len(table.ledger.encounters) or None)
        blow.amended = any(self.turns[one].amended for one in (exchange.attacker, defender) if one in self.turns)
        statements = statements_in(words, defender)
        struck = words.first("[GUARD TAKEN AMOUNT DIE]")
        early = [one for one in statements if struck is not None and one.place < struck and one.before is None]
        self._state(early, None, counter)
        later = [one for one in statements if one not in early]
        resolve(blow, next((one for one in later if one.owner in (None, defender)), None), counter, table)
        self.blows.append(blow)
        table.actions.append(blow)
        own = next((one for one in later if one.owner in (None, defender)), None)
        after = self._sentences_on(defender, words.since(words.sentence(struck or words.start).start)) if defender and blow.taken else []
        spoken_of = {at for sentence in after for at in sentence.all("RATE")[:1]} if any(sentence.has("WOUNDED | THRESHOLD") or sentence.has("RATE [^ BREAK]{0,4} PER_ROUND") for sentence in after) else set()
        if own and defender and defender.combatant.hp is None:
            self._state([own], defender, counter)
            later.remove(own)
        if defender and blow.taken:
            con = next((check for check in exchange.others if check.use is Use.CON), None)
            record_wound(after if spoken_of or not defender.wounds else [one for one in after if not one.has("RATE")], defender, blow.part, blow.taken, con, table)
        self._finish(exchange, later, defender, counter, spoken_of if defender and defender.wounds and defender.wounds[-1].round == table.round else set())

    def _play_rest(self, exchange: Exchange, counter: Counter) -> None:
        words, who = exchange.words, exchange.attacker or exchange.defender
        if exchange.attacker and exchange.attacker.npc and words.has("MOVE .* DISTANCE") and self.post.has("ROLL"):
            attack = Attack(exchange.attacker, self.post.post.speaker)
            read_intent(attack.intent, words, exchange.attacker)
            record_timing(attack, self.table, acts=False)
        if words.has("[AMOUNT TAKEN GUARD]"):
            counter.unsure.update(words.people() or self.table.cast.fighters)
        ahead = {self.post.value(at) for at in self.post.since(words.end).all("TAKEN")}
        # Totals may be given ahead of the blows that lead to them.
        statements = [one for one in statements_in(words) if not (one.owner and not self.blows and (one.owner.combatant.hp or 0) - one.left in ahead - {0})]
        self._finish(exchange, statements, who, counter, record_bare_wounds(words, self.table))

    def _finish(self, exchange: Exchange, statements: list[Statement], usual: Fighter | None, counter: Counter, counted: set[int]) -> None:
        words, table = exchange.words, self.table
        for check in exchange.others:
            owner = subject_at(words, check.place, usual) if check.use is not Use.CON or not exchange.defender else exchange.defender
            owner = subject_at(words.sentence(check.place), check.place, owner) if check.use is Use.CON and not words.has("GUARD") else owner
            self._note_check(check, owner)
            for wound in owner.wounds if owner and check.use is Use.CON else ():
                wound.con_rolled = True
        if words.has("STUN") and (target := exchange.defender or subject_at(words, words.first("STUN") or 0, usual) or self._stunned(exchange)):
            record_stun(words, target, exchange.others, table)
        events: list[tuple[int, Statement | None]] = [(one.place, one) for one in statements]
        events += [(at, None) for at in words.all("[RATE HEALED]") if at not in counted and not words.supposed(at)]
        for place, statement in sorted(events, key=lambda event: event[0]):
            if statement:
                self._state([statement], usual, counter)
            elif words.cue(place) == Cue.HEALED:
                named = words.sentence(place).people()
                counter.unsure.update(named)
                if len(named) == 1:
                    counter.heal(place, named[0])
            elif owner := subject_at(words.sentence(place), place, self._only_bleeder()):
                counter.bleed(place, owner)

    def _stunned(self, exchange: Exchange) -> Fighter | None:
        players = self.table.side(npc=False)
        return players[0] if len(players) == 1 and exchange.attack else None

    def _only_bleeder(self) -> Fighter | None:
        bleeding = [one for one in self.table.cast.fighters if one.wounds]
        return bleeding[0] if len(bleeding) == 1 else None

    def _state(self, statements: list[Statement], usual: Fighter | None, counter: Counter) -> None:
        post = self.post
        for statement in statements:
            row, sentence = post.row(statement.place), post.sentence(statement.place)
            stranger = sentence.until(statement.place).has("(?: ^ | [BREAK COMMA COLON] ) THE? WORD{1,2} COLON? $") or (sentence.at(sentence.start, "WORD{1,2} $") is not None)
            amends = bool(row.mentions(said.OWNS_UP) or (post.mentions(said.OWNS_UP) and not self.blows))
            if statement.owner:
                counter.state(statement, statement.owner, checked=not amends)
            elif not stranger:
                self._state_of_someone(statement, usual, counter, checked=not amends)

    def _state_of_someone(self, statement: Statement, usual: Fighter | None, counter: Counter, *, checked: bool) -> None:
        """`He is on 9`: of whoever it is true, else of whoever has just been hurt."""
        hurt = next((blow for blow in reversed(self.blows) if blow.taken), None)
        victim = hurt.exchange.defender if hurt else None
        subject = subject_at(self.post, statement.place, None)
        likely = [one for one in (victim, usual, subject, *self.turns) if one]
        true_of = next((one for one in likely if one.combatant.hp == statement.left), None)
        just_hurt = hurt is not None and hurt is self.blows[-1] and statement.place < hurt.words.end
        if owner := (victim if just_hurt and victim and victim.combatant.hp is None else true_of or (victim if just_hurt else subject if not self.blows else None)):
            counter.state(statement, owner, checked=checked and just_hurt)
        elif usual and (not checked or usual in counter.unsure):
            counter.state(statement, usual, checked=False)
        else:
            bleeding = [one for one in likely if one.wounds and self.post.sentence(statement.place).has("BLEED")]
            if bleeding:
                counter.state(statement, bleeding[0])

    def _sentences_on(self, target: Fighter, words: Passage) -> list[Passage]:
        found = []
        for sentence in words.sentences():
            if len(sentence.all("LEFT")) > 1 or (found and sentence.at(sentence.start, "ROUND NUMBERED")):
                break
            subject = subject_at(sentence, sentence.first("[WOUNDED BLEED RATE]") or sentence.start, target)
            if not found or subject in (target, None) or target in sentence.people():
                found.append(sentence)
        return found

    def _mend_sums_of_hit_points(self, exchange: Exchange) -> None:
        """In `4 gets through, 12 - 4 = 8`, the 4 is not armor."""
        words = exchange.words
        for at in words.all("[AMOUNT LEFT] HP? [MINUS LESS] GUARD [EQUALS IS] [TAKEN LEFT]"):
            guard = words.since(at).first("GUARD") or at
            earlier = [words.value(place) for place in words.until(at).all("[TAKEN AMOUNT]")]
            running = exchange.defender.combatant.hp if exchange.defender else None
            if words.value(guard) in earlier[-1:] and (words.until(at).has("GUARD") or running == words.value(at)) or words.cue(guard + 2) == Cue.LEFT:
                words.rename({at: Cue.OTHER, guard: Cue.OTHER if earlier else Cue.TAKEN, guard + 2: Cue.LEFT})

    def _find_parties(self, exchange: Exchange) -> None:
        words, table = exchange.words, self.table
        struck = words.first("[GUARD TAKEN AMOUNT]")
        owners = [one.owner for one in statements_in(words.since(struck), exchange.defender)[:1]] if struck is not None else []
        if exchange.attacker is None and exchange.attack is None and struck is not None:
            self._find_player(exchange, words.value(struck))
        fits = owners and owners[0] and not (exchange.attacker and exchange.attacker.npc == owners[0].npc)
        if fits and (exchange.defender is None or len(words.row(struck or 0).all("LEFT")) == 1):
            exchange.defender = owners[0]
        if exchange.attacker is None and exchange.attack is None and not (exchange.defender and not exchange.defender.npc):
            waiting = [turn.attack for turn in self.turns.values() if not turn.resolved and turn.attack.check and turn.attack.check.succeeded is not False]
            waiting = [attack for attack in waiting if attack.intent.target in (exchange.defender, None) or not exchange.defender]
            figures = {words.value(at) for at in words.all("[AMOUNT TAKEN]")[:1]}
            matching = [attack for attack in waiting if attack.thrown and attack.thrown.total and attack.thrown.total.value in figures]
            if len(fitting := matching or waiting) == 1:
                exchange.attacker, exchange.named = fitting[0].fighter, bool(matching) or len(table.side(npc=False)) == 1
        if exchange.attacker is None and exchange.attack and exchange.defender is None:
            players = [one for one in words.people() if not one.npc] or table.side(npc=False)
            exchange.defender = players[0] if len(players) == 1 and all(turn.attack.check for turn in self.turns.values()) else None
        if exchange.attacker is None and exchange.defender and not exchange.defender.npc and len(foes := table.side(npc=True)) == 1:
            exchange.attacker = foes[0]
        attacker = exchange.attacker
        if attacker and exchange.defender is None:
            turn = self.turns.get(attacker)
            foes = table.side(npc=not attacker.npc)
            facing = [one for one in foes if one.opponent is attacker]
            exchange.defender = (turn.attack.intent.target if turn else None) or (foes[0] if len(foes) == 1 else None) or (facing[0] if len(facing) == 1 else None) or (attacker.opponent if turn and not turn.attack.intent.says(said.ANOTHER_FOE) else None)
        exchange.defender = table.aimed_at(self._rolls_of(exchange)) or exchange.defender
        if attacker and exchange.defender:
            attacker.opponent = exchange.defender

    def _rolls_of(self, exchange: Exchange) -> list[Roll]:
        turn = self.turns.get(exchange.attacker) if exchange.attacker else None
        checks = (exchange.attack, turn and turn.attack.check)
        thrown = turn.attack.thrown.rolls if turn and turn.attack.thrown else []
        return [*(check.die for check in checks if check), *thrown, *(roll for at in exchange.words.all("DIE") for roll in exchange.words[at].rolls)]

    def _find_player(self, exchange: Exchange, damage: int) -> None:
        """The damage is just what a player posted, so the blow is theirs."""
        posted = [turn.attack for turn in self.turns.values() if not turn.resolved and turn.attack.thrown and turn.attack.thrown.total and turn.attack.thrown.total.value == damage]
        if len(posted) == 1 and not (exchange.defender and not exchange.defender.npc):
            exchange.attacker, exchange.named = posted[0].fighter, True

    def _attack_of(self, exchange: Exchange) -> Attack | None:
        attacker, table, check = exchange.attacker, self.table, exchange.attack
        if attacker is None:
            self._note_check(check, None)
            return None
        turn = self.turns.get(attacker)
        where = Blow(exchange, None, [], 0, None).said_of(attacker)
        if turn and turn.attack.check and not turn.resolved:
            turn.resolved, attack = True, turn.attack
            if check and exchange.named:
                self._quote(check, turn)
            if any(wound.line > turn.line and wound.tier > 1 for wound in attacker.wounds) and exchange.words.has("[HIT GUARD TAKEN]") and exchange.named:
                record_condition(attack, where, [turn.attack.check], table)
            self._note_rank(exchange, attack)
            return attack
        attack = Attack(attacker, self.post.post.speaker, turn.attack.intent if turn else Intent(), check)
        if turn:
            turn.resolved, attack.timing = True, turn.attack.timing
        words = exchange.words
        lead = words.until(check.end if check else words.first("[GUARDING GUARD]") or words.end)
        read_intent(attack.intent, lead, attacker)
        attack.intent.target = exchange.defender
        if check and not check.label.weapon and (named := words.since(check.end).first("WEAPON (?= DAMAGE? JOIN? DIE )")) is not None:
            check.label.weapon = words[named]
        if check and check.label.weapon and words.search("[NAMES PAST] WORD? [WEAPON SHIELD]") and exchange.defender and any(arm.family == check.label.weapon.meaning for arm in exchange.defender.arms) and not any(arm.family == check.label.weapon.meaning for arm in attacker.arms):
            check.label.weapon = None
        attack.arms = arms_for(check, attacker, attack.intent) if check else attack.intent.arms or list(filter(None, [attacker.usual_arm()]))
        attacker.wielding = attack.arm or attacker.wielding
        if not turn:
            if (given := rank_given(Blow(exchange, None, [], 0, None))) is not None and attack.intent.ranked_from and not attack.intent.move:
                attacker.stated.setdefault("dex", Fact(given, Source.INFERRED, words.line))
            attack.intent.rank = None
            record_timing(attack, table, acts=exchange.strikes)
            self._note_rank(exchange, attack)
        if check:
            table.use([check.die], Use.ATTACK)
            attack.bearing.append(check)
            if exchange.named:
                weigh(check, attacker, attack.intent, table)
                if not turn:
                    record_condition(attack, where, [check], table)
            else:
                self._note_check(check, attacker)
        return attack

    def _note_rank(self, exchange: Exchange, attack: Attack) -> None:
        """A rank that the GM gives, where the player gave none and something should have lowered it."""
        words, timing = exchange.words, attack.timing
        place = words.sentence(words.start).last("RANKED")
        if timing is None or timing.rank or place is None or not exchange.named or words.mentions(said.BY_REACH):
            return
        heading = words.after(place, "RANK COLON? | ON DEX? | EQUALS") or (words.until(place).at(words.start, "DEX? $") and words.at(place + 1, "[COLON DASH]"))
        slowed = timing.metres > self.table.house.moves[0] or timing.costs[0] or timing.stunned
        foe = exchange.defender
        on_foes_rank = foe and foe.dex and foe.dex.value == words.value(place) and (not timing.dex or timing.dex.value != foe.dex.value)
        if heading and slowed and not on_foes_rank and timing.legal and words.value(place) > max(timing.legal):
            timing.rank = words.figure(place)

    def _quote(self, check: Check, turn: Turn) -> None:
        """The GM gives a player's roll again."""
        own = turn.attack.check if check.use is Use.ATTACK else next((one for one in turn.defenses if one.label.ordinal == (check.label.ordinal or 1)), None)
        same = next((one for one in turn.checks if one.roll.value == check.roll.value), None)
        if same:
            if check.claimed is not None and check.claimed != same.claimed and not self.post.sentence(check.place).mentions(said.PUTS_RIGHT):
                if not check.against:
                    check.against = same.against | same.rightly
                check.actor = same.actor
                self.table.records.append(check)
            same.rightly |= check.against - same.against
        elif own and not turn.amended and check.roll.value not in own.against | own.rightly and not self.post.sentence(check.place).mentions(said.PUTS_RIGHT) and not self.post.sentence(check.place).mentions(said.AGAIN):
            if check.die.total is not None or not (check.against & own.against or not check.against):
                self._note_check(check, turn.attack.fighter)
                turn.amended = True
            else:
                own.misquoted = Quotation(check.roll, own.roll.value, own.die, turn.attack.fighter.name)
                self.table.records.append(own.misquoted)

    def _defenses_of(self, exchange: Exchange, attack: Attack | None) -> list[Check]:
        defender, told, table = exchange.defender, exchange.defense, self.table
        check = attack.check if attack else exchange.attack
        if defender is None:
            self._astray += not (attack and not attack.fighter.npc)
            self._note_check(told, None)
            return [told] if told else []
        self._attacked[defender] += 1
        self._struck[defender] += bool(check and check.succeeded)
        turn = self.turns.get(defender)
        posted = turn.defenses if turn else []
        least, most = max(self._struck[defender], 1), self._attacked[defender] + self._astray
        if turn and posted and not (told and least > len(posted)):
            if told and all(told.roll.value != one.roll.value for one in turn.checks) and told.use not in {one.use for one in posted}:
                self._note_check(told, defender)
                return [told]
            lead = exchange.words.sentence(told.place).until(told.place) if told else None
            if told and lead and (defender in lead.people()[-1:] or lead.has("YOUR") or any(told.roll.value == one.roll.value for one in posted)):
                told.label.ordinal = told.label.ordinal or least
                self._quote(told, turn)
            second = exchange.words.has("SECOND [WEAPON SHIELD WORD]? [GUARDING SHIELD]")
            ordinals = {*range(least, most + 1), *[2] * second}
            fitting = [one for one in posted if one.label.ordinal in ordinals]
            return [] if max(ordinals) > len(posted) or turn.amended else sorted(fitting, key=lambda one: (one.label.ordinal == 2) != second)
        if told is None:
            return []
        earlier = self._defended.setdefault(defender, [])
        told.label.ordinal = told.label.ordinal or (len(earlier) + len(posted) + 1 if defender.listed or not defender.npc or exchange.words.has("NAME | NAMES") else 1)
        table.use([told.die], told.use)
        weigh(told, defender, Intent(passages=[exchange.words]), table, next(iter(posted or earlier), None))
        record_condition(Attack(defender, self.post.post.speaker), Blow(exchange, None, [], 0, None).said_of(defender, told.roll.line), [told], table)
        earlier.append(told)
        return [told]

    def _note_check(self, check: Check | None, owner: Fighter | None) -> None:
        """A roll that is judged only by its own figures."""
        if check:
            check.actor = owner.name if owner else self.post.post.speaker
            self.table.use([check.die], check.use)
            self.table.records.append(check)
