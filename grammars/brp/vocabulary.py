"""The words of the game. In each list commas part the phrases, and `cut/s/ting` stands for cut, cuts and cutting."""

from grammars.brp.cues import Cue
from grammars.words import words_of

_MARKS = {
    Cue.PLUS: "+",
    Cue.MINUS: "-",
    Cue.DASH: "--",
    Cue.TIMES: "x *",
    Cue.SLASH: "/",
    Cue.EQUALS: "= -> => --> ==> > » ➜ ➔",
    Cue.COLON: ": :: |",
    Cue.COMMA: ",",
    Cue.OPEN: "(",
    Cue.CLOSE: ")",
    Cue.PERCENT: "%",
    Cue.HASH: "#",
    Cue.DOTS: ".. ... .... ..... …",
    Cue.STOP: ". ! ;",
    Cue.ASK: "?",
    Cue.ON: "@",
    Cue.AND: "&",
    Cue.VS: "< ≤",
    Cue.SUCCESS: "✓ ✔ ✅",
    Cue.FAILURE: "✗ ✘ ❌",
}

_WORDS = {
    Cue.WORD: "go/es/ing first, go/es next, go/es last, go/es second, go/es down, went first, no way, close combat,"
    " close quarters, last round, point blank, second time, i'd like, i'd say, i'd better, pry bar",
    Cue.PLUS: "plus, add/ing",
    Cue.TIMES: "times",
    Cue.PERCENT: "percent, per cent, pct",
    Cue.A: "a, an, another",
    Cue.THE: "the, that, this",
    Cue.IS: "is, was, are, were, be, am, so, makes, making, gives, giving, equals, comes to, came to, that's,"
    " thats, it's, he's, she's, you're, i'm, im, which is, becomes, means, goes to, for a total of,"
    " is worth, are worth",
    Cue.LEAVES: "leaves, leaving, which leaves, puts, putting, brings, bringing",
    Cue.TO: "to, toward/s, onto",
    Cue.OF: "of, out of",
    Cue.ON: "on, at, upon",
    Cue.FOR: "for",
    Cue.WITH: "with, using",
    Cue.IN: "in, into, across",
    Cue.PAST: "past, by, beside, behind, around, over, near, inside, off",
    Cue.AND: "and, but, then, while",
    Cue.NOT: "no, not, never, nope, nah, didn't, didnt, doesn't, doesnt, don't, dont, can't, cant, cannot, won't, wont,"
    " isn't, isnt, wasn't, without, neither, nor, unable to, couldn't, hasn't, haven't, almost, nearly, nobody,"
    " nothing, rather than, instead of",
    Cue.VS: "vs, vs ., v, v ., versus, against, under, < =",
    Cue.IF: "if, unless, in case, otherwise, would, would've, could, might, or, whether, wish/es,"
    " i'd, he'd, she'd, it'd, you'd, they'd, that'd",
    Cue.ALL: "all, full, whole, each, both",
    Cue.HAS: "has, have, had",
    Cue.NOW: "now, still, currently",
    Cue.JUST: "which, just, only, barely, exactly, also, even, easily, well, again, too, clean, solid, comfortably,"
    " finally, yay, woo, woohoo, ha, hah, phew, ooh, alas, sadly, obviously, naturally, definitely, narrow/ly, easy,"
    " actually, really, in fact",
    Cue.HE: "he, she, it, they, who, that one",
    Cue.HIS: "his, her, its, their, whose",
    Cue.HIM: "him, them",
    Cue.ME: "i, me, i'll, i've",
    Cue.MY: "my",
    Cue.YOU: "you, u",
    Cue.YOUR: "your, ur",
    Cue.INTENT: "intent/s/ion/ions, intend/s, statement of intent, soi, declaration, statement",
    Cue.AMMO: "arrow/s, bolt/s, stone/s, quarrel, shaft, bullet, slingstone",
    Cue.SKILL: "spot, listen, scan, search, perception, sense, first aid, ride, jump, climb, swim, hide, sneak,"
    " stealth,"
    " luck, idea, agility, effort, stamina, track, insight, persuade, orate, fast talk, pow, resistance, spot hidden",
    Cue.PARRY: "parry/ing, parries, block/s/ing, par, parr, pry, blk",
    Cue.DODGE: "dodge/s, dodging, dod, ddg, dge, duck/s, evade/s, sidestep/s",
    Cue.DEFENSE: "defense/s, defence/s, def, defend/s/ing",
    Cue.FIRST: "first, 1st",
    Cue.SECOND: "second, 2nd, spare, backup",
    Cue.THIRD: "third, 3rd",
    Cue.MOVE: "move/s/d/ment, moving, run/s/ning, ran, sprint/s/ed/ing, dash/es/ed/ing, charge/s/d, charging,"
    " jog/s/ging,"
    " rush/es/ed/ing, advance/s/d, advancing, walk/s/ed/ing, step/s/ped/ping, slide/s, cross/es/ed/ing, cover/s/ed/ing,"
    " close/s/d, closing, race/s/d, racing, hurry, hurries, trot/s, scramble/s, go/es/ing, pelt/s, bolts for,"
    " heads for, makes for, makes a run, retreat/s,"
    " back/s off, back/s up, back/s away, fall/s back, circle/s, creep/s, legs it, leg it, lope/s, stride/s, barrel/s,"
    " tear/s, gallop/s, rides, hustle/s, shift/s, edge/s, dart/s, wade/s, flee/s, limp/s, hobble/s, crawl/s, shuffle/s",
    Cue.CAST: "cast/s/ing, spell/s",
    Cue.ROLLED: "roll/s/ed/ing, came up, comes up, coming up, got, get/s, scored, scores, threw, die says, dice say,"
    " dice give me, dice gave me, dice give, dice gave, die gives,"
    " result, r, shows, showing, nat, natural",
    Cue.NEED: "need/s/ed/ing, skill, chance, target number, tn",
    Cue.HIT: "hit/s, connect/s/ed, land/s/ed, strikes home, goes home",
    Cue.MISS: "miss/es/ed/ing, whiff/s/ed, goes wide, wide",
    Cue.SUCCESS: "success/es/ful/fully, succeed/s/ed/ing, succ, ok, okay, made, made it, makes it, make it, pass/es/ed,"
    " yes, yep, yup, yeah, scrape/s/d in, scrape/s/d it, squeak/s/ed in, squeak/s/ed it, sneaks in, on the nose",
    Cue.FAILURE: "fail/s/ed/ing/ure/ures, no good, not success, no success, not a success, not successful, no luck,"
    " no dice, no joy, unsuccessful, fluff/s/ed, flub/s/bed, yeah no, yeah nah, yeah nope, yeah not",
    Cue.SPECIAL: "special/s, spec, special success, special hit",
    Cue.CRITICAL: "critical/s, crit/s, critical success, critical hit",
    Cue.FUMBLE: "fumble/s/d, critical failure, critical fail, crit fail, critical miss, botch/ed",
    Cue.NORMAL: "normal, ordinary, plain, regular, simple, standard",
    Cue.STOPPED: "parried, dodged, blocked, stopped, deflect/s/ed, turned, turns it, turn it, turns the, aside,"
    " caught on,"
    " no damage, takes nothing, take nothing, nothing gets through, nothing lands, harmless/ly, cancel/s/led/ed,"
    " stops it, stop it, catches it, not a scratch, without a scratch,"
    " without a mark, no harm, unharmed, negate/s/d, no hit, avoid/s/ed, wards it off,"
    " fended off, fends it off, on the shield, bounces off, glances off, beaten off",
    Cue.DAMAGE: "damage, dmg, dam, dmg ., dam ., before armor, before armour",
    Cue.BONUS: "bonus, db, damage bonus, dmg bonus, damage modifier",
    Cue.TOTAL: "total/s/ling/ing, in all, together, altogether, all told, so make that",
    Cue.MAX: "max/ed/es, max ., maximum, maximised, maximized",
    Cue.SCALED: "half, halve/d/s, halving, quarter/ed, difficult, triple/d",
    Cue.DOUBLED: "double/d/s, doubling, twice",
    Cue.LOCATION: "location/s, loc, loc ., locn, hit location, hit loc, hl",
    Cue.CHART: "chart, table, column",
    Cue.ARMOR: "armor/s, armour/s, ap, mail, chainmail, chain, ringmail, leather/s, plate, helm, helmet,"
    " cuirass,"
    " greave/s, scale/s, hauberk, jerkin, gambeson, padding, vambrace/s, bracer/s, cuirbouilli, breastplate, byrnie,"
    " brigandine, lamellar, fur/s, skin, robes, chitin, carapace, boots, armor points, armour points, protection",
    Cue.LESS: "less, minus, subtract/ing, take off, take away, knock off",
    Cue.ABSORBS: "absorb/s/ed/ing, soak/s/ed/ing, soaks up, saves, keeps out, holds back, is good for, good for,"
    " takes care of, accounts for, drinks, swallows, blunts, stop/s/ping, eats, takes off, knocks off, shaves, turns",
    Cue.TAKES: "take/s, taking, took, suffer/s/ed/ing, lose/s, losing, lost, costs",
    Cue.THROUGH: "through, thru, after, once the, once his, once her, get/s through, got through, getting through,"
    " go/es through, go/es in, get/s in, taken,"
    " net, penetrate/s, after armor, after armour, past armor, past armour",
    Cue.POINTS: "point/s, pt/s",
    Cue.HP: "hp/s, hit point/s, hitpoint/s, health",
    Cue.REMAINING: "left, remain/s/ing, to go",
    Cue.FROM: "from, drops from, falls from, slips from",
    Cue.DOWN_TO: "down to, drop/s/ping to, dropped to, fall/s/ing to, slips to, sinks to, reduced to, finishes on,"
    " ends on, stands at, stays at, stays on,"
    " sits at, back to, up to, back up to",
    Cue.HEALS: "heal/s/ed/ing, restore/s/d, regain/s/ed, recover/s/ed, regenerate/s/d",
    Cue.DEX: "dex, dexterity",
    Cue.RANK: "rank/s, dex rank, dex - rank, dr, act/s/ing on, act/s/ing at, goes off on, goes off at, go on, going on",
    Cue.ROUND: "round, rd, rd ., rnd",
    Cue.ROUNDS: "rounds, rds",
    Cue.PER_ROUND: "a round, per round, each round, every round, / round, / rd, / rnd, per rd, a rd, a turn, per turn",
    Cue.METRES: "m, metre/s, meter/s",
    Cue.RANGE: "range",
    Cue.MP: "mp/s, magic point/s, power point/s, pp",
    Cue.CON: "con, constitution",
    Cue.STUN: "stun/s/ned, dazed, groggy, woozy, seeing stars, sees stars",
    Cue.BLEED: "bleed/s/ing, bled, blood loss, bloodloss, blood",
    Cue.THRESHOLD: "threshold/s",
    Cue.WOUNDED: "disable/s/d, incapacitate/s/d, destroy/s/ed, sever/s/ed, useless, crippled, maimed",
}

_MEANINGS = {
    Cue.ATTACK: {
        "thrust": "thrust/s/ing, stab/s/bed/bing, jab/s/bed/bing, lunge/s/d, lunging, poke/s, impale/s/d, impaling,"
        " skewer/s, pinks, spears, prod/s",
        "swing": "swing/s/ing, swung, cut/s/ting, slash/es/ed/ing, chop/s/ped/ping, hack/s/ed/ing, bash/es/ed/ing,"
        " smash/es/ed/ing, swipe/s, swat/s, clubs, hew/s, slice/s, crush/es/ing, cleave/s, whack/s, clout/s,"
        " clobber/s",
        "shot": "shoot/s/ing, shot, fire/s/d, firing, loose/s/d, loosing, throw/s/ing, hurl/s/ed, let/s fly, slings,"
        " snapshot, fling/s",
        "": "attack/s/ed/ing, atk, att, to hit, strike/s, striking, struck, blow, lash/es, snaps, ram/s, slam/s,"
        " punch/es, kick/s, flails, answers, replies, riposte/s, retaliates, lay/s into, go/es for, go/es at, comes at,"
        " hooks, rakes, gores, butts, deals, inflicts, catches, clips, nicks, thumps, cracks, backhands, tags,"
        " wallops, gashes, head butt/s, headbutt/s,"
        " grazes, mauls, pounces, claws at, bites, knockback, has a go",
    },
    Cue.WEAPON: {
        "sword": "sword/s, broadsword, broad sword, longsword, long sword, bastard sword, greatsword, great sword,"
        " scimitar, sabre, saber, cutlass, falchion, kopis, tulwar, katana, blade, claymore, backsword, smallsword,"
        " machete, wakizashi, shamshir, khopesh, spatha, xiphos, shortsword, short sword, gladius, rapier",
        "dagger": "dagger/s, knife, knives, dirk, seax, stiletto, main gauche, poniard, kris, shiv, tanto, misericorde",
        "spear": "spear, short spear, shortspear, trident, pitchfork",
        "pole": "long spear, longspear, pike, lance, boar spear",
        "axe": "axe, ax, battle axe, battleaxe, hand axe, handaxe, great axe, greataxe, hatchet, cleaver, sickle",
        "club": "mace, heavy mace, light mace, club, cudgel, hammer, war hammer, warhammer, maul, mallet, flail,"
        " morningstar, morning star, truncheon, baton, cosh, blackjack, crowbar, shillelagh",
        "staff": "staff, quarterstaff, halberd, poleaxe, glaive, whip",
        "natural": "claw/s, bite, fist/s, tusk/s, talon/s, brawl",
        "bow": "bow, self bow, selfbow, longbow, long bow, shortbow, short bow, composite bow",
        "crossbow": "crossbow, light crossbow, heavy crossbow, arbalest",
        "sling": "sling, staff sling",
        "thrown": "javelin/s, throwing axe, throwing knife",
    },
    Cue.SHIELD: {"shield": "shield, buckler, targe, round shield, kite shield, heater, hoplon, target shield"},
    Cue.PART: {
        "head": "head, skull, face",
        "chest": "chest, ribs",
        "abdomen": "abdomen, abdo, abd, belly, gut/s, stomach",
        "right arm": "right arm, r arm, r . arm, rt arm, rarm, right forearm, right shoulder, r - arm",
        "left arm": "left arm, l arm, l . arm, lt arm, larm, left forearm, left shoulder, l - arm",
        "right leg": "right leg, r leg, r . leg, rt leg, rleg, right thigh, right shin, right knee, right calf,"
        " r - leg",
        "left leg": "left leg, l leg, l . leg, lt leg, lleg, left thigh, left shin, left knee, left calf, l - leg",
        "arm": "arm/s, forearm, sword arm, shield arm, weapon arm",
        "leg": "leg/s, thigh, shin, knee",
    },
}

NUMBER_WORDS = dict(
    zip(
        words_of(
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen"
            " seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety"
        ),
        [*range(1, 20), *range(20, 100, 10)],
        strict=True,
    )
)

NOT_NAMES = frozenset(
    words_of(
        """status final current totals total end now there here result results summary summation hp which what both
        everyone anyway meanwhile finally last next rolls order melee missile missiles combat one ooc edit same back
        stay will hold keep draw drop try get let going gonna time thing other door ground floor wall way spot right
        balance condition health remaining net having snap aimed aim quick one's take ready nock load reload"""
    )
)
"""Words that start a line or follow `the` as a name would."""

OFTEN_MISTYPED = words_of(
    "attack location damage special critical success parry armour intent shield rolled threshold against dodge abdomen"
)

Entry = tuple[Cue, str]
"""A phrase's cue, and what it means within that cue."""


def _spellings(listed: str) -> list[tuple[str, ...]]:
    spellings = []
    for phrase in listed.split(","):
        forms: list[tuple[str, ...]] = [()]
        for word in phrase.split():
            stem, *endings = word.split("/") if len(word) > 1 else [word]
            forms = [(*form, *words_of(stem + ending)) for form in forms for ending in ("", *endings)]
        spellings += forms
    return spellings


def _slips(word: str) -> list[str]:
    """The word with one inner letter dropped, doubled or swapped with the next."""
    cuts = [(word[:at], word[at], word[at + 1 :]) for at in range(1, len(word) - 1)]
    return [
        slip
        for head, letter, tail in cuts
        for slip in (head + tail, head + letter * 2 + tail, head + tail[0] + letter + tail[1:])
    ]


def phrases() -> dict[tuple[str, ...], Entry]:
    known: dict[tuple[str, ...], Entry] = {(mark,): (cue, "") for cue in _MARKS for mark in _MARKS[cue].split()}
    for cue, listed in _WORDS.items():
        known.update(dict.fromkeys(_spellings(listed), (cue, "")))
    for cue, meanings in _MEANINGS.items():
        for meaning, listed in meanings.items():
            known.update(dict.fromkeys(_spellings(listed), (cue, meaning)))
    return {(slip,): known[word,] for word in OFTEN_MISTYPED for slip in _slips(word)} | known
