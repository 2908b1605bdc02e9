"""Whether a roll or a damage figure belongs to the exchange so far, or to another."""

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.labels import DEFENSES, Use
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.replay.turns import Turn
from grammars.brp import declarations as said
from grammars.brp.cues import Cue

_GOES_ON = "CLOSE? COMMA? AND [ATTACK HIT WORD] [HIM HIS] [^ BREAK NAME NAMES HE MISS NOT AND GUARDING STOPPED]* $"
"""From a roll to its damage, with no change of subject: `(50%, 62) and cuts her leg for 5`."""
_LOOK_BACK = 200
"""Words within which an NPC who is now `he` has been named."""
_ATTACKS_AND_ROLLS = "[ATTACK HIT MISS] [^ BREAK COMMA AND GUARDING]* [OPEN COMMA COLON] [^ BREAK WORD GUARDING]* $"


def is_bare(check: Check, now: Exchange) -> bool:
    """It has no label, and nothing says that it is about keeping one's feet or wits."""
    sentence = now.post.sentence(check.place)
    return check.use is Use.OTHER and not sentence.has("[STUN CON SKILL]") and not _is_of_footing(check, now)


def _is_of_footing(check: Check, now: Exchange) -> bool:
    sentence = now.post.sentence(check.place)
    may_be_a_blow = check.chance and sentence.has("[ATTACK HIT MISS WEAPON GUARDING]")
    return not may_be_a_blow and bool(sentence.mentions(said.FOOTING))


def quotes(check: Check, posted: Check, now: Exchange) -> bool:
    """Whether a figure that is not the player's roll is still given as theirs."""
    lead = now.post.sentence(check.place).until(check.place)
    subject = lead.last("[NAME NAMES HE HIS YOU YOUR] | (?<! [PREPOSITION ATTACK HIT] ) THE WORD")
    if subject is None or not (lead.cue(subject) == Cue.YOUR or now.attacker in (lead[subject].who or ())):
        return False
    if lead.at(subject, "NAME") and lead.after(subject, "ON"):
        return False  # They are its target.
    if check.against:
        return bool(check.against & posted.against)
    return not lead.since(subject + 1).has("[WORD NAME PREPOSITION] [^ A]")


def meets_the_attack(check: Check, now: Exchange, posted: Check | None) -> bool:
    """`Ana swings true, but he gets the mace up (28 against 40)`: no word of attack, and a hit still to answer."""
    sentence = now.post.sentence(check.place)
    lead = sentence.until(check.place)
    subject = lead.last("[COMMA AND] THE? [HE NAME]")
    if not (posted and posted.succeeded) or now.concluded or subject is None or posted.roll.value == check.roll.value:
        return False
    unanswered = now.attacker in lead.until(subject).people() and now.attacker not in lead.since(subject).people()
    return unanswered and not sentence.between(subject, check.end + 2).has("[ATTACK HIT]")


def may_be_another_skill(check: Check, fighter: Fighter, words: Passage) -> bool:
    """Its chance is that of something else on the sheet, or its only label is unfamiliar: `his morale (60%: 30)`."""
    if not (check.label.named or check.label.weapon) and words.after(check.place, "HIS WORD OPEN [^ WORD]*"):
        return True
    weapons = [arm.listed for arm in fighter.arms if arm.listed]
    others = {*fighter.sheet.skills.values(), *(weapon.parry for weapon in weapons)}
    named = check.label.weapon
    held = [arm.listed for arm in fighter.arms if arm.listed and (not named or arm.family == named.meaning)]
    return bool(check.against & (others - {weapon.attack for weapon in held or weapons}))


def defender_by_the_sheet(check: Check, post: Passage, turns: dict[Fighter, Turn]) -> Fighter | None:
    """Whatever the words, a roll at an NPC's defense is that NPC's answer to a player's hit, if there is one."""
    lead = post.between(check.place - _LOOK_BACK, check.place)
    npc = next((one for at in reversed(lead.all("[NAME NAMES]")) if (one := lead.named(at)).npc), None)
    posted = [own for turn in turns.values() for own in turn.checks]
    hit = any(own.use is Use.ATTACK and own.succeeded for own in posted)
    repeated = any(own.roll.value == check.roll.value for own in posted)
    plainly_an_attack = lead.between(check.place - 14, check.place).has(_ATTACKS_AND_ROLLS)
    fits = (
        npc
        and check.use not in (Use.CON, Use.SKILL)
        and (npc.defends_at(check.against, check.house) or _wards_off(check, lead))
    )
    return npc if fits and hit and not (repeated or plainly_an_attack) else None


def _wards_off(check: Check, lead: Passage) -> bool:
    """`tries to turn the blade, and rolls 81`"""
    words = lead.sentence(check.place - 1)
    return not check.label.named and words.has("(?<! [^ BREAK] ) THE? NAME") and bool(words.mentions(said.WARDS_OFF))


def defense_announced(check: Check, now: Exchange) -> Use | None:
    """A bare roll is for the defense that the sentence before it announces."""
    if now.defender is None or now.concluded or not is_bare(check, now):
        return None
    sentence = now.post.sentence(check.place)
    before = now.words.sentence(sentence.start - 1) if sentence.start > now.words.start else None
    word = before.last("GUARDING") if before and not before.has("[ROLL LEVEL NOT STOPPED]") else None
    others = set(sentence.until(check.place).people()) - {now.defender}
    if word is None or others or sentence.has("[ATTACK HIT MISS WEAPON]"):
        return None
    return {Cue.DODGE: Use.DODGE, Cue.PARRY: Use.PARRY}.get(Cue(now.post.cue(word)), Use.DEFENSE)


def use_of(check: Check, now: Exchange, posted: Check | None, theirs: Turn | None, *, hit_pending: bool) -> Use:
    """A roll with no label, or a misleading one, is for whatever the exchange still lacks.

    `posted` is the attacker's own roll, and `theirs` is the defender's turn, where they are players.
    """
    sentence = now.post.sentence(check.place)
    if now.attacker and now.attacker.npc and check.use not in DEFENSES and sentence.after(check.place, "YOUR"):
        return Use.OTHER
    if check.use in DEFENSES:
        met = sentence.until(check.place).search("[HE NAME] GUARDING THE? (?P<whose> NAME ) OPEN [^ NAME GUARDING]* $")
        if met and sentence.named(met.start("whose")).npc:
            return Use.ATTACK  # A bracket after the one who is parried holds their roll.
        defenses = theirs.defenses if theirs else []
        hit = theirs.untold if theirs else None
        if hit and hit.succeeded and sentence.after(check.place, "[THE JOIN] GUARDING OPEN?"):
            return check.use  # It may be the roll that met the defender's own attack.
        unlike = all(check.roll.value != own.roll.value and check.against != own.against for own in defenses)
        return Use.ATTACK if defenses and unlike and now.attack is None else check.use
    if check.use is Use.ATTACK:
        if meets_the_attack(check, now, posted):
            return Use.DEFENSE
        npc = now.attacker if now.attacker and now.attacker.npc and not check.label.named else None
        lowers = hit_pending and sentence.says(said.LOWERED)
        if npc and (lowers or (check.label.weapon and may_be_another_skill(check, npc, sentence))):
            return Use.DEFENSE
        return Use.OTHER if now.attack and _is_of_footing(check, now) else Use.ATTACK
    if not is_bare(check, now):
        return check.use
    if announced := defense_announced(check, now):
        return announced
    if (known := now.attack or posted) and not now.concluded:
        if posted and sentence.after(check.place, "[NAME YOU] ROLLED A?") and quotes(check, posted, now):
            return Use.ATTACK
        told_together = now.words.start >= sentence.start or sentence.until(check.place).has("NAME")
        told_together = told_together and not sentence.after(check.place, "WORD ON NAME ROLLED A?")
        if known.succeeded and known.roll.value != check.roll.value and told_together:
            return Use.DEFENSE
    return Use.ATTACK if check.chance or not now.attack or sentence.start > now.attack.end else Use.OTHER


def is_another_attack(check: Check, now: Exchange, posted: Check | None) -> bool:
    if now.attack:
        return True
    if posted:
        return posted.roll.value != check.roll.value and not quotes(check, posted, now)
    return now.damage_at is not None or (now.defense is not None and now.attacker is None)


def is_another_defense(check: Check, now: Exchange) -> bool:
    sentence = now.post.sentence(check.place)
    dealt = now.damage_at is not None and now.damage_at < sentence.start
    if now.damage_at is not None and now.post.between(now.damage_at, check.place).has("AND GUARDING"):
        return True  # `cuts him for 6 and parries the answer`
    against_another = bool(set(sentence.people()) - {now.attacker, now.defender})
    return now.defense is not None or (dealt and (now.attack is not None or against_another))


def is_the_attackers_defense(check: Check, now: Exchange) -> bool:
    """`He misses. His parry fails (40%, 77).` There is nothing left of his own attack to defend against."""
    sentence = now.post.sentence(check.place)
    over = now.attack is not None and now.attack.succeeded is False and now.attack.place < sentence.start
    return over and now.attacker is not None and now.attacker.npc and not sentence.until(check.place).people()


def answers_a_player(check: Check, now: Exchange, turns: dict[Fighter, Turn]) -> bool:
    """The GM does not roll again for a player who has posted defenses, so a new one is the NPC's, against their hit."""
    npc, lead = now.attacker, now.post.sentence(check.place).until(check.place)
    if not (npc and npc.npc and now.attack and now.attack.place < lead.start) or lead.has("[NAME NAMES YOU YOUR]"):
        return False
    facing = [turn for one, turn in turns.items() if not one.npc and now.defender in (one, None)]
    if len(facing) != 1 or any(check.roll.value == own.roll.value for own in facing[0].checks):
        return False
    hit = facing[0].untold
    return bool(facing[0].defenses and hit and hit.succeeded and not check.label.ordinal)


def is_another_blow(place: int, victim: Fighter | None, now: Exchange, posted: Check | None) -> bool:
    """Damage to the attacker's own side, or after a miss, comes of an attack whose words were not known."""
    above, attacker = now.words.until(now.post.row(place).start), now.attacker
    missed_above = now.attack is not None and now.attack.succeeded is False and now.attack.place < above.end
    if missed_above or above.has("[ROLL ATTACK HIT] .{0,99} STOPPED [^ ROLL]* $ | STOPPED BREAK+ $"):
        return True
    earlier, sentence = now.words.until(now.post.sentence(place).start), now.post.sentence(place)
    if earlier.has("STOPPED [^ FIGURE]* $") and not sentence.has("[PART SPOT GUARD DIE ARMOR THROUGH]"):
        return True  # A loss with none of a blow's figures, such as blood.
    if earlier.has("MISS") and sentence.at(sentence.start, "THE WORD{1,2} ATTACK"):
        return True  # Fire, a fall or a stranger.
    if victim and attacker:
        told_apart = victim is attacker or now.post.sentence(place).start > now.words.start
        return victim is not now.defender and victim.npc == attacker.npc and told_apart
    if now.attack and not now.attack.claim and now.post.between(now.attack.end, place + 1).at(now.attack.end, _GOES_ON):
        return False
    if posted and not posted.claim and now.named and not now.attack and now.words.after(place, "NAME HIT COMMA"):
        return False  # The GM takes a bare roll for a hit.
    known = now.attack or posted
    missed = known is not None and known.succeeded is False and not (victim and now.attack and not victim.npc)
    return missed and (now.words.until(place).has("MISS") or not now.defender or not now.attack)


def is_more_damage(place: int, now: Exchange) -> bool:
    """A new figure, in a later sentence than the one that says what got through."""
    post = now.post
    sentence = post.sentence(place)
    before = now.words.until(sentence.start)
    settled = before.has("TAKEN | ABSORBS ALL")
    if not settled or sentence.has("[BLEED THRESHOLD STUN]") or not sentence.has("[PART ROLL SPOT]"):
        return False
    if sentence.at(sentence.start, "IS AMOUNT"):
        return False  # `That's 6 on the arm in all.`
    known = {post.value(at) for at in before.all("[AMOUNT TAKEN TERM RESULT]")}
    figure = post.cue(place) == Cue.AMOUNT or (post.cue(place) == Cue.TAKEN and post.after(place, "ALL"))
    return post.cue(place) == Cue.DIE or (figure and post.value(place) not in known)


def is_more_armor(place: int, now: Exchange) -> bool:
    """A second armor figure starts another blow, unless it is a second layer or a sum of hit points."""
    post, first = now.post, now.guard_at
    taken = None if first is None else post.between(first, place).first("TAKEN")
    if first is None or post.cue(place) != Cue.GUARD:
        return False
    if taken is None:
        sentence = post.sentence(place)
        return (
            sentence.start > first
            and sentence.until(place).has("AMOUNT")
            and post.sentence(first).until(first).has("AMOUNT")
        )
    repeated = post.value(place) in (post.value(taken), post.value(first))
    return not repeated or post.row(place).start > first or post.between(taken, place).has("PART")


def starts_another_blow(row_start: int, now: Exchange) -> bool:
    """A line with a location or a sum of its own, under one whose blow had those and is over."""
    above, row = now.words.until(row_start), now.post.row(row_start)
    if row.has("SPOT") and above.has("SPOT") and above.has("[TAKEN STOPPED]"):
        return True
    return all(one.has("AMOUNT [^ END]{0,12} GUARD") and one.has("PART") for one in (above, row))
