"""Phrases without numbers: what is going on in the scene, and what came of a roll. All take spaced lower-case words."""

import re
from functools import lru_cache

import pyparsing as pp


class Cue(pp.Regex):
    """Whole words only."""

    def __init__(self, phrases: str) -> None:
        super().__init__(rf"(?<![\w'])(?:{phrases})(?![\w'])")

    def heard(self, text: str) -> bool:
        return self.re.search(text) is not None

    def affirmed(self, text: str) -> bool:
        """Heard, with no denial or supposition earlier in its clause."""
        return self.re.search(text) is not None and any(
            not _HEDGE.re.search(_CLAUSE_BREAK.split(text[max(found.start() - 40, 0) : found.start()])[-1])
            for found in self.re.finditer(text)
        )


_ISNT = r"(?:is|are|was|were|do|does|did|has|have|had|wo|ca|[cw]ould|should|must|need|ai)n'?t"
_HEDGE = Cue(
    rf"no|not|never|nor|neither|{_ISNT}|without|if|unless|would|could|might|or|almost|nearly|try|tries"
    r"|trying|attempts?|attempting|fails? to|wish|hope|than|until|before|nobody|thought|think"
)
_CLAUSE_BREAK = re.compile(r"[,():]| and | but | so |forget ")
_FIGHT = r"(?:combat|fight|battle|encounter|match|spar|duel)"

NEW_FIGHT = Cue(
    rf"(?:new|fresh|second|2nd|third|3rd|separate|different) {_FIGHT}|{_FIGHT} (?:# )?(?:two|three|[2-9])(?:$| :)"
    rf"|same init\w*"
    rf"|{_FIGHT} (?:begins|starts)|^\W*next {_FIGHT}\W*$"
    rf"|(?:counts|cms|skills|uses|spells)(?: \w+){{0,3}} (?:reset|refresh)\w*"
)
FIGHT_OVER = Cue(
    rf"(?<!until )(?<!till )(?<!til )(?<!until the )(?<!till the )(?:end (?:of )?(?:the )?{_FIGHT}"
    rf"|{_FIGHT}(?:'s|s| is)? (?:over|done|ends|ended|finished|won))|that(?:'?s| is| ends) the {_FIGHT}|out of combat"
)
NEXT_ROUND = Cue(
    r"(?:top|start) of (?:the |a )?(?:next |new )?(?:round|order)|back to the top\W*$|new round|^\W*next round\W*$"
)
ROUND_ENDS = Cue(r"end of (?:the )?(?:round|rd|r|\d)|after (?:\w+ )?round|round \w+ (?:is )?(?:over|done|ends)")
ROUND_WORDS = {
    word: number
    for words in ("one two three four five six seven eight", "first second third fourth fifth sixth seventh eighth")
    for number, word in enumerate(words.split(), start=1)
}
MATCHES = {
    "mass-training-spar": Cue(r"mass (?:training|spar)|training spar is a mass"),
    "high-impact-spar": Cue(r"high (?:- )?impact|hi impact"),
    "scar-match": Cue(r"scar match"),
    "arcane-duel": Cue(r"arcane duel"),
    "training-spar": Cue(r"training (?:spar|match|bout|rules)|(?:is|it's|its) (?:just |only )?training"),
    "quest": Cue(r"(?:open|closed|this|a|tonight's|the) (?:quest|mission)|^\W*(?:quest|mission)"),
}
SET_DICE = Cue(r"set dice|set \d+d\d+|dice are set|\d+d\d+ set")
OPEN_ROLLS = Cue(
    r"(?:rolls?|rolling|dice)(?: \w+){0,7} (?:in the (?:open|room|chat)|openly|where you can see)|open (?:rolls|dice)"
    r"|(?:nothing|no \w+|never roll) behind (?:the|a|my) screen|no (?:hidden|secret) (?:rolls|dice)|nothing hidden"
)

UNDERWATER = Cue(
    r"under (?:- )?water|underwater|(?:are|'re|is|all|fully|now) submerged|^\W*submerged|water rules"
    r"|(?:are|'re|all|now) (?:under|beneath|below) the (?:lake|sea|waves)"
)
DRY_LAND = Cue(
    r"out of the (?:water|lake|river|sea|pool|pond|flood)"
    r"|(?:climb|haul|crawl|clamber|drag|pull)\w* (?:\w+ ){0,2}(?:out|aboard)"
    r"|on (?:the )?deck|(?:up|comes?) for air|can breathe|air pocket|(?:waist|knee|ankle) (?:- )?deep|shallows"
    r"|dry land|ashore|(?:break|breaks|reach|reaches|at|on|to) the (?:surface|shore|bank)|surfaces?"
    r"|(?:no longer|not|no more) (?:under ?water|submerged)|water (?:drains|recedes|is gone)|on (?:dry )?land"
)
DARK = Cue(
    r"(?:plunge[sd]? |goes |totally |completely )(?:into |in )?dark(?:ness)?"
    r"|(?:pitch|total|complete|utter|magical|magic|full|ordinary|mundane|natural|normal|plain) (?:- )?(?:dark"
    r"|darkness|black)"
    r"|darkness (?:rules|falls|spell)|(?:fighting|fight) blind|blind ?fighting (?:rules|applies)|no light at all"
)
DARK_THING = Cue(r"(?:its|his|her|their|\w+'s) (?:\w+ ){1,2}(?:is|are|go|goes|turns?) \w+ (?:- )?(?:black|dark)")
MAGICAL = Cue(r"(?<!non - )(?:magical|magic|magically|spell|unnatural|conjured|arcane)")
DIM = Cue(r"(?:low|dim) (?:- )?light|moonlight|starlight|torchlight")
LIGHT = Cue(
    r"(?:lights|kindles|strikes|unhoods|uncovers) (?:a|the|his|her) (?:torch|lantern|lamp|candle|light|flare)|dawn"
    r"|sunlight|daylight"
    r"|floods? (?:\w+ ){0,3}with light|(?:you|everyone|everybody) can see|"
    r"dark(?:ness)? (?:\w+ ){0,2}(?:lifts|lifted|ends|gone|fades|dispelled|over|clears|breaks)"
    r"|lights? (?:\w+ )?(?:back|returns?|on)"
    r"|(?:can|all) see again|relit|re - lit|no (?:more|longer) (?:dark|darkness|blind)"
    r"|(?:torch|lantern) (?:is )?(?:lit|flares|catches)"
)
NULL_MAGIC = Cue(
    r"(?:null|anti|dead|no) (?:- )?magic (?:zone|field|area|room|works)|null (?:- )?magic|null zone|antimagic"
    r"|(?:magic|spells) (?:doesn'?t|does not|don'?t|do not|won'?t) work (?:here|in)|no spells (?:or|and no) magic"
)
MAGIC_RETURNS = Cue(
    r"(?:out of|outside|leave|leaves|left|past|beyond|clear of) the (?:null|zone|field|anti)"
    r"|magic (?:\w+ )?(?:works|returns|back)"
    r"|(?:zone|field|magic) (?:\w+ ){0,2}(?:ends|gone|down|collapses|lifts|lifted|fades|over|broken|drops)"
)

HELPLESS = Cue(
    r"stunned|stuns|pinned|(?<!of )(?<!the )pins|helpless|paraly[sz]ed|(?<!fell )asleep|sleeping|unconscious"
    r"|bound(?! (?:to|for))"
    r"|out cold|loses? (?:a|\w+|\w+ next) turn|(?<=\+ )stun"
)
BLINDED = Cue(r"blinded|blinds|(?:(?<=is )|(?<=are )|(?<='re )|(?<=goes )|(?<=now )|(?<=longer ))blind")
AFFLICTS = Cue(r"frightens|terrifies|nauseates|sickens|stuns|pins|blinds")
"""Verbs, whose object is the one afflicted."""
STUN = Cue(r"stun|paralysis|sleep")
AWAKE = Cue(
    r"awake|wakes|alert|on (?:his|her|its) (?:guard|feet)|on guard|(?:not|no longer|isn'?t) (?:helpless|asleep)"
)
ENDS = Cue(
    r"wears? off|wore off|worn off|no longer|no more|ends|ended|is over|cured?|cures|lifts|lifted|gone"
    r"|(?<!the )pass|passes"
    r"|passed|fades|clears"
    r"|cleared|removed?|removes|recovers?|recovered|shakes? (?:it )?off|snaps? out|back to normal|not \w+ any ?more"
    r"|free to act|comes? (?:to|round|around)(?! (?:the|an?|you|her|his)\b)"
)
RELIEF = Cue(
    r"fine|better|well again|ok(?:ay)?|steady|stead(?:ies|ied)|settles?|settled|calms?|calmed|rall(?:y|ies|ied)"
    r"|courage|nerve"
    r"|normal|(?:him|her|your)self again|second wind|breath back|relie\w+|eases|subsides|penalt\w+|un\w+ed|brave"
)
"""With a fighter's name, these may be a condition's end in other words."""
NO_PENALTY = Cue(
    r"no (?:more )?(?:penalt\w+|minus)|(?:penalt\w+|minus\w*|- \d) (?:\w+ ){0,2}(?:gone|off|over|lifted|ends?)"
)
NO_RELIEF = Cue(r"fail\w*|worse|useless|nothing|lol|lmao|ha(?:ha)*|heh|sorry")
BRIEFLY = Cue(r"(?:for|next|this|end of) (?:\w+ ){0,2}(?:rounds?|turns?|rolls?|attack|swing)")
THIS_ROUND = Cue(r"(?:this|end of the|rest of the) round")
THREAT = Cue(
    r"or|if|unless|fail and(?! are| is)|(?:one more|any more|another) \w+ and"
    r"|anyone who|whoever|on a (?:fail|failure|miss)"
)
SURPRISED = Cue(r"surprised|by surprise|flat (?:- )?footed")
FORFEIT = Cue(
    r"forfeit\w*|no (?:\w+ ){0,2}(?:evad\w+|evasion|dodg\w+|redirect\w*|skills)"
    r"|(?:can'?t|cannot|may not) (?:evade|dodge|sidestep|use)|skills are off"
    r"|armou?r only|only (?:your )?armou?r"
)
VOID = Cue(
    r"void|nulled|nullified|squandered|wasted|useless|no use|no good|does nothing|nowhere to|no room|fails"
    r"|(?:doesn'?t|does not|won'?t|will not|can'?t|cannot) (?:work|apply|help|save|dodge|sidestep|evade|be dodged)"
)
ENGAGED = Cue(r"engaged|in (?:a )?(?:melee|close combat) w(?:ith)?|locked in (?:melee|combat)|toe (?:- )?to (?:- )?toe")
DISENGAGED = Cue(
    r"(?:no longer|not|nobody is|no one is|isn'?t) (?:engaged|in melee)|disengag\w+|breaks? (?:away|off)|clear shot"
)
NO_SHOT_PENALTY = Cue(rf"(?:no|not|{_ISNT}|without|skip\w*) (?:\w+ ){{0,2}}(?:- 5|minus|penalty)")
WHO_HAS = Cue(r"(?:any(?:one|body)|who|you) (?:\w+ )?(?:got|has|have)")
NOT_I = Cue(r"no|nope|nah|not me|neither|nor i")
AWAY = Cue(r"brb|afk|pass|passes|passing|skip|skips|skipping|away|my turn|holds?|waits?")
TAKEN_COUNT = Cue(
    r"damage taken|(?:counts?|shows?|tracks?|tracking|counting) (?:the )?(?:damage|dmg|up|wounds)|dmg taken"
)
RESTORED = Cue(
    r"(?:back|healed|heals?|restored|up|all|everyone|everybody)(?: \w+){0,2} (?:to|at|on) (?:full|max)"
    r"|full (?:hp|health|hit points|heal)"
    r"|fully (?:healed|rested|restored)|heal(?:ed)? up|topped (?:off|up)"
)
ACQUIRES = Cue(r"(?:finds?|found|buys?|bought|sells?|loots?|pockets|keeps?) (?:\w+ ){0,3}(?:potion|draught|vial)s?")
ONLY_OFFERS = Cue(r"can|needs?|wants?|(?:i'?ve )?got an?|have an?|sorry .* healed")
MENDS = Cue(r"wounds? (?:\w+ )?(?:close|knit|seal)\w*|gulps|quaffs|drinks|feeds|regrow\w*|knits|stronger")
RESTS = Cue(r"rests?|rested|camp|overnight|morning|patched|bandaged?")
NO_ABILITIES = Cue(r"no (?:other )?(?:skills|abilities)|(?:skills|abilities) : none")
WOUNDED = Cue(r"wounded|hurt|injured|current|currently|from (?:last|before|earlier)|banged up|carr\w+ over|left")

NO_STRIKE = Cue(r"willpower|will power|wlp|endurance|persua\w+|intimidate|bluff|convince|check|save")
FOLLOWER = Cue(
    r"\w+'s (?P<kind>cat|dog|hound|wolf|horse|mount|steed|pet|familiar|raven|crow|imp|minion|servant|guard|bodyguard"
    r"|apprentice|henchm[ae]n|friend|mate|brother|sister|partner)s?"
)
NO_TRAIT = Cue(r"(?:no|without|minus) (?:my )?(?:str|strength|trait)|going easy|holding back")
CANNOT = Cue(r"unable|can'?t|cannot|without")
FREE_ATTACK = Cue(
    r"(?:free|extra|second|bonus|another|off (?:- )?hand|follow (?:- )?up|opportunity) (?:attack|swing|strike|shot"
    r"|hit|action)"
    r"|counter\w*|ripost\w+|haste\w*|attack of opportunity"
)
TWO_ATTACKS = Cue(r"(?:two|(?<![-+] )2|both|second|extra|double) (?:attacks?|swings?|strikes?|shots?)|twice")
PICK = Cue(r"who|whom|which|target|targets|random\w*|pick\w*|odds|evens")

FUMBLE_EFFECTS = {
    "opening": Cue(r"(?:free|full|instant) (?:attack|swing|hit|shot|strike)"),
    "stumble": Cue(r"stumbles?|opening|wide open"),
    "fall": Cue(r"trips?|tripped|(?:falls?|fell)(?! (?:\w+ ){0,2}(?:short|wide))|prone|face ?plant\w*"),
    "turn": Cue(r"los(?:e|es|ing) (?:a|my|\w+|\w+ next) (?:turn|round)"),
    "drop": Cue(
        r"(?:drops?|dropped|dropping)(?! (?:like|to|flat|dead|on))|(?:flies|slips) (?:out of|from)|disarm\w*|recoil"
    ),
    "self": Cue(
        r"(?:my|him|her|your|it) ?self|own (?:foot|leg|arm)|(?:my|the|his|her|your) foot|hits? (?:me|you)|self"
    ),
    "stray": Cue(
        r"ally|allies|friendly fire|friend|astray|stray|hits? some(?:one|body)|some(?:one|body) else|bystander"
        r"|vicinity|teammate|awry"
    ),
    "nothing": Cue(
        r"(?:just|only|plain|simple|normal|regular|ordinary|clean) (?:a )?(?:plain )?miss\w*|miss as usual"
        r"|nothing (?:happens|happened|else|bad)|no (?:harm|effect)|lucky"
    ),
    "broken": Cue(r"explod\w+|blows? up|bursts?|breaks?|broken?|bow snaps|shatters?|repair\w*|wrecked|ruined|scrap"),
    "jam": Cue(r"jam\w*|string|bowstring|restring\w*"),
    "fizzle": Cue(r"fizzl\w+"),
    "stun": Cue(r"stun(?:s|ned|ning)?|blind\w*|dazed?"),
    "backlash": Cue(r"backlash|(?:can'?t|cannot|unable to|no) cast\w*"),
}
ROLLED_UNSEEN = Cue(
    r"rolled (?:your|the|his|her) (?:fumble|d6)|"
    r"i (?:\w+ ){0,2}rolled|rolled (?:\w+ ){0,3}(?:for you|myself)|behind (?:the|my) screen"
)
RECOVERS = Cue(
    r"(?:gets?|getting|stands?|standing|climbs?|picks?|picking|scrambles?) (?:\w+ ){0,3}(?:up|feet)|retriev\w+|fetch\w*"
    r"|re (?:- )?string\w*|restring\w*|unjam\w*|clear\w*|fix\w*|recover\w*|reclaim\w*|rights?|righting|spends?"
    r"|spending|skip\w*"
    r"|(?:my|her|his|your|this|the|a) turn|pass\w*|sits? (?:this one )?out|still (?:down|on)"
)
SKIPPED = Cue(
    r"(?:loses|spends|misses|skips?|uses) (?:this|her|his|their|the|\w+'s) (?:turn|round)|skipping"
    r"|sits (?:this one )?out"
)
REPAIRED = Cue(r"repair(?:s|ed)|mend(?:s|ed)|fixed|good as new")
SPARE = Cue(
    r"other|spare|second|left|right|backup|back - up|another(?! (?:arrow|bolt|shot|swing|go|try))|borrow\w*|instead"
)

ESCAPE = Cue(r"escap\w+|(?:break|get|wriggle|squirm|pull|twist|slip)\w* (?:free|loose|out|away)")
IMPROVE = Cue(r"improv\w+|revers\w+|(?:get|take|gain) (?:on top|control)")
FREED = Cue(
    r"free|freed|loose|escapes|escaped|(?:i'?m|you'?re|ur|he'?s|she'?s|is|am|are|r|slips?|wriggles?|gets?|breaks?) out"
    r"|breaks? (?:the|his|her|its|your) (?:hold|grip|grapple)|(?:throws?|shakes?|flings?|bucks?) \w+ off"
    r"|(?:grapple|hold) (?:is )?(?:over|broken|ends)|(?:ties?|tied) (?:go|goes) to (?:me|the defender|the target)"
)
ON_TOP = Cue(
    r"(?:now|i'?m|you'?re|am|are|is|becomes?) (?:now )?(?:the grappler|on top|in control)|revers(?:ed|es)"
    r"|my grapple now"
)
STILL_HELD = Cue(r"no (?:change|luck|escape|good)|still|stays?|held|keeps?|fail\w*|nothing|stuck|holds")
RELEASE = Cue(
    r"drop\w* (?:the|his|her|my) (?:hold|grip|grapple)|(?:throws?|shoves?|flings?) (?:\w+ ){1,2}(?:away|aside)|"
    r"(?:grapple|hold)(?:'s| is) (?:off|over|done)|"
    r"releas\w+|los(?:e|es|t) (?:\w+ )(?:grip|hold)|lets? (?:\w+ ){0,2}go|letting (?:\w+ )?go"
    r"|(?:drops?|ends?|ending|breaks?|breaking) (?:the|my|his|her) (?:grapple|hold)"
)
LARGE = Cue(
    r"two (?:- )?hand\w*|2h|great ?(?:sword|axe|club)|claymore|zweihander|halberd|glaive|pole ?(?:axe|arm)|pike|maul"
    r"|spear"
    r"|(?:long|broad|bastard) ?sword|(?:quarter)?staff|(?:long|cross|short)?bow|battle ?axe|war ?hammer|lance|scythe"
    r"|musket|trident"
)
CANNOT_SHIELD = Cue(
    r"too (?:far|late|slow)|(?:one|once|1) (?:\w+ ){0,2}(?:a|per) round|some(?:one|body)|any(?:one|body)"
)
DEFENSE = Cue(r"my def(?:en[cs]e)?")
TRIES = Cue(r"(?:tries|trying|attempts) to")
SHARED = Cue(r"shar(?:e|es|ed|ing)|split\w*|halves|half each|half and half")
PUSHED = Cue(r"push\w*|shov\w+|drives?|knock\w*|carries|back|backwards?|sends?|slides?|skids?|walks?")
UNHARMED = Cue(r"no (?:damage|dmg)|nothing|untouched|unharmed|unhurt|all of it|0 (?:damage|dmg)|bounces off")

WEAKNESS = Cue(
    r"weak\w*|vulnerab\w+|silver\w*|fire|flam\w+|burn\w*|holy|cold iron|frost|poison\w*|blunt|bludgeon\w+|pierc\w+"
)
_ELEMENTS = {
    "fire": r"fire|flames?|flaming|fiery|burning|embers?|fireball|firebolt|torch",
    "silver": r"silver\w*(?! (?:hair|eyes?|tongue|coins?|moon\w*))",
    "cold": r"cold|ice|icy|frost\w*",
    "holy": r"holy|blessed|radiant",
    "magic": r"magic|magical|arcane|spell|mag",
    "mundane": r"mundane|physical|mun",
}
ARMOR_KINDS = Cue("|".join(_ELEMENTS[name] for name in ("magic", "mundane", "fire", "cold")))


@lru_cache(maxsize=256)
def substance(name: str) -> Cue:
    return Cue(_ELEMENTS.get(name) or rf"{re.escape(name[:6])}\w*")


DODGE = Cue(
    r"dodg\w+|evad\w+|parr\w+|sidestep(?:s|ped)|deflect\w*|redirect\w*|reflect\w*|blocked|teleports?|blinks|immune"
    r"|negate[sd]|avoids?"
)
ONE_AT_A_TIME = Cue(
    r"(?:only|just) (?:get |have )?(?:one|1|two|2)|both|already used|once (?:per|a)|pick one|one (?:per|a|at a)"
)
SCORER = pp.Regex(r"(?i)\bscored (?P<points>\d{1,4}) (?:poynts?\b|points?(?: of)?(?: damage)? ?[~*])")
OTHER_GAMES = Cue(
    r"ac(?=:? ?\d)|(?<=\d )ac|armou?r class|thac0|(?:dis)?advantage|proficiency|spell slots?|cantrips?|bonus action"
    r"|dex(?:terity)? (?:save|mod)|con save|wis(?:dom)?|cha(?:risma)?|slashing|sneak attack|death saves?|smite|d&d"
    r"|5e|pathfinder"
)
PAIRED = Cue(r"dual|twin|pair|brace|two|pistols|guns")
SAME = Cue(r"same|again|broken|ruined")
SMALL = Cue(r"dagger|knife|dirk|stiletto|fists?|knee|elbow|headbutts?|drops|dropping")
CUT_SHORT = Cue(r"wall|edge|stops?|until|only (?:room|has)|runs? out|into the|off the|over the")
