"""The phrases, in the order in which they are looked for.

They match a line's spelled words, one space apart. Each phrase that is found shrinks to one word, its kind in angle
brackets, so a later pattern can neither take its numbers nor fail to see it. `@` is a name and `§` an ability.
"""

from dataclasses import dataclass
from enum import StrEnum, auto

import pyparsing as pp

from grammars.stars.vocabulary import TRAITS


class Kind(StrEnum):
    NAME = auto()
    ABILITY = auto()
    GEAR = auto()
    PRONOUN = auto()
    TALK = auto()
    SCENE = auto()
    ROUND = auto()
    TAG = auto()
    TIER = auto()
    SPREAD = auto()
    DICE = auto()
    STARS = auto()
    BOOST = auto()
    VERSUS = auto()
    PERCENT = auto()
    SPEND = auto()
    UNPAID = auto()
    POWER = auto()
    REFILL = auto()
    DURABILITY = auto()
    FRACTION = auto()
    HP = auto()
    LEFT = auto()
    HEALING = auto()
    SUM = auto()
    DAMAGE = auto()
    STAT = auto()
    ARMOR = auto()
    PROWESS = auto()
    REACH = auto()
    DISTANCE = auto()
    AMENDED = auto()
    NUMBER = auto()
    ATTACK = auto()
    DEFEND = auto()
    CHECK = auto()
    HIT = auto()
    MISS = auto()
    PREEMPTIVE = auto()
    SACRIFICE = auto()
    UNDEFENDED = auto()
    BOTH = auto()
    AGAIN = auto()
    STOW = auto()
    DRAW = auto()
    HOLD = auto()
    CARRIED = auto()
    REPAIR = auto()
    BREAK = auto()
    REST = auto()
    FALL = auto()


@dataclass(slots=True, frozen=True)
class Group:
    """Patterns that are tried only on a line with one of these words. `0` stands for any number."""

    needs: frozenset[str]
    patterns: list[tuple[Kind, pp.Regex]]


def _group(needs: str, *patterns: tuple[Kind, str]) -> Group:
    return Group(frozenset(needs.split()), [(kind, pp.Regex(f" (?:{pattern})(?= )")) for kind, pattern in patterns])


def _gap(most: int) -> str:
    return rf"(?:[a-z@§][\w']* ){{0,{most}}}?"


N = r"\d{1,3}"
D = r"\d{1,2}(?:\.\d\d?)?"
_UNIT = r"(?:damage|armor|hp|pp|tile|durability|%|/|moon|skull|dice|uses?|left|handed)"
_BARE = rf"(?! (?:{_UNIT}|[-+x] {_gap(3)}\d|(?:points? )?of armor)\b)(?! [%/])"
_TO = r"(?:-+>|=+>|=|>|to|down to)"
_IS = r"(?:=|-+>|=>|is|makes|make|making|gives|so|that's|thats|to|for|becomes|leaves|equals|total|comes to|:)"
_WHOSE = r"(?:(?:my|your|his|her|its|their|the|a|an|@) ){0,2}"
_FACE = r"(?:star|moon|skull|blank|nothing)"
_OTHER_FACES = r"(?P<others>(?: (?:[,+&] |and |, and )?\d (?:moon|skull|blank))*)"
_TRAIT = "|".join(sorted(TRAITS))
_POWERED = r"(?: \(? ?(?:\+|plus|with|and) (?:pp (?P<power>\d)(?! star)|(?P<power_>\d) pp|(?P<one>pp))(?: \))?)?"
_MORE_DICE = r"(?P<more>(?: \+ (?!pp)(?:[a-z]+ )?\d(?! (?:pp|%|star)))*)"
_ROUNDED = (
    rf"(?: star)?(?: [,(.]?(?: ?(?:which|and|so|i'll|we) )? ?(?:(?:round\w*|call\w*) {_gap(3)}|-+> |so |~ )"
    rf"(?P<rounded>\d\d?){_BARE}(?: star)?)?"
)
_SPENDS = (
    r"(?:spend\w*|spent|pay\w*|paid|burn\w*|us(?:e|es|ed|ing)|put\w*|add\w*|costs?|costing|dump\w*|throw\w*|pop\w*"
    r"|blow\w*|sink\w*|pump\w*|push\w*|mark\w*|deduct\w*|there goes)"
)
_STANDS = r"(?:leaves|leaving|down|still|now|at|on|have|has|got|stays?|remains?|back|puts|i'm|im|keeps?|to)"

COMMANDS = [
    _group('"', (Kind.TALK, r'" [^"\d★]{1,400}? "')),
    _group(
        "/ scene round rd r",
        (Kind.SCENE, r"/ scene(?: [^ ]+){0,12}|(?:new|next|fresh) scene|scene (?:change|break|ends|over|\d+|:)"),
        (Kind.SCENE, r"(?:end of|end|change of) (?:the )?scene"),
        (Kind.ROUND, rf"(?:round|rd|r) (?P<n>{N}|one)(?! star)|(?:new|next|top of the) round(?= [.:,!-])"),
    ),
    _group(
        "give",
        (Kind.DAMAGE, rf"/ give {_gap(4)}(?:\d )?- (?P<n>{N}) (?P<taken>hp)"),
        (Kind.HEALING, rf"/ give {_gap(4)}(?:\+ )?(?P<n>{N}) (?P<taken>hp)"),
        (Kind.SPEND, rf"/ give {_gap(4)}- (?P<n>{N}) (?P<taken>pp)"),
        (Kind.REFILL, rf"/ give {_gap(4)}(?:\+ )?(?P<n>{N}) pp"),
    ),
    _group("/", (Kind.TAG, r"(?:\( )?(?P<tag>(?:\d r|\dr?|r|a\d?) / [a-z] / [a-z]{1,2}(?: \+(?= \)))?)(?: \))?")),
    _group(
        "tier",
        (Kind.TIER, r"tier (?:- )?(?P<tier>[a-fs])(?:'s)?|(?<!is )(?P<tier_>[b-fs]) (?:- )?tier|(?P<tier__>a) - tier"),
    ),
]

ROLLS = [
    _group(
        "% x * shield buckler",
        (
            Kind.PERCENT,
            rf"(?:(?P<base>\d)(?= (?:\+|x|\*|plus|with|times)) )?(?:(?:\+|x|\*|plus|with|times) {_gap(4)})?"
            rf"(?:(?P<n>{N}) %|(?<=[x*] )(?P<factor>1\.\d\d?))"
            rf"(?: (?:[(),] |<t\w+> |[a-z@][\w']* |\d (?=[a-z]|-+>)){{0,7}}?{_IS} {_gap(3)}(?P<total>{D})(?! (?:star )?(?:becomes?|-+>|goes|is|turns|up to) ){_BARE}{_ROUNDED})?",
        ),
        (
            Kind.PERCENT,
            rf"(?:shield|buckler) (?:[,)] )?{_gap(3)}{_IS} {_gap(2)}(?P<total>{D}){_BARE}(?! (?:vs|star)){_ROUNDED}",
        ),
    ),
    _group(
        "0",
        (
            Kind.DICE,
            rf"(?P<trait>{_TRAIT}) (?:\( )?(?P<n>\d)(?! (?:star|damage|pp|hp|/|%|vs) )(?: \))?{_MORE_DICE}{_POWERED}",
        ),
        (
            Kind.DICE,
            rf"(?<!<dice> )(?P<trait>(?!pp|armor|hp|damage|and)[a-z]+) (?P<n>\d){_POWERED}"
            r"(?= (?::|-+>|=) (?:\( )?(?:[★☆☾☠]|\d star))",
        ),
        (Kind.DICE, rf"(?P<n>\d) (?:dice|die){_POWERED}"),
    ),
    _group(
        "star ★ ☆ ☾ ☠ moon skull blank 0",
        (Kind.TALK, r"(?:extra|spare|more|by|margin of) \d star|\d (?:extra|spare|more|bonus|excess) star"),
        (
            Kind.VERSUS,
            rf"(?<![-+=] )(?<!<dice> : )(?P<n>{D})(?P<starred> star)? (?:vs(?: \.)?|beats|beat|ties|ties with|>|<|over"
            rf"|loses to|(?:doesn't|doesnt|does not) beat|to(?= (?:my|your|his|her|its|@|nothing|\d star) )|(?<=star )to|(?<=[.,:] \d )to(?= \d [,.]))"
            rf" {_WHOSE}(?P<other>{D}|nothing|none)(?P<starred_> star)?{_BARE}",
        ),
        (
            Kind.STARS,
            r"(?P<faces>[★☆☾☠](?: (?:[,·+] )?[★☆☾☠]| [·_](?= ))*)"
            rf"(?: (?:[(=,-] |-+> |\) \( |\) = )?(?P<said>\d) star{_OTHER_FACES})?",
        ),
        (Kind.STARS, rf"(?P<before>(?:\d (?:moon|skull|blank) (?:[,+&] |and )?)*)(?P<n>\d\d?) star{_OTHER_FACES}"),
        (Kind.STARS, rf"(?P<faces>{_FACE}(?: (?:[,/-] |and )?{_FACE})+)(?: \)? ?[=(] (?P<said>\d)(?: star)?)?"),
        (Kind.STARS, r"star [:=x] (?P<n>\d)"),
        (
            Kind.STARS,
            r"(?:(?<=[:(] )|(?<=<dice> , ))(?:\d|all) (?:moon|skull|blank)(?: (?:, |and )?\d (?:moon|skull|blank))*",
        ),
        (Kind.STARS, rf"(?<=<dice> )(?:[:=,]|-+>|\.\.+|-|for|gives|gets|got) (?:(?P<n>\d)|nothing|nada|blank){_BARE}"),
        (
            Kind.BOOST,
            rf"(?<=<stars> )(?:[,)(] )*(?:\+|plus|and|with) (?:(?P<power>\d) {_gap(2)}pp|{_gap(2)}pp(?: (?P<power_>\d))?)"
            rf"(?: [,)])?(?: {_gap(1)}{_IS} {_gap(1)}(?:(?P<total>\d){_BARE}|(?=<stars>)))?",
        ),
        (
            Kind.STARS,
            rf"(?P<loose>rolls?|rolled|gets|got|manages|(?:dodges?|blocks?|parry|parries|defends?|attacks?|defense)"
            rf"(?: roll)?(?: with| is| of)?) (?:: )?(?:an? |only |just )?(?P<n>\d){_BARE}(?= (?:[.,!;)]|and|so|to|vs|as|too|also|$))",
        ),
    ),
]

COUNTS = [
    _group(
        "durability uses use",
        (Kind.DURABILITY, rf"durability {_gap(3)}(?:[:(] )?(?P<before>{N}) (?:{_TO}|- 1 =) (?P<n>(?:- )?{N})"),
        (Kind.DURABILITY, rf"(?P<before>{N}) {_TO} (?P<n>{N}) durability"),
        (Kind.TALK, r"(?:-|loses|lose|costs|minus|down|by) (?:1|one) durability|durability (?:- 1|\w+ (?:down )?by 1)"),
        (Kind.DURABILITY, rf"(?P<n>{N})(?: / {N})? (?:durability(?! \d)|uses? (?:left|remaining))(?: left)?"),
        (Kind.DURABILITY, rf"durability (?:[:=] |-+> )?{_gap(5)}(?:: )?(?P<n>{N})(?: / {N})?(?! (?:damage|pp|hp))"),
    ),
    _group(
        "pp spent",
        (
            Kind.POWER,
            rf"pp (?:[:(] )?{_gap(2)}(?P<before>{N})(?: / {N})? (?:{_TO}|- \d =) (?P<n>{N})(?: / {N})?{_BARE}",
        ),
        (Kind.POWER, rf"(?P<before>{N}) (?:pp )?(?:{_TO}|- \d =) (?P<n>{N}) pp(?: left)?"),
        (Kind.POWER, rf"(?<!\d )pp (?:[:=] )?{_gap(2)}(?P<n>{N}) (?:/|of) (?P<most>\d)"),
        (Kind.POWER, rf"(?P<n>{N}) (?:/|of|out of) (?P<most>\d) pp(?: left)?"),
        (Kind.POWER, rf"(?P<n>{N}) pp (?:left|remaining|remains?|to go|in the \w+)"),
        (Kind.POWER, r"(?P<empty>(?:no|out of) (?:more )?pp (?:left|now)|out of pp|pp (?:is |all )*(?:empty|dry))"),
        (Kind.POWER, rf"(?:start|begin)\w* {_gap(4)}(?P<n>{N}) pp"),
        (
            Kind.UNPAID,
            rf"(?:no|without|not|never|\w+n't|dont|didnt|havent) {_gap(4)}(?:1 )?pp(?: spent| needed| cost)?",
        ),
        (Kind.UNPAID, r"(?:haven't|havent|not|didn't) spent? any\w*|0 pp (?:spent|used)|for 0 pp"),
        (Kind.REFILL, rf"(?:regain|recover|restor|refill|refresh|refund|gain|award|reset)\w* {_gap(3)}(?:{N} )?pp"),
        (
            Kind.REFILL,
            rf"(?:{N} )?pp {_gap(2)}(?:back(?! to \d)|refill\w*|refresh\w*|restored|resets?|refunded)|full pp",
        ),
        (
            Kind.SPEND,
            rf"(?:{_SPENDS} {_gap(3)}|(?:for|with|-|\+|minus|plus) (?:my |another )?)(?P<n>{N}) (?:more |of my \d |of my )?pp",
        ),
        (Kind.SPEND, rf"(?P<n>{N}) pp (?:spent|paid|used|gone|burn\w+|off|cost|(?=(?:for|to|on|into|in) ))"),
        (Kind.SPEND, r"(?P<n>\d) pp(?= (?:for|to|on|into|in) )|pp (?:spent : |- )(?P<n_>\d)"),
        (Kind.POWER, rf"{_STANDS} (?:(?:me|you|him|her|@|with|at|on|to|only|just|my|all) ){{0,3}}(?P<n>{N}) pp"),
        (
            Kind.POWER,
            rf"(?<!\d )pp (?:(?:left|remaining|now|is|at|:|=|-+>|down|to|still|stays|back|drops|goes) ){{0,4}}"
            rf"(?P<n>{N})(?! (?:damage|hp|armor))",
        ),
        (Kind.SPEND, rf"{_SPENDS} {_gap(3)}(?P<some>pp)|(?:last|another|only|\+|with) pp"),
        (Kind.POWER, rf"(?P<n>{N}) (?P<bare>pp)"),
    ),
    _group(
        "0 armor unarmored unarmoured",
        (Kind.SPREAD, r"\( (?P<n>\d) (?:-|to) (?P<most>\d)(?: bonus)?(?: damage)? \)"),
        (Kind.SPREAD, r"(?<![-+=] )(?P<n>\d) (?:-|to) (?P<most>\d) (?:bonus |weapon )?damage"),
        (
            Kind.SPREAD,
            rf"(?:(?<=<tag> )|(?<=<tier> )|(?=(?:does|deals|range|damage) ))(?:[,:=(-] )?{_gap(3)}(?P<n>\d) (?:-|to) "
            rf"(?P<most>\d)(?! {_gap(2)}[-+=])(?! armor)",
        ),
        (
            Kind.FRACTION,
            rf"(?<!/ )(?P<hp>hp (?:: )?)?(?P<n>(?:(?<=[a-z] )- )?{N}) (?:/|out of) (?P<most>{N})(?! /)(?P<hp_> hp)?",
        ),
        (Kind.FRACTION, rf"(?P<n>{N}) of (?P<most>\d\d)(?P<hp> hp)?"),
        (
            Kind.HP,
            rf"hp (?:: )?(?P<before>{N}) {_TO} (?P<n>{N})|(?<![-+] )(?P<before_>{N}) (?:- {N} =|{_TO}) (?P<n_>{N}) hp",
        ),
        (
            Kind.REACH,
            r"(?:range|reach) (?:of |is |: |only )*(?P<n>\d\d?)(?: tile)?|(?P<n_>\d) (?:tile )?(?:range|reach)",
        ),
        (Kind.DISTANCE, r"(?P<n>\d\d?) tile"),
        (
            Kind.PROWESS,
            r"prowess (?:stat |of |is |: |only |= )*(?P<n>\d)(?! (?:pp|hp|armor) (?!:|\d))|(?P<n_>\d) prowess",
        ),
        (Kind.HEALING, rf"(?:heal|regain|restor|recover|regen)\w* {_gap(3)}(?:\+ )?(?P<n>{N})(?: hp)?(?! [-+])"),
        (Kind.HEALING, rf"(?<!\d )\+ (?P<n>{N}) hp|(?P<n_>{N}) hp back"),
    ),
]

AFTER_SUMS = [
    _group(
        "0 armor unarmored unarmoured damage minimum nothing",
        (
            Kind.DAMAGE,
            rf"(?:-|minus|less|after) {_gap(3)}(?P<soaked>\d) {_gap(4)}(?:, )?{_IS} {_gap(3)}(?P<n>{N})(?: damage)?",
        ),
        (Kind.DAMAGE, rf"(?:-|minus|less|after) {_gap(3)}armor (?:, )?{_IS} {_gap(2)}(?P<n>{N})(?: damage)?"),
        (Kind.TALK, r"(?:weapon|bonus) damage (?:is |: |of )?\d|\d (?:weapon|bonus) damage"),
        (
            Kind.STAT,
            rf"damage (?:stat (?:of |is |: |= )?|is (?=\d and))(?P<n>{N})|(?P<n_>{N}) damage stat|stat (?:is )?(?P<n__>\d)",
        ),
        (Kind.ARMOR, r"(?P<n>\d\d?) (?:points? of |of )?armor(?! \d)|(?P<none>no armor|unarmou?red)"),
        (Kind.ARMOR, r"armor (?:of |is |: |= |value |<tier> |\( )*(?P<n>\d\d?)(?! (?:damage|hp) (?!\d))"),
        (Kind.ARMOR, r"(?:soaks|absorbs|stops|takes off|reduces \w+ by) (?:only )?(?P<n>\d)(?P<passing>)(?: damage)?"),
        (
            Kind.DAMAGE,
            rf"(?P<least>minimum) (?:[,:(=.-] |<tier> |[a-z@][\w']* ){{0,6}}?(?P<n>\d){_BARE.replace('damage|', '')}(?: damage)?",
        ),
        (Kind.DAMAGE, r"(?P<n>\d) (?:damage )?(?:\( )?(?P<least>minimum)(?: damage)?"),
        (
            Kind.DAMAGE,
            rf"(?P<n>{N}) (?:damage )?(?:\( )?(?:(?P<gross>before|pre -|minus|less)|after|through|past) {_gap(2)}armor",
        ),
        (
            Kind.DAMAGE,
            rf"(?P<taken>takes?|taking|took|loses?|lost|suffers?|eats?) (?:the |a |another |full |only |just |all )*"
            rf"(?P<n>{N})(?: damage| hp)?(?! (?:steps?|swings?|more \w+s|of them|turns?|rounds?))",
        ),
        (Kind.DAMAGE, rf"(?<![\d@] )- (?P<n>{N}) (?P<taken>hp)|(?<=@ )- (?P<n_>{N}) (?P<taken_>hp)(?! left)"),
        (Kind.DAMAGE, rf"(?P<n>{N}) (?:total |more |\w+ing |fire |poison |blunt |magic )?damage(?! \d)"),
        (
            Kind.DAMAGE,
            rf"(?P<n>{N}) (?:(?:gets?|goes|go|comes) (?:through|in)|after (?:its|his|her|your|my|the)|total)",
        ),
        (Kind.DAMAGE, rf"total (?:: |is |of |= )?(?P<n>{N}){_BARE}"),
        (Kind.HP, rf"(?P<n>{N}) hp(?! \d)(?P<left> left| remaining)?(?P<each> each)?"),
        (Kind.HP, rf"hp (?:[:=] |-+> )?(?:(?:left|now|is|at|down|to|still|:) ){{0,3}}(?P<n>{N})"),
        (Kind.DAMAGE, rf"(?P<labelled>damage) (?:[:=] |is |of |dealt (?:: )?)?(?P<n>{N})"),
        (
            Kind.DAMAGE,
            rf"(?:deals?|dealing|dealt|does|do|doing|for) (?:a |just |only |another |the full )?(?P<n>{N}){_BARE}(?= [^a-z]| to | on | and | after | $)",
        ),
        (
            Kind.DAMAGE,
            r"(?P<none>no damage|(?:takes?|does|deals?) nothing|nothing (?:gets|goes) through"
            r"|(?:soaks|absorbs|stops|eats) (?:it all|all of it|the lot|everything|the whole \w+))",
        ),
        (Kind.DAMAGE, r"(?P<least>minimum)(?: weapon)? damage"),
        (
            Kind.LEFT,
            rf"(?:down to|leaves|leaving|drops to|left (?:on|at|with)) (?:(?:me|you|him|her|it|@|with|at|on) ){{0,3}}(?P<n>{N}){_BARE}",
        ),
        (Kind.LEFT, rf"(?P<n>{N}|none) (?:left|remaining)|(?:at|on) (?P<n_>{N})(?= [.,!;)]| now| $)"),
        (Kind.LEFT, rf"(?<=@ )(?:: )?(?P<n>{N})(?= [.,!] | $)"),
        (Kind.LEFT, rf"(?<=@ )(?:[:(] )?(?P<before>{N}) (?:-+>|=>|>) (?P<n>{N})"),
        (
            Kind.AMENDED,
            rf"(?:should (?:be|have been|read)|make (?:it|that)|meant?|it's|its|that's|thats|so|oops|actually|sorry ,?)"
            rf" (?:only |just )?(?P<n>{N}){_BARE}(?= [^a-z]| not | then | sorry | $)|(?P<n_>{N})(?= (?:, )?(?:not \d|sorry|i mean|rather))",
        ),
    ),
    _group(
        "sacrificial take takes taking took eat eats eating no not doesn't doesnt can't cant don't dont won't without",
        (Kind.SACRIFICE, r"sacrificial(?: strike| attack| striking)?"),
        (
            Kind.UNDEFENDED,
            r"(?:no|not|doesn't|doesnt|can't|cant|cannot|don't|dont|won't|without) (?:\w+ ){0,3}?"
            r"(?:dodg|block|react|defen|parr)\w*|(?:takes?|taking|eats?|eating) (?:the|this|that) (?:hit|blow|attack)",
        ),
    ),
    _group(
        "hit hits lands land connects connect through miss misses missed blocked dodged parried avoided avoids tie "
        "ties tied whiff whiffs wide deflected evaded passed passes past failed fails fail good turn go comes come goes going leap leaps flies jumps",
        (
            Kind.ATTACK,
            r"my (?:turn|go)|(?:comes?|goes|go|going|leaps?|flies|jumps?) (?:\w+ )?(?:at|for)(?= (?:@|you|him|her|it|the) )",
        ),
        (Kind.ATTACK, r"(?:to|i|i'll|ill|gonna|and|me) hit(?= (?:him|her|it|the|@|with|back|:|<\w+>))"),
        (Kind.TALK, r"(?:to|a|first|next|last|best|that|this|the|one|per|any|every) hit(?<!a hit)|hit or miss"),
        (Kind.MISS, r"fails? to (?:hit|land|connect)|nothing (?:hits|lands|connects)"),
        (Kind.HIT, r"hits?(?! (?:the|a|an|only|nothing|air|empty|thin|your|his|her|my|its|with) )|connects"),
        (Kind.HIT, r"(?P<soft>hits?|lands?|connect|(?:gets|goes) through|failed|fails)"),
        (Kind.MISS, r"(?P<soft>ties?(?! (?:goes|go) to)|tied|no good|passed|(?:you're|i'm|im|he's|she's) past)"),
        (
            Kind.MISS,
            r"miss|misses|missed|blocked|dodged|parried|avoided|avoids|whiffs?|goes wide|deflected|evaded"
            r"|ties? (?:goes|go) to (?:the )?defen\w+",
        ),
    ),
    _group(
        "both same one single simultaneously too well also follow follows following followup second extra bonus offhand",
        (Kind.TALK, r"(?:in|with) both hands|both (?:hit|miss|land|of you)|you both"),
        (
            Kind.BOTH,
            r"(?P<follows>too(?= [.!,:]| $)|as well|also|follow\w* (?:it |that )?(?:up|through|with)|followup|(?:second|extra|bonus|offhand)(?= attack))",
        ),
        (
            Kind.BOTH,
            r"(?P<at_once>both (?=(?:\w+ ){0,4}(?:at once|together|at the same time|in (?:one|a single) \w+) )\w+)",
        ),
        (
            Kind.BOTH,
            r"both(?<=with both)|both(?<=swing both)|both(?<=swings both)|both(?= (?:of )?(?:my |his |her )?\w+s [,.:!])"
            r"|(?:same|in one|single) (?:action|turn|motion|attack|swing|move|breath)|simultaneously",
        ),
    ),
    _group(
        "away down back aside up out inventory pack switch switches switching swap swaps swapping knocked left behind",
        (Kind.CARRIED, r"inventory|backpack|in (?:my|his|her|the|your) (?:pack|bag)|not equipped"),
        (
            Kind.STOW,
            r"(?:put|puts|putting|sets?|setting|lays?|toss\w*|throws?|casts?) (?=(?:\w+ ){0,4}(?:away|down|aside) )"
            r"(?:away|down|aside|my|his|her|the)|(?:on|across|over|onto) (?:my|his|her|your) back"
            r"|(?:knocked|knocks|ripped|rips|torn|tears|flies|wrenche\w) (?=(?:\w+ ){0,3}(?:out of|from|away|off) )\w+"
            r"|left (?:my|his|her|the|your)",
        ),
        (
            Kind.DRAW,
            r"(?:pick|pull|take|tak|get|snatch|whip|bring)\w* (?:(?=(?:\w+ ){1,3}(?:back up|out|back on) )\w+|up|out)"
            r"|(?:switch|swap|chang)\w* (?:\w+ ){0,1}?to|(?:switch|swap)\w*",
        ),
    ),
]

RETRACTION = pp.Regex(
    r" (?:oops|whoops|woops|my (?:bad|mistake|fault|error)|mb|scratch that|strike that|never ?mind|nvm|retcon\w*|undo"
    r"|ignore (?:that|the|my)|correction|correcting|corrected|i meant?|typo|misread|miscount\w*|forgot|good catch"
    r"|(?:you're|youre|ur|your|@ is|@) right|take (?:that|it) back|should (?:be|have|'ve)|should've|redo|rewind|edit"
    r"|wait|hang on|hold on|hold up|actually|sorry|disregard|void|cancel\w*|withdraw\w*|fixed|fixing|instead"
    r"|doesn't count|didn't happen|(?:oh|ah) (?:right|yeah|true|duh))(?= )"
)
"""Words with which someone takes back, or puts right, what was said."""
