"""Which blow a figure is about."""

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import owners, wounds
from auditor.systems.rankdice.replay.lines import Sentence, named_in
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, incoming, new_attack, start_attack
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape

RECENT = 3
_FORGOTTEN = 12
"""Lines after which a blow is not spoken of without a name."""
_OWN_ARMOR = Shape("ME (?:NUMBER|WORD)? (?:ARMOR|GEAR)")
_AIMED = Shape("DAMAGE? (?:TO|AT|FOR)")
_NAME_HITS = Shape("NAME HIT THE? NAME FOR NUMBER")
_HITS_FOR = Shape("HIT THE? NAME FOR NUMBER")


def being_totalled(table: Table, sentence: Sentence) -> Attack | None:
    """The attack whose damage dice the speaker may be adding up: their own, or for the DM a player's."""
    attack, latest = sentence.seat.attack, table.latest
    if attack and attack.damage_rolls and (attack is latest or not (attack.total or sentence.by_dm)):
        fresh = not attack.confirmed and attack.tick == table.tick
        if not table.fighting and attack.total and (sentence.asks or not sentence.sorry):
            return None
        if (fresh or attack.total is None or sentence.sorry or table.objection > attack.line) and not _is_past(
            sentence, attack
        ):
            return attack if table.tick - attack.tick <= RECENT else None
    if sentence.by_dm and latest and latest.damage_rolls and not _is_past(sentence, latest):
        return latest if not latest.confirmed or sentence.sorry or table.objection > latest.line else None
    return None


def turned_back(table: Table, sentence: Sentence) -> Attack | None:
    """The blow that a redirect sends back, if one has just been used."""
    first = table.latest
    if first is None or not (first.defenses or first.turned_back):
        return None
    if first.turned_back:
        return first if first.line == sentence.line or (sentence.sorry and not first.confirmed) else None
    use = next((use for use in first.defenses if "redirect" in use.ability.grants), None)
    if use is None or first.voided or first.taken or not first.total or not use.actor.player:
        return None
    seat = table.seats[use.speaker]
    if sentence.seat is not seat and not sentence.by_dm:
        return None
    seat.intent = new_attack(table, seat, sentence.line)
    seat.intent.free, seat.intent.turned_back, seat.intent.counters = True, first, None
    back = start_attack(table, seat, sentence.line)
    aim(table, back, None if first.actor is table.unnamed_foe else first.actor, sure=first.actor_sure)
    return back


def _is_past(sentence: Sentence, attack: Attack) -> bool:
    intent = sentence.seat.intent
    return (
        (sentence.by_dm or not sentence.sorry)
        and intent is not None
        and intent.declared
        and intent.line > attack.rolled_on
        and bool(attack.total)
    )


def blow_meant(table: Table, sentence: Sentence, value: int, role: Role) -> Attack | None:
    """The attack that a figure called damage belongs to. It may be one that has no dice."""
    seat, latest = sentence.seat, table.latest
    if attack := turned_back(table, sentence) or being_totalled(table, sentence):
        return attack
    own = seat.attack if seat.attack is latest and latest and latest.tick == table.tick else None
    open_still = own is not None and not (own.confirmed or own.missed or _is_past(sentence, own))
    if own and open_still and (own.total is None or sentence.sorry or own.total.value == value):
        return own
    declared = seat.intent is not None and seat.intent.declared and seat.intent.tick == table.tick
    if not sentence.by_dm:
        threat = incoming(table, seat.fighter, loosely=True)
        if threat and threat.total and not declared:
            return threat
        declared = declared or (_HITS_FOR.search(sentence.shape) is not None and not sentence.has(w.WAS + w.YOU))
        in_play = table.fighting or not table.ledger.encounters or w.NAME in sentence.whole
        return (
            start_attack(table, seat, sentence.line)
            if declared and role is Role.DAMAGE and in_play and not threat
            else None
        )
    echoed = next((one for one in reversed(table.recent) if one.total and one.total.value == value), None)
    recalled = echoed is not None and "hit" in sentence.words and _NAME_HITS.search(sentence.shape) is not None
    if echoed and ((not declared and table.tick - echoed.tick <= 1) or (recalled and echoed.confirmed)):
        return echoed
    just_struck = latest if latest and not latest.by_dm and not declared and latest.tick == table.tick else None
    of_a_player = any(not one.npc for _, one in named_in(table, sentence))
    if just_struck and not (just_struck.missed or just_struck.confirmed or of_a_player):
        return just_struck
    if role is not Role.DAMAGE and not (declared or w.NAME in sentence.shape):
        return None
    attack = start_attack(table, seat, sentence.line)
    attack.words += sentence.words
    attack.on_one = _HITS_FOR.search(sentence.shape) is not None and not sentence.has(w.EACH + w.AND)
    return attack


def part_meant(table: Table, sentence: Sentence, attack: Attack, index: int) -> Attack:
    """A blast may be worse for some than for others, and the DM may give several foes' damage in one breath."""
    told = attack.by_dm and attack.total is not None and attack.total.line == sentence.line
    if (attack.area or told) and attack.target_sure:
        named = [(at, one) for at, one in named_in(table, sentence) if not one.npc and one is not attack.target]
        others = [one for at, one in named if attack.area or _AIMED.re.fullmatch(sentence.shape, index + 1, at)]
        if others:
            share = wounds.share_of(table, attack, others[0])
            share.total = None
            share.worked.clear()
            return share
    return attack


def name_victim(table: Table, sentence: Sentence, attack: Attack, index: int) -> None:
    """`9 damage to Ana` says whom a blow fell on better than anything before it."""
    if w.NAME not in sentence.shape or attack.confirmed or attack.shielded or attack.target_decided:
        return
    for at, fighter in named_in(table, sentence):
        led_to = w.TO in sentence.shape[index:at] or w.AT in sentence.shape[index:at] or not attack.target_sure
        has_hp = sentence.shape[at + 1 : at + 2] == w.NUMBER and at + 1 != index
        if (
            led_to
            and at - index <= 4
            and fighter is not attack.actor
            and not has_hp
            and (not attack.by_dm or not fighter.npc)
        ):
            aim(table, attack, fighter, sure=True)
            return


def struck(
    table: Table, sentence: Sentence, index: int, value: int | None = None, *, plainly: bool = True
) -> Attack | None:
    """The blow that a statement of armor or damage taken is about. Only a plain one takes it from another target."""
    seat = sentence.seat
    fighter = owners.named_subject(table, sentence, index)
    if fighter is None and not sentence.by_dm and _OWN_ARMOR.search(sentence.shape):
        fighter = seat.fighter
    own = seat.attack if seat.attack is table.latest and seat.attack and seat.attack.total else None
    if not sentence.by_dm and own and fighter not in seat.fighters and (not own.confirmed or sentence.sorry):
        return own
    if not sentence.by_dm and fighter is None:
        victim = table.latest.target if table.latest and table.latest.target_sure and table.latest.by_dm else None
        for_them = (
            victim is not None and w.ME not in sentence.whole and victim in table.names.named_in(sentence.speech.text)
        )
        fighter = victim if for_them and w.SPECIAL not in sentence.whole else seat.fighter
    if fighter and not fighter.npc and (blast := table.latest) and blast.area and blast.target is not fighter:
        if blast.shielded and blast.shielded.sheltered is fighter and blast.target in seat.fighters:
            return blast
        return wounds.share_of(table, blast, fighter)
    blows = _open_blows(table)
    if fighter:
        own_blows = [blow for blow in blows if blow.target is fighter]
        blows = own_blows or [
            blow
            for blow in blows[-1:]
            if _can_be_claimed_for(table, blow, fighter, sentence) and (plainly or not blow.target_sure)
        ]
    else:
        blows = [blow for blow in blows if _is_in_mind(table, blow, sentence)]
    if fighter is None and w.DEALS in sentence.shape and table.latest and table.latest in blows:
        return table.latest
    if value is not None and len(blows) > 1:
        fitting = [blow for blow in blows if blow.total and not blow.taken and value in legal_losses(blow)]
        blows = fitting[-1:] if fitting and armor_of(fitting[-1]).known else blows
    if blows:
        if fighter and (blows[-1].target is not fighter or not blows[-1].target_sure):
            aim(table, blows[-1], fighter, sure=True)
        return blows[-1]
    # It is being put right, or repeated, after its hit points were given.
    settled = (one for one in reversed(table.recent) if one.confirmed and fighter in (None, one.target))
    last = next(settled, None)
    if last and table.tick - last.tick <= 1:
        fits = value is None or last.taken is None or value == last.taken.value or sentence.has(w.ARMOR + w.GEAR)
        repeated = last is table.latest and fits and _is_in_mind(table, last, sentence)
        if repeated or sentence.sorry or table.objection > last.line:
            return last
    threat = incoming(table, fighter) if fighter else table.latest
    if threat is None or threat.confirmed or threat.missed or threat.target is not (fighter or threat.target):
        return None
    return threat if fighter or _is_in_mind(table, threat, sentence) else None


def _open_blows(table: Table) -> list[Attack]:
    """After a volley, a figure is more likely about that than about an earlier blow whose cost is known."""
    blows = [step for step in table.pending if isinstance(step, Attack) and not step.missed]
    return (
        [blow for blow in blows if blow.tangled or not blow.taken] if table.latest and table.latest.tangled else blows
    )


def _is_in_mind(table: Table, blow: Attack, sentence: Sentence) -> bool:
    """Whether a figure that names nobody can still be about a blow."""
    moved_on = (
        blow.encounter != table.encounter
        or max(table.described_on, table.call.line if table.call else 0) > blow.span[1]
    )
    since = table.apart(blow.span[1], sentence.line)
    return since <= (RECENT if moved_on else _FORGOTTEN)


def _can_be_claimed_for(table: Table, blow: Attack, fighter: Fighter, sentence: Sentence) -> bool:
    """A player may own up even to a foe's blow that seemed to be at another."""
    if (blow.actor is fighter and not blow.mishap) or blow.target_decided or blow.area:
        return False
    speaks_for_self = fighter in sentence.seat.fighters and not sentence.by_dm
    owns_up = speaks_for_self and blow.by_dm and blow.taken is None and not blow.shielded
    return owns_up or blow.may_be_at(fighter, refereed=bool(table.dm)) or (fighter.npc and not blow.target_sure)
