"""Holds whom the words give a blow to against whom its figures give it to. Where the two differ, nobody is accused."""

from collections import Counter

from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.records.checks import Check
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.exchanges import Exchange
from auditor.systems.brp.replay.hit_points import statements_in
from auditor.systems.brp.replay.turns import Turn
from grammars.brp.cues import Cue


def cross_check(exchanges: list[Exchange], turns: dict[Fighter, Turn]) -> list[Exchange]:
    """The same exchanges, with a player's damage taken back from the NPC in whose sentence it fell."""
    checked: list[Exchange] = []
    for exchange in exchanges:
        player = _whose_posted_damage(exchange, exchanges, turns)
        checked += _give_back(exchange, player) if player else [exchange]
    for exchange in checked:
        exchange.in_doubt |= exchange.words.has("NAME AND THE? NAME ALL HIT")  # Two blows told as one.
    unspent = any(_is_an_unspent_hit(exchange, turns) for exchange in checked)
    dealt: set[Fighter] = set()
    for exchange in checked:
        if (player := exchange.attacker) and not player.npc and player in turns and exchange.damage_at is not None:
            unlike = turns[player].attack.posted not in (None, *_figures(exchange)) and exchange.words.has("GUARD")
            spot, parts = turns[player].attack.spot, _parts(exchange)
            elsewhere = bool(spot and spot.parts and parts and parts.isdisjoint(spot.parts))
            exchange.in_doubt |= (player in dealt and not exchange.attack) or (unlike and (unspent or elsewhere))
            dealt.add(player)
    return checked


def go_by_hit_points(exchange: Exchange) -> None:
    """Whoever loses just what got through was the one struck, though the words make them the attacker."""
    attacker, struck, words = exchange.attacker, exchange.damage_at, exchange.words
    statements = [] if struck is None else statements_in(words.since(struck), exchange.defender)
    own = statements[0] if len(statements) == 1 and statements[0].owner is attacker else None
    if attacker and own and words.has("TAKEN") and own.follows(words, attacker) and not attacker.wounds:
        exchange.attacker, exchange.defender, exchange.named = None, attacker, False
        exchange.in_doubt |= exchange.attack is not None


def go_by_whose_count_fits(exchange: Exchange, fighters: list[Fighter]) -> None:
    """A blow that ends in `he is on 9` fell on the only one whom it leaves on 9, if its target is not named."""
    words, struck = exchange.words, exchange.damage_at
    if struck is None or exchange.defender in words.people():
        return
    if (statement := next(iter(statements_in(words.since(struck))), None)) is None:
        return
    told = words.until(statement.place)
    fitting = [one for one in fighters if statement.owner in (None, one) and statement.follows(told, one)]
    if len(fitting) == 1 and fitting[0] is not exchange.defender:
        exchange.defender, exchange.defender_guessed = fitting[0], False
        if exchange.attacker and exchange.attacker.npc == fitting[0].npc:
            exchange.attacker, exchange.named = None, False


def is_tangled(blows: list[Blow], turns: dict[Fighter, Turn]) -> bool:
    """Whether a summation's blows, as they were read, are at odds with what the players posted."""
    harmful = [blow for blow in blows if blow.taken and blow.taken.value]
    strikes = Counter(blow.exchange.attacker for blow in harmful if not blow.exchange.attack)
    for player, turn in turns.items():
        attack = turn.attack
        if not (attack.check and attack.check.succeeded and attack.posted):
            continue
        places = set(attack.spot.parts if attack.spot else ())
        own = [blow for blow in blows if blow.exchange.attacker is player]
        if strikes[player] > 1 and any(blow.raw != attack.posted for blow in own if blow.taken):
            return True
        if not own and any(
            attack.posted in map(blow.words.value, blow.words.all("[AMOUNT LOW LEFT]"))
            and (blow.muddled or blow.raw is None or places & _parts(blow.exchange))
            for blow in harmful
            if not blow.exchange.attack
        ):
            return True
    return False


def go_by_posted_blows(exchange: Exchange, turns: dict[Fighter, Turn]) -> None:
    """A blow on a player, with no roll of its own, may be a player's own if it has their damage and their location."""
    parts = _parts(exchange)
    rolled = exchange.attack and (exchange.attack.chance or exchange.attack.succeeded)
    if not rolled and exchange.defender and not exchange.defender.npc:
        posted = (turn.attack for one, turn in turns.items() if one is not exchange.attacker)
        exchange.in_doubt |= exchange.words.has("OF YOUR AMOUNT") or any(
            attack.posted in _figures(exchange)[:1] and attack.spot and parts & set(attack.spot.parts)
            for attack in posted
        )


def go_by_armor(exchange: Exchange) -> None:
    """Of two who are named as a blow is told, it fell on the one whose armor is taken off."""
    words, defender, guard = exchange.words, exchange.defender, exchange.guard_at
    if defender is None or guard is None or words.cue(guard) != Cue.GUARD:
        return
    told = words.sentence(exchange.attack.place if exchange.attack else guard).start
    lead = words.between(told, guard)

    def fits(one: Fighter) -> bool:
        return bool((armor := one.armor_at(None)) and words.value(guard) in armor.value)

    others = [one for one in lead.people() if one not in exchange.parties and fits(one)]
    if others and defender.armor_at(None) and not (fits(defender) and lead.people()[-1] is defender):
        exchange.defender, exchange.in_doubt = others[-1], True
    elif exchange.attacker and fits(exchange.attacker) and not fits(defender) and lead.has("AND TAKES AMOUNT"):
        exchange.in_doubt = True
    elif words.post.whole.sentence(told).has("ATTACK ON NAMES [WORD NAME] OPEN"):  # Their horse, say.
        exchange.defender, exchange.in_doubt = None, True


def _figures(exchange: Exchange) -> list[int]:
    return [exchange.words.value(at) for at in exchange.words.all("[AMOUNT TAKEN]")]


def _parts(exchange: Exchange) -> set[str]:
    return {exchange.words[at].meaning for at in exchange.words.all("PART")}


def _give_back(exchange: Exchange, player: Fighter) -> list[Exchange]:
    """The NPC keeps its own attack roll, whether that comes before the damage or after it."""
    npc, attack, theirs, parts = exchange.attacker, exchange.attack, exchange, [exchange]
    if attack and attack.end <= (exchange.damage_at or 0):
        parts.append(theirs := exchange.split(attack.end))
        theirs.damage_at, theirs.guard_at = exchange.damage_at, exchange.guard_at
        exchange.damage_at = exchange.guard_at = None
    elif attack and (start := exchange.words.clause(attack.place).start) > (exchange.damage_at or 0):
        parts.append(its := exchange.split(start))
        its.attacker, its.defender, its.named = npc, exchange.defender, exchange.named
    if theirs.attack:
        theirs.in_doubt = True
    else:
        theirs.attacker, theirs.defender, theirs.named, theirs.strikes = player, npc, True, False
    return parts


def _whose_posted_damage(exchange: Exchange, exchanges: list[Exchange], turns: dict[Fighter, Turn]) -> Fighter | None:
    """The other side seems to deal just what a player rolled, and the player's hit has come to nothing yet."""
    npc, words, attack = exchange.attacker, exchange.words, exchange.attack
    first = [words.value(at) for at in words.all("[AMOUNT TAKEN] | (?<= NAMES ) LOW")[:1]]
    on_a_player = npc.npc if npc else not exchange.defender.npc if exchange.defender else attack is not None
    if not on_a_player or words.has("DIE"):
        return None
    settled = {one.attacker for one in exchanges if one.damage_at is not None or _is_stopped(one)}
    armor = fact.value if npc and not attack and words.has("TAKEN THROUGH") and (fact := npc.armor_at(None)) else set()
    before_armor = {figure + points for figure in first for points in (0, *armor)}
    hits = [(one, turn.attack.posted) for one, turn in turns.items() if turn.untold and turn.untold.succeeded]
    players = [one for one, posted in hits if posted in before_armor and not one.npc and one not in settled]
    hurt = {one.defender for one in exchanges if one.attacker is None and one.damage_at is not None}
    if len(players) != 1 or (npc and npc in hurt):
        return None
    if (
        _misses(attack, npc, words)
        if attack
        else not words.until(words.sentence(exchange.damage_at or 0).end).has("HIT")
    ):
        return players[0]
    # The NPC may have hit for the same figure, so only the armor can tell.
    guards = {words.value(at) for at in words.all("GUARD")}
    its, theirs = (fact.value if one and (fact := one.armor_at(None)) else set() for one in (npc, players[0]))
    return players[0] if guards & its and not (attack and guards & theirs) else None


def _misses(attack: Check, npc: Fighter | None, words: Passage) -> bool:
    if attack.succeeded is not None:
        return not attack.succeeded
    if words.after(attack.place, "(?<! NOT ) MISS [WORD JUST]{1,2} OPEN"):
        return True
    skills = [arm.listed.attack for arm in npc.arms if arm.listed and arm.listed.attack] if npc else []
    return bool(skills) and attack.roll.value > max(skills)


def _is_stopped(exchange: Exchange) -> bool:
    return exchange.words.has("STOPPED") or exchange.defended


def _is_an_unspent_hit(exchange: Exchange, turns: dict[Fighter, Turn]) -> bool:
    """An NPC's attack that did not miss and was not stopped, and whose damage has not been found."""
    attack, words = exchange.attack, exchange.words
    if attack is None or attack.succeeded is False or exchange.damage_at is not None or exchange.attacker in turns:
        return False
    return not (_is_stopped(exchange) or words.has("[MISS SHIELD GUARDING]"))
