"""Each thing that people state, in many of the ways that they type it: right figures pass and wrong ones are found."""

import pytest

from auditor.judging.rules import Level
from tests.cases import audit_text

ROSTER = """
rules = "rankdice"
dm = ["Teller"]

[[character]]
name = "Ana"
screen_names = ["AnaOfAsh"]
rank_dice = "2d50"
hp = 40
defense_dc = 13
strength = 2
quickness = 3
armor = 4
weapons = [{ name = "longsword", dice = "1d8", kind = "melee" }]
abilities = [
  { name = "Keen Eye", kind = "skill", use = "once", role = "attack", per_combat = 1, strike = 2 },
  { name = "Rend", kind = "skill", use = "once", role = "attack", per_combat = 1, damage = 3 },
]

[[character]]
name = "Cave Troll"
npc = true
hp = 60
defense_dc = 12
armor = 5
"""
FIGHT = """\
Teller: The cave troll wakes. Round 1, Ana.
AnaOfAsh: ::swings her longsword at the troll:: {declaration}
OnlineHost: AnaOfAsh rolled 1 20-sided die: 13
AnaOfAsh: {strike}
OnlineHost: AnaOfAsh rolled 2 50-sided dice: 46 27
OnlineHost: AnaOfAsh rolled 1 8-sided die: 7
AnaOfAsh: {total}
{afterwards}Teller: {foe}
Teller: The troll swings its club at Ana.
OnlineHost: Teller rolled 1 20-sided die: 15
Teller: {blow}
AnaOfAsh: {wound}
Teller: Round 2.
"""
USUAL = {
    "declaration": "",
    "strike": "16",
    "total": "10 + 7 + 2 = 19",
    "afterwards": "",
    "foe": "Troll 46",
    "blow": "18 hits, 11 damage",
    "wound": "7 taken, 33 left",
}


def play(**typed):
    audit = audit_text(FIGHT.format(**USUAL | typed), ROSTER)
    assert audit.error is None
    return audit


def findings(**typed):
    found = [finding for finding in play(**typed).findings if finding.level is not Level.NOTE]
    return [(finding.level.value, finding.rule.name, finding.expected, finding.speaker) for finding in found]


def lines(text):
    return [line.strip() for line in text.strip().split("\n")]


STRIKES = lines("""
    {n}
    ({n} to hit)
    strike: {n}
    {n} 2 hit lol
    thats a {n}
    That gives me {n} to strike.
    {n} with my quickness
    {n} w/ qck
    {n} total
    total of {n}
    {n} vs 12
    {n} against DC 12, so it hits
    does a {n} hit?
    13 on the die, {n} with bonus
    rolled 13, so {n}
    13 plus my quickness makes {n}
    13 becomes {n}
    13 -> {n}
    I make that {n}.
    [ATK {n}]
    hit with a {n}
    {n}!! take that
    woo {n}
    my strike is {n}
    {n} is my strike
    <<Strike = {n} | DC 12 | HIT>>
    a {n}, which should do it
    {n} should hit
    {n} after qck
    looks like {n} from here
    {n} beats 12
""")


@pytest.mark.parametrize("typed", STRIKES)
def test_a_strike(typed):
    assert findings(strike=typed.format(n=16)) == []
    assert findings(strike=typed.format(n=19)) == [("violation", "strike-total", 16, "AnaOfAsh")]


TOTALS = lines("""
    {n}
    {n} dmg
    damage: {n}
    {n} points of damage
    {n} points
    thats {n} on the troll
    {n} to the troll
    troll takes {n} before armor
    for {n}
    hits for {n}
    I deal {n}.
    {n} total
    {n} all told
    {n} before armor
    {n} before his armor, whatever that is
    10 pts, so {n} with sword and str
    10 from rank, 7 from the sword, {n} with strength
    46 is 7 and 27 is 3, so {n} in all
    rank 10 / weapon 7 / total {n}
    [Rank: 10] [Weapon: 7] [Damage: {n}]
    {n} (10 of that is rank)
    {n} damage!! eat it
    that comes to {n}
    a grand total of {n}
    ::the blade bites deep:: ({n})
    uhh {n} i think
    {n} dmg if it hits
    {n}, minus whatever armor it has
    {n} raw
    dmg={n}
    {n}dmg
    {n} slashing
    {n} hp of damage
    call it {n}
    it should be {n}
    that would be {n}
""")


@pytest.mark.parametrize("typed", TOTALS)
def test_a_total(typed):
    assert findings(total=typed.format(n=19)) == []
    assert findings(total=typed.format(n=25), foe="Troll 40") == [("violation", "damage-total", 19, "AnaOfAsh")]


SUMS = lines("""
    10+7+2={n}
    10 + 7 + 2 -> {n}
    10 plus 7 plus 2 is {n}
    10 rank + 7 sword + 2 str = {n} dmg
    rank 10 + sword 7 + str 2 = {n}
    Rank(10) + Weapon(7) + Str(2) = {n}
    7+3+7+2={n}
    (7+3) + 7 + 2 = {n}
    10 (46, 27) + 7 + 2 = {n}
    {n} = 10 + 7 + 2
    {n} dmg (10+7+2)
    10+7=17, +2 = {n}
    10 + 7 + 2... {n}
    10, 7 and 2 make {n}
    ten and seven and two, {n} damage
    10 pts + 7 on the d8 + 2 from strength for {n}
""")


@pytest.mark.parametrize("typed", SUMS)
def test_a_sum(typed):
    assert findings(total=typed.format(n=19)) == []
    [(level, rule, *rest)] = findings(total=typed.format(n=25), foe="Troll 40")
    assert (level, *rest) == ("violation", 19, "AnaOfAsh")
    assert rule in ("arithmetic", "damage-total")


FOE_HP = lines("""
    Troll {n}
    troll {n}/60
    The troll is down to {n}.
    It staggers. ({n} left)
    {n} hp left on the troll
    That leaves it with {n}.
    That takes it to {n}.
    14 gets through, leaving {n}.
    Its hide soaks 5. Troll: {n} HP
    [Troll: {n} of 60]
    troll 60 -> {n}
    The troll goes from 60 to {n}.
    He's on {n} now.
    It has {n} hit points remaining.
    14 after armor, and it is sitting at {n}
    The troll howls, {n} left in it.
    Ouch. {n}.
    Troll's at {n}
    The brute drops to {n} and bellows.
    Scoreboard: Ana 40, Troll {n}
    Ana=40 Troll={n}
    19 - 5 = 14, troll now {n}
    Armor eats 5 of that, so the troll's down 14, to {n}.
""")


@pytest.mark.parametrize("typed", FOE_HP)
def test_a_foes_hit_points(typed):
    assert findings(foe=typed.format(n=46)) == []
    assert play(foe=typed.format(n=46)).accounts[1].hp == 46
    assert findings(foe=typed.format(n=44)) == [("violation", "hp-ledger", 46, "Teller")]


WOUNDS = lines("""
    I take {n}. {left} left
    {n} after armor, {left}/40
    armor 4 so {n}, im at {left}
    11-4={n} taken, {left} hp
    ow. {left}
    ow, {left} left
    my mail stops 4, so {n} gets through. {left} to go
    ::staggers:: (-{n}, {left}/40)
    {n} dmg to me, down to {left}
    That is {n} through the armor and leaves me on {left}.
    HP: {left}/40
    k {left}hp
    40 -> {left}
    40 - {n} = {left}
    Ana is at {left}.
    She reels, now at {left} hit points.
    only {n} of that gets past my armor. {left} remaining
    lose {n}, have {left}
    [DEF 4 | Taken {n} | HP {left}]
    {left} for me
    minus armor thats {n}. {left}
""")


@pytest.mark.parametrize("typed", WOUNDS)
def test_a_wound(typed):
    assert findings(wound=typed.format(n=7, left=33)) == []
    assert play(wound=typed.format(n=7, left=33)).accounts[0].hp == 33
    assert findings(wound=typed.format(n=7, left=31)) == [("violation", "hp-ledger", 33, "AnaOfAsh")]


BLOWS = lines("""
    18 hits, 11 damage
    Hit for 11.
    18. That's 11 to you.
    It connects for 11.
    18 to hit and 11 dmg
    The club comes down for 11 points.
    Hit. Take 11, less armor.
    You take 11 before armor.
    18, ouch. 11 damage, Ana.
    hit, 11
    That is eleven damage.
    strike 18 / dmg 11
    An 18 beats your 13, and it does 11.
    11 coming your way.
    Ana takes 11 damage, minus her armor.
    It cracks her across the ribs for 11.
""")


@pytest.mark.parametrize("typed", BLOWS)
def test_a_foes_blow(typed):
    assert findings(blow=typed) == []
    assert findings(blow=typed, wound="armor 4, so I take 3. 37 left") == [("violation", "armor", 7, "AnaOfAsh")]


BOTH_SKILLS = lines("""
    (Keen Eye, Rend)
    using keen eye and rend
    [Skill: Keen Eye] [Skill: Rend]
    keen eye + rend this turn
    ((Keen Eye for the strike, and Rend if it lands))
    I'll use Keen Eye, and why not, Rend as well
    no holding back: Keen Eye and Rend
    popping keen eye, also rend
    (Keen Eye +2 / Rend +3)
    gonna rend it, with keen eye up
""")


@pytest.mark.parametrize("typed", BOTH_SKILLS)
def test_two_skills(typed):
    found = findings(declaration=typed, strike="18", total="22", foe="Troll 43")
    assert found == [("violation", "skill-limit", None, "AnaOfAsh")]


ONE_SKILL = lines("""
    (Rend, saving Keen Eye)
    (Rend. Keen Eye can wait)
    (Rend now, Keen Eye next round)
    (Rend. I'd use Keen Eye too but it's one per turn)
    (Rend, not Keen Eye)
    (Rend instead of Keen Eye)
    Keen Eye or Rend... Rend it is
    (Rend) wish i could add keen eye
    (Rend) ::with a keen eye on its feet::
    "My Keen Eye never fails!" (Rend)
    (Rend. Keen Eye stays in my pocket)
    (Rend; Keen Eye is for the boss)
    (Rend) can i use Keen Eye too?
    (Rend) hanging on to Keen Eye
    (Rend, and I still have Keen Eye left)
    (using Rend, NOT using Keen Eye)
    (Rend. gonna use Keen Eye after this)
""")


@pytest.mark.parametrize("typed", ONE_SKILL)
def test_a_skill_that_is_only_talked_about(typed):
    assert findings(declaration=typed, total="22", foe="Troll 43") == []


CORRECTIONS = [
    "AnaOfAsh: *19",
    "AnaOfAsh: 19*",
    "AnaOfAsh: 19 i mean",
    "AnaOfAsh: no, 19",
    "AnaOfAsh: not 25, 19. cant add",
    "AnaOfAsh: 19 not 25",
    "AnaOfAsh: ugh, make that 19",
    "Teller: I get 19?\nAnaOfAsh: yes sorry",
    "Teller: That's 19, Ana.",
    "Teller: count again\nAnaOfAsh: 10+7+2=19 lol",
    "Bystander: isnt that 19\nAnaOfAsh: oh yeah",
]


@pytest.mark.parametrize("typed", CORRECTIONS)
def test_a_correction(typed):
    audit = play(total="10 + 7 + 2 = 25", afterwards=typed + "\n")
    assert [finding.rule.name for finding in audit.findings if finding.line > 1] == ["corrected"]


RULINGS = lines("""
    I'll allow it.
    That's 6 over, but I'm letting it stand.
    DM's call: the run-up is worth 6.
    Keep the extra 6, that description earned it.
    I'm giving her the 6 for the charge.
    Fine by me, the bonus counts this time.
    25 stands.
    Sure, have the 6.
    Normally no, but tonight the run-up counts.
    You get the extra 6, because I say so.
    Run-up bonus approved.
""")
NO_RULINGS = lines("""
    Nice hit.
    Wow, 25.
    I won't allow that next time I catch it, whatever it was.
    The troll stands, barely.
    Bo, you may use both skills when it is your turn.
""")


@pytest.mark.parametrize("typed", RULINGS)
def test_a_ruling(typed):
    assert findings(total="10 + 7 + 2 + 6 for the run-up = 25", foe=typed + " Troll 40") == []


@pytest.mark.parametrize("typed", NO_RULINGS)
def test_words_that_are_no_ruling(typed):
    found = findings(total="10 + 7 + 2 + 6 for the run-up = 25", foe=typed + " Troll 40")
    assert found == [("violation", "damage-total", 19, "AnaOfAsh")]
