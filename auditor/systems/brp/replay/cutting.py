"""Cuts a GM's post into exchanges: one attack each, with who made it and on whom."""

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.labels import DEFENSES, Use
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.roles import Role, is_passive_subject, role_at, victim_in
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay import boundaries
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from grammars.brp import declarations as said
from grammars.brp.cues import Cue, cues

_PEOPLE = cues("NAME NAMES HE HIS YOU YOUR")
_DAMAGE = cues("AMOUNT TAKEN GUARD DIE")
_HEADING = """(?<! [^ BREAK] ) (?: AND? ON? [DEX RANK]{0,2} RANKED (?! [MINUS SLASH] COST )
    | ITEM (?! STOP THE? WORD? [DAMAGE LOCATION] ) )
    | (?<! [^ END] ) ON N (?= THE? [NAME NAMES] )
    | (?<= END ) WORD (?= [ATTACK HIT MISS] ON? THE NAME )"""


def drop_suppositions(post: Passage) -> None:
    """`11 less 2 would have been 9` deals no damage."""
    for would in post.mentions(said.WOULD):
        supposed = (
            post.sentence(would).since(post.clause(would).start).until(post.end_of(would, "[^ COLON COMMA BREAK]*"))
        )
        supposed.rename(dict.fromkeys(supposed.all("[AMOUNT TAKEN GUARD LEFT WOUNDED RATE]"), Cue.OTHER))


class Cutter:
    def __init__(self, post: Passage, checks: list[Check], turns: dict[Fighter, Turn], table: Table) -> None:
        self._post, self._turns, self._table = post, turns, table
        self._checks = {check.place: check for check in checks}
        self._defenders = {one: npc for one in checks if (npc := boundaries.defender_by_the_sheet(one, post, turns))}
        for check in self._defenders:
            check.label.use, check.label.named = check.use if check.use in DEFENSES else Use.DEFENSE, True
        self.exchanges = [Exchange(post)]
        headings = set(post.all(_HEADING))
        for place in range(post.start, post.end):
            cue = post.cue(place)
            if place in headings or (post.after(place, "END") and boundaries.starts_another_blow(place, self._now)):
                self._cut(place)
            if cue in _PEOPLE:
                self._name(place) if post[place].who else self._pronoun(place)
            elif place in self._checks:
                self._check(self._checks[place])
            elif cue in _DAMAGE and not post.supposed(place):
                self._damage(place)

    @property
    def _now(self) -> Exchange:
        return self.exchanges[-1]

    def _posted(self, fighter: Fighter | None) -> Check | None:
        turn = self._turns.get(fighter) if fighter else None
        return turn.untold if turn else None

    def _cut(self, place: int) -> Exchange:
        if place > self._now.words.start:
            self.exchanges.append(self._now.split(place))
        return self._now

    def _cut_before(self, place: int) -> Exchange:
        """At the start of the sentence, or of the clause where the sentence has told of another blow."""
        post, begun = self._post, self._now.words.start
        sentence = post.sentence(place)
        told = sentence.until(post.clause(place).start).search(
            ".* [ROLL GUARD TAKEN AMOUNT LEFT HIT MISS GUARDING STOPPED WOUNDED]"
        )
        start = sentence.start
        if told or start <= begun:
            start = post.clause(told.end() - 1).end if told else post.clause(place).start
        start = start if begun < start <= place else place
        lead = post.row(place).until(start)
        if begun < lead.start and lead.has("SPOT") and not lead.has("[NAME NAMES ROLL AMOUNT TAKEN]"):
            start = lead.start  # A location goes with the damage on its line.
        if bracket := post.between(begun + 1, start).search("OPEN [^ CLOSE BREAK ROLL]* $"):
            # A bracket goes with the words before it.
            start = max(post.clause(bracket.start() - 1).start, begun + 1)
        return self._cut(start)

    def _name(self, place: int) -> None:
        post, now = self._post, self._now
        who = post.named(place, now.defender, now.attacker, now.attacker and now.attacker.opponent)
        told = any(exchange.attacker is who for exchange in self.exchanges)
        role = role_at(post, place, attack_pending=bool(self._posted(who)) and not told)
        if role is Role.ACTS and (ahead := self._check_ahead(place)) and self._is_their_defense(ahead, who, place):
            role = Role.DEFENDS
        if role is Role.ACTS:
            who = post.named(place, None if now.concluded else now.attacker)
        who.last_named = post.line * 1000 + place
        if role is Role.ACTS:
            self._acts(who, place, named=True)
        elif role is Role.HEADS and who is not now.attacker:
            now = self._cut_before(place) if now.attacker or now.defender or now.attack else now
            now.attacker, now.named = who, True
        elif role is Role.DEFENDS:
            self._defends(who, place)
        elif (now.damage_at is not None and is_passive_subject(post, place)) or (
            role is Role.SUFFERS
            and who is now.attacker
            and (now.strikes or now.concluded)
            and post.at(place + 1, "IS HIT | TAKES [TAKEN AMOUNT]")
        ):
            self._cut_before(place).defender = who
        elif now.defender is None and not self._is_afterthought(place) and self._may_be_struck(who, place, role):
            now.defender = who
        elif (
            post.after(place, "[PAST FROM] THE?")
            and now.attacker is None
            and now.defender
            and who.npc != now.defender.npc
        ):
            now.attacker, now.named = who, True

    def _is_their_defense(self, check: Check, who: Fighter, place: int) -> bool:
        """By the sheet, or by its label where they have no word of attack: `fails to get clear (dodge 80)`."""
        lead = self._post.between(place + 1, check.place)
        labelled = who.npc and check.use in DEFENSES and not lead.has("[ATTACK HIT MISS WEAPON NAME NAMES HE HIS YOUR]")
        return labelled or self._defenders.get(check) is who

    def _is_afterthought(self, place: int) -> bool:
        """A name after the sentence with the damage may be anyone's."""
        damage_at, takes = self._now.damage_at, self._post.at(place + 1, "TAKES TAKEN")
        later = damage_at is not None and self._post.sentence(place).start > damage_at
        attacker = self._now.attacker
        aimed = attacker is None or (attacker in self._turns and self._turns[attacker].attack.intent.target)
        return later and bool(aimed) and not takes

    def _may_be_struck(self, who: Fighter, place: int, role: Role) -> bool:
        if attacker := self._now.attacker:
            return who.npc != attacker.npc or (who is not attacker and self._post.after(place, "[ATTACK HIT] ON? THE?"))
        return role is Role.SUFFERS or self._post.after(place, "[ATTACK HIT] ON? THE?")

    def _acts(self, who: Fighter, place: int, *, named: bool) -> None:
        now, post = self._now, self._post
        if now.attacker:
            fresh = who is not now.attacker or bool(self._attack_ahead(place) and (now.attack or now.concluded))
        else:
            done = now.damage_at is not None and now.damage_at < post.sentence(place).start
            same_side = now.defender is not None and who.npc == now.defender.npc
            fresh = (
                same_side
                or (now.attack is not None and (not who.npc or now.concluded))
                or (done and (posted := self._posted(who)) is not None and posted.succeeded is False)
                or (done and post.sentence(place).has("[ROLL MISS AMOUNT ATTACK] | NAME HIT THE? NAME"))
            )
        if fresh:
            now = self._cut_before(place)
        now.attacker, now.named, now.strikes = who, named or now.named, True

    def _defends(self, who: Fighter, place: int) -> None:
        now = self._now
        ahead = self._defense_ahead(place)
        if not ahead and now.attacker and who.npc == now.attacker.npc and self._is_afterthought(place):
            return
        another = now.defender is not None and who is not now.defender and (now.concluded or who is now.attacker)
        another |= now.damage_at is not None and now.damage_at < self._post.row(place).start and not now.parties
        another |= ahead and self._came_to_nothing_above(place)
        if who is now.attacker and not now.strikes and not now.concluded:
            now.attacker, now.named = None, False
        elif (
            who is now.attacker
            or another
            or (ahead and now.concluded and (now.defense or now.words.until(place).has("LEFT")))
        ):
            if not (ahead or another or self._post.sentence(place).has("[GUARD AMOUNT]")):
                return
            now = self._cut_before(place)
        now.defender = who

    def _came_to_nothing_above(self, place: int) -> bool:
        """The exchange so far was missed or stopped on an earlier line, so no defense is left to tell."""
        now = self._now
        above, posted = now.words.until(self._post.row(place).start), self._posted(now.attacker)
        harmless = posted.succeeded is False if posted else now.attacker in self._turns and not now.attack
        return (harmless and now.attacker in above.people()) or above.has("STOPPED BREAK+ $")

    def _pronoun(self, place: int) -> None:
        post, now, players = self._post, self._now, self._table.side(npc=False)
        role = role_at(post, place, attack_pending=False)
        if post.cue(place) in (Cue.YOU, Cue.YOUR):
            if len(players) == 1 and role is Role.ACTS and post.affirmed(place) and not self._attack_ahead(place):
                self._acts(players[0], place, named=True)
            elif (
                len(players) == 1
                and role is not Role.NONE
                and now.defender is None
                and (now.attack or (now.attacker and now.attacker.npc))
            ):
                now.defender = players[0]
        elif role is Role.DEFENDS and now.defense and self._defense_ahead(place):
            self._cut_before(place).defender = now.defender
        elif role is Role.ACTS and (roll := self._attack_ahead(place)):
            self._someone_attacks(place, roll)
        elif role is Role.ACTS and now.attacker is None and now.defender is None and now.attack is None:
            self._last_named_acts(place)
        elif role is Role.ACTS and now.defender and self._misses_in_return(now.defender, place):
            self._acts(now.defender, place, named=True)

    def _misses_in_return(self, player: Fighter, place: int) -> bool:
        """A miss that is told by a pronoun, after a blow on a player whose own miss has yet to be told."""
        posted, told = self._posted(player), any(one.attacker is player for one in self.exchanges)
        missed = posted is not None and posted.succeeded is False and not told
        clause = self._post.clause(place)
        return missed and self._now.concluded and clause.has("MISS") and not clause.has("GUARDING")

    def _last_named_acts(self, place: int) -> None:
        """With no roll of the GM's it is a player's attack, if there is only one to tell."""
        waiting = [
            one for one in self._turns if self._posted(one) and all(e.attacker is not one for e in self.exchanges)
        ]
        now, sentence = self._now, self._post.sentence(place)
        struck = sentence.since(place + 1).first("[NAME NAMES]")
        if (
            len(waiting) == 1
            and not (struck is not None and not sentence.named(struck).npc)
            and self._post.clause(place).has("[MISS ATTACK HIT]")
        ):
            now.attacker, now.strikes = waiting[0], True

    def _someone_attacks(self, place: int, roll: int) -> None:
        post, now, table = self._post, self._now, self._table
        posted = self._posted(now.attacker)
        if now.attacker and not now.concluded and not now.attack and (posted is None or posted.roll.value == roll):
            rolled_for = now.attacker.npc or not now.words.until(place).has("[MISS HIT]")
            if rolled_for or posted:
                now.strikes = True
                return
        target = post.sentence(place).since(place).first("NAME")
        npc = target is None or not post.named(target).npc
        who = now.defender if now.defender and now.defender.npc == npc else table.latest(npc=npc)
        if who:
            self._acts(who, place, named=len(table.side(npc=npc)) == 1)
        elif now.attacker or now.attack or now.concluded:
            self._cut_before(place).strikes = True

    def _check_ahead(self, place: int) -> Check | None:
        rest = self._post.sentence(place).since(place + 1)
        roll = rest.first("ROLL")
        if roll is None or rest.until(roll).has("[COMMA AND] HE | [COMMA AND] THE? NAME [ATTACK HIT]"):
            return None
        return self._checks.get(roll)

    def _defense_ahead(self, place: int) -> bool:
        return (check := self._check_ahead(place)) is not None and check.use in DEFENSES

    def _attack_ahead(self, place: int) -> int:
        """The roll of the attack that this sentence goes on to; 0 if it has none."""
        check = self._check_ahead(place)
        if check and boundaries.defense_announced(check, self._now):
            return 0
        if check and boundaries.meets_the_attack(check, self._now, self._posted(self._now.attacker)):
            return 0
        return check.roll.value if check and (check.use is Use.ATTACK or boundaries.is_bare(check, self._now)) else 0

    def _check(self, check: Check) -> None:
        now, posted = self._now, self._posted(self._now.attacker)
        theirs = self._turns.get(now.defender) if now.defender else None
        said_for = check.use
        if check not in self._defenders:
            hit_pending = any(turn.untold and turn.untold.succeeded for turn in self._turns.values())
            check.label.use = boundaries.use_of(check, now, posted, theirs, hit_pending=hit_pending)
        if check.use is Use.ATTACK:
            if said_for in DEFENSES and check.end == check.place + 1:
                check.claim = None  # It was said of the defense.
            self._attack_roll(check, posted)
        elif check.use in DEFENSES:
            if said_for is Use.ATTACK and not posted:
                now.defender, now.attacker, now.named = now.attacker, None, False
            self._defense_roll(check)
        else:
            now.others.append(check)

    def _attack_roll(self, check: Check, posted: Check | None) -> None:
        before = now = self._now
        if boundaries.is_another_attack(check, now, posted):
            now = self._cut_before(check.place)
            lead = now.words.until(check.place)
            again = before.attack and before.words.since(before.attack.end).has("SECOND | JUST")
            same = again and before.attacker and before.attacker.npc and not lead.has("THE WORD")
            now.attacker = before.attacker if same else None
            if struck := lead.spans("[ATTACK HIT] ON? THE? NAME"):
                now.defender = lead.named(struck[0].end - 1)
        now.attack, now.strikes = check, True

    def _defense_roll(self, check: Check) -> None:
        before, told = self._now, {exchange.attacker for exchange in self.exchanges}
        untold = {one: turn for one, turn in self._turns.items() if one not in told}
        if boundaries.is_another_defense(check, before):
            self._cut_before(check.place).defender = before.defender if check.label.ordinal else None
        elif boundaries.is_the_attackers_defense(check, before) or boundaries.answers_a_player(check, before, untold):
            self._cut_before(check.place).defender = before.attacker
        self._now.defense = check

    def _damage(self, place: int) -> None:
        post, now = self._post, self._now
        at = victim_in(post.sentence(place).since(now.words.start))
        victim = None if at is None else post.named(at, now.defender)
        named_since = at is not None and at > (now.damage_at or -1)
        start = min(place, at) if at is not None and named_since else place
        if now.damage_at is None:
            if boundaries.is_another_blow(place, victim, now, self._posted(now.attacker)):
                now = self._cut_before(start)
            now.damage_at, now.defender = place, victim or now.defender
        elif (
            (named_since and (victim is now.attacker or now.defender not in (victim, None)))
            or boundaries.is_more_armor(place, now)
            or boundaries.is_more_damage(place, now)
        ):
            now = self._cut_before(post.clause(start).start)
            now.damage_at, now.defender = place, victim
        if post.cue(place) == Cue.GUARD and now.guard_at is None:
            now.guard_at = place
