"""One figure that is given for several hits on the same fighter."""

from itertools import product

from auditor.systems.stars.model.attack import Claim
from auditor.systems.stars.model.blows import Blow
from auditor.systems.stars.model.fighters import Fighter
from auditor.systems.stars.play import losses
from auditor.systems.stars.play.table import Table
from auditor.systems.stars.play.tallies import may_have_hit
from auditor.systems.stars.reading.line import Line


def shared_out(table: Table, line: Line, claim: Claim, victim: Fighter | None) -> bool:
    """Whether it suits none of the hits that are waiting, and does suit all of them together."""
    hits = [attack for attack in table.in_play[-3:] if not attack.claims and may_have_hit(attack)]
    hits = [attack for attack in hits if attack.target is (victim or hits[-1].target)]
    if len(hits) < 2 or claim.soaked is not None or line.own not in (None, hits[0].target):
        return False
    blows = [Blow.of(attack, [claim]) for attack in hits]
    if any(blow.is_plausible for blow in blows):
        return False
    for shares in product(*(sorted(blow.by_the_sheets) for blow in blows)):
        if sum(shares) == claim.figure.value and sorted(claim.added) in ([], sorted(shares)):
            for attack, share in zip(hits, shares, strict=True):
                losses.record_fall(table, line, attack, share)
            return True
    return False
