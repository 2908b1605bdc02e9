"""What a blow's target is said to take from it, and the armor that comes off."""

from dataclasses import replace

from auditor.systems.rankdice.fighters import Fighter
from auditor.systems.rankdice.records import Attack
from auditor.systems.rankdice.replay import owners, stats, wounds
from auditor.systems.rankdice.replay.hits import RECENT, struck, turned_back
from auditor.systems.rankdice.replay.lines import Sentence
from auditor.systems.rankdice.replay.losses import possible_hp
from auditor.systems.rankdice.replay.table import Table
from auditor.systems.rankdice.replay.turns import aim, new_attack, unshield
from auditor.systems.rankdice.sheets import Ability
from auditor.systems.rankdice.sums.guard import armor_of, legal_losses
from grammars.rankdice import parts as w
from grammars.rankdice.numbers import Role
from grammars.rankdice.parts import Shape

_MOST_ARMOR = 25
_LEADS_ON = Shape("COMMA? SO (?:ME TAKE|IT)? NUMBER (?!HP|LEFT)")
_TAKES_OFF = Shape("MINUS (?!DC|HP|NUMBER (?:DC|HP))")
"""Any other dash only parts the figures of a foe's description."""
_TAKER = Shape("(WHO) (?:WORD|STILL)? TAKE (?:THE|WORD){0,2} $")


def unseen_blow(table: Table, sentence: Sentence, fighter: Fighter, total: int | None) -> Attack:
    """Damage from nothing that was read as an attack on them: a trap, a blast, or the DM's narration."""
    source = table.latest if table.latest and table.latest.by_dm and table.tick - table.latest.tick <= 1 else None
    blow = new_attack(table, table.dm or sentence.seat, sentence.line)
    blow.by_dm, blow.actor_sure, blow.encounter, blow.round = True, False, table.encounter, table.round.number
    blow.actor = source.actor if source else table.unnamed_foe
    if total is not None:
        blow.total = sentence.figure(total)
    aim(table, blow, fighter, sure=True)
    table.pending.append(blow)
    table.attacks.append(blow)
    return blow


def hear_taken(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    fighter = owners.named_subject(table, sentence, index) or (None if sentence.by_dm else sentence.seat.fighter)
    latest = table.latest
    of_another = (not sentence.by_dm and fighter is not sentence.seat.fighter) or sentence.has(w.YOU + w.IT)
    of_another = of_another or (latest is not None and fighter is latest.actor)
    if of_another and (back := turned_back(table, sentence)):
        back.total, back.total_labelled = sentence.figure(value), True
        back.worked.clear()
        wounds.await_figure(table, back)
        return True
    if latest and latest.shielded and _hear_share(table, sentence, index, value, latest, fighter):
        return True
    attack = struck(table, sentence, index, value)
    if attack and attack.fumble and attack.fumble.rolls and not attack.damage_rolls:
        fighter, attack = fighter or attack.actor, None
    if attack is None:
        of_a_wound = table.fighting or sentence.by_dm or sentence.has(w.DAMAGE + w.HP + w.ARMOR + w.GEAR + w.TAKE)
        among_words = w.WORD in (sentence.shape[index + 1 : index + 2], sentence.shape[index - 1 : index])
        counts_things = among_words and not sentence.has(w.DAMAGE + w.HP + w.ARMOR)
        if fighter is None or counts_things or not (table.ledger.encounters and of_a_wound):
            return False
        attack = unseen_blow(table, sentence, fighter, None)
        attack.unseen = True
        if table.fumble and table.fumble.attack.actor is fighter:
            table.fumble.served = True
    elif (
        attack.total and 2 * value != attack.total.value and _next_number(sentence, index) == attack.total.value - value
    ):
        claim_armor(table, sentence, attack, value)  # The apron takes 3, so 11.
        return True
    elif (
        attack.total
        and value == armor_of(attack).usual
        and value not in legal_losses(attack)
        and (w.OF in sentence.shape[index:] or (w.TAKE in sentence.shape and not sentence.has(w.WHO)))
    ):
        return True
    if attack.total and attack.target and value > attack.total.value and value not in legal_losses(attack):
        left, most = possible_hp(table, attack.target)[:3], attack.target.max_hp or 0
        if value in left or most - value in left:  # It is what is left, or all that has been taken so far.
            figure = sentence.figure(value)
            wounds.report_hp(
                table, attack.target, value if value in left else most - value, figure, firm=False, sorry=False
            )
            return True
    concerned = sentence.by_dm or attack.target in sentence.seat.fighters or sentence.has(w.ARMOR + w.GEAR + w.AFTER)
    if not concerned and attack.total and value not in legal_losses(attack):
        return False
    if sentence.by_dm and attack.by_dm and attack.total is None and not sentence.has(w.AFTER + w.TAKEN + w.ARMOR):
        # `You take 9` leaves open whether armor is still to come off.
        attack.total, attack.maybe_net = sentence.figure(value), True
        wounds.await_figure(table, attack)
        attack.worked.clear()
        return True
    if sentence.by_dm and w.USE in sentence.shape[:index] and attack.target and attack.target.npc:
        attack.maybe_defenses.append(Ability.model_construct(name="a defense"))
        attack.worked.clear()
    wounds.state_taken(table, attack, sentence.figure(value))
    return True


def _hear_share(
    table: Table, sentence: Sentence, index: int, value: int, blow: Attack, fighter: Fighter | None
) -> bool:
    """Whether the one behind a body shield is said to take a part of the blow."""
    shielded = blow.shielded
    assert shielded
    if not value or (fighter and fighter is shielded.sheltered and _is_unshielded(table, blow, fighter, value)):
        return False
    taker = _TAKER.search(sentence.shape, 0, index)
    tells_of_self = sentence.by_dm or sentence.seat.fighter in table.names.named_in(sentence.speech.text)
    if fighter is not shielded.sheltered and not (taker and taker[1] == w.IT and not tells_of_self):
        return False
    shielded.shared = sentence.figure(value)
    share = unseen_blow(table, sentence, shielded.sheltered or shielded.shielder, None)
    wounds.state_taken(table, share, shielded.shared)
    return True


def _is_unshielded(table: Table, blow: Attack, sheltered: Fighter, taken: int) -> bool:
    """If the one it was meant for takes the whole blow, and the shielder none, the shield was refused or too late."""
    shielding, worn = blow.shielded, sheltered.fact("armor")
    armor = worn.value if worn and isinstance(worn.value, int) else 0
    if shielding is None or blow.taken or blow.confirmed or blow.total is None or taken != blow.total.value - armor:
        return False
    unshield(table, blow)
    return True


def _next_number(sentence: Sentence, index: int) -> int | None:
    """One that `so` or the like leads on to."""
    found = _LEADS_ON.match(sentence.shape, index + 1)
    return int(sentence.words[found.end() - 1]) if found else None


def hear_armor(table: Table, sentence: Sentence, index: int, value: int, role: Role) -> bool:
    described = (
        sentence.by_dm
        and (w.DC in sentence.whole or table.described_on == sentence.line or not table.fighting)
        and not _TAKES_OFF.search(sentence.shape)
    )
    attack = None if described else struck(table, sentence, index)
    if attack and attack.total and _is_the_loss(attack, value):
        wounds.state_taken(table, attack, sentence.figure(value))
    elif attack and attack.target and table.tick - attack.tick <= RECENT:
        claim_armor(table, sentence, attack, value)
    elif role is Role.ARMOR and value <= _MOST_ARMOR and not (sentence.seat.intent and w.ABILITY in sentence.whole):
        for fighter in owners.owners_of(table, sentence, index, "armor", value):
            stats.state_armor(table, sentence, fighter, value)
    return True


def _is_the_loss(attack: Attack, value: int) -> bool:
    """Whether a number beside the word `armor` is what gets through it."""
    armor = armor_of(attack)
    return (
        armor.known
        and bool(armor.usual)
        and not attack.taken
        and value not in armor.values
        and value == legal_losses(attack)[0]
    )


def claim_armor(table: Table, sentence: Sentence, attack: Attack, value: int, *, lasting: bool = True) -> None:
    target = attack.target
    if target is None:
        return
    if attack.confirmed and attack.taken and attack.total and attack.taken.value == attack.total.value:
        table.objection = sentence.line
    if not attack.confirmed and value and attack.total and attack.taken and attack.taken.value == attack.total.value:
        attack.taken = None  # That was the blow before its armor.
    attack.armor, target.claims_armor = sentence.figure(value), True
    attack.worked.clear()
    if lasting and (target.state.armor is None or sentence.sorry) and not attack.defenses and not target.state.active:
        stats.state_armor(table, sentence, target, value)
        target.armor_from_a_blow = not sentence.sorry
        attack.target_state = replace(attack.target_state or target.state, armor=target.state.armor)
