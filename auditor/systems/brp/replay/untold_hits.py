"""A player's hit that a summation counts without telling it in words that were understood."""

from auditor.replay.ledger import Kind
from auditor.systems.brp.fighters import Fighter
from auditor.systems.brp.reading.passages import Passage
from auditor.systems.brp.replay.blows import Blow
from auditor.systems.brp.replay.hit_points import statements_in
from auditor.systems.brp.replay.table import Table
from auditor.systems.brp.replay.turns import Turn


def count_untold_hits(post: Passage, blows: list[Blow], turns: dict[Fighter, Turn], table: Table) -> None:
    """Whatever its words, a post that gives the hit points that a player's damage would leave has counted it."""
    landed = {blow.exchange.attacker for blow in blows if (blow.change and blow.taken) or blow.exchange.defended}
    for attack in (turn.attack for fighter, turn in turns.items() if fighter not in landed):
        foes = table.side(npc=not attack.fighter.npc)
        target = attack.intent.target or (foes[0] if len(foes) == 1 else None)
        if not (target and attack.posted and attack.check and attack.check.succeeded and target.combatant.hp):
            continue
        armor = target.armor_at(next(iter(attack.spot.parts), None) if attack.spot else None)
        changes = target.combatant.changes[-len(blows) - 1 :]
        if not armor or any(change.line >= post.line and change.kind is not Kind.MISS for change in changes):
            continue
        taken = attack.posted - max(armor.value)
        others = {one.place for one in statements_in(post) if one.owner not in (None, target)}
        others.update(at for blow in blows if blow.taken for at in blow.words.all("[TAKEN AMOUNT]"))
        figures = [at for at in post.all("[LOW LEFT TAKEN AMOUNT]") if at not in others]
        given = [at for at in figures if post.value(at) == target.combatant.hp - taken]
        if taken > 0 and given:
            table.ledger.record(Kind.DAMAGE, post[given[-1]].line, target.combatant, taken, attack.fighter.combatant)
            table.miscounted.add(target)  # The figure may fit by chance.
