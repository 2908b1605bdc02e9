"""Matches each of the GM's exchanges to its two parties, and to the rolls that the players posted."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from auditor.replay.claims import Quotation
from auditor.script import Roll
from auditor.systems.brp.fighters import Arm, Fighter
from auditor.systems.brp.reading.declaring import read_intent
from auditor.systems.brp.reading.footing import note_footing
from auditor.systems.brp.reading.intents import Intent
from auditor.systems.brp.reading.labels import Use
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.attacks import Attack, record_timing
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.boundaries import may_be_another_skill
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.replay.fitness import record_fitness
from auditor.systems.brp.replay.hit_points import statements_in
from auditor.systems.brp.replay.skills import arms_for, weigh
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from auditor.systems.brp.replay.witnesses import (
    go_by_armor,
    go_by_hit_points,
    go_by_posted_blows,
    go_by_whose_count_fits,
)
from auditor.systems.brp.tables import Tier
from grammars.brp import declarations as said
from grammars.brp import talk

_BY_A_STRANGER = "(?<! [^ BREAK DASH COLON] ) WORD (?: HIT | ROLLED A [SPECIAL CRITICAL] ON ) THE? NAME"
"""Someone whom the cast lacks may have rolled the same damage."""
_AT_A_STRANGER = "[ATTACK HIT] ON? THE WORD | ATTACK ON WORD OPEN"
_IN_THEIR_NAME = "[NAME NAMES] [^ COLON NAME NAMES HIM]{0,5} [GUARDING SHIELD ROLLED] [^ NAME NAMES]* $"


def _is_not_with_their_weapon(exchange: Exchange) -> bool:
    """A kick, a thrown stone, their dog or another of their kind: the sheet's figures are not for it."""
    if exchange.attack is None or exchange.attack.label.weapon:
        return False
    lead = exchange.words.sentence(exchange.attack.place).until(exchange.attack.place)
    return bool(lead.mentions(said.IMPROVISES) or lead.mentions(said.NOT_THE_FIRST) or lead.has("NAMES WORD ATTACK"))


def _by_a_stranger(exchange: Exchange, check: Check) -> Attack:
    """Whoever makes it, its sums, its dice and its location can be held to each other."""
    name, weapon = exchange.words.post.speaker, check.label.weapon
    arms = (
        [Arm(weapon.text, weapon.meaning)]
        if weapon and not exchange.words.after(check.place, "NAMES [^ BREAK]*")
        else []
    )
    return Attack(Fighter.stranger(name), name, check=check, arms=arms)


@dataclass
class Matcher:
    """Serves one post."""

    turns: dict[Fighter, Turn]
    table: Table
    _attacked: Counter[Fighter | None] = field(default_factory=Counter)
    """None counts the attacks on a player who could not be told."""
    _hit: Counter[Fighter] = field(default_factory=Counter)
    _defended: defaultdict[Fighter, list[Check]] = field(default_factory=lambda: defaultdict(list))

    def blow_of(self, exchange: Exchange) -> Blow:
        go_by_hit_points(exchange)
        go_by_whose_count_fits(exchange, self.table.cast.fighters)
        self._find_attacker(exchange)
        go_by_hit_points(exchange)
        exchange.defender = self.table.aimed_at(self._rolls_of(exchange)) or self._defender_of(exchange)
        if exchange.attacker and exchange.defender:
            exchange.attacker.opponent = exchange.defender
        go_by_armor(exchange)
        go_by_posted_blows(exchange, self.turns)
        attack, ledger = self._attack_of(exchange), self.table.ledger
        blow = Blow(exchange, attack, self._defenses_of(exchange, attack), ledger.round, len(ledger.encounters))
        blow.amended = any(
            self.turns[one].amended for one in (exchange.attacker, exchange.defender) if one in self.turns
        )
        return blow

    def _find_attacker(self, exchange: Exchange) -> None:
        """With no roll of the GM's, it is a waiting player's attack: the one whose damage it is, or the only one."""
        words, defender, foes = exchange.words, exchange.defender, self.table.side(npc=True)
        if exchange.attacker:
            return
        waiting = [turn.attack for turn in self.turns.values() if turn.untold and turn.untold.succeeded is not False]
        waiting = [attack for attack in waiting if not (defender and defender.npc == attack.fighter.npc)]
        if exchange.attack or (defender and not defender.npc and not waiting):
            exchange.attacker = foes[0] if len(foes) == 1 and not (defender and defender.npc) else None
            return
        waiting = [attack for attack in waiting if attack.fighter in words.people()] or waiting
        net = "TAKEN" if words.has("GUARD") else "TAKEN THROUGH"
        figures = [words.value(at) for at in words.all("[AMOUNT TAKEN]")[:1] if not words.at(at, net)]
        by_damage = [attack for attack in waiting if attack.posted in figures]
        by_target = [attack for attack in waiting if not defender or attack.intent.target in (defender, None)]
        if len(fitting := by_damage if len(by_damage) == 1 else by_target) == 1:
            exchange.attacker = fitting[0].fighter
            alike = sum(turn.attack.posted in figures for turn in self.turns.values()) > 1
            apart = not alike or exchange.attacker in words.row(words.end - 1).people()
            by_figure = fitting == by_damage and apart and not words.has(_BY_A_STRANGER)
            as_its_owner = any(words.named(at) is exchange.attacker for at in words.all("NAMES [ATTACK HIT LEVEL]"))
            exchange.named = by_figure or as_its_owner or len(self.table.side(npc=False)) == 1

    def _defender_of(self, exchange: Exchange) -> Fighter | None:
        words, attacker, struck = exchange.words, exchange.attacker, exchange.damage_at
        counted = None if struck is None else next(iter(statements_in(words.since(struck), exchange.defender)), None)
        if counted and counted.owner and not (attacker and attacker.npc == counted.owner.npc):
            alone_on_its_line = len(words.row(counted.place).all("LEFT")) == 1 and words.row(counted.place).start <= (
                struck or 0
            )
            declared = attacker and attacker in self.turns and self.turns[attacker].attack.intent.target
            if (exchange.defender is None and not declared) or alone_on_its_line:
                return counted.owner
        if exchange.defender or not (attacker or exchange.attack):
            return exchange.defender
        strangers_defense = any(words[at].text.endswith("'s") for at in words.all("WORD (?= SECOND? GUARDING )"))
        turn = self.turns.get(attacker) if attacker else None
        others_too = any(one.attack.intent.target for one in self.turns.values())
        unaimed = turn is None or (others_too and not turn.attack.intent.target)
        if (strangers_defense or words.has(_AT_A_STRANGER)) and unaimed:
            return None
        foes = self.table.side(npc=attacker is not None and not attacker.npc)
        if attacker is None:
            unrolled = any(turn.attack.intent.attacks and not turn.attack.check for turn in self.turns.values())
            named = [one for one in words.people() if one in foes] or foes
            return named[0] if len(named) == 1 and not unrolled else None
        facing = foes if len(foes) == 1 else [one for one in foes if one.opponent is attacker]
        exchange.defender_guessed = attacker.npc and len(foes) > 1 and not (turn and turn.attack.intent.target)
        as_before = attacker.opponent if turn and not turn.attack.intent.says(said.ANOTHER_FOE) else None
        return (turn.attack.intent.target if turn else None) or (facing[0] if len(facing) == 1 else as_before)

    def _rolls_of(self, exchange: Exchange) -> list[Roll]:
        turn, words = self.turns.get(exchange.attacker) if exchange.attacker else None, exchange.words
        checks = (exchange.attack, exchange.defense, turn.attack.check if turn else None)
        thrown = turn.attack.thrown.rolls if turn and turn.attack.thrown else []
        return [
            *(one.die for one in checks if one),
            *thrown,
            *(roll for at in words.all("DIE") for roll in words[at].rolls),
        ]

    def _attack_of(self, exchange: Exchange) -> Attack | None:
        attacker = exchange.attacker
        if attacker is None:
            self.table.note_check(exchange.attack, None)
            note_footing(exchange.words.until(exchange.attack.place if exchange.attack else 0), None, [])
            return _by_a_stranger(exchange, exchange.attack) if exchange.attack else None
        turn = self.turns.get(attacker)
        if turn and turn.untold:
            attack = self._as_posted(exchange, turn, turn.untold)
        else:
            attack = self._as_narrated(exchange, attacker, turn)
        if turn:
            turn.resolved = True
        self._note_rank(exchange, attack)
        return attack

    def _as_posted(self, exchange: Exchange, turn: Turn, posted: Check) -> Attack:
        attack = turn.attack
        if exchange.attack and exchange.named:
            self._quote(exchange, exchange.attack, turn)
        felled_since = any(wound.line > turn.line and wound.tier > Tier.DISABLED for wound in attack.fighter.wounds)
        if felled_since and exchange.named and exchange.words.has("[HIT GUARD TAKEN]"):
            record_fitness(attack, exchange.said_of(attack.fighter), [posted], self.table)
        return attack

    def _as_narrated(self, exchange: Exchange, attacker: Fighter, turn: Turn | None) -> Attack:
        """An NPC's attack, or one that the GM rolls for a player."""
        table, check, words = self.table, exchange.attack, exchange.words
        attack = Attack(attacker, words.post.speaker, turn.attack.intent if turn else Intent(), check)
        read_intent(
            attack.intent, words.until(check.end if check else words.first("[GUARDING GUARD]") or words.end), attacker
        )
        attack.intent.target = exchange.defender
        note_footing(words.until(check.place if check else words.start), None, [])
        if check:
            self._name_the_weapon(exchange, check, attacker)
        if attacker.npc and not attacker.arms and words.until(check.place if check else 0).has("NAMES AMMO"):
            attack.intent.arms.append(Arm("shot", "thrown"))
        if attacker.npc and not attack.intent.arms and _is_not_with_their_weapon(exchange):
            attack.intent.arms.append(Arm("attack", ""))
        attack.arms = arms_for(check, attacker, attack.intent) if check else attack.intent.weapons_of(attacker)
        attacker.wielding = attack.arm if attack.arm in attacker.arms else attacker.wielding
        if turn:
            attack.timing = turn.attack.timing
            attack.bearing += turn.attack.bearing
        else:
            attack.intent.rank = None
            record_timing(attack, table, acts=exchange.strikes)
        if check and exchange.named and not (attacker.npc and may_be_another_skill(check, attacker, words)):
            table.use([check.die], Use.ATTACK)
            weigh(check, attacker, attack.intent, table)
            record_fitness(attack, exchange.said_of(attacker), [check], table)
        else:
            table.note_check(check, attacker)
        return attack

    @staticmethod
    def _name_the_weapon(exchange: Exchange, check: Check, attacker: Fighter) -> None:
        words, label = exchange.words, check.label
        if label.weapon is None and (at := words.since(check.end).first("WEAPON (?= DAMAGE? JOIN? DIE )")) is not None:
            label.weapon = words[at]
        elif label.weapon and words.has("[NAMES PAST] OWNED? [WEAPON SHIELD]") and exchange.defender:
            theirs, own = ({arm.family for arm in one.arms} for one in (exchange.defender, attacker))
            label.weapon = None if label.weapon.meaning in theirs - own else label.weapon

    def _note_rank(self, exchange: Exchange, attack: Attack) -> None:
        """A rank that the GM gives, where the player gave none and something should have lowered it."""
        words, timing, foe = exchange.words, attack.timing, exchange.defender
        place = exchange.opening.last("RANKED") or words.until(exchange.attack.place if exchange.attack else 0).last(
            "(?<= RANK ) RANKED"
        )
        if timing is None or timing.rank or place is None or not exchange.named or words.mentions(said.BY_REACH):
            return
        heading = words.until(place).at(exchange.opening.start, "DEX? $") and words.at(place + 1, "[COLON DASH]")
        acted_on = heading or words.after(place, "RANK COLON? | ON DEX? | EQUALS")
        slowed = timing.metres > self.table.house.moves[0] or timing.costs[0] or timing.stunned
        given = words.value(place)
        on_the_foes_rank = foe and foe.dex and foe.dex.value == given and not (timing.dex and timing.dex.value == given)
        if acted_on and slowed and not on_the_foes_rank and given > max(timing.legal, default=given):
            timing.rank = words.figure(place)

    def _quote(self, exchange: Exchange, check: Check, turn: Turn) -> None:
        """The GM gives a player's roll again."""
        sentence, fighter = exchange.words.sentence(check.place), turn.attack.fighter
        mending = sentence.mentions(talk.PUTS_RIGHT) or sentence.mentions(talk.AGAIN)
        if same := next((one for one in turn.checks if one.roll.value == check.roll.value), None):
            same.rightly |= check.against - same.against
            if check.claim and check.claimed != same.claimed and not (mending and sentence.has("NOT")):
                check.against, check.actor = check.against or same.against | same.rightly, fighter.name
                self.table.records.append(check)
            return
        defense = next((one for one in turn.defenses if one.ordinal == check.ordinal), None)
        own = turn.attack.check if check.use is Use.ATTACK else defense
        theirs = check.roll.value in own.against | own.rightly if own else False
        posted = turn.attack.intent.gives(check.roll.value, "[N AMOUNT RESULT RANKED ROLL]")
        if own is None or turn.amended or mending or theirs or posted:
            return
        if check.has_dice or (check.against and not check.against & own.against):
            self.table.note_check(check, fighter)
            turn.amended = True
        else:
            own.misquoted = Quotation(check.roll, own.roll.value, own.die, fighter.name)
            self.table.records.append(own.misquoted)

    def _defenses_of(self, exchange: Exchange, attack: Attack | None) -> list[Check]:
        defender, told = exchange.defender, exchange.defense
        check = attack.check if attack else exchange.attack
        if defender is None:
            self._attacked[None] += not (attack and not attack.fighter.npc)
            self.table.note_check(told, None)
            return [told] if told else []
        self._attacked[defender] += 1
        self._hit[defender] += bool(check and check.succeeded)
        turn = self.turns.get(defender)
        posted = turn.defenses if turn else []
        if turn and posted and not (told and self._hit[defender] > len(posted)):
            return self._posted_defenses(exchange, defender, turn)
        return [self._narrated_defense(exchange, defender, told, posted)] if told else []

    def _posted_defenses(self, exchange: Exchange, defender: Fighter, turn: Turn) -> list[Check]:
        """Tables differ on whether an attack that misses uses up a defense."""
        told, posted, words = exchange.defense, turn.defenses, exchange.words
        least, most = max(self._hit[defender], 1), self._attacked[defender] + self._attacked[None]
        if told:
            repeated = any(told.roll.value == one.roll.value for one in turn.checks)
            if not repeated and told.use not in {one.use for one in posted}:
                self.table.note_check(told, defender)
                return [told]
            lead = words.sentence(told.place).until(told.place)
            if repeated or lead.has("YOUR") or (defender in lead.people()[-1:] and lead.has(_IN_THEIR_NAME)):
                told.label.ordinal = told.label.ordinal or least
                self._quote(exchange, told, turn)
        second = words.has("SECOND [WEAPON SHIELD WORD]? [GUARDING SHIELD]")
        ordinals = {*range(least, most + 1), *[2] * second}
        if max(ordinals) > len(posted) or turn.amended:
            return []
        return sorted((one for one in posted if one.ordinal in ordinals), key=lambda one: (one.ordinal == 2) != second)

    def _narrated_defense(self, exchange: Exchange, defender: Fighter, told: Check, posted: list[Check]) -> Check:
        earlier, table = [*posted, *self._defended[defender]], self.table
        # `The guard` may be any of several who are not on the roster.
        one_person = not defender.several and (
            defender.listed or not defender.npc or exchange.words.has("[NAME NAMES]")
        )
        told.label.ordinal = told.label.ordinal or (len(earlier) + 1 if one_person else 1)
        table.use([told.die], told.use)
        lead = exchange.words.until(told.place)
        if defender.npc or defender in lead.people() or lead.has("[YOU YOUR ME]"):
            weigh(told, defender, Intent(passages=[exchange.words]), table, next(iter(earlier), None))
        else:
            table.note_check(told, defender)
        attack = Attack(defender, exchange.words.post.speaker)
        record_fitness(attack, exchange.said_of(defender, told.roll.line), [told], table)
        subject = exchange.words.sentence(told.place).until(told.place)
        if defender in lead.people() or subject.has("[HE HIS HIM YOU YOUR]") or not subject.has("WORD"):
            self._defended[defender].append(told)
        return told
