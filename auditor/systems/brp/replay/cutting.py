"""Cuts a GM's post into exchanges: one attack each, with who made it and on whom."""

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.labels import DEFENSES, Use
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.reading.roles import Role, role_at, victim_in
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn
from grammars.brp import declarations as said
from grammars.brp.cues import Cue, cues

_PEOPLE = cues("NAME NAMES HE HIS YOU YOUR")
_DAMAGE = cues("AMOUNT TAKEN GUARD DIE")
_HEADING = "(?<! [^ BREAK] ) (?: AND? ON? [DEX RANK]{0,2} RANKED (?! [MINUS SLASH] COST ) | ITEM )"


class Cutter:
    def __init__(self, post: Passage, checks: list[Check], turns: dict[Fighter, Turn], table: Table) -> None:
        self._post, self._turns, self._table = post, turns, table
        self._checks = {check.place: check for check in checks}
        self._last: Fighter | None = None
        self.exchanges = [Exchange(post)]
        headings = set(post.all(_HEADING))
        for place in range(post.start, post.end):
            cue = post.cue(place)
            if place in headings:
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
            ".* [ROLL GUARD TAKEN AMOUNT LEFT HIT MISS GUARDING STOPPED]"
        )
        start = sentence.start
        if told or start <= begun:
            start = post.clause(told.end() - 1).end if told else post.clause(place).start
        return self._cut(start if begun < start <= place else place)

    def _name(self, place: int) -> None:
        post, now = self._post, self._now
        who = post.named(place, now.defender, now.attacker, now.attacker and now.attacker.opponent)
        told = any(exchange.attacker is who for exchange in self.exchanges)
        role = role_at(post, place, attack_pending=bool(self._posted(who)) and not told)
        if role is Role.ACTS:
            who = post.named(place, None if now.concluded else now.attacker)
        who.last_named, self._last = post.line * 1000 + place, who
        if role is Role.ACTS:
            self._acts(who, place, named=True)
        elif role is Role.HEADS and who is not now.attacker:
            now = self._cut_before(place) if now.attacker or now.defender else now
            now.attacker, now.named = who, True
        elif role is Role.DEFENDS:
            self._defends(who, place)
        elif (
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

    def _is_afterthought(self, place: int) -> bool:
        """A name after the sentence with the damage may be anyone's."""
        damage_at = self._now.damage_at
        return damage_at is not None and self._post.sentence(place).start > damage_at and self._now.attacker is None

    def _may_be_struck(self, who: Fighter, place: int, role: Role) -> bool:
        if attacker := self._now.attacker:
            return who.npc != attacker.npc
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
                or (done and post.sentence(place).has("[ROLL MISS AMOUNT ATTACK]"))
            )
        if fresh:
            now = self._cut_before(place)
        now.attacker, now.named, now.strikes = who, named or now.named, True

    def _defends(self, who: Fighter, place: int) -> None:
        now = self._now
        ahead = self._defense_ahead(place)
        another = now.defender is not None and who is not now.defender and (now.concluded or who is now.attacker)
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
        return check.roll.value if check and (check.use is Use.ATTACK or self._is_bare(check)) else 0

    def _is_bare(self, check: Check) -> bool:
        """It has no label, and nothing says that it is about keeping one's feet or wits."""
        return (
            check.use is Use.OTHER
            and not self._post.sentence(check.place).has("[STUN CON SKILL]")
            and not self._is_of_footing(check)
        )

    def _is_of_footing(self, check: Check) -> bool:
        return not check.chance and bool(self._post.sentence(check.place).mentions(said.FOOTING))

    def _check(self, check: Check) -> None:
        now = self._now
        posted = self._posted(now.attacker)
        self._tell_use(check, posted)
        if check.use is Use.ATTACK:
            foreign = posted and posted.roll.value != check.roll.value and not self._quotes(check, posted)
            hurt = now.damage_at is not None and not (posted and not foreign)
            if now.attack or foreign or hurt or (now.defense and not posted and now.attacker is None):
                before, now = now, self._cut_before(check.place)
                twice = (
                    before.attack
                    and before.words.since(before.attack.end).has("SECOND | JUST")
                    and not now.words.until(check.place).has("THE WORD")
                )
                now.attacker = before.attacker if twice and before.attacker and before.attacker.npc else None
            now.attack, now.strikes = check, True
        elif check.use in DEFENSES:
            if now.defense or (
                now.damage_at is not None and now.damage_at < self._post.sentence(check.place).start and now.attack
            ):
                before, now = now, self._cut_before(check.place)
                now.defender = before.defender if check.label.ordinal else None
            now.defense = check
        else:
            now.others.append(check)

    def _quotes(self, check: Check, posted: Check) -> bool:
        """Whether a figure that is not the player's roll is still given as theirs."""
        lead = self._post.sentence(check.place).until(check.place)
        subject = lead.last("[NAME NAMES HE HIS YOU YOUR] | (?<! [PREPOSITION ATTACK HIT] ) THE WORD")
        own = subject is not None and (lead.cue(subject) == Cue.YOUR or self._now.attacker in (lead[subject].who or ()))
        direct = own and not lead.since((subject or 0) + 1).has("[WORD NAME PREPOSITION] [^ A]")
        return own and bool(check.against & posted.against) if check.against else direct

    def _tell_use(self, check: Check, posted: Check | None) -> None:
        """A roll with no label, or a misleading one, is for whatever the exchange still lacks."""
        now, label = self._now, check.label
        theirs = self._turns.get(now.defender) if now.defender else None
        if check.use in DEFENSES and theirs and theirs.defenses and now.attack is None:
            if all(check.roll.value != own.roll.value and check.against != own.against for own in theirs.defenses):
                label.use, check.claim = Use.ATTACK, check.claim if check.end > check.place + 1 else None
            return
        if (
            check.use is Use.ATTACK
            and not label.named
            and now.attacker
            and now.attacker.npc
            and self._post.sentence(check.place).says(said.LOWERED)
        ):
            label.use, now.defender, now.attacker, now.named = Use.DEFENSE, now.attacker, None, False
            return
        known = now.attack or posted
        own_sentence = now.words.start >= self._post.sentence(check.place).start or self._post.sentence(
            check.place
        ).until(check.place).has("NAME")
        if self._is_bare(check):
            met = (
                known
                and known.succeeded
                and not now.concluded
                and known.roll.value != check.roll.value
                and own_sentence
            )
            label.use = (
                Use.DEFENSE
                if met
                else Use.ATTACK
                if check.chance or not now.attack or self._post.sentence(check.place).start > now.attack.end
                else Use.OTHER
            )
        elif check.use is Use.ATTACK and now.attack and self._is_of_footing(check):
            label.use = Use.OTHER

    def _damage(self, place: int) -> None:
        post, now = self._post, self._now
        at = victim_in(post.sentence(place))
        victim = None if at is None else post.named(at, now.defender)
        if now.damage_at is None:
            if self._is_another_blow(place, victim):
                now = self._cut_before(min(place, at or place))
            now.damage_at, now.defender = place, victim or now.defender
        elif (
            (victim and now.defender and victim is not now.defender and at and at > now.damage_at)
            or self._is_more_armor(place)
            or self._is_more_damage(place)
        ):
            now = self._cut_before(min(place, at or place) if at and at > now.damage_at else place)
            now.damage_at, now.defender = place, victim
        if post.cue(place) == Cue.GUARD and now.guard_at is None:
            now.guard_at = place

    def _is_another_blow(self, place: int, victim: Fighter | None) -> bool:
        """Damage to the attacker's own side, or after a miss, comes of an attack whose words were not known."""
        now, sentence = self._now, self._post.sentence(place)
        if victim and now.attacker:
            return victim.npc == now.attacker.npc and not (
                victim is not now.attacker and sentence.start <= now.words.start
            )
        known = now.attack or self._posted(now.attacker)
        missed = known is not None and known.succeeded is False and not (victim and now.attack and not victim.npc)
        return missed and (now.words.until(place).has("MISS") or not now.defender or not now.attack)

    def _is_more_damage(self, place: int) -> bool:
        """A new figure, in a later sentence than the one that says what got through."""
        post, now = self._post, self._now
        sentence = post.sentence(place)
        before = now.words.until(sentence.start)
        if (
            post.cue(place) not in (Cue.AMOUNT, Cue.DIE)
            or not before.has("TAKEN")
            or sentence.has("[BLEED THRESHOLD STUN]")
        ):
            return False
        known = {post.value(at) for at in before.all("[AMOUNT TAKEN TERM RESULT]")}
        new = post.cue(place) == Cue.DIE or post.value(place) not in known
        return new and sentence.has("[PART ROLL SPOT]")

    def _is_more_armor(self, place: int) -> bool:
        """A second armor figure starts another blow, unless it is a second layer or a sum of hit points."""
        post, first = self._post, self._now.guard_at
        if (
            first is None
            or post.cue(place) != Cue.GUARD
            or (taken := post.between(first, place).first("TAKEN")) is None
        ):
            return False
        repeated = post.value(place) in (post.value(taken), post.value(first))
        return not repeated or post.row(place).start > first or post.between(taken, place).has("PART")
