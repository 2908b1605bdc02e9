"""What the table says is left: of hit points above all, and of Power and durability where the words leave it open."""

from auditor.replay.claims import Correction, Tally
from auditor.replay.facts import UNKNOWN, Fact
from auditor.replay.ledger import Kind as ChangeKind
from auditor.systems.stars import contests, outcomes, power, sheets
from auditor.systems.stars.blows import Blow, arms_of
from auditor.systems.stars.fighters import Fighter
from auditor.systems.stars.line import Line
from auditor.systems.stars.records import Attack, Claim
from auditor.systems.stars.table import Table
from grammars.stars.patterns import Kind
from grammars.stars.phrases import Phrase

_COUNTS = (Kind.SPEND, Kind.POWER, Kind.DURABILITY, Kind.DAMAGE, Kind.SUM, Kind.FRACTION, Kind.HP, Kind.UNPAID)


def fraction(table: Table, line: Line, phrase: Phrase) -> None:
    most = phrase.number("most") or 0
    if phrase.supposed or phrase.n > most:
        return
    fighter = _counted(table, line, phrase, most)
    known = fighter.combatant.max_hp if fighter else None
    if "hp" not in phrase.parts and most != known:
        whose = line.own or fighter
        near = next((p for p in line.before(phrase, Kind.GEAR, Kind.TAG) if phrase.at - p.end < 3), None)
        if near and most < 10:
            sheets.durability(table, line, phrase)
            return
        if whose and (whose.power.value == most if whose.power else most < 6):
            power.note(table, line, Kind.POWER, whose, phrase.n, firm=whose.power is not None, left=True)
            return
    if fighter and (known in (None, most) or "hp" in phrase.parts or line.word(phrase.at - 1) == "@"):
        fighter.combatant.max_hp = known or most
        tally(table, line, fighter, _left(table, fighter, phrase.n, most))


def _left(table: Table, fighter: Fighter, stated: int, most: int) -> int:
    """`3/12` is what is left, unless this table counts damage taken from its first telling count on."""
    running = fighter.combatant.hp
    if running is None and not stated and not table.attacks:
        running = most
    if table.counts_taken is None and running is not None and stated * 2 != most and running in (stated, most - stated):
        table.counts_taken = running != stated and not (running == most and table.attacks)
    return most - stated if table.counts_taken else stated


def _counted(table: Table, line: Line, phrase: Phrase, most: int | None) -> Fighter | None:
    """Whose hit points a figure gives."""
    mention = line.owner_of(phrase)
    if mention and mention.phrase.kind is Kind.NAME and phrase.at - mention.phrase.end < 5:
        several = line.marked.names[mention.phrase.at]
        hurt = [attack.target for attack in reversed(table.in_play) if attack.target in several and not attack.settled]
        return next(iter(hurt), None) or mention.fighter
    following = next((p for p in line.after(phrase, Kind.NAME) if p.at - phrase.end < 3), None)
    if following and line.word(phrase.end) in ("for", "on") and (named := table.mention(line, following)):
        return named.fighter
    struck = [
        attack.target
        for attack in reversed(table.in_play[-3:])
        if attack.target and attack.claims and not attack.settled
    ]
    focus = line.post.focus.target if line.post.focus else None
    spoken = mention.fighter if mention else None
    you = spoken if mention and not line.own and mention.phrase.parts.get("word", "")[:1] == "y" else None
    options = [you, *(one for one in struck if one is line.own), *struck[:1], line.own, spoken, focus]
    options += [line.post.doer.fighter if line.post.doer else None, table.default_doer(line, phrase).fighter]
    fitting = [one for one in options if one and (most is None or one.combatant.max_hp == most)]
    fitting += [one for one in table.cast.fighters if most is not None and one.combatant.max_hp == most][:1]
    return next(iter(fitting), None) or next((one for one in options if one and not one.combatant.max_hp), line.own)


def stated(table: Table, line: Line, phrase: Phrase) -> None:
    """`7 HP left`, or `10 HP` for a newcomer."""
    if not phrase.meant:
        return
    describing = "left" not in phrase.parts and "before" not in phrase.parts and not line.post.focus
    fighter = sheets.described(table, line, phrase) if describing and not line.own else None
    if not fighter or (
        fighter.combatant.hp is not None and any(a.claims and not a.settled for a in table.in_play[-2:])
    ):
        fighter = _counted(table, line, phrase, None)
    if not fighter:
        return
    mention = line.owner_of(phrase)
    kin = line.marked.names.get(mention.phrase.at, []) if mention and "each" in phrase.parts else []
    for one in kin or [fighter]:
        if (before := phrase.number("before")) is not None and one.combatant.hp is None:
            _begin(table, line, one, before)
        tally(table, line, one, phrase.n)


def left(table: Table, line: Line, phrase: Phrase) -> None:
    """`down to 2` is of whatever was last spoken of."""
    if not phrase.meant:
        return
    topic = next(line.before(phrase, *_COUNTS), None)
    spent = table.power[line.own][-1:] if line.own else []
    if topic and topic.kind is Kind.DURABILITY:
        sheets.durability(table, line, phrase)
    elif topic and topic.kind in (Kind.SPEND, Kind.POWER, Kind.UNPAID):
        power.note(table, line, Kind.POWER, power.spender(table, line, phrase), phrase.n, left=True)
    elif (
        line.own
        and not topic
        and (any(t.power for t in line.post.throws) or (spent and spent[0].figure.line >= line.post.line - 2))
    ):
        power.note(table, line, Kind.POWER, line.own, phrase.n, firm=False, left=True)
    elif ((fighter := _counted(table, line, phrase, None)) and not line.beside(phrase, Kind.GEAR)) or (
        fighter and topic
    ):
        hurt = any(
            attack.target is fighter and not attack.settled and attack.call and attack.call.hit
            for attack in table.in_play[-3:]
        )
        if hurt and (line.word(phrase.at) not in ("at", "on") or line.owner_of(phrase)):
            tally(table, line, fighter, phrase.n)


def _begin(table: Table, line: Line, fighter: Fighter, hp: int) -> None:
    """Hit points that turn out to have been there from the start."""
    table.ledger.start(fighter.combatant, hp, line.number)
    changes = fighter.combatant.changes
    changes.insert(0, changes.pop())


def tally(table: Table, line: Line, fighter: Fighter, left: int) -> None:
    combatant, left = fighter.combatant, max(left, 0)
    pending = [attack for attack in table.in_play if attack.target is fighter and not attack.settled]
    untouched = all(change.kind is ChangeKind.START for change in combatant.changes)
    if untouched and not any(attack.claims or _may_have_hit(attack) for attack in pending):
        table.ledger.start(combatant, left, line.number)
        combatant.max_hp = combatant.max_hp or left
        return
    if combatant.hp is None:
        if combatant.max_hp is None or left != combatant.max_hp - sum(attack.damage or 0 for attack in pending):
            table.ledger.settle(combatant, left, line.number)
            _settle(pending)
            return
        _begin(table, line, fighter, combatant.max_hp)
    figure, since = combatant.since_last_figure()
    if left != combatant.hp and not _put_right(table, line, fighter, left):
        _explain(table, line, fighter, pending, left)
    for attack in pending:
        if attack.claims and attack.claims[-1].before_armor and left == combatant.hp and left:
            outcomes.record_damage(
                table, line, attack, Claim(line.figure(attack.damage or 0), taken=True, counted=True)
            )
    running = combatant.hp
    change = table.ledger.settle(combatant, left, line.number)
    _settle(pending)
    if figure and running is not None and left != running and not _put_right(table, line, fighter, left, running):
        fighter.miscount = line.figure(left), running
        working = str(figure.left) + "".join(
            f" {'+' if c.kind is ChangeKind.HEALING else '-'} {c.amount}" for c in since
        )
        doubt = _doubt(table, fighter, figure.line, running - left)
        if doubt is not None:
            evidence = (figure.line, *(earlier.line for earlier in since))
            table.records.append(
                Tally(fighter.miscount[0], fighter.name, left, [running], working, change, evidence, doubt)
            )


def _settle(pending: list[Attack]) -> None:
    for attack in pending:
        attack.settled = bool(attack.claims)


def _may_have_hit(attack: Attack) -> bool:
    if attack.calls:
        return attack.calls[-1].hit
    return not attack.lapsed and bool(attack.defense or attack.undefended) and True in contests.outcomes(attack)


def _put_right(table: Table, line: Line, fighter: Fighter, left: int, running: int | None = None) -> bool:
    """Whether this count goes on from what the last one should have been."""
    slip, hp = fighter.miscount, fighter.combatant.hp if running is None else running
    if not slip or hp is None or left - hp != slip[1] - slip[0].value:
        return False
    if running is not None:
        what = f"{fighter.name}'s hit points were put back to {left}"
        table.corrections.append(Correction(slip[0], slip[0].line, line.number, fighter.name, slip[0].speaker, what))
        fighter.miscount = None
    return True


def _explain(table: Table, line: Line, fighter: Fighter, pending: list[Attack], left: int) -> None:
    """A count may be the only word of a hit's damage, or show that armor came off it without a word."""
    fall = (fighter.combatant.hp or 0) - left
    silent = [attack for attack in pending if not attack.claims and _may_have_hit(attack)]
    silent = silent or [
        a for a in pending[-1:] if not a.claims and not a.calls and a.roll and a.last_line >= line.post.line - 3
    ]
    if silent and fall > 0:
        claim = Claim(line.figure(fall), taken=True, counted=True)
        outcomes.record_damage(table, line, silent[-1], claim)
        silent[-1].doubtful = silent[-1].doubtful or len(silent) > 1 or left == 0 or fighter.rested
        return
    claimed = [attack for attack in pending if attack.claims and attack.change]
    if not claimed and line.post.retracts:
        claimed = [attack for attack in table.in_play[-2:] if attack.target is fighter and attack.change]
        for attack in claimed[-1:]:
            outcomes.reopen(attack)
    for attack in claimed[-1:]:
        last = attack.claims[-1]
        before = fighter.combatant.since_last_figure()[0] or attack.change
        others = sum(
            change.amount for change in fighter.combatant.since_last_figure()[1] if change is not attack.change
        )
        dealt = (before.left or 0) - others - left if before else 0
        claim = Claim(line.figure(dealt), taken=True, counted=True)
        blow = Blow(attack, arms_of(attack), [*attack.claims, claim])
        was_legal = last.figure.value in Blow(attack, blow.arms, attack.claims).legal and not last.before_armor
        unarmored = last.soaked is None and not last.taken and blow.armor is None and 0 < dealt < last.figure.value
        if dealt >= 0 and (
            last.before_armor
            or unarmored
            or (dealt == 0 and attack.preemptive and not attack.defense)
            or line.post.retracts
            or (dealt in blow.legal and not was_legal)
        ):
            outcomes.record_damage(table, line, attack, claim)
        elif dealt == 0 and line.post.retracts:
            outcomes.withdraw(table, line, attack)


def _doubt(table: Table, fighter: Fighter, since: int, gap: int) -> tuple[Fact[None], ...] | None:
    """What a wrong count rests on; None if something unread may well explain it."""
    rested, fighter.rested = fighter.rested, False
    if (rested and gap < 0) or any(line > since and abs(gap) == number for line, number in table.loose_numbers[-12:]):
        return None
    figure, changes = fighter.combatant.changes[-2], fighter.combatant.changes
    if figure.left is not None:
        return (UNKNOWN,)
    from_sheet = not any(change.left is not None and change.line for change in changes[:-1])
    return (Fact(None, fighter.source),) if from_sheet else ()


def healing(table: Table, line: Line, phrase: Phrase) -> None:
    if not phrase.meant:
        return
    named = [names[0] for at, names in line.marked.names.items() if phrase.at <= at < phrase.end + 2]
    subject = line.subject_of(phrase)
    fighter = named[0] if named else subject.fighter if subject else line.own or table.hero
    if fighter:
        recent = [change for change in fighter.combatant.changes[-2:] if line.number - change.line < 4]
        if not any(change.kind is ChangeKind.HEALING and change.amount == phrase.n for change in recent):
            table.ledger.record(ChangeKind.HEALING, line.number, fighter.combatant, phrase.n)
            fighter.out_on = None
    table.loose_numbers.append((line.number, phrase.n))


def rest(table: Table, line: Line, phrase: Phrase) -> None:
    """Healing is spoken of, perhaps with no figure."""
    if phrase.meant and not line.beside(phrase, Kind.HEALING):
        for fighter in table.cast.fighters:
            fighter.rested = True


def fall(table: Table, line: Line, phrase: Phrase) -> None:
    subject = line.subject_of(phrase)
    if (
        phrase.meant
        and not line.own
        and subject
        and subject.fighter.npc
        and line.word(phrase.at) not in ("kills", "killed")
    ):
        subject.fighter.out_on = line.number


def amended(table: Table, line: Line, phrase: Phrase) -> None:
    """A bare number that puts right the figure before it, or finishes a sum."""
    attack = line.post.focus or next((attack for attack in reversed(table.in_play[-2:]) if attack.claims), None)
    slips = [
        one
        for one in table.cast.fighters
        if one.miscount and one.miscount[1] == phrase.n and line.number - one.miscount[0].line < 6
    ]
    if phrase.supposed:
        return
    if slips:
        tally(table, line, slips[0], phrase.n)
    elif attack and attack.claims and line.number - attack.last_line < 6 and not line.has("pp", "durability", "star"):
        unfinished = attack.claims[-1].before_armor or attack.last_line == line.number
        if (
            (unfinished and not attack.settled)
            or phrase.n in Blow(attack, arms_of(attack), attack.claims).by_the_sheets
            or line.post.retracts
        ):
            outcomes.attach(table, line, attack, Claim(line.figure(phrase.n)))
    else:
        table.loose_numbers.append((line.number, phrase.n))


def worked_out(table: Table, line: Line, phrase: Phrase) -> bool:
    """Whether a sum takes a blow from someone's hit points: `12 - 3 = 9`."""
    written = phrase.sum
    if not written or written.previous or written.result is None or any(term.value > 0 for term in written.terms[1:]):
        return False
    for attack in reversed(table.in_play[-3:]):
        figure = attack.target.combatant.since_last_figure()[0] if attack.target else None
        lost = -written.terms[-1].value
        if attack.target and figure and figure.left == written.terms[0].value and attack.damage == lost:
            tally(table, line, attack.target, written.result)
            return True
    return False
