"""Cuts a GM's post into exchanges: one attack each, with who made it and on whom."""

from dataclasses import dataclass, field
from enum import Enum, auto

from auditor.systems.brp.checks import DEFENSES, Check, Use
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.passages import Passage
from auditor.systems.brp.table import Table
from auditor.systems.brp.turns import Turn
from grammars.brp.cues import Cue, cues

_PEOPLE = cues("NAME NAMES HE HIS YOU YOUR")
_HEADING = "(?<! [^ BREAK] ) (?: [ON AND]? [DEX RANK]{0,2} RANKED (?! [MINUS SLASH] COST ) | ITEM )"
_TITLED = "(?: COMMA? OPEN? [DEX RANK]{0,2} [RANKED LOW] CLOSE? )? [COLON DASH]"
_LEADS = "(?: OPEN [^ CLOSE ROLL CHANCE]{1,8} CLOSE | [^ NAME NAMES BREAK GUARDING LEVEL ATTACK WEAPON SHIELD AMMO CAST CHANCE ROLL LEFT BEFORE TAKEN AMOUNT PART ARMOR BLEED WOUNDED STUN CON THRESHOLD STOPPED] ){0,14}"
_DEFENDS = (
    "(?: GUARDING | LEVEL{1,2} [HIS TO A THE WITH SECOND FIRST SHIELD]{0,3} GUARDING | [WEAPON SHIELD] [STOPPED ABSORBS TAKES GUARDING]"
    " | SHIELD (?! [ATTACK HIT MISS] ) | STOPPED )"
)
_STRIKES = "(?: [ATTACK HIT MISS SPECIAL CRITICAL FUMBLE CAST CHANCE ROLL] | [WEAPON SHIELD AMMO] [^ BREAK]{0,12}? [ATTACK HIT MISS CHANCE ROLL PART GUARD STOPPED NAME PAST WORD] )"


class Role(Enum):
    ACTS = auto()
    DEFENDS = auto()
    SUFFERS = auto()
    OBJECT = auto()
    NONE = auto()


@dataclass(eq=False)
class Exchange:
    words: Passage
    attacker: Fighter | None = None
    defender: Fighter | None = None
    named: bool = False
    """The attacker is named, and not guessed."""
    strikes: bool = False
    """There is a word for an attack, and not just a name after a rank."""
    attack: Check | None = None
    defense: Check | None = None
    others: list[Check] = field(default_factory=list)
    guard: int | None = None
    """The place of its first armor figure."""
    told_hp: bool = False

    @property
    def concluded(self) -> bool:
        return self.defense is not None or self.guard is not None or self.told_hp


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
                self._person(place)
            elif place in self._checks:
                self._check(self._checks[place])
            elif cue == Cue.GUARD:
                self._armor(place)
            elif cue == Cue.LEFT and self._now.attacker:
                self._now.told_hp = True

    @property
    def _now(self) -> Exchange:
        return self.exchanges[-1]

    def _cut(self, place: int) -> Exchange:
        now = self._now
        if place > now.words.start:
            now.words = now.words.until(place)
            self.exchanges.append(Exchange(self._post.since(place)))
        return self._now

    def _cut_before(self, place: int) -> Exchange:
        """At the start of the sentence, or of the clause where the sentence began the last exchange."""
        post, now = self._post, self._now
        sentence = post.sentence(place)
        shared = sentence.start <= now.words.start or sentence.until(place).has("[ROLL GUARD LEFT HIT MISS GUARDING]")
        start = post.clause(place).start if shared else sentence.start
        return self._cut(start if start > now.words.start else place)

    def _role(self, place: int) -> Role:
        post, cue = self._post, self._post.cue(place)
        possessive = cue in (Cue.NAMES, Cue.HIS, Cue.YOUR)
        if possessive and post.at(place + 1, "[LEVEL FIRST SECOND WORD SHIELD WEAPON]{0,2} GUARDING"):
            return Role.DEFENDS
        if post.after(place, "[PREPOSITION ATTACK HIT MISS GUARDING TAKES THROUGH ABSORBS STOPPED] THE?") and not post.after(place, "(?: ^ | BREAK | GUARDING | STOPPED ) [MISS FAILURE] THE?"):
            return Role.OBJECT
        if cue == Cue.NAME and post.after(place, "(?: ^ | END | [RANKED ITEM] [JOIN STOP]? ) THE?") and post.at(place + 1, _TITLED):
            rest = post.row(place).since(place + 1)
            if rest.has("[ROLL GUARD ATTACK HIT MISS]") and not rest.at(rest.start, "COLON [LEFT BEFORE TAKES]"):
                return Role.ACTS
        leads = post.at(place + 1, _LEADS)
        at = leads.end() if leads else place + 1
        if possessive and post.at(place + 1, "[WEAPON AMMO ATTACK] [^ BREAK]{0,3} STOPPED") and post.between(place, at + 4).has("IS"):
            return Role.ACTS
        if post.at(at, _DEFENDS) and not post.after(at, "IS") or post.at(at, "GUARDING"):
            return Role.DEFENDS
        if post.at(at, "[LEFT BEFORE TAKEN PART ARMOR BLEED WOUNDED STUN CON THRESHOLD]") or post.after(at, "IS") and post.at(at, "HIT"):
            passive = post.between(place, at).has("[TAKES IS HAS]")
            deals = post.at(at, "PART") and post.after(at, "HIM [IN ON] THE") and cue == Cue.NAME
            thing = possessive and post.at(place + 1, "[POINTS WORD] [^ BREAK]{0,3} [THROUGH IN PAST]") and post[place].who and post.named(place) in self._turns and not self._turns[post.named(place)].resolved
            return Role.ACTS if (deals or thing) and not passive else Role.SUFFERS
        if post.at(at, "AMOUNT"):
            return Role.SUFFERS if post.between(place, at).has("TAKES") else Role.ACTS
        if post.at(at, _STRIKES) and post.affirmed(at):
            idle_weapon = post.at(at, "[WEAPON SHIELD AMMO]") and (cue != Cue.NAMES or self._post.named(place) is self._now.defender) and not post.sentence(at).since(at).has("[ATTACK HIT MISS CHANCE ROLL]")
            return Role.NONE if idle_weapon else Role.ACTS
        if post.at(at, "THE? [NAME NAMES]") and cue in (Cue.NAME, Cue.NAMES) and post.named(at).npc != post.named(place).npc and post.sentence(at).since(at).has("[ROLL PART GUARD]") and not post.after(at, "[COMMA AND] THE?"):
            return Role.ACTS
        return Role.NONE

    def _person(self, place: int) -> None:
        post, now, role = self._post, self._now, self._role(place)
        if not post[place].who:
            self._pronoun(place, role)
            return
        who = post.named(place, now.defender, now.attacker, now.attacker and now.attacker.opponent) if role is not Role.ACTS else post.named(place, now.attacker if not now.concluded else None)
        who.last_named, self._last = post.line * 1000 + place, who
        heads = post.after(place, "(?: ^ | END | [RANKED ITEM] [JOIN STOP]? ) THE?") and now.words.start < place + 1
        if role is Role.ACTS:
            self._acts(who, place, named=True)
        elif role is Role.NONE and heads and (post.at(place + 1, "[OPEN COMMA] [DEX RANK LOW]") or (now.attacker is None and now.defender is None and post.after(place, "[RANKED ITEM] [JOIN STOP]? THE?"))):
            if who is not now.attacker:
                now = now if now.attacker is None and now.defender is None else self._cut_before(place)
                now.attacker, now.named = who, True
        elif role is Role.DEFENDS:
            self._defends(who, place)
        elif now.defender is None and who is not now.attacker and (who.npc != now.attacker.npc if now.attacker else role is Role.SUFFERS or post.after(place, "[ATTACK HIT] ON? THE?")):
            now.defender = who
        elif role is Role.OBJECT and now.attacker is None and now.defender and who.npc != now.defender.npc:
            now.attacker, now.named = who, True

    def _acts(self, who: Fighter, place: int, *, named: bool) -> None:
        now = self._now
        if now.attacker is None:
            fresh = now.attack or (now.defender and (who.npc == now.defender.npc or (now.guard is not None and self._post.sentence(place).start > now.guard and self._post.sentence(place).has("ROLL"))))
        else:
            again = self._attack_ahead(place) and (now.attack or now.concluded)
            fresh = who is not now.attacker or bool(again)
        if fresh:
            now = self._cut_before(place)
        now.attacker, now.named, now.strikes = who, named or now.named, True

    def _defends(self, who: Fighter, place: int) -> None:
        now = self._now
        ahead = any(check.use in DEFENSES for check in self._checks_ahead(place))
        another = now.defender is not None and who is not now.defender and (now.concluded or who is now.attacker)
        if (who is now.attacker and not now.strikes) and not now.concluded:
            now.attacker, now.named = None, False
        elif who is now.attacker or another or (now.concluded and ahead and (now.defense or now.told_hp)):
            if not (ahead or self._post.sentence(place).has("[GUARD AMOUNT]") or another):
                return
            now = self._cut_before(place)
        now.defender = who

    def _pronoun(self, place: int, role: Role) -> None:
        post, now, table = self._post, self._now, self._table
        if post.cue(place) in (Cue.YOU, Cue.YOUR):
            players = table.side(npc=False)
            who = players[0] if len(players) == 1 else None
            if who and role is Role.ACTS and post.affirmed(place):
                self._acts(who, place, named=True)
            elif who and role is not Role.NONE and now.defender is None and now.attacker is not who and now.attacker:
                now.defender = who
        elif role is Role.DEFENDS:
            if now.defense and any(check.use in DEFENSES for check in self._checks_ahead(place)):
                self._cut_before(place).defender = now.defender
        elif role is Role.ACTS and self._attack_ahead(place):
            turn = self._turns.get(now.attacker) if now.attacker else None
            rolled = now.attack or (turn and turn.attack.check and turn.attack.check.roll.value != self._attack_ahead(place))
            if now.attacker and not rolled and not now.concluded:
                now.strikes = True
                return
            target = post.sentence(place).since(place).first("NAME")
            npc = target is None or not post.named(target).npc
            who = now.defender if now.defender and now.defender.npc == npc else table.latest(npc=npc)
            if who:
                self._acts(who, place, named=len(table.side(npc=npc)) == 1)
        elif role is Role.ACTS and now.attacker is None and now.defender is None and self._last:
            now.attacker, now.strikes = self._last, True

    def _checks_ahead(self, place: int) -> list[Check]:
        return [self._checks[at] for at in self._post.sentence(place).since(place).all("ROLL")[:1] if at in self._checks]

    def _attack_ahead(self, place: int) -> int:
        """The roll of the attack that this sentence goes on to; 0 if it has none."""
        return next((check.roll.value for check in self._checks_ahead(place) if check.use is Use.ATTACK or (check.use is Use.OTHER and check.chance)), 0)

    def _check(self, check: Check) -> None:
        now = self._now
        turn = self._turns.get(now.attacker) if now.attacker else None
        posted = turn.attack.check if turn else None
        theirs = self._turns.get(now.defender) if now.defender else None
        if check.use in DEFENSES and theirs and theirs.defenses and now.attack is None and check.chance and all(check.roll.value != own.roll.value and check.against != own.against for own in theirs.defenses):
            check.label.use = Use.ATTACK
        if check.use is Use.OTHER and check.chance and not self._post.sentence(check.place).has("[STUN CON]"):
            if now.attack is None and (not posted or posted.roll.value == check.roll.value) and not now.concluded and now.attacker:
                check.label.use = Use.ATTACK
            elif not now.concluded and (now.attack or posted) and (now.attack or posted or check).succeeded:
                check.label.use = Use.DEFENSE
        foreign = posted and check.use is Use.ATTACK and check.chance and posted.roll.value != check.roll.value and not posted.against & check.against
        if foreign and posted and posted.succeeded and not now.concluded and self._post.sentence(check.place).start <= now.words.first("[NAME NAMES YOU YOUR]") if foreign and now.words.has("[NAME NAMES YOU YOUR]") else False:
            check.label.use, check.claimed, foreign = Use.DEFENSE, None, False
        if check.use is Use.ATTACK and (check.chance or not (now.attack or now.concluded)):
            if now.attack or foreign or (now.concluded and not (posted and posted.roll.value == check.roll.value) and (now.told_hp or now.guard is not None)):
                before, now = now, self._cut_before(check.place)
                if before.attack and not before.attack.end < now.words.start - 3:
                    now.attacker = before.attacker if not before.words.has("ALL") else None
            now.attack, now.strikes = check, True
        elif check.use in DEFENSES:
            if now.defense:
                before, now = now, self._cut_before(check.place)
                now.defender = before.defender if check.label.ordinal else None
            now.defense = check
        else:
            check.label.use = Use.OTHER if check.use is Use.ATTACK else check.use
            now.others.append(check)

    def _armor(self, place: int) -> None:
        """A second armor figure starts another blow, unless it is a second layer or a sum of hit points."""
        post, now = self._post, self._now
        if now.guard is not None:
            taken = post.between(now.guard, place).first("TAKEN")
            if taken is None or post.value(place) in (post.value(taken), post.value(now.guard)) and post.row(place).start <= now.guard and not post.between(taken, place).has("PART"):
                return
            now = self._cut_before(place)
        now.guard = place
