"""What people declare and narrate."""

from grammars.brp.phrases import phrase

_HIS = r"(?:his|her|its|their|my|your|the|an?|@'s)"

# When something happens
LATER = phrase(r"next (?:round|rd|turn|time)|after that|later|afterwards|following round|in a moment|tomorrow")
EARLIER = phrase(r"(?:last|previous) (?:round(?:'s)?|rd|turn|time|campaign|game|session|week|fight)|already|earlier")
BYGONE = phrase(
    r"(?:last|previous|old|other|another) (?:campaign|game|session|week|fight|night|year|character|time)|once rolled"
)
EVERYDAY = phrase(
    r"bus|car|traffic|commute|flight|airport|office|shifts at|deadline|exams?|homework|school|uni|maths?(?= test)",
    r"phone|laptop|keyboard|wi ?fi|internet|battery|printer|tv|netflix|kickstarter|edition|pdf|dentist|hospital|gym",
    r"quid|bucks|dollars|euros|degrees|birthday|holiday|vacation|weekend|marathon|coffee|pizza|irl|real life",
    r"football|soccer|rugby|cricket|hockey|baseball|basketball|tennis|golf|truck|motorway|freeway|garage",
    r"(?:mon|tues|wednes|thurs|fri|satur|sun)day|yesterday|at work",
    r"my (?:wife|husband|partner|kids?|son|daughter|toddler|baby|boss|cat|dog|mum|mom|dad)",
)
WENT = phrase(r"had to|used to|ran|walked|jogged|sprinted|once")
CARRIED_OVER = phrase(
    r"carr(?:y|ies|ied|ying) ~ (?:over|into)|carry ?over",
    r"finish\w*(?! (?:him|it off|off|@))|continu\w+|complet(?:e|es|ing)|spills? (?:over|into)",
    r"left over|leftover|remaining|rest of the",
    r"(?:starts?|begins?|starting|beginning) (?:to )?(?:read|aim|prepar|cast)\w*",
    r"still (?:owe|read|aim)\w*|owed?",
)
READIED = phrase(r"(?:is|was|has|had|already|with) ~ (?:loaded|nocked|aimed(?! shot)|cocked|spanned|on the string)")
NO_ATTACK = phrase(
    r"no (?:attacks?|actions?|swing|shot)|not? (?:going to )?attack\w*",
    r"(?:won't|doesn't|don't|can't|cannot) (?:attack|act)",
    r"for(?:e)?go\w* ~ attacks?|giv\w+ up ~ attacks?|(?<!says )nothing (?:else|more)|whole (?:round|turn)",
    r"that'?s (?:it|all|my round)",
    r"(?:full|total|all out|purely?) defen\w+|(?:only|just) (?:dodg|parr|defend|mov|run)\w+|without attacking",
    r"skip\w* ~ attack",
)
SPARE = phrase(r"in case|ignore|if needed|if (?:it|he|she|they|you|i)|for (?:the )?form|habit|anyway|unused|not used")

# What costs DEX
DRAWS = phrase(
    r"draw(?:s|ing)?(?! (?:back|near|level|breath|blood|a (?:deep )?breath|a bead|@|him|them|it back|off|up))|drew",
    r"unsheath\w*|unsling\w*",
    r"(?:pulls?|bares?) (?:his|her|my) (?:\w+ )?(?:\w*sword|dagger|knife|axe|mace|blade)(?! free| back| out of| from)",
    r"(?:pull|whip|get|take|yank|tug|fish)(?:s|ing)? ~ (?:out|from|off) ~ (?:belt|quiver|scabbard|pouch"
    r"|sheath)",
    rf"(?:pull|whip|get|take)(?:s|ing)? out {_HIS}|(?:from|out of) {_HIS} (?:quiver|pouch|scabbard|sheath)",
)
SHEATHES = phrase(r"sheath(?:e|es|s|ing)(?<!the sheaths)|stows?|stowing|(?:puts?|putting) ~ away|scabbards")
DROPS = phrase(r"drops?|dropping|dropped|lets? (?:go of|fall)|discards?|toss\w* (?:aside|away)|throws? down")
AIMS = phrase(r"aim(?:s|ed|ing)?|sights? (?:on|along|down)|draws? a bead")
SNAP_SHOT = phrase(
    r"snap ?(?:shots?|shoots?|throw|fire)s?|snaps? (?:off|a shot)|snap|un ?aimed|from the hip",
    r"(?:no|without|not|doesn't|don't|won't|never) (?:[\w']+ ){0,3}aim\w*",
)
OTHER_ACTION = phrase(
    r"pick\w* (?:\w+ ){0,2}up|look\w*|stand\w* up|gets? up|ris\w+|open\w*|shut\w*|kick\w*|grab\w*|snatch\w*|drink\w*",
    r"light\w*",
    r"shout\w*|mount\w*|dismount\w*|load\w*|reload\w*|read(?:y|ies|ying)|nock\w*|misc\w*|other action|pull\w*",
    r"free\w* ~ spear",
)

PAID_ACTION = phrase(
    r"misc(?:ellaneous)?|non combat action|(?:picks?|picking|snatch\w+|scoops?) up (?:his|her|my)",
    r"(?:drinks?|drinking|quaffs?) ~ potion",
)
ANOTHERS_DOING = phrase(r"while|whilst|as|when|until|before|watch\w*|sees?|lets?")

# Shooting
POINT_BLANK = phrase(r"point ?blank|pb")
MEDIUM_RANGE = phrase(r"medium(?: range)?(?! shield| crossbow)|med range")
LONG_RANGE = phrase(r"long range|long shot|at long")
STATIONARY = phrase(
    r"stationary|motionless|unmoving|immobile",
    r"(?:stock|perfectly|dead|quite|standing|stands?|sitting|sits|holding) still",
    r"(?:not|isn't|hasn't) mov(?:ing|ed)|asleep|dozing|still target|rooted|stop(?:s|ped) dead",
)
FAST_MOVING = phrase(
    r"fast mov\w+|moving fast|fast target|(?:full|flat|a) (?:gallop|sprint|tilt|pelt|speed)|flat out|dead run",
    r"galloping|sprinting|running (?:fast|hard|target)|fast",
)
A_TARGET = phrase(r"target|mover|moving|mark|run|gallop|sprint|pace")
FORMERLY = phrase(r"was|were|had been|no longer|stops?|stopped")
MOVING = phrase(r"walk\w*|stroll\w*|runn?\w*|sprint\w*|gallop\w*|pacing|jogging|moving|trotting")
POOR_LIGHT = phrase(
    r"dusk|twilight|dark\w*|gloom\w*|mist\w*|fog\w*|smok\w+|moon\w*|torchlight|firelight|light(?! (?:crossbow|mace))",
    r"vision|visibility|rain\w*",
    r"dim|night|dawn|murk\w*|haze|snow\w*|drizzle|lantern\w*|shadows?",
)
GOOD_LIGHT = phrase(
    r"(?:clear|good|full|broad|fine|perfect|plenty of) (?:light|visibility|vision)|light (?:is|'s) (?:good|fine)",
    r"bright\w*(?! moon)|daylight|sun(?:rise|shine|light)?(?! (?:is|has|goes|sets))|lights (?:the|a|up)|lit up",
)
ALONGSIDE = phrase(r"along|beside|behind|under|below|atop|top of")
FAR_OFF = phrase(r"away|off|distant|range|out|from (?:@|you|him|her|me|us)")
NEARER = phrase(r"nearer|closer|less|short")
WITHIN = phrase(r"within")
GIVEN_UP = phrase(r"too far|enough|no more|giv\w+ up|change of plan")
CHARACTERISTIC_ROLL = phrase(r"(?:str|int|siz|app|cha) ?x ?\d")
INTO_A_MELEE = phrase(r"into (?:the |a )?(?:melee|fight|scrum)")
OTHER_POINTS = phrase(r"order|initiative|fatigue|fp|stamina|san(?:ity)?|damage taken|taken so far|magic points")
COVER = phrase(
    r"cover\w*(?! (?:in|with) )|behind|hid(?:es|den|ing)|protect\w+|shield(?:s|ed)|screen\w+|conceal\w+|shelter\w+"
)
EXPOSED = phrase(r"expos\w+|show\w*|visible|in view|only|stick\w* (?:out|up)|clear of|in the open|uncovered")
WAIST_DOWN = phrase(r"waist (?:down|high)|(?:to|below) (?:the|his|her) waist")
LEAVES_COVER = phrase(
    r"(?:out (?:of|from)|leaves?|breaks?|from behind|vaults?|abandons?) ~ (?:cover|wall|behind)|in the open"
)

OWN_RANGE = phrase(r"listed|base|bow|sling|its|my|his|her|javelin")

# Horses
MOUNTED = phrase(
    r"mounted|(?:in|from|out of) (?:the|his|her|my) saddle|(?:on|from) horseback|astride",
    rf"(?:on|from|spurs?|spurring|wheels?|urges?) {_HIS} (?:horse|mare|gelding|stallion|pony|mount|charger|steed"
    rf"|camel)",
    r"rid(?:es?|ing) (?:at|down|past|in|up|by)|(?:from|on) the back of|atop|on (?:your|their|our) (?:horses|mounts)",
)
ON_FOOT = phrase(
    r"on foot|dismount\w*|unhorsed|(?:thrown|falls?|slides?|knocked|jumps?|gets?|climbs?) (?:off|down|from)"
)
MAY_ALIGHT = phrase(
    r"(?:swing|step|drop|leap|vault|slip|hop|roll|spring|tumbl)\w* (?:down |himself |herself )?(?:off|from|out of|down)"
)
HORSE = phrase(r"horse|mare|gelding|stallion|pony|mount|steed|camel|saddle")
SPILL = phrase(r"drag\w*|dump\w*|throw[sn]|pull\w*|haul\w*|toppl\w+|fall\w*|rears|spill\w*|unseat\w*|down|dead|dies")

# Reach
KEEPS_OFF = phrase(
    r"(?:keep|keeps|keeping|kept|hold|holds|holding|held) ~ at (?:a |the |spear |arm's )?(?:distance|bay|length|range"
    r"|reach|point)",
    r"(?:keep|keeps|keeping|kept|hold|holds|holding|held|fend\w*) (?:him|her|it|them|the @|@) (?:off|back|away|out)",
    r"(?:kept|held) (?:off|back)|keep\w* (?:the )?distance",
    r"at (?:distance|bay)|at (?:the end of ~ (?:spear|pike|point)|spear(?:'s)? (?:length|point))",
)
CLOSES = phrase(
    r"(?:forc\w+|gets?|got|getting|is|are|now|you're|slips?|comes?) (?:~ )?(?:in|into) close(?: combat| quarters)?",
    r"forc\w+ ~ close(?: combat| quarters)?|close (?:combat|quarters)(?! (?:will|would|can|needs|takes|has|isn't))",
    r"clos(?:e|es|ed|ing) (?:in|the distance|the gap|on|with)",
    rf"inside {_HIS} (?:\w+ )?(?:spear|point|reach|guard|pike|shaft|halberd|staff|weapon|lance)",
    r"(?:gets?|slips?|ducks?|steps?|is) inside(?! (?:the|an?) )",
)
IS_HURT_AS_WELL = phrase(r"(?:he|she|it|@) (?:also )?(?:takes|gets|suffers)")
STILL_CLOSE = phrase(r"still|remains?|stays?|already|since|strict|as before|at close quarters")
BREAKS_AWAY = phrase(
    r"(?:break|breaks|breaking|broke|broken) (?:out|away|free|off|clear|(?:the )?close|from)|disengag\w+",
    r"(?:out|clear|free) of close(?: combat| quarters)?|close combat (?:is )?(?:broken|ends|is over)",
    r"(?:re)?open\w* (?:up )?(?:the )?(?:distance|range|gap)|regain\w* ~ (?:distance|reach)",
    r"back (?:at|to) (?:distance|spear)",
)
BY_REACH = phrase(r"(?<!to )reach|longer|longest|length|sr|outreach\w+|distance|bay")
FIRST_MEETING = phrase(r"engag(?:e|es|ement|ing)|first (?:contact|clash|exchange|meet\w*)|no blows yet|come together")
ATTEMPT = phrase(
    r"tr(?:y|ies|ied|ying)|attempt\w*|wants?|declar\w+|means? to|intends?|will|going to|hop\w+|fail\w*|needs?|needed"
)

# Damage
MAXIMUM = phrase(r"max(?:imum|e[sd]|imi[sz]e[sd])?")
SPECIAL_DAMAGE = phrase(
    r"max(?:imum|ed)?|impal\w+|twice|doubl\w+|(?:one|a) (?:step|die|size|bonus) (?:higher|up)|one higher"
)
A_STEP_HIGHER = phrase(r"higher|(?:step|die|size) up|bigger")
KNOCKBACK = phrase(r"knock ?back")
FALL = phrase(r"feet|footing|prone|upright|fall\w*|fell|sprawl\w*|down|flat|standing|floor\w*|ground|balance|over|back")
FOOTING = phrase(
    r"feet|footing|prone|upright|knock(?:ed)? ?(?:down|over)|balance|knock ?back (?:roll|chance)|chance (?:to|of)"
)
IGNORES_ARMOR = phrase(
    r"(?:ignor|bypass|skip|negat)\w* (?:[\w@']+ ){0,3}(?:armou?r|ap|helm\w*|mail|plate)",
    r"(?:armou?r|helm\w*|mail|plate) (?:is |gets )?(?:also )?(?:ignored|bypassed)",
    r"no (?:armou?r|ap)|armou?r (?:piercing|ignor\w+)",
    r"(?:armou?r|helm\w*|mail|plate|leathers?) (?:doesn't|does not|don't|won't|will not) (?:count|apply|help|matter)",
    r"(?:armou?r|helm\w*|mail|plate|leathers?) (?:counts? for nothing|is no (?:help|use)|does nothing)",
    r"(?:straight|right) (?:through|past) ~ armou?r|straight past ~ (?:helm\w*|mail|plate)|(?:gap|chink) in",
    r"crit\w* go\w* (?:through|thru) armou?r",
)
CHOOSES_LOCATION = phrase(
    r"(?:cho[os]+s?(?:e|es|en|ing)|pick\w*|select\w*|call\w*|nominat\w+)(?! to (?:ignore|bypass|keep))"
    r" ~ (?:location|loc|spot|head|chest|abdomen|arm|leg)",
    r"(?:location|loc|head|chest|abdomen|arm|leg) (?:\W )?(?:is |of )?(?:my |his |her )?(?:cho(?:sen|ice)|pick(?:ed)?)",
    r"called shot(?= [:,(-])",
    r"(?:(?:put|plac|mov)\w* (?:it|this|that)(?: one)? (?:in|on|to|through)|make (?:it|that) the) ~ (?:head|chest"
    r"|abdomen|arm|leg)",
)
WANTS_A_PART = phrase(
    r"(?:go|goes|going|aim|aims|aiming|opts?|opting|straight) (?:for|with|at|to) (?:[\w@']+ |\( ){0,4}?(?:head|chest"
    r"|abdomen|arm|leg)",
    r"(?:take|taking|have|wants?|target\w*) ~ (?:head|chest|abdomen|arm|leg)",
)
ARMOR_COUNTS = phrase(
    r"(?:armou?r|ap|helm\w*|mail|plate) (?:will |does |still |then |can )?(?:counts?(?! for nothing)|appl(?:y|ies))"
)
COMES_TO_NOTHING = phrase(
    r"nothing (?:at all |whatever )?(?:comes|happens|doing|gets|got|reaches|to show)"
    r"|(?:comes?|came|all) (?:to|for) nothing",
    r"no (?:effect|wound)|(?:roll|div|leap|jump|step|skip|danc|spring|twist)\w* clear",
    r"(?:shield|blade|sword|guard|buckler|haft) (?:up |round )?in (?:the way|time)|unhurt|untouched|unscathed",
    r"(?:knock|bat|beat|sweep|swat|slap|turn)\w* ~ (?:away|clear)(?! from)|(?:out of|clear of) (?:the|its|harm's) way",
)
WISHED = phrase(
    r"wanted|wish\w*|tempt\w+|thought|think(?:ing)? (?:of|about|to)|consider\w+|was going|pity|shame|love|liked"
)
BELOW = phrase(r"below|beneath|lower than")
INSTEAD = phrase(r"(?:rather than|instead of)(?! roll)|either(?! [.!¶])|or")
LOWERED = phrase(
    r"(?:down|drops?|dropped|reduc\w+|lower\w+|downgrad\w+|becomes?|leaves?|leaving|knock\w+|only|just"
    r"|as) ~ (?:normal|ordinary|plain|regular|simple|special)",
    r"(?:normal|ordinary|plain|regular) (?:hit|damage|blow)|one (?:level|step)|a (?:level|step)|downgrad\w+",
)
LANDS_AS_A_HIT = phrase(
    r"(?:lands|gets through|goes (?:in|through)) as an? (?:normal|ordinary|plain|special)(?! would)",
    r"(?:hit|blow|it) (?:still lands|lands (?:anyway|regardless|all the same))",
)
AS_SPECIAL = phrase(r"(?:land(?:s|ing)?|stands?|goes (?:in|through)) as a special(?! would)")
WARDS_OFF = phrase(
    r"(?:tr(?:y|ies|ied)|attempts?) to (?:turn|stop|catch|deflect|fend|ward|avoid|escape|get (?:clear|out of|away))",
    r"(?:tr(?:y|ies|ied)|attempts?) to \w+ (?:aside|away|clear|back)",
)
UNDEFENDED = phrase(
    r"(?:can't|cannot|no|not|never|unable to|couldn't|without) ~ (?:parr|dodg|defen|block)\w+|from behind|unaware",
    r"surprise\w*",
)
WARDED = phrase(r"(?:protection|shield|armou?r|ward\w*) spell|(?:casts?|casting|cast) (?:protection|shield|resist\w*)")
EXTRA_PROTECTION = phrase(
    r"spell|protection|magic\w*|shield (?:absorbs|soaks|stops|takes)|(?:for|from) (?:the|his|her) shield|enchant\w+",
    r"charm|cover|blade ?sharp",
)

# Wounds
DESTROYED = phrase(
    r"destroy\w+|sever(?:s|ed)|maim\w+|(?:comes?|cut|hacked|lopped|clean) off|tripled",
    r"(?:three times|triple) ~ threshold",
)
INCAPACITATED = phrase(r"incapacitat\w+|incap")
OUT_OF_IT = phrase(
    r"out of (?:the fight|it|action)|unconscious|out cold|dead|dies|dying|killed|collaps\w+|faints?|goes down|is down",
    r"he's down",
    r"down (?:he|she|it) goes|passes out|crumples?|folds?|drops|done for|is out|he's out|she's out|helpless|senseless",
)
DISABLED = phrase(
    r"disabl\w+|useless|crippl\w+|out of (?:use|commission)|hangs? limp|(?:goes|gone) (?:dead|limp)|gives (?:way|out)",
    r"(?:arm|leg|limb) (?:is )?(?:now )?out of action|unusable",
)
PAST_THE_THRESHOLD = phrase(r"(?:past|over|above|exceeds?|beats|more than) ~ threshold")
LIMB = phrase(r"limb|hand|foot|wrist|elbow|shoulder|ankle|hip|bone|joint|location|wound|result")
UNHARMED = phrase(
    r"still (?:works|working|usable|good|holds)|(?:under|below|short of|within) ~ threshold|flesh wound",
    r"(?:arm|leg|limb) (?:is )?(?:fine|holds|ok)|can still use (?:the|his|her|that) (?:arm|leg|limb)",
    r"no (?:wound|location|other|further|lasting|special|extra|ill) (?:effects?|harm)|no effect",
    r"nothing (?:is )?disabled|just hit points",
    r"(?:not|doesn't|isn't|didn't|without|never) ~ (?:disabl\w+|threshold)|not (?:quite )?enough to",
)
FIGHTS_ON = phrase(
    r"still (?:in the fight|fighting|up|standing|able|on (?:his|her|its) feet)|fights? on",
    r"(?:can|may) (?:still|keep|carry|fight|act)",
    r"keeps? (?:fighting|going|coming)|stays? (?:in the fight|up)|carr(?:y|ies) on",
)
TENDED = phrase(
    r"first aid|bandag\w+|heal(?!th)\w*|tourniquet|tied off",
    r"bind\w*|bound|staunch\w*|stanch\w*|potion|patch\w+|reviv\w+",
    r"(?:bleeding|blood) (?:has |is )?(?:stop|slow)\w*|stop\w* (?:the )?bleeding|no longer bleed\w+",
)
LAST_EFFORT = phrase(r"(?:gets?|(?:may|can) (?:have|take|make)) (?:one|a) (?:more|last|final|dying)")
NOT_YET = phrase(r"yet|until|till|this round|next round")
STUN_OVER = phrase(
    r"no longer|wears? off|worn off|clears?|cleared|shak\w+ ~ off|snap\w* ~ out of|shook|recover\w*|over|ends?"
    r"|ended|gone|done"
)
HEAD_CLEARS = phrase(r"head (?:\w+ )?(?:clears?|cleared|stops|has stopped)")
FROM_NEXT_ROUND = phrase(r"next|following|starting|rounds? \d+|rounds , \d+")
BOTH_HANDS = phrase(r"two handed|both hands|2h|2 h")

MAKES_DO = phrase(
    r"(?:other|good|off|one|wrong|spare|remaining) (?:hand\w*|arm)|left handed|switch\w*|swap\w*|shift\w*|transfer\w*",
    r"crawl\w*|drag\w*|hop(?:s|ping)?|hobbl\w+|limp(?:s|ing)",
    r"(?:in|to|into|with) (?:his|her|my|the) left",
)
_THAT_ARM = r"with ~ (?:same|bad|hurt|wounded|injured|ruined|disabled|useless) (?:left |right )?(?:arm|hand)"
WITH_HAND = {
    side: phrase(rf"(?:with|in|using) {_HIS} {side}(?: hand| arm| fist)?|{side} handed|{_THAT_ARM}")
    for side in ("left", "right")
}
ARM_THAT_HOLDS = {
    "weapon": phrase(r"(?:sword|weapon|axe|spear|mace) (?:arm|hand)|drops? ~ (?:sword|axe|spear|mace|weapon)"),
    "shield": phrase(r"shield arm"),
}
OWES_A_ROLL = phrase(r"need\w*|must|give me|owe\w*|will|have to|has to|please")
DIFFICULT = phrase(r"difficult|halved?|half")
ENCHANTED = phrase(
    r"blade ?sharp|bludgeon|speedart|fire ?blade|enchant\w+|true ?sword|strength spell|casts strength|blessed|blessing"
)
AS_NORMAL = phrase(r"(?:normal|ordinary|plain|regular) (?:hit|damage|blow)")
SPLITS = phrase(r"split\w*|twice|two (?:attacks|swings|blows|shots)|both (?:attacks|weapons)|off hand|each")
EITHER = phrase(r"either(?! [.!¶])|or")
CLOSE_COMBAT = phrase(r"close (?:combat|quarters)|inside(?= (?:his|her|your|the|@'s))")
FORCED = phrase(r"forc\w+")
STANDS_READY = phrase(
    r"(?:nobody|no one) (?:moves|has moved|is moving)|no movement|already engaged|toe to toe|in (?:dex )?order"
)
ANOTHER_FOE = phrase(r"other|another|next one|switch\w*|turns? (?:on|to)")
IN_VAIN = phrase(r"late|slow\w*|in vain|tr(?:y|ies|ied)|attempt\w*|but|into")
ONE_ROUNDS_WORTH = phrase(r"this (?:round|turn)|another|a further")
FURTHER = phrase(r"another|further|more|then")
HALF = phrase(r"half|halve[ds]?")
AT_ONCE = phrase(r"(?:starting|from) now|at once|immediately|this round")
UNDECLARED = phrase(r"undeclared|(?:not|never|without|hadn't|didn't|no|nothing) ~ declar\w+")
IN_TURN = phrase(r"first|then|next|after (?:that|him|her|which|@)|finally|last|before|in order")
TAKES_A_TURN = phrase(r"goes (?:first|second|next|last)")
BEFOREHAND = phrase(r"earlier|already|before that|missed|had (?:\w+ed|gone|swung)|meanwhile|by the way|btw")
OUT_OF_ORDER = phrase(
    r"out of (?:dex )?(?:order|sequence)|(?:no particular|any) order|order ~ matter|simultaneous\w*",
    r"(?:regardless of|whatever (?:the|your|his|her)) (?:dex|ranks?)(?! .{0,40} (?:longer|reach|spear))",
    r"ambush\w*|(?:by|has|have|with|gets?) ~ surprise|surprised|the drop on",
)
RECAP = phrase(r"recap|previously|last round")
BEFORE = phrase(r"before")
FORESTALLS = phrase(r"before (?:the )?@ (?:can|could|knows|has|gets)")
SETS_OUT = phrase(r"starts?|starting|begins?|beginning|sets? (?:off|out)|towards?|as far as")
DELAYS = phrase(r"wait\w*|delay\w*|hold\w* (?:back|off|until|(?:his|her|my) action)|until|lets? ~ (?:go|strike) first")
ONE_OF_SEVERAL = phrase(
    r"(?:other|another|second|third|two|three|four|both|each|left|right|nearer|nearest|fresh|next|new) @"
)
NOT_THE_FIRST = phrase(r"(?:other|another|second|third) @")
IMPROVISES = phrase(
    r"kick\w*|punch\w*|(?:head ?)?butts?|bites?|barg\w+|shov\w+|grappl\w+|tackl\w+|trips?|elbows|knees|stamps|pommel",
    r"(?:throws?|hurls?|flings?|lobs?) an? \w+",
)
AS_A_CHOICE = phrase(r"whichever|either|or|instead|alternativ\w+")
WOULD = phrase(r"would(?:'ve)?|could have|might have")
WHOLE_WAY = phrase(
    r"(?:whole|all the|entire|full) (?:way|distance)|(?:cover|clos)\w+ the (?:distance|gap|ground)",
    r"(?:gets? there|arriv\w+|reach\w+ ~ )\s?this (?:round|turn)",
)
ARRIVES_LATER = phrase(r"(?:arriv\w+|get(?:s|ting)? there) (?:the )?next (?:round|turn)")
APPROACHES = phrase(r"com(?:e|es|ing)|approach\w*|towards?|head\w+ (?:for|your)|bear\w+ down|at you|meet\w*")
MAY_NOT_ARRIVE = phrase(r"meets?|meeting|half ?way|towards?|if|wait\w*|comes?|steps?|middle|next (?:round|turn)")
A_NEAR_THING = phrase(
    r"more and|(?:one|any) more|another \d+|nearly|almost|(?:short|shy) of|away from",
    r"(?:under|below|less than) (?:the |his |her )?\d+ ~ to",
)
SAME_AGAIN = phrase(r"same|ditto|again(?= [.!¶])|as before|as last|once more|keeps? (?:at it|going|swinging)")
TWICE = phrase(r"twice|doubl\w+")
ROUND_ONE = phrase(r"round one|first round|opening round")
EDIT = phrase(r"edit(?:ed)?|eta|update")
