"""A small audit built from its ledger, so that the reports' tests do not turn on how any game reads a log."""

from dataclasses import dataclass

from auditor import readers
from auditor.audit import Audit
from auditor.judging import COMMON
from auditor.judging.accounts import settle_accounts
from auditor.judging.findings import Directions, Finding
from auditor.judging.rules import Level
from auditor.judging.verdict import give_verdicts
from auditor.replay.ledger import Combatant, Effect, Kind, Ledger, Standing
from auditor.replay.result import ActionRecord, Advice, Gap, Inference, Replay
from auditor.script import script_of

LOG = """\
Corvid: An ogre, 30 HP. Roll.
OnlineHost: Mira Vale rolled 1 20-sided die: 14
OnlineHost: Mira Vale rolled 2 6-sided dice: 4 6
Mira Vale: 4 + 6 + 2 = 12{aside}
Corvid: It swings back for 9.
OnlineHost: Corvid rolled 2 6-sided dice: 5 3
Corvid: 5 + 3 + 2 = 12{aside}
Mira Vale: 15 to hit, 7 damage
OnlineHost: Tam rolled 1 100-sided die: 61
Corvid: The fight is over.
"""
HOSTILE = (
    "</textarea></script><script>window.ran=1</script><img src=x onerror=window.ran=1>"
    '"[/quote][url=http://example.invalid]x[/url] **bold** [a](b) `c` @everyone {{ 7 * 7 }}'
)


@dataclass
class Told:
    action: ActionRecord

    def record(self):
        return self.action


def ogre_fight(*, name="Mira", hp=21, aside="", path="logs/ogre.txt", decisions=None, split_at=None):
    """The DM's sum on line 7 is 2 too high, and fells Mira. Line 8 has no roll, and line 9's roll has no purpose."""
    lines = LOG.format(aside=aside).encode().splitlines(keepends=True)
    transcript = readers.read(b"".join(lines), "ogre.txt")
    if split_at:
        halves = {"pages/one.txt": lines[:split_at], "pages/two.txt": lines[split_at:]}
        transcript = readers.join([(file, readers.read(b"".join(half), file)) for file, half in halves.items()])
    rolls = script_of(transcript).rolls
    for roll, purpose in zip(rolls, ["strike", "weapon", "weapon", None], strict=True):
        roll.purpose = purpose

    mira, ogre = Combatant(name, player="Mira Vale"), Combatant("Old Ogre", npc=True, player="Corvid")
    ledger = Ledger([ogre, mira])
    encounter = ledger.begin_encounter(1, "high-impact-spar", "Corvid")
    encounter.match_source, encounter.last_line, encounter.rounds = "line 1", 10, 2
    ledger.start(mira, hp, 0)
    ledger.start(ogre, 30, 1)
    blows = [ledger.record(Kind.DAMAGE, 4, ogre, 12, mira), ledger.record(Kind.DAMAGE, 5, mira, 9, ogre)]
    ledger.round = 2
    blows += [ledger.record(Kind.DAMAGE, 7, mira, 12, ogre), ledger.record(Kind.DAMAGE, 8, ogre, 7, mira)]
    blows[1].standing, blows[3].standing = Standing.DM_WORD, Standing.UNROLLED

    rules, sums = COMMON.rules, (12, 10, "5 + 3 + 2 = 12", "5 + 3 + 2 = 10")
    wrong, unrolled = "5 + 3 + 2 is 10, not 12.", f"{name}'s 7 has no roll in the log. Was it rolled somewhere else?"
    findings = [
        Finding("00000001", rules["timestamp-missing"], Level.NOTE, 1, "", "", "The log has no time stamps.", [1]),
        Finding("00000002", rules["arithmetic"], Level.VIOLATION, 7, ogre.name, "Corvid", wrong, [4, 6, 7], *sums),
        Finding("00000003", rules["unrolled-result"], Level.QUERY, 8, name, "Mira Vale", unrolled, [8], 7),
    ]
    findings[1].favours, findings[1].effects = ogre.name, Effect.of(blows[2], -2)
    findings[2].effects = Effect.undoing(blows[3])
    directions = Directions(decisions or {})
    for finding in findings:
        finding.decision = directions.findings.get(finding.id)

    replay = Replay(ledger, rolls, [told(change) for change in blows], [], lambda *_: Advice())
    replay.gaps = [Gap(("armor",), one.name, "their armor", "armor = 0") for one in (mira, ogre)]
    replay.inferences = [Inference(name, "damage bonus", 2, 4)]
    accounts = settle_accounts(ledger.combatants, findings)
    verdicts = give_verdicts(ledger.encounters, accounts, findings)
    return Audit(path, None, "ab" * 32, transcript, None, {}, rolls, replay, findings, accounts, verdicts, directions)


def told(change):
    summary = f"{change.source.name} hits {change.target.name} for {change.amount}."
    where = {"line": change.line, "lines": [change.line], "encounter": 1, "round": change.round}
    return Told(ActionRecord(**where, actor=change.source.name, speaker="", kind="attack", summary=summary))
