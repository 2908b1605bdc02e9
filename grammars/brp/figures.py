"""What each number on a line is: a roll, a chance, armor, hit points left...

The patterns are tried in order, surest first. Each names numbers that no earlier one has named, and can lean on those
that are. A number that none of them names is left alone, so it can accuse nobody.
"""

from functools import cache, lru_cache

import pyparsing as pp

from grammars.brp.cues import Cue, cues, shape_pattern

_ASIDE = "(?: OPEN [^ FIGURE OPEN CLOSE BREAK]{1,6} CLOSE )"
_WORKS_ON = "(?! PERCENT | [SIGN SLASH TIMES] N )"

_UNITS = (
    "(DISTANCE= N) METRES",
    "(?<! FOR WORD ) (?<! FOR ) RANGE [OF IS COLON]? (REACH= N) (?! PERCENT | COLON | [EQUALS IS] )",
    "(SPENT= N) MP | MP COLON? (SPENT= LOW)",
    "(RATE= LOW) [HP DAMAGE POINTS]{0,2} (?: [OF TO FROM IN] BLEED )? PER_ROUND",
    "(DURATION= LOW) [WORD ALL]? (?: ROUNDS | ROUND (?! N ) )",
    "[ROUND ROUNDS] HASH? (NUMBERED= LOW (?: [AND TO MINUS] LOW )? ) (?! PERCENT | SLASH )",
    "[GUARDING SHIELD ATTACK] HASH (ORDINAL= FEW)",
    "[GUARDING SHIELD] (ORDINAL= FEW) (?= [JOIN ON WITH HIS MY THE WEAPON SHIELD ROLLED]{0,4} [N D100 MINUS] )",
    "^ (ITEM= LOW) [STOP CLOSE] (?! END )",
    "^ ON? (RANKED= N) [COLON DASH] (?! N | LEVEL | PART ) | STOP ON? (RANKED= LOW) COLON (?= THE? [NAME NAMES WORD] )",
    "NAME OPEN (RANKED= LOW) CLOSE",
)
_DICE = (
    "D100 [JOIN ROLLED IS A]{0,4} (OTHER= N) CLOSE EQUALS (ROLL= N)",
    f"D100 [JOIN ROLLED IS A FOR]{{0,4}} (ROLL= N) {_WORKS_ON} (?! [COLON EQUALS] N )",
    f"[D20 LOCATION] {_ASIDE}? [JOIN ROLLED]{{0,3}} (OTHER= LOW CLOSE? PLUS TEEN) [EQUALS IS] (SPOT= N)",
    f"D20 LOCATION? {_ASIDE}? [JOIN ROLLED IS A OF FOR LOCATION YOU]{{0,4}} (SPOT= N) (?! PERCENT )",
    f"LOCATION {_ASIDE}? (?: [COMMA ON]{{0,2}} THE? WORD CHART? )? [JOIN ROLLED IS A OF HASH]{{0,3}} (SPOT= N)"
    " (?! PERCENT | [MINUS LESS] N | DAMAGE | ARMOR | TO )",
    "(?<! THRESHOLD ) PART OPEN ROLLED? (SPOT= LOW) CLOSE (?! THRESHOLD )",
    "(SPOT= LOW) (?: [ON FOR] THE? (?: WORD? CHART | LOCATION | D20 ) | OPEN D20 )",
    "[STOP ASK] (SPOT= LOW) COMMA? [IS EQUALS] THE PART (?= BREAK )",
    "CHART [JOIN ROLLED]{1,2} (SPOT= LOW) [JOIN IS THE]{0,2} PART",
    "DIE (FLAT= SIGN LOW ) (?! ARMOR )",
    "(?<! [PLUS COLON EQUALS] ) (FLAT= LOW) PLUS DIE | MAX [DAMAGE JOIN]{0,2} (FLAT= LOW) PLUS DIE",
    "FLAT (FLAT= PLUS LOW)",
    "(RESULT= N) DAMAGE? OPEN DIE (?: SIGN [DIE FLAT] ){0,5} CLOSE (?! [COLON EQUALS] N [^ BREAK COMMA] )",
    f"[DIE FLAT] (?: PLUS? BONUS )? {_ASIDE}? (?: [FOR AND WORD DAMAGE BONUS SCALED YOU]{{1,3}} (?= ROLLED | COLON ) )?"
    " (?: CLOSE? [COLON EQUALS DASH COMMA DOTS ROLLED IS FOR ME A]{0,3} OPEN? ) (TERM= N"
    " (?: CLOSE? (?: PLUS OPEN? N | [COMMA AND] PLUS? LOW (?= [PLUS EQUALS CLOSE] | COMMA [PLUS LOW] | AND LOW )"
    " ) ){0,8} ) (?! PERCENT | DIE )",
    "DIE [^ FIGURE BREAK USING SPOT]{1,8} ROLLED A? (TERM= [FEW SMALL])",
    "TERM CLOSE? [EQUALS IS] (RESULT= N)",
)
_BODY = (
    "CON TIMES (OTHER= LOW) | (OTHER= LOW) TIMES CON",
    "CON [OF IS OPEN]? (STAT= [SMALL TEEN]) (?! PERCENT )",
    "STAT TIMES (OTHER= LOW)",
    "THRESHOLD (?: [FOR OF IN ON] OWNED? PART )? [OF IS COLON OPEN JUST WORD]{0,2} (LIMIT= LOW) (?! SLASH )",
    "(LIMIT= LOW) MINUS? [POINTS HP]? PART? THRESHOLD",
    "BLEED [ON FOR IS OF JOIN TAKES NAME HIM A WORD MINUS]{0,3} (RATE= FEW) (?! SLASH | OF N | REMAINING )",
    "(RATE= LOW) [HP POINTS DAMAGE WORD]{0,2} [TO FROM FOR OF IN]? THE? BLEED",
    "HEALS [NAME HIM HIS FOR]{0,2} (HEALED= LOW) | (HEALED= LOW) [HP POINTS]{0,2} HEALS",
)
_RANKS = (
    "[DEX RANK] [OF IS COLON EQUALS NOW]{0,2} (RANKED= N) (?! PERCENT )"
    " | RANK MINUS (RANKED= [FEW SMALL]) (?= BREAK | COMMA )",
    "DEX SLASH (COST= [FEW SMALL]) | DEX [^ FIGURE BREAK]{0,6} LEAVES [ME HIM HIS] ON (RANKED= LOW)",
    "(RANKED= LOW) (COST= (?: [SLASH MINUS] LOW ){1,4} ) [JOIN IS ME]{0,3} [RANK DEX]",
    "(?<! MINUS ) (RANKED= TEEN) DEX",
    "(RANKED= LOW) (COST= (?: CLOSE? [SLASH MINUS] LOW ){1,4} ) CLOSE? [EQUALS IS] [DEX RANK]",
)
_RANK_WORKING = (
    "[RANKED COST] [^ FIGURE BREAK COLON]{0,6} [MINUS SLASH LESS] OPEN? (COST= LOW) (?! PERCENT | ARMOR )",
    "COST [^ FIGURE BREAK COLON]{0,4} PLUS (COST= LOW)",
    "[COST SPENT] [^ FIGURE BREAK COLON]{0,5} [EQUALS IS] [TO ON MINUS]? (RANKED= LOW) (?! PERCENT )",
    "RANKED [^ FIGURE BREAK COLON]{0,4} SCALED [^ FIGURE BREAK COLON]{0,5} [EQUALS IS TO] (RANKED= LOW) (?! PERCENT )",
    "RANKED [EQUALS IS DOWN_TO] (RANKED= LOW) (?! PERCENT )",
)
_CHANCES = (
    "[N CHANCE] PERCENT CLOSE? MINUS (ROLL= N) (?= [COMMA DASH OPEN]? [LEVEL BREAK NOT] )",
    "(CHANCE= BIG) (?= PERCENT? [^ FIGURE BREAK COLON]{0,3} [SIGN LESS] [TEEN BIG] | SLASH [FEW SMALL] [^ SLASH]"
    " | TIMES FEW | COMMA? SCALED )",
    "[SIGN LESS] (MODIFIER= BIG | N (?= PERCENT ) )",
    "CHANCE PERCENT? DASH (MODIFIER= N) (?= PERCENT | [^ FIGURE BREAK COMMA]{0,3} EQUALS )",
    "(?<! HP ) (CHANCE= N) (?: SLASH (CHANCE= N) )? PERCENT",
    "CHANCE PERCENT? DASH (MODIFIER= N) (?= [^ FIGURE BREAK COMMA]{0,3} EQUALS )",
    "CHANCE PERCENT? (OTHER= OPEN? SLASH? LOW SLASH LOW )",
    "CHANCE PERCENT? [SLASH TIMES] (OTHER= [FEW SMALL])",
)
_CHANCE_WORKING = (
    "(?<! ROLLED ) (?<! ROLLED A ) (CHANCE= BIG) [IS DOWN_TO] CHANCE",
    "[HAS WITH ROLLED ON TAKES IS] A? PLUS (MODIFIER= TEEN) (?= [TO FOR VS ON] )"
    " | [HAS WITH ROLLED ON] A? MINUS (MODIFIER= TEEN) (?= [^ FIGURE BREAK]{0,10} CHANCE )",
    "MODIFIER PERCENT? CLOSE [SLASH TIMES] (OTHER= [FEW SMALL])",
    "[CHANCE MODIFIER] [^ FIGURE BREAK COLON]{0,9} [SIGN LESS] (MODIFIER= TEEN)",
    "(?: MODIFIER | CHANCE [^ FIGURE BREAK COLON]{0,6} [SCALED OTHER] ) [^ FIGURE BREAK COLON ROLLED]{0,6}"
    " [EQUALS IS TO] (CHANCE= N) (?! COMMA? LEVEL )",
)
_ARMOR = (
    "[TAKES THROUGH ARMOR DAMAGE PART] [^ BREAK OPEN USING]{0,4} OPEN"
    " (BEFORE= [TEEN BIG] | SMALL (?<! ARMOR . . ) ) HP? EQUALS (LEFT= N) HP? CLOSE (?= BREAK | COMMA | AND )",
    "(?<! DOWN_TO ) (?<! TO ) (TAKEN= LOW) PAST OWNED WORD ARMOR",
    "(GUARD= LOW) MINUS? POINTS? OF? HIS? WORD? PART? ARMOR",
    "[LESS MINUS] OWNED? (GUARD= LOW) (?! SLASH N | HP? [BREAK] (?<= [ON TO DOWN_TO] . . . ) )",
    "LOW [DAMAGE PART TO IN THE]{1,4} DASH (GUARD= LOW) (?= [^ FIGURE BREAK]{0,3} EQUALS )",
    "ARMOR [^ FIGURE BREAK IS HE NAME AND COMMA]{0,3} (?: DOWN_TO | [LEAVES WORD] [HE THE] TO ) (TAKEN= LOW)"
    " | [DOWN_TO TO] (TAKEN= LOW) PAST OWNED? WORD? ARMOR",
    "PART [COMMA AND]{1,2} HIS WORD TAKES (GUARD= LOW) (?= [BREAK COMMA] | OF )",
    "ABSORBS [JUST ALL HIM]? (GUARD= LOW) | (GUARD= LOW) POINTS? IS? [STOPPED ABSORBS] [PAST COMMA BREAK]",
    "(?: BREAK | ^ ) [^ GUARD BREAK]{0,60}? (?<! [NOT THROUGH] ) (?<! THROUGH OWNED ) ARMOR (?: [ON OF] OWNED? PART"
    " | WORD )?"
    " [IS OF COLON OPEN TAKES JUST HAS]{0,2} (GUARD= LOW) (?! SLASH | THROUGH | DAMAGE | TO | REMAINING | HP )",
)
_HIT_POINTS = (
    "(?<! USING ) (LEFT= LOW) HP? [SLASH OF] HIS? (FULL= N) (?! PERCENT | SLASH | EQUALS | JOIN? A? LEVEL )",
    "[ATTACK HIT MISS] ON? THE? NAME (ROLL= BIG) SLASH (CHANCE= BIG) (?! HP | SLASH )",
    "[NAME HP ON DOWN_TO IS TO] COLON? (LEFT= BIG) HP? [SLASH OF] (FULL= BIG) (?! PERCENT | SLASH | JOIN? LEVEL )",
    "FROM (BEFORE= N) HP? [TO DOWN_TO] MINUS? (?: (LEFT= N) | LEFT )",
    "[NAME HP] [COLON OPEN]? (BEFORE= N) HP? [EQUALS TO DOWN_TO] MINUS? (?: (LEFT= N) | LEFT )",
    "DOWN_TO MINUS? (LEFT= N) (?! PERCENT ) | BREAK (BEFORE= LOW) EQUALS (LEFT= LOW) HP? BREAK",
    "[WITH ON HAS] HIS? ALL (LEFT= N) HP | [BREAK COMMA] NOW ON? (LEFT= LOW) BREAK",
    "(?<! [TAKES FOR] ) (LEFT= N) HP (?= [COMMA AND]{1,2} (?: [ARMOR DEX] | GUARD | NOT ARMOR ) )",
    "(LEFT= N) [HP POINTS]? REMAINING",
    "HP [COLON NOW IS ON]{0,2} (LEFT= N) (?! PERCENT | MINUS )",
    "[IS NOW HIM HIS YOU NAME] JUST? [ON TO] MINUS? (LEFT= LOW) (?= HP | JUST? [BREAK CLOSE] )",
    "(?: [IS NOW] WORD? | LEAVES THE? [NAME HIM HIS HE YOU ME] ) [ON WITH] A? ALL? MINUS? (LEFT= N)"
    " (?= [COMMA AND NOW HP BREAK THROUGH] )",
    "LEFT HP [COMMA AND]{1,2} THE? WORD IS? ON (LEFT= LOW) (?= [BREAK COMMA] )",
    "IS REMAINING WITH (LEFT= LOW)",
    "[HAS ON TO WITH NOW NAME HIM HIS] COLON? OPEN? MINUS? (LEFT= N) HP",
    "(?: ^ | [BREAK COMMA COLON] ) THE? NAME [COLON NOW]? (LEFT= LOW) (?= [BREAK COMMA] )",
)
_CHECKS = (
    "ROLLED (?: [JOIN A IS OF]{0,2} | WORD IS A? (?= BIG ) ) (ROLL= N)"
    " (?! PERCENT | DAMAGE | PLUS | THROUGH | [TO IN] OWNED? PART | [FOR ON] OWNED? [DAMAGE BONUS LOCATION] )",
    "(?<! CHANCE ) OPEN (CHANCE= BIG) (?: COLON (ROLL= N) | COMMA ROLLED ROLL ) (?= [CLOSE COMMA STOP] )",
    "NEED [JOIN A OF IS VS TO ROLLED]{0,3} (CHANCE= N)",
    "(?: (ROLL= BIG) | ROLL ) ON A (CHANCE= BIG)",
    "USING IS (CHANCE= BIG) (?= [^ ROLL USING END]{0,20} ROLLED A? ROLL )",
    "[WEAPON NEED] IS (CHANCE= BIG) (?= COMMA [^ ROLL USING BREAK]{0,20} CHANCE )",
    "NEED [A OF IS]? CHANCE [^ FIGURE END]{0,10} (ROLL= BIG) (?= [BREAK COMMA] )",
    "(?: (ROLL= N) | ROLL ) CLOSE? [COMMA OPEN]? [VS] [OWNED USING OF NEED]{0,4} (?: (CHANCE= N) | CHANCE )",
    "USING [JOIN]{0,2} (CHANCE= N) SLASH (CHANCE= N) CLOSE? [COLON EQUALS DASH] ROLLED? (?: (ROLL= N) | D100 | ROLL )",
    "(?: USING [JOIN]{0,2} (ROLL= N) | ROLL ) [SLASH OF] (CHANCE= N) (?! SLASH )",
    "(?<! SLASH ) (ROLL= N) [SLASH OF] (CHANCE= BIG) (?= JOIN? A? LEVEL )",
    "USING [IS ON NOW JUST]{1,3} (CHANCE= BIG) JUST? COLON (ROLL= N)",
    "HAS A? (CHANCE= BIG) (?: [IN WITH] OWNED? )? USING",
    "USING [OPEN ON IS COMMA COLON DASH OF SCALED TO VS JUST]{0,3} (CHANCE= N) (?: [WITH FOR IN] THE? WORD{1,2} )?"
    f" (?: {_ASIDE} | OPEN [CHANCE MODIFIER MINUS PERCENT]{{3,5}} CLOSE )?"
    " (?= [JOIN MINUS STOP AND ME]{0,3} (?: [ROLLED D100] | BIG | (?<= [COLON EQUALS CLOSE DASH] ) LOW"
    " | LOW JOIN? LEVEL ) )",
    "USING (CHANCE= BIG) MINUS (?: (ROLL= N) | (ROLL= MODIFIER) ) (?= JOIN? [LEVEL NOT] )",
    "(ROLL= N) (?: [ON FOR] OWNED? USING{0,2} | COMMA? LEVEL | USING{1,2} )? OPEN? [USING VS NEED]{0,2} CHANCE"
    " (?! PERCENT? CLOSE? [COLON EQUALS] | PERCENT? COMMA ROLLED ROLL )",
    "ROLL OPEN USING? (CHANCE= BIG) CLOSE",
    "ROLL [FOR ON] OWNED? USING{1,2} [OPEN ON OF]? (CHANCE= BIG)",
    f"[CHANCE MODIFIER] PERCENT? (?: [WITH FOR IN] THE? WORD{{1,2}}"
    f" | [ALL SCALED STUN WORD USING]{{1,2}} )? CLOSE? {_ASIDE}?"
    " (?: [JOIN]{0,3} | [JOIN AND ME HE]{0,2} [IS WITH ON] A ) (ROLL= N)"
    " (?! DAMAGE | PERCENT | METRES | POINTS | [TO IN] OWNED? PART | PLUS | MINUS GUARD | WORD (?<= LOW . ) )",
    "STAT CLOSE? [COLON EQUALS DASH COMMA IS] A? (ROLL= BIG) (?! PERCENT )",
    "[LEVEL GUARDING STOPPED] [ON WITH] A (ROLL= N) | [LEVEL GUARDING] [ON WITH] (ROLL= BIG)",
    "(?: USING | CON | STUN ) [JOIN IS A OF]{1,3} (ROLL= BIG"
    " | LOW (?= COMMA? LEVEL ) ) (?! SLASH ) (?= JOIN? (?: [LEVEL BREAK N] | NOT [BREAK COMMA SLASH] ) )",
    "(ROLL= BIG) [TO FOR ON] OWNED? GUARDING (?= JOIN? [LEVEL NOT] )",
    "[USING OWNED] (ROLL= BIG) [JOIN IS A]{0,3} LEVEL",
    "D100 USING{1,3} (ROLL= N)",
    "^ (ROLL= BIG | TEEN (?= COMMA ) ) JOIN? A? LEVEL"
    " | [COLON IS DASH] (ROLL= BIG) [COMMA DASH] A? LEVEL (?! ON | VS )",
    "ROLL (ROLL= (?: [COMMA AND SLASH]{1,2} BIG (?! PERCENT | COLON ) ){1,3} )",
    "ROLL ON (CHANCE= BIG)",
    "OPEN [GUARDING ATTACK] (ROLL= BIG) [CLOSE STOP]",
    "GUARDING (ROLL= BIG) (?= [COMMA STOP] [^ ROLL CHANCE END]{0,8} [MINUS LESS] GUARD )",
    "(?: [A OPEN WITH] | [HIT MISS] ON | OPEN [HIS MY]"
    " | [YOUR NAMES] ) (ROLL= BIG) (?! [WORD DAMAGE HP POINTS TO SLASH MINUS PLUS] )",
    "[WITH ON IS] A (ROLL= LOW) (?= COMMA? A? [LEVEL VS] ) | OPEN (ROLL= LOW) (?= COMMA A? LEVEL )"
    " | [HIT MISS] ON A (ROLL= LOW)",
    "COMMA (ROLL= BIG) (?= COMMA [A AND]? LEVEL | AND ON ) | [MISS HIT] [JUST WORD]{0,2} COMMA (ROLL= BIG) BREAK",
    "ROLL (ROLL= (?: [COMMA AND]{1,2} BIG (?! PERCENT | COLON ) ){1,3} )",
    "CHANCE PERCENT? [SLASH COMMA AND] CHANCE [^ FIGURE BREAK]{1,4} ROLL [COMMA AND SLASH] (ROLL= LOW)",
)
_DAMAGE = (
    "ABSORBS GUARD OF OWNED (AMOUNT= N) | (?<= THE REMAINING ) (TAKEN= LOW)",
    "GUARD [^ FIGURE BREAK]{0,8} (?<! ON ) (TAKEN= LOW | (?<= [EQUALS IS] ) BIG )",
    "(AMOUNT= N) [^ FIGURE BREAK]{0,9} GUARD",
    "(TAKEN= LOW) [DAMAGE POINTS HP OF WORD HIM]{0,3} (?<! WORD ) THROUGH | THROUGH COMMA? [COLON IS] (TAKEN= N)"
    " | THROUGH FOR (AMOUNT= N)",
    "TAKEN [^ FIGURE BREAK]{0,5} LEAVES (LEFT= LOW) (?= [BREAK COMMA AND] )",
    "(?: TAKES OWNED? ALL? | ALL ) (TAKEN= N)",
    "(AMOUNT= N) (?: POINTS OF? )? (?: DAMAGE | TOTAL | [TO IN ON] OWNED? PART ) | (AMOUNT= LOW) POINTS",
    "[RESULT TERM] COMMA? (?: DOUBLED | TIMES (OTHER= FEW) ) [^ FIGURE BREAK]{0,4} [EQUALS IS TO COMMA] (AMOUNT= N)",
    "MAX [^ FIGURE BREAK]{0,3} IS (AMOUNT= LOW) BREAK",
    "FOR (AMOUNT= N) HP | (LEFT= N) HP",
    "[DAMAGE TOTAL] [JOIN IS OF ROLLED A]{0,3} (AMOUNT= N) (?! PLUS | TIMES )",
    "[PART HIT ATTACK NAME HIM YOU WORD] COMMA? FOR (AMOUNT= LOW) (?! WORD )"
    " | [NAMES YOUR] (AMOUNT= LOW) (?= [THROUGH HIT] | WORD [TO IN] )",
    "PLUS (?: [N FLAT TERM AMOUNT] | DIE (?: OPEN TERM )? | MAX? BONUS LOW? )"
    " [^ FIGURE BREAK]{0,6} [EQUALS IS] (AMOUNT= N)",
    # Whatever its words, a working ends in its total.
    "[DIE BONUS MAX] [^ BREAK SPOT ROLL CHANCE GUARD]{1,30} [EQUALS IS COLON] (AMOUNT= N) (?= [BREAK COMMA] )",
)
_ROUNDS_OF_WORKING = 4
_UNNAMED = cues("N")


@cache
def _grammar() -> list[pp.Regex]:
    patterns = (
        *_UNITS,
        *_DICE,
        *_BODY,
        *_RANKS,
        *_RANK_WORKING * _ROUNDS_OF_WORKING,
        *_CHANCES,
        *_CHANCE_WORKING * _ROUNDS_OF_WORKING,
        *_ARMOR,
        *_HIT_POINTS,
        *_CHECKS,
        *_DAMAGE,
    )
    built = {written: shape_pattern(written) for written in patterns}
    return [built[written] for written in patterns]


@lru_cache(maxsize=8192)
def with_figures_named(shape: str) -> str:
    """The shape of a line, with each number's letter changed for that of what it is."""
    unnamed = sum(map(shape.count, _UNNAMED))
    letters = list(shape)
    for pattern in _grammar():
        if not unnamed:
            break
        if not pattern.re.search(shape):
            continue
        for found in pattern.re.finditer(shape):
            for group in pattern.re.groupindex:
                for place in range(*found.span(group)):
                    if letters[place] in _UNNAMED:
                        letters[place] = Cue[group.partition("_")[0]]
                        unnamed -= 1
        shape = "".join(letters)
    return shape
