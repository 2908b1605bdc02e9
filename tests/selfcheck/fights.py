from auditor import readers
from auditor.pipeline import Options
from auditor.roster import RosterFile
from auditor.selfcheck import Draft, check

ROSTER = """
rules = "rankdice"
dm = ["DM Corvid"]

[[character]]
name = "Tamsin"
screen_names = ["rook77"]
rank_dice = "2d54"
hp = 32
strength = 2
quickness = 4
weapons = [{ name = "cutlass", dice = "1d8", kind = "melee" }]
abilities = [
  { name = "Cleave", kind = "cm", use = "once", damage = 3 },
  { name = "Rend", kind = "cm", use = "once", damage = 2 },
  { name = "Battle Hymn", kind = "skill", use = "activated", per_combat = 1, strike = 1 },
]

[[character]]
name = "Bram"
screen_names = ["BigBram"]
"""
CRITICAL = """\
::drives her cutlass at the ogre::
OnlineHost: rook77 rolled 1 20-sided die: 20
OnlineHost: rook77 rolled 2 54-sided dice: 43 27
OnlineHost: rook77 rolled 1 8-sided die: 5
"""
ROUND_ONE = """\
DM Corvid: An ogre. DC 12, 90 HP, no armor. Round 1, Tamsin
rook77: ::uses Cleave on the ogre::
OnlineHost: rook77 rolled 1 20-sided die: 14
rook77: 18 to hit
OnlineHost: rook77 rolled 2 54-sided dice: 43 27
OnlineHost: rook77 rolled 1 8-sided die: 5
rook77: 9 + 5 + 2 + 3 = 20
DM Corvid: Round 2. Tamsin
"""
"""Its total is one too many, which no later draft is to blame for."""
ROLLED = """\
rook77: ::uses Rend on the ogre::
OnlineHost: rook77 rolled 1 20-sided die: 20
BigBram: ((oh my))
OnlineHost: rook77 rolled 2 54-sided dice: 15 20
OnlineHost: rook77 rolled 1 8-sided die: 1
"""


def checked(draft, author=None, *, after=None, roster=ROSTER, rules=None):
    log = after and ("log.txt", readers.read(after.encode()))
    options = Options(RosterFile.parse(roster.encode(), "roster.toml"), rules)
    return check(Draft("draft.txt", draft.encode(), author, log), options)


def found(answer):
    """Each finding's rule, its line in the draft, and the right figure."""
    locate = answer.audit.transcript.locate
    return [(one.rule.name, locate(one.line)[1], one.expected) for one in answer.audit.findings]
