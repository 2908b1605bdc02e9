"""What people declare and narrate. The text is in lower case, with a space before each word and `@` for a name."""

import pyparsing as pp

Phrase = pp.Regex


def _phrase(*ways: str) -> pp.Regex:
    """In these, `~` stands for up to four words of the same clause. The opening space makes a search fast."""
    return pp.Regex(" (?:" + "|".join(ways).replace("~ ", r"(?:[\w@']+ ){0,4}?") + r")(?![\w'])")


_HIS = r"(?:his|her|its|their|my|your|the|an?|@'s)"

# When something happens
LATER = _phrase(r"next (?:round|rd|turn|time)|after that|later|afterwards|following round|in a moment|tomorrow")
EARLIER = _phrase(r"(?:last|previous) (?:round|rd|turn|time|campaign|game|session|week|fight)|already|earlier")
BYGONE = _phrase(
    r"(?:last|previous|old|other|another) (?:campaign|game|session|week|fight|night|year|character|time)|once rolled"
)
EVERYDAY = _phrase(
    r"bus|car|traffic|commute|flight|airport|office|shifts at|deadline|exams?|homework|school|uni|maths?(?= test)",
    r"phone|laptop|keyboard|wi ?fi|internet|battery|printer|tv|netflix|kickstarter|edition|pdf|dentist|hospital|gym",
    r"quid|bucks|dollars|euros|degrees|birthday|holiday|vacation|weekend|football|marathon|coffee|pizza|irl|real life",
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|yesterday|at work",
    r"my (?:wife|husband|partner|kids?|son|daughter|toddler|baby|boss|cat|dog|mum|mom|dad)",
)
WENT = _phrase(r"had to|used to|ran|walked|jogged|sprinted|once")
CARRIED_OVER = _phrase(
    r"carr(?:y|ies|ied|ying) ~ (?:over|into)|carry ?over",
    r"finish\w*(?! (?:him|it off|off|@))|continu\w+|complet(?:e|es|ing)|spills? (?:over|into)",
    r"left over|leftover|remaining|rest of the",
    r"(?:starts?|begins?|starting|beginning) (?:to )?(?:read|aim|prepar|cast)\w*",
    r"still (?:owe|read|aim)\w*|owed?",
)
READIED = _phrase(r"(?:is|was|has|had|already|with) ~ (?:loaded|nocked|aimed(?! shot)|cocked|spanned|on the string)")
NO_ATTACK = _phrase(
    r"no (?:attacks?|actions?|swing|shot)|not? (?:going to )?attack\w*",
    r"(?:won't|doesn't|don't|can't|cannot) (?:attack|act)",
    r"for(?:e)?go\w* ~ attacks?|giv\w+ up ~ attacks?|(?<!says )nothing (?:else|more)|whole (?:round|turn)",
    r"that's (?:it|all|my round)",
    r"(?:full|total|all out|purely?) defen\w+|(?:only|just) (?:dodg|parr|defend|mov|run)\w+|without attacking",
    r"skip\w* ~ attack",
)
SPARE = _phrase(r"in case|ignore|if needed|if (?:it|he|she|they|you|i)|for (?:the )?form|habit|anyway|unused|not used")

# What costs DEX
DRAWS = _phrase(
    r"draw(?:s|ing)?(?! (?:back|near|level|breath|blood|a (?:deep )?breath|a bead|@|him|them|it back|off|up))|drew",
    r"unsheath\w*|unsling\w*",
    r"(?:pulls?|bares?) (?:his|her|my) (?:\w+ )?(?:\w*sword|dagger|knife|axe|mace|blade)(?! free| back| out of| from)",
    r"(?:pull|whip|get|take|yank|tug|fish)(?:s|ing)? ~ (?:out|from|off) ~ (?:belt|quiver|scabbard|pouch"
    r"|sheath)",
    rf"(?:pull|whip|get|take)(?:s|ing)? out {_HIS}|(?:from|out of) {_HIS} (?:quiver|pouch|scabbard|sheath)",
)
SHEATHES = _phrase(r"sheath(?:e|es|s|ing)(?<!the sheaths)|stows?|stowing|(?:puts?|putting) ~ away|scabbards")
DROPS = _phrase(r"drops?|dropping|dropped|lets? (?:go of|fall)|discards?|toss\w* (?:aside|away)|throws? down")
AIMS = _phrase(r"aim(?:s|ed|ing)?|sights? (?:on|along|down)|draws? a bead")
SNAP_SHOT = _phrase(
    r"snap ?(?:shots?|shoots?|throw|fire)s?|snaps? (?:off|a shot)|snap|un ?aimed|from the hip",
    r"(?:no|without|not|doesn't|don't|won't|never) (?:[\w']+ ){0,3}aim\w*",
)
OTHER_ACTION = _phrase(
    r"pick\w* (?:\w+ ){0,2}up|look\w*|stand\w* up|gets? up|ris\w+|open\w*|shut\w*|kick\w*|grab\w*|snatch\w*|drink\w*",
    r"light\w*",
    r"shout\w*|mount\w*|dismount\w*|load\w*|reload\w*|read(?:y|ies|ying)|nock\w*|misc\w*|other action|pull\w*",
    r"free\w* ~ spear",
)

PAID_ACTION = _phrase(
    r"misc(?:ellaneous)?|non combat action|(?:picks?|picking|snatch\w+|scoops?) up (?:his|her|my)",
    r"(?:drinks?|drinking|quaffs?) ~ potion",
)
ANOTHERS_DOING = _phrase(r"while|whilst|as|when|until|before|watch\w*|sees?|lets?")

# Shooting
POINT_BLANK = _phrase(r"point ?blank|pb")
MEDIUM_RANGE = _phrase(r"medium(?: range)?(?! shield| crossbow)|med range")
LONG_RANGE = _phrase(r"long range|long shot|at long")
STATIONARY = _phrase(
    r"stationary|motionless|unmoving|immobile",
    r"(?:stock|perfectly|dead|quite|standing|stands?|sitting|sits|holding) still",
    r"(?:not|isn't|hasn't) mov(?:ing|ed)|asleep|dozing|still target|rooted|stop(?:s|ped) dead",
)
FAST_MOVING = _phrase(
    r"fast mov\w+|moving fast|fast target|(?:full|flat|a) (?:gallop|sprint|tilt|pelt|speed)|flat out|dead run",
    r"galloping|sprinting|running (?:fast|hard|target)|fast",
)
A_TARGET = _phrase(r"target|mover|moving|mark|run|gallop|sprint|pace")
FORMERLY = _phrase(r"was|were|had been|no longer|stops?|stopped")
MOVING = _phrase(r"walk\w*|stroll\w*|runn?\w*|sprint\w*|gallop\w*|pacing|jogging|moving|trotting")
POOR_LIGHT = _phrase(
    r"dusk|twilight|dark\w*|gloom\w*|mist\w*|fog\w*|smok\w+|moon\w*|torchlight|firelight|light(?! (?:crossbow|mace))",
    r"vision|visibility|rain\w*",
    r"dim|night|dawn|murk\w*|haze|snow\w*|drizzle|lantern\w*|shadows?",
)
GOOD_LIGHT = _phrase(
    r"(?:clear|good|full|broad|fine|perfect|plenty of) (?:light|visibility|vision)|light (?:is|'s) (?:good|fine)",
    r"bright\w*(?! moon)|daylight|sun(?:rise|shine|light)?(?! (?:is|has|goes|sets))|lights (?:the|a|up)|lit up",
)
ALONGSIDE = _phrase(r"along|beside|behind|under|below|atop|top of")
FAR_OFF = _phrase(r"away|off|distant|range|out|from (?:@|you|him|her|me|us)")
COVER = _phrase(
    r"cover\w*(?! (?:in|with) )|behind|hid(?:es|den|ing)|protect\w+|shield(?:s|ed)|screen\w+|conceal\w+|shelter\w+"
)
EXPOSED = _phrase(r"expos\w+|show\w*|visible|in view|only|stick\w* (?:out|up)|clear of|in the open|uncovered")
WAIST_DOWN = _phrase(r"waist (?:down|high)|(?:to|below) (?:the|his|her) waist")
LEAVES_COVER = _phrase(
    r"(?:out (?:of|from)|leaves?|breaks?|from behind|vaults?|abandons?) ~ (?:cover|wall|behind)|in the open"
)

OWN_RANGE = _phrase(r"listed|base|bow|sling|its|my|his|her|javelin")

# Horses
MOUNTED = _phrase(
    r"mounted|(?:in|from|out of) (?:the|his|her|my) saddle|(?:on|from) horseback|astride",
    rf"(?:on|from|spurs?|spurring|wheels?|urges?) {_HIS} (?:horse|mare|gelding|stallion|pony|mount|charger|steed"
    rf"|camel)",
    r"rid(?:es?|ing) (?:at|down|past|in|up|by)|(?:from|on) the back of|atop|on (?:your|their|our) (?:horses|mounts)",
)
ON_FOOT = _phrase(
    r"on foot|dismount\w*|unhorsed|(?:thrown|falls?|slides?|knocked|jumps?|gets?|climbs?) (?:off|down|from)"
)
MAY_ALIGHT = _phrase(
    r"(?:swing|step|drop|leap|vault|slip|hop|roll|spring|tumbl)\w* (?:down |himself |herself )?(?:off|from|out of|down)"
)
HORSE = _phrase(r"horse|mare|gelding|stallion|pony|mount|steed|camel|saddle")
SPILL = _phrase(r"drag\w*|dump\w*|throw[sn]|pull\w*|haul\w*|toppl\w+|fall\w*|rears|spill\w*|unseat\w*|down|dead|dies")

# Reach
KEEPS_OFF = _phrase(
    r"(?:keep|keeps|keeping|kept|hold|holds|holding|held) ~ at (?:a |the |spear |arm's )?(?:distance|bay|length|range"
    r"|reach|point)",
    r"(?:keep|keeps|keeping|kept|hold|holds|holding|held|fend\w*) (?:him|her|it|them|the @|@) (?:off|back|away|out)",
    r"(?:kept|held) (?:off|back)|keep\w* (?:the )?distance",
    r"at (?:distance|bay)|at (?:the end of ~ (?:spear|pike|point)|spear(?:'s)? (?:length|point))",
)
CLOSES = _phrase(
    r"(?:forc\w+|gets?|got|getting|is|are|now|you're|slips?|comes?) (?:~ )?(?:in|into) close(?: combat| quarters)?",
    r"forc\w+ ~ close(?: combat| quarters)?|close (?:combat|quarters)(?! (?:will|would|can|needs|takes|has|isn't))",
    r"clos(?:e|es|ed|ing) (?:in|the distance|the gap|on|with)",
    rf"inside {_HIS} (?:\w+ )?(?:spear|point|reach|guard|pike|shaft|halberd|staff|weapon|lance)",
    r"(?:gets?|slips?|ducks?|steps?|is) inside(?! (?:the|an?) )",
)
STILL_CLOSE = _phrase(r"still|remains?|stays?|already|since|strict|as before|at close quarters")
BREAKS_AWAY = _phrase(
    r"(?:break|breaks|breaking|broke|broken) (?:out|away|free|off|clear|(?:the )?close|from)|disengag\w+",
    r"(?:out|clear|free) of close(?: combat| quarters)?|close combat (?:is )?(?:broken|ends|is over)",
    r"(?:re)?open\w* (?:up )?(?:the )?(?:distance|range|gap)|regain\w* ~ (?:distance|reach)",
    r"back (?:at|to) (?:distance|spear)",
)
BY_REACH = _phrase(r"reach|longer|longest|length|sr|outreach\w+|distance|bay")
FIRST_MEETING = _phrase(r"engag(?:e|es|ement|ing)|first (?:contact|clash|exchange|meet\w*)|no blows yet|come together")
ATTEMPT = _phrase(
    r"tr(?:y|ies|ied|ying)|attempt\w*|wants?|declar\w+|means? to|intends?|will|going to|hop\w+|fail\w*|needs?|needed"
)

# Damage
MAXIMUM = _phrase(r"max(?:imum|ed|imi[sz]ed)?")
SPECIAL_DAMAGE = _phrase(
    r"max(?:imum|ed)?|impal\w+|twice|doubl\w+|(?:one|a) (?:step|die|size|bonus) (?:higher|up)|one higher"
)
KNOCKBACK = _phrase(r"knock ?back")
FALL = _phrase(
    r"feet|footing|prone|upright|fall\w*|fell|sprawl\w*|down|flat|standing|floor\w*|ground|balance|over|back"
)
FOOTING = _phrase(
    r"feet|footing|prone|upright|knock(?:ed)? ?(?:down|over)|balance|knock ?back (?:roll|chance)|chance (?:to|of)"
)
IGNORES_ARMOR = _phrase(
    r"(?:ignor|bypass|skip|negat)\w* (?:[\w@']+ ){0,3}(?:armou?r|ap|helm\w*|mail|plate)",
    r"(?:armou?r|helm\w*|mail|plate) (?:is |gets )?(?:also )?(?:ignored|bypassed)",
    r"no (?:armou?r|ap)|armou?r (?:piercing|ignor\w+)",
    r"(?:armou?r|helm\w*|mail|plate|leathers?) (?:doesn't|does not|don't|won't|will not) (?:count|apply|help|matter)",
    r"(?:straight|right) (?:through|past) ~ armou?r|straight past ~ (?:helm\w*|mail|plate)|(?:gap|chink) in",
)
CHOOSES_LOCATION = _phrase(
    r"(?:cho[os]+s?(?:e|es|en|ing)|pick\w*|select\w*|call\w*|nominat\w+) ~ (?:location|loc|spot|head|chest|abdomen"
    r"|arm|leg)",
    r"(?:location|loc|head|chest|abdomen|arm|leg) (?:\W )?(?:is |of )?(?:my |his |her )?(?:cho(?:sen|ice)|pick(?:ed)?)",
    r"called shot(?= [:,(-])",
    r"(?:(?:put|plac|mov)\w* (?:it|this|that)(?: one)? (?:in|on|to|through)|make (?:it|that) the) ~ (?:head|chest"
    r"|abdomen|arm|leg)",
)
WANTS_A_PART = _phrase(
    r"(?:go|goes|going|aim|aims|aiming|opts?|opting|straight) (?:for|with|at|to) (?:[\w@']+ |\( ){0,4}?(?:head|chest"
    r"|abdomen|arm|leg)",
    r"(?:take|taking|have|wants?|target\w*) ~ (?:head|chest|abdomen|arm|leg)",
)
ARMOR_COUNTS = _phrase(r"(?:armou?r|ap|helm\w*|mail|plate) (?:will |does |still |then |can )?(?:counts?|appl(?:y|ies))")
COMES_TO_NOTHING = _phrase(
    r"nothing (?:comes|happens|doing|gets|got|reaches|to show)|(?:comes?|came|all) (?:to|for) nothing",
    r"no (?:effect|wound)",
    r"(?:shield|blade|sword|guard|buckler|haft) (?:up |round )?in (?:the way|time)|unhurt|untouched|unscathed",
    r"(?:knock|bat|beat|sweep|swat|slap|turn)\w* ~ (?:away|clear)(?! from)|(?:out of|clear of) (?:the|its|harm's) way",
)
WISHED = _phrase(r"wanted|wish\w*|tempt\w+|thought|consider\w+|was going|pity|shame|love|liked")
BELOW = _phrase(r"below|beneath|lower than")
INSTEAD = _phrase(r"rather than|instead of|either|or")
LOWERED = _phrase(
    r"(?:down|drops?|dropped|reduc\w+|lower\w+|downgrad\w+|becomes?|leaves?|leaving|knock\w+|only|just"
    r"|as) ~ (?:normal|ordinary|plain|regular|simple|special)",
    r"(?:normal|ordinary|plain|regular) (?:hit|damage|blow)|one (?:level|step)|a (?:level|step)|downgrad\w+",
)
UNDEFENDED = _phrase(
    r"(?:can't|cannot|no|not|never|unable to|couldn't|without) ~ (?:parr|dodg|defen|block)\w+|from behind|unaware",
    r"surprise\w*",
)
WARDED = _phrase(r"(?:protection|shield|armou?r|ward\w*) spell|(?:casts?|casting|cast) (?:protection|shield|resist\w*)")
EXTRA_PROTECTION = _phrase(
    r"spell|protection|magic\w*|shield (?:absorbs|soaks|stops|takes)|(?:for|from) (?:the|his|her) shield|enchant\w+",
    r"charm|cover|blade ?sharp",
)

# Wounds
DESTROYED = _phrase(
    r"destroy\w+|sever(?:s|ed)|maim\w+|(?:comes?|cut|hacked|lopped|clean) off|tripled",
    r"(?:three times|triple) ~ threshold",
)
INCAPACITATED = _phrase(r"incapacitat\w+|incap")
OUT_OF_IT = _phrase(
    r"out of (?:the fight|it|action)|unconscious|out cold|dead|dies|dying|killed|collaps\w+|faints?|goes down|is down",
    r"he's down",
    r"down (?:he|she|it) goes|passes out|crumples?|folds?|drops|done for|is out|he's out|she's out|helpless|senseless",
)
DISABLED = _phrase(
    r"disabl\w+|useless|crippl\w+|out of (?:use|commission)|hangs? limp|(?:goes|gone) (?:dead|limp)|gives (?:way|out)",
    r"(?:arm|leg|limb) (?:is )?(?:now )?out of action|unusable",
)
LIMB = _phrase(r"limb|hand|foot|wrist|elbow|shoulder|ankle|hip|bone|joint|location|wound|result")
UNHARMED = _phrase(
    r"still (?:works|working|usable|good|holds)|(?:under|below|short of|within) ~ threshold|flesh wound",
    r"(?:arm|leg|limb) (?:is )?(?:fine|holds|ok)|can still use (?:the|his|her|that) (?:arm|leg|limb)",
    r"no (?:wound|location|other|further|lasting|special|extra|ill) (?:effects?|harm)|no effect",
    r"nothing (?:is )?disabled|just hit points",
    r"(?:not|doesn't|isn't|didn't|without|never) ~ (?:disabl\w+|threshold)|not (?:quite )?enough to",
)
FIGHTS_ON = _phrase(
    r"still (?:in the fight|fighting|up|standing|able|on (?:his|her|its) feet)|fights? on",
    r"(?:can|may) (?:still|keep|carry|fight|act)",
    r"keeps? (?:fighting|going|coming)|stays? (?:in the fight|up)|carr(?:y|ies) on",
)
TENDED = _phrase(
    r"first aid|bandag\w+|heal(?!th)\w*|tourniquet|tied off",
    r"bind\w*|bound|staunch\w*|stanch\w*|potion|patch\w+|reviv\w+",
    r"(?:bleeding|blood) (?:has |is )?(?:stop|slow)\w*|stop\w* (?:the )?bleeding|no longer bleed\w+",
)
NOT_YET = _phrase(r"yet|until|till|this round|next round")
STUN_OVER = _phrase(
    r"no longer|wears? off|worn off|clears?|cleared|shak\w+ ~ off|shook|recover\w*|over|ends?|ended|gone|done"
)
FROM_NEXT_ROUND = _phrase(r"next|following|starting|rounds? \d+|rounds , \d+")
BOTH_HANDS = _phrase(r"two handed|both hands|2h|2 h")

MAKES_DO = _phrase(
    r"(?:other|good|off|one|wrong|spare|remaining) (?:hand\w*|arm)|left handed|switch\w*|swap\w*|shift\w*|transfer\w*",
    r"crawl\w*|drag\w*|hop(?:s|ping)?|hobbl\w+|limp(?:s|ing)",
    r"(?:in|to|into|with) (?:his|her|my|the) left",
)
_THAT_ARM = r"with ~ (?:same|bad|hurt|wounded|injured|ruined|disabled|useless) (?:left |right )?(?:arm|hand)"
WITH_HAND = {
    side: _phrase(rf"(?:with|in|using) {_HIS} {side}(?: hand| arm| fist)?|{side} handed|{_THAT_ARM}")
    for side in ("left", "right")
}
ARM_THAT_HOLDS = {
    "weapon": _phrase(r"(?:sword|weapon|axe|spear|mace) (?:arm|hand)|drops? ~ (?:sword|axe|spear|mace|weapon)"),
    "shield": _phrase(r"shield arm"),
}
OWES_A_ROLL = _phrase(r"need\w*|must|give me|owe\w*|will|have to|has to|please")
DIFFICULT = _phrase(r"difficult|halved?|half")
ENCHANTED = _phrase(
    r"blade ?sharp|bludgeon|speedart|fire ?blade|enchant\w+|true ?sword|strength spell|blessed|blessing"
)
AS_NORMAL = _phrase(r"(?:normal|ordinary|plain|regular) (?:hit|damage|blow)")
SPLITS = _phrase(r"split\w*|twice|two (?:attacks|swings|blows|shots)|both (?:attacks|weapons)|off hand|each")
EITHER = _phrase(r"either|or")
CLOSE_COMBAT = _phrase(r"close (?:combat|quarters)|inside")
FORCED = _phrase(r"forc\w+")
STANDS_READY = _phrase(
    r"(?:nobody|no one) (?:moves|has moved|is moving)|no movement|already engaged|toe to toe|in (?:dex )?order"
)
ANOTHER_FOE = _phrase(r"other|another|next one|switch\w*|turns? (?:on|to)")
IN_VAIN = _phrase(r"late|slow\w*|in vain|tr(?:y|ies|ied)|attempt\w*|but|into")
ONE_ROUNDS_WORTH = _phrase(r"this (?:round|turn)|another|a further")
FURTHER = _phrase(r"another|further|more|then")
HALF = _phrase(r"half|halve[ds]?")
AT_ONCE = _phrase(r"(?:starting|from) now|at once|immediately|this round")
UNDECLARED = _phrase(r"undeclared|(?:not|never|without|hadn't|didn't|no|nothing) ~ declar\w+")
IN_TURN = _phrase(r"first|then|next|after (?:that|him|her|which|@)|finally|last|before|in order")
BEFOREHAND = _phrase(r"earlier|already|before that|missed|had (?:\w+ed|gone|swung)|meanwhile|by the way|btw")
OUT_OF_ORDER = _phrase(
    r"out of (?:dex )?(?:order|sequence)|(?:no particular|any) order|order ~ matter|simultaneous\w*",
    r"(?:regardless of|whatever (?:the|your|his|her)) (?:dex|ranks?)(?! .{0,40} (?:longer|reach|spear))",
    r"ambush\w*|(?:by|has|have|with|gets?) ~ surprise|surprised|the drop on",
)
BEFORE = _phrase(r"before")
FORESTALLS = _phrase(r"before (?:the )?@ (?:can|could|knows|has|gets)")
SETS_OUT = _phrase(r"starts?|starting|begins?|beginning|sets? (?:off|out)|towards?|as far as")
DELAYS = _phrase(r"wait\w*|delay\w*|hold\w* (?:back|off|until|(?:his|her|my) action)|until")
ONE_OF_SEVERAL = _phrase(
    r"(?:other|another|second|third|two|three|four|both|each|left|right|nearer|nearest|fresh|next|new) @"
)
NOT_THE_FIRST = _phrase(r"(?:other|another|second|third) @")
IMPROVISES = _phrase(
    r"kick\w*|punch\w*|(?:head ?)?butts?|bites?|barg\w+|shov\w+|grappl\w+|tackl\w+|trips?|elbows|knees|stamps|pommel",
    r"(?:throws?|hurls?|flings?|lobs?) an? \w+",
)
AS_A_CHOICE = _phrase(r"whichever|either|or|instead|alternativ\w+")
WOULD = _phrase(r"would(?:'ve)?|could have|might have")
WHOLE_WAY = _phrase(
    r"(?:whole|all the|entire|full) (?:way|distance)|(?:cover|clos)\w+ the (?:distance|gap|ground)",
    r"(?:gets? there|arriv\w+|reach\w+ ~ )\s?this (?:round|turn)",
)
APPROACHES = _phrase(r"com(?:e|es|ing)|approach\w*|towards?|head\w+ (?:for|your)|bear\w+ down|at you|meet\w*")
MAY_NOT_ARRIVE = _phrase(r"meets?|meeting|half ?way|towards?|if|wait\w*|comes?|steps?|middle|next (?:round|turn)")
A_NEAR_THING = _phrase(
    r"more and|(?:one|any) more|another \d+|nearly|almost|(?:short|shy) of|away from",
    r"(?:under|below|less than) (?:the |his |her )?\d+ ~ to",
)
SAME_AGAIN = _phrase(r"same|ditto|again(?= [.!¶])|as before|as last|once more|keeps? (?:at it|going|swinging)")
TWICE = _phrase(r"twice|doubl\w+")
ROUND_ONE = _phrase(r"round one|first round|opening round")
EDIT = _phrase(r"edit(?:ed)?|eta|update")

# Second thoughts
OWNS_UP = _phrase(
    r"fair enough|so (?:you|he|she|it) (?:did|is|does)(?= [^\w@])",
    r"right you are|hang on|ignore (?:that|the)|scratch (?:the|it)",
    r"tak\w+ (?:that|it) back|er+m?|d'?oh|silly me|oh right|point taken|rewind\w*",
    r"gah|ack|(?:ah|oh|ugh) (?:, )?(?:yes|yeah|true)",
    r"sorry(?! (?:,|for|about|to|it's|i'm|this is) ~ (?:delay|wait|silence|late|slow|lateness|absence|busy|gap))|oops",
    r"whoops|argh|doh|d'oh|my (?:bad|mistake|error|fault)|mea culpa|apolog\w+|correction|correct(?:ed|ing)",
    r"fix(?:ed|ing)",
    r"(?:you're|youre|you are|ur|quite) (?:quite |absolutely )?right(?! (?:in|next|by|behind|beside|on top))",
    r"(?:he's|she's|@'s|@ is) (?:quite |absolutely )?right(?= [^\w]| (?:about|of course|that|and|i|it|though)\b)",
    r"good (?:catch|spot)|well (?:spotted|caught)",
    r"scratch that|make that|make it \d+|i meant|typo|misread|miscount\w*|mis(?:added|typed|calculated)|retcon\w*",
    r"amend\w*|revis\w+",
    r"forgot|forgotten|wrong|errat\w+|redo\w*|can't (?:add|count)|strike that",
)
AGREES = _phrase(
    r"(?:you|he|she|it|they) (?:do|does|did|is|are|should|was)(?= [.,!])|yes|yep|true|agreed|indeed|quite so"
)
PUTS_RIGHT = _phrase(
    r"afraid|no attack|whole (?:round|turn)|not allowed|disallow\w*|pick one",
    r"should(?:'ve| have| be| read|n't)?|actually|really",
    r"(?<=\w )not (?:an? |the |your )?(?:\d+|special|critical|crit|\d*d\d+)|, not",
    r"(?:isn't|is not|wasn't|was not|aren't) (?:an? |quite )",
    r"(?:only|just) (?:an? )?(?:\d+|normal|ordinary|plain|success|special)",
    r"rather than|instead|i make (?:it|that)|i(?:'ve| have)? (?:used|counted|changed|adjusted|treated)",
    r"i'll (?:use|treat|read)",
    r"remember|careful|mind you|note that|can't|cannot|one or the other|not both|too (?:far|many|high|much)",
)
AGAIN = _phrase(
    r"re ?roll\w*|(?:go|going|throw\w*|once) (?:\w+ ){0,2}again|(?:roll\w*|try|trying) ~ again",
    r"(?:another|one more) (?:go|try|roll)",
    r"second (?:try|go|attempt)|do ?over|(?:here's|here is|rolled|rolling|have) another(?= [:,.=(-])",
)
REROLLS = _phrase(r"re ?roll\w*|roll\w* (?:\w+ ){0,2}again|do ?over")
FIRST_STANDS = _phrase(
    r"double (?:click|post|roll)\w*|twice by|first (?:one |roll )?(?:stands|counts)",
    r"(?:use|keep|take|using|keeping|taking) the first|ignore the (?:second|extra|last)",
)
NEW_FIGHT = _phrase(r"(?:new|next|second|another) (?:fight|combat|encounter|battle)")
EXPERIENCE = _phrase(
    r"(?:experience|improvement|xp|skill gain) (?:rolls|checks)(?! (?:at the end|after|later|when|once))",
    r"roll (?:for )?(?:your )?(?:experience|improvement|ticks)",
)
