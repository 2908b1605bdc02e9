"""What people say about play: a table's own rules, slips and second rolls."""

from grammars.brp.phrases import phrase

# What the GM changes for one fight
FREE_PICK = phrase(r"(?:may|can|gets? to|free to) (?:pick|choose|call) ~ locations?")
UNARMORED = phrase(
    r"unarmou?red|(?:no|nobody has|without|out of) (?:his |her |your |their |any )?(?:armou?r|helmets?) (?:on|tonight)",
    r"(?:took|takes|taken|has|with|left) (?:his|her|your|their) (?:armou?r|helm\w*|mail|greaves) (?:off|behind|at)",
    r"(?:not|isn't|aren't) (?:wearing|in) ~ (?:armou?r|helm\w*|mail)|bare ?headed|naked",
)
GIVES_A_BONUS = phrase(
    r"(?:have|take|add|gets?|give you) (?:another |an extra |a bonus of |a )?\d\d|\d\d (?:on top|extra|more)"
)
EVERY_BLOW = phrase(r"all|every\w*|any\w*|instead|in here|from now|this fight")
NO_PENALTY = phrase(r"(?:no|without(?: the)?|waiv\w+ the|forget the) (?:- \d+|penalty|minus)|at full (?:skill|value)")
BLOODLESS = phrase(
    r"undead|zombies?|skelet\w+|corpses?|golems?|construct|statue|mumm(?:y|ies)|wights?|automatons?|bloodless"
)
IMPROVED = phrase(r"(?:went|gone|now|is) up (?:to|from|by)|rais\w+ ~ to|improved|ticks?|experience|train(?:ed|ing)")

# Second thoughts
OWNS_UP = phrase(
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
AGREES = phrase(
    r"(?:you|he|she|it|they) (?:do|does|did|is|are|should|was)(?= [.,!])|yes|yep|true|agreed|indeed|quite so"
)
PUTS_RIGHT = phrase(
    r"afraid|no attack|whole (?:round|turn)|not allowed|disallow\w*|pick one|the (?:limit|most)|at most",
    r"should(?:'ve| have| be| read|n't)?|actually|really",
    r"(?<=\w )not (?:an? |the |your )?(?:\d+|special|critical|crit|\d*d\d+)|, not",
    r"(?:isn't|is not|wasn't|was not|aren't) (?:an? |quite )",
    r"(?:only|just) (?:an? )?(?:\d+|normal|ordinary|plain|success|special)",
    r"rather than|instead|i make (?:it|that)|i(?:'ve| have)? (?:used|counted|changed|adjusted|treated)",
    r"i'll (?:use|treat|read)",
    r"remember|careful|mind you|note that|can't|cannot|one or the other|not both|too (?:far|many|high|much)",
)
AGAIN = phrase(
    r"re ?roll\w*|(?:go|going|throw\w*|once) (?:\w+ ){0,2}again|(?:roll\w*|try|trying) ~ again",
    r"(?:another|one more) (?:go|try|roll)|rolled (?:it|that|the \w+) over(?! \w)",
    r"second (?:try|go|attempt)|do ?over|(?:here's|here is|rolled|rolling|have) another(?= [:,.=(-])",
)
REROLLS = phrase(r"re ?roll\w*|roll\w* (?:\w+ ){0,2}again|do ?over")
FIRST_STANDS = phrase(
    r"double (?:click|post|roll)\w*|twice by|first (?:one |roll )?(?:stands|counts)",
    r"(?:use|keep|take|using|keeping|taking) the first|ignore the (?:second|extra|last)",
)
NOT_THIS_TURNS = phrase(
    r"roll(?:s|ing)? for (?:@ (?:as|since|too|while)|(?:the|my|his|her) (?:dog|horse|familiar|wolf|hound|squire))",
    r"and for (?:the|my|his|her) \w+(?= :)|i'll (?:run|play|take over) the",
    r"(?:set|rolls) (?:for|in advance for) (?:the )?(?:round after|next round|following round)",
)
FOR_EXAMPLE = phrase(r"say|suppose|hypothetically|for example")
NEW_FIGHT = phrase(r"(?:new|next|second|another) (?:fight|combat|encounter|battle)")
EXPERIENCE = phrase(
    r"(?:experience|improvement|xp|skill gain) (?:rolls|checks)(?! (?:at the end|after|later|when|once))",
    r"roll (?:for )?(?:your )?(?:experience|improvement|ticks)",
)
