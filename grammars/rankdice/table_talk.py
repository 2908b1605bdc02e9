"""Cues for talk about the play: other days, questions, second thoughts and stray rolls."""

from grammars.rankdice.cues import Cue

ANOTHER_DAY = Cue(
    r"next (?:week|time|month)|last (?:week|time|night|month)|tomorrow|yesterday|afterwards?|after this|later"
    r"|on (?:mon|tues|wednes|thurs|fri|satur|sun)day"
)
FIRST_STANDS = Cue(r"first|1st|original|(?:ignore|disregard|scratch|not) (?:the |that )?(?:second|2nd|last)")
MISCLICK = Cue(
    r"wrong (?:dice|die|sides|size)|sides|ignore|disregard|scratch|typo|misclick\w*|double (?:- )?click\w*|meant"
    r"|not \d*d\d+"
)
LOOKS_BACK = Cue(r"used|was|were|that'?s (?:both|all)")
REROLL = Cue(r"do (?:it )?over|re (?:- )?roll\w*|reroll\w*|(?:roll|rolling) (?:\w+ ){0,3}again")
APOLOGY_FOR = Cue(r"sorry (?:about|for) (?:the|my)")
"""One for the delay or the typing, which takes nothing back."""
RECALLS = Cue(r"(?:it'?s|it is|since|because|cause|cos) (?:\w+ ){0,2}new")
ELSEWHERE = Cue(
    r"(?:last|next|other|another) (?:week|quest|session|month|year|rank)(?:'s)?|other room|next room is|used to be"
    r"|(?<=was )(?:going to|gonna)|bday|birthday|signups?"
)
OUT_OF_PLAY = Cue(r"irl|in real life|recap")
BYGONE = Cue(r"last night|yesterday")
"""A line that has this, and nothing of the fight, is about that day from end to end."""
ELSEWHERE_WORDS = frozenset(
    [
        *"week week's quest session month year rank room used going gonna bday birthday signup signups".split(),
        *("irl", "life", "recap", "last week", "next week", "last night", "yesterday"),
    ]
)
"""A line has one of these if it has any of those."""
RULES_QUESTION = Cue(
    r"^(?:what if|what happens|what other|how (?:much )?(?:does|do you|do \w+s|would)"
    r"|what(?:'?s| is| does) (?:an?|the (?:penalty|rule|difference)))"
)
TERMS = Cue(r"until|till|til|turns?|dc|helpless|(?:this|the) (?:fight|combat)|-\s?\d")
IN_JEST = Cue(r"stunned (?:that|by how|at)|can (?:leave|make|get)")
RETRACTS = Cue(
    r"nvm|never ?mind|scratch that|no wait|oh wait|doh|cancel that|take (?:that|it) back|(?:ignore|disregard)$"
    r"|ignore the (?:skill|cm|spell)|(?:full|normal|regular) (?:damage|attack) then|^\W*(?:k|ok|okay|fine) just the"
)
USELESS = Cue(r"useless|no (?:good|use|help)|(?:isn'?t|not) allowed|(?:won'?t|doesn'?t) (?:work|help)")
FOR_ANOTHER = Cue(r"(?:rolling|now|this one'?s|and) for (?!damage|dmg|luck|fun|real)\w+")
FOR_FUN = Cue(
    r"for (?:fun|luck|kicks|giggles|the heck)|test\w*|warm\w* up|practice roll|bored|idle"
    r"|just (?:rolling|checking|seeing|curious)"
    r"|to see (?:if|whether)|not (?:an attack|my turn|a real)|jk|kidding|flip|loot"
    r"|high(?:est)? (?:roll )?(?:takes|wins|gets)"
)
