"""What an attack was made with, and which abilities bear on it."""

from collections.abc import Callable, Hashable
from functools import cache, wraps
from typing import TypeVar

from auditor.names import name_key
from auditor.replay.facts import Fact, Source
from auditor.systems.rankdice.kit import NO_KIT, Kit
from auditor.systems.rankdice.records import RANGED, Attack, Special
from auditor.systems.rankdice.sheets import Ability, Weapon, dice_of
from grammars.rankdice import cues
from grammars.words import words_of

T = TypeVar("T")


def remembered(work: Callable[[Attack], T]) -> Callable[[Attack], T]:
    """Work something out once for an attack. The replay clears `worked` when it learns more."""
    key = work.__name__

    @wraps(work)
    def recall(attack: Attack) -> T:
        worked: dict[str, T] = attack.worked
        if key in worked:
            return worked[key]
        result = worked[key] = work(attack)
        return result

    return recall


def family(kind: str) -> str:
    return "ranged" if kind in RANGED else "melee" if kind == "unarmed" else kind


@cache
def name_words(name: str) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in words_of(name) if len(word) > 2 and word != "the")


@remembered
def weapon_of(attack: Attack) -> Fact[Weapon] | None:
    """The sheet's weapon that is named, else the one that fits the dice or the words."""
    weapons, trust = attack.actor.sheet.weapons, attack.actor.trust
    if not weapons or not attack.actor_sure:
        return None
    grappling = attack.state.hold or attack.is_special(Special.GRAPPLE)
    if len(weapons) == 1 and _fits_the_words(weapons[0], attack):
        may_be_unlisted = attack.weapon_rolls and (grappling or attack.by_dm)
        if not may_be_unlisted or _was_rolled(weapons[0], attack):
            return Fact(weapons[0], trust)
    said = {word.removesuffix("s") for word in attack.words}
    named = {len(name_words(weapon.name) & said) for weapon in weapons} - {0}
    fitting = [weapon for weapon in weapons if named and len(name_words(weapon.name) & said) == max(named)]
    fitting = fitting or [weapon for weapon in weapons if _fits_the_words(weapon, attack)]
    rolled = [weapon for weapon in weapons if _was_rolled(weapon, attack)]
    if attack.weapon_rolls and not named and not any(weapon in rolled for weapon in fitting):
        # With no weapon named, the dice say more than a stray word. Bare hands and a foe's other tricks are unlisted.
        fitting = rolled if rolled or grappling or attack.by_dm else fitting
    elif len(fitting) > 1:
        shot = [weapon for weapon in fitting if attack.verb_kinds and weapon.kind in RANGED]
        fitting = [weapon for weapon in fitting if weapon in rolled] or shot or fitting
    if not fitting:
        return None
    alike = len({(weapon.dice, weapon.kind) for weapon in fitting}) == 1
    return Fact(fitting[0], trust if alike else Source.INFERRED)


def _was_rolled(weapon: Weapon, attack: Attack) -> bool:
    dice = dice_of(weapon.dice or "")
    return dice is not None and dice.sides in [roll.sides for roll in attack.damage_rolls]


def _fits_the_words(weapon: Weapon, attack: Attack) -> bool:
    if not attack.kinds or weapon.kind is None or weapon.kind in attack.kinds:
        return True
    return weapon.kind in ("gun", "bow") and not {"gun", "bow"}.isdisjoint(attack.verb_kinds)


@remembered
def kind_of(attack: Attack) -> Fact[str] | None:
    weapon = weapon_of(attack)
    if weapon and weapon.value.kind:
        all_alike = len(attack.actor.weapon_kinds) == 1
        return Fact(weapon.value.kind, attack.actor.trust if all_alike else weapon.source)
    # A fist may only hold the weapon, and a bow may be magical, so the most telling word decides.
    kinds = [kind for kind in ("gun", "bow", "melee", "magic", "thrown", "unarmed") if kind in attack.kinds]
    if not kinds and attack.verb_kinds and not casts_a_spell(attack):
        return Fact(
            attack.verb_kinds[0], Source.STATED if attack.verb_kinds[0] == "bow" and attack.by_dm else Source.INFERRED
        )
    if not kinds:
        return Fact("magic", Source.INFERRED) if casts_a_spell(attack) else None
    plain = len({family(kind) for kind in kinds if kind != "unarmed" and (kind, kinds[0]) != ("thrown", "magic")}) <= 1
    plain = plain and not (kinds[0] == "melee" and {"thrown", "magic"}.intersection(attack.verb_kinds))
    owned = attack.actor.weapon_kinds
    plain = plain and (not owned or kinds[0] in owned)  # Words that fit no weapon may be a figure of speech.
    return Fact(kinds[0], Source.STATED if plain else Source.INFERRED, attack.line)


def casts_a_spell(attack: Attack) -> bool:
    return bool(attack.uses) and any(use.ability.kind == "spell" for use in attack.uses)


@remembered
def kit_of(attack: Attack) -> Kit:
    actor, scene = attack.actor, attack.scene
    if not attack.actor_sure or not (actor.abilities or attack.hinted or attack.allowed):
        return NO_KIT
    weapon = weapon_of(attack)
    key: Hashable = weapon and (weapon.value.name, weapon.source), scene.match.value, scene.null_magic is None
    if attack.uses or attack.state.active or attack.hinted or attack.allowed:
        used = (tuple([use.ability.name for use in uses]) for uses in (attack.uses, attack.state.active))
        key = key, *used, tuple([ability.name for ability in attack.hinted + attack.allowed])
    if key not in actor.kits:
        actor.kits[key] = _gather_kit(attack, weapon)
    return actor.kits[key]


def _gather_kit(attack: Attack, weapon: Fact[Weapon] | None) -> Kit:
    named = [use.ability for use in attack.uses]
    standing = [*attack.actor.always_on, *(use.ability for use in attack.state.active)]
    sure: dict[str, Ability] = {}
    possible = {ability.name: ability for ability in (*attack.hinted, *attack.allowed)}
    possible.update({name: ability for name, ability in attack.actor.abilities.items() if _may_be_on(ability, attack)})
    for ability in (*standing, *named):
        if ability.weapon and weapon and weapon.source.sure and name_key(ability.weapon) != name_key(weapon.value.name):
            continue
        if attack.scene.training and ability.use != "innate" and ability not in named:
            continue
        suppressed = attack.scene.null_magic and ability.kind in ("loot", "enchant") and not ability.mundane
        doubtful = ability.save or suppressed or (ability.weapon and not weapon)
        (possible if doubtful else sure)[ability.name] = ability
    return Kit(list(sure.values()), [ability for ability in possible.values() if ability.name not in sure])


def _may_be_on(ability: Ability, attack: Attack) -> bool:
    """A sheet that does not say how an ability is used allows it on any turn. So does a class bonus."""
    listed = attack.actor.has_listed(ability)
    return (ability.use is None and listed) or (ability.always_on and not listed)


def has_grant(attack: Attack, grant: str) -> bool:
    return grant in kit_of(attack).grants


def has_unknown_effects(attack: Attack) -> bool:
    return bool(kit_of(attack).unknown)


def speaks_of(attack: Attack, substance: str) -> bool:
    return cues.substance(substance.lower()).affirmed(" ".join(attack.words))
