"""What an attacker says before rolling: the deed, and the abilities that go with it."""

from tests.simulation.rankdice import phrases
from tests.simulation.rankdice.sheets import CLASS_DIE, CMS, ENCHANTS, LOOT, SKILLS, SPELLS
from tests.simulation.table import capital


def declare(table, attacker, target, special):
    """Returns the one-time abilities that act on this attack."""
    person, weapon = attacker.person, attacker.weapon
    if attacker.npc:
        deeds = phrases.FOE_DEEDS[weapon.reach]
        table.say(person, capital(table.any_of(deeds, foe=attacker.called, target=target.name, weapon=weapon.name)))
        table.talk_over()
        return []
    chosen = [] if special or table.training else _within_limits(table, attacker)
    if special != "counter" and not table.slipping:
        chosen += _one_too_many(table, attacker, chosen, special)
    deeds = ["grabs hold of {target}"] if special == "grapple" else phrases.DEEDS[weapon.reach]
    deed = table.rng.choice(deeds) + table.rng.choice(phrases.FLOURISHES)
    emote = person.emote(deed.format(his=person.his, weapon=weapon.name, target=target.called))
    named = [person.usually(phrases.SPECIALS[special])] if special else []
    named += [_naming(person, ability) for ability in chosen]
    words = person.always("joining", [", and ", "; ", " and "]).join(named)
    if named and not table.slipping and person.always("declares apart", [True, False, False]):
        table.say(person, emote)
        table.talk_over()
        table.say(person, person.aside(words))
    else:
        table.say(person, f"{emote} {person.aside(words)}" if named else emote)
        table.talk_over()
    for ability in chosen:
        attacker.now.uses[ability["name"]] += 1
        attacker.now.casts += [ability] * (ability in CMS + SPELLS)
        attacker.now.active += [ability] * (ability["use"] == "activated")
    return [ability for ability in chosen if ability["use"] == "once"]


def _own_casts(fighter):
    return SPELLS if fighter.weapon.kind == "magic" else CMS


def _within_limits(table, fighter):
    casts = fighter.now.casts
    may_cast = len(casts) < 2 and all(cast in _own_casts(fighter) for cast in casts)
    items = 0 if table.null_magic else 0.25
    groups = [
        (SKILLS, 0.35),
        (_own_casts(fighter), 0.5 * may_cast),
        (LOOT, items),
        (ENCHANTS, items),
        ([CLASS_DIE], 0.4),
    ]
    return [
        table.rng.choice(ready) for group, share in groups if (ready := fighter.ready(group)) and table.chance(share)
    ]


def _one_too_many(table, fighter, chosen, special):
    def spare(group):
        return [ability for ability in fighter.ready(group) if ability not in chosen and "grants" not in ability]

    def using(group):
        return any(ability in group for ability in chosen)

    own, casts = _own_casts(fighter), fighter.now.casts
    spent = [skill for skill in SKILLS[:3] if fighter.now.uses[skill["name"]] == skill["per_combat"]]
    if table.training:
        options = {"match-limits: a CM or spell in a training spar": spare(own)}
    elif table.null_magic:
        options = {"null-magic: a magic item": spare(LOOT)}
    elif special:
        options = {"special-with-skill: a skill with a special attack": spare(SKILLS[:3]) * (special != "coup")}
    else:
        options = {
            "skill-limit: two skills in a turn": spare(SKILLS) * using(SKILLS),
            "loot-limit: two loot items in a turn": spare(LOOT) * using(LOOT),
            "enchant-limit: two enchants in a turn": spare(ENCHANTS) * using(ENCHANTS),
            "cast-limit: two casts in a turn": spare(own) * (using(own) and not casts),
            "cast-limit: a third cast": spare(own) * (len(casts) == 2),
            "cm-spell-mix: both in one combat": spare(CMS if own is SPELLS else SPELLS)
            * (len(casts) == 1 and not using(own)),
            "ability-uses: a spent skill used again": spent * (not using(SKILLS)),
        }
    return next((extra[:1] for kind, extra in options.items() if extra and table.slips(kind)), [])


def _naming(person, ability):
    effects = {
        "strike": "+{} strike",
        "damage": "+{} dmg",
        "rank_dice": "one extra rank die",
        "grants": "a stun on a hit",
    }
    bonus = " ".join(words.format(ability[key]) for key, words in effects.items() if key in ability)
    wordings = phrases.ACTIVATING if ability["use"] == "activated" else phrases.USING
    return person.usually(wordings).format(name=ability["name"], kind=phrases.KINDS[ability["kind"]], bonus=bonus)
