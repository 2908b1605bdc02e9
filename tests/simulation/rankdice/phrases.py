"""How people word the parts of a rank-dice fight."""

STATES = [
    "State: {name} - {rank} - 2d{sides} - {hp} HP - {dc} DDC - Weakness: None",
    "{name} / {rank} / 2d{sides} / HP-{hp} / DC-{dc} / Flaws: Stubborn",
    "{name} -- {rank} -- Dice:2d{sides} -- HP:{hp} -- DDC:{dc}",
    "State: {name} | {rank} | 2d{sides} | {hp} hp ({end} End, {wlp} Wlp{diehard}) | {dc} ddc ({qck} Qck)",
    "{name}, {rank}, 2d{sides}, {hp}hp, DC {dc}",
]
RANKS = ["Amber Adept", "Ruby Shield", "Jade Warden", "Onyx Captain", "Topaz Knight"]
SCENERY = [
    "The road narrows between two walls of wet rock, and the birds have gone quiet.",
    "Your torches gutter as the stair opens into a long hall full of broken pews.",
    "By dusk you reach the ferry. The rope has been cut and nobody answers the bell.",
    "Three days out of town, the tracks you were following simply stop.",
    "The door gives on the second shove. Something inside has been waiting.",
]
ARRIVALS = ["Out of the shadows comes {foes}.", "Ahead of you: {foes}.", "You are not alone. You see {foes}."]
NEW_COMBATS = ["New combat!", "New fight, CMs and skills reset.", "Combat begins.", "Next combat."]
FOE_FIGURES = [
    "{name}: {hp} HP, DC {dc}, {armor}{weak}",
    "{name} has {hp} hp, DC {dc}, {armor}{weak}",
    "{name} - DC {dc}, {hp} HP, {armor}{weak}",
    "{name} ({hp}hp, ddc {dc}, {armor}{weak})",
]
AMBUSHES = [
    "Ambush! {name} is surprised, and evades are forfeit",
    "{name} is caught by surprise: no evading or redirecting",
]
INITIATIVE = ["Roll initiative", "Initiative please, everyone", "d20 for order", "roll init"]
ORDERS = ["Order: {order}", "Order is {order}", "Turn order: {order}", "Scoreboard: {order}"]
ROUNDS = ["Round {n}", "Round {n}.", "~ Round {n} ~", "Rd {n}", "Top of round {n}"]
CALLS = ["{name}, you're up", "{name}?", "Go ahead {name}", "Your turn, {name}", "{name}"]
ENDINGS = ["Combat over.", "End of combat.", "That's the fight. Well done, all.", "And the fight is over."]
RESTS = ["You rest until morning. Everyone is back to full HP.", "After a night at the inn you are all fully healed."]

DEEDS = {
    "melee": [
        "swings {his} {weapon} at {target}",
        "steps in and strikes at {target} with {his} {weapon}",
        "circles left, then goes for {target} with the {weapon}",
        "lunges at {target}",
        "brings the {weapon} down on {target}",
        "attacks {target}",
        "feints high and drives {his} {weapon} toward {target}",
    ],
    "ranged": [
        "takes aim at {target} with {his} {weapon} and shoots",
        "fires at {target}",
        "sights along the {weapon} and lets fly at {target}",
    ],
    "magic": [
        "points {his} {weapon} at {target} and looses a bolt of magic",
        "hurls a crackling bolt at {target}",
        "traces a sigil with the {weapon} and blasts {target}",
    ],
}
FLOURISHES = [
    "",
    "",
    "",
    " with a snarl",
    ", teeth gritted",
    ", boots sliding in the mud",
    " before anyone can object",
    ", muttering an old prayer",
    " as the dust settles",
    ", hair plastered to {his} face",
    " without a word",
    ", thinking of home",
]
FOE_DEEDS = {
    "melee": [
        "{foe} goes for {target}.",
        "{foe} attacks {target} with its {weapon}.",
        "{foe} turns on {target} and lashes out.",
        "With a roar, {foe} lunges at {target}.",
    ],
    "ranged": ["{foe} shoots an arrow at {target}.", "{foe} draws its {weapon} and fires at {target}."],
}
USING = ["using {name}", "{name}", "{name}, {bonus}", "using {name} for {bonus}", "{kind}: {name}, {bonus}"]
ACTIVATING = ["activating {name}", "activating {name}, {bonus} for the rest of the fight", "{name} activated"]
KINDS = {"skill": "Skill", "cm": "CM", "spell": "Spell", "loot": "Loot", "enchant": "Enchant", "class": "Class"}
SPECIALS = {
    "non-lethal": ["non-lethal strike", "Non-Lethal", "going non lethal, I want this one alive"],
    "pulled": ["pulling my punch", "Pull Your Punch", "pulled punch"],
    "grapple": ["grapple", "Special attack: Grapple", "going for a grapple"],
    "coup": ["coup de grace", "Coup de Grace"],
    "counter": ["Counter Attack", "using Counter Attack", "Counter Attack!"],
}

BARE_STRIKES = ["{total}", "{total} to hit", "strike {total}", "Strike: {total}", "that's {total}", "{total} total"]
QUOTED_STRIKES = ["rolled {face}, so {total} to hit", "{face} on the die, {total} with my bonus"]
HITS = ["hit", "Hit!", "that hits", "a hit", "hits"]
MISSES = ["miss", "Miss.", "that misses", "a miss", "nope", "no good"]
CRITICALS = ["nat 20!", "NAT 20", "crit!", "natural 20, critical"]
DEFENSE_DCS = ["DC {dc}", "ddc {dc}", "my DC is {dc}", "{dc} DDC", "Defense DC {dc}"]
BARE_TOTALS = ["{total} dmg", "{total} damage", "{total} total", "total {total}", "that's {total} damage", "{total}"]
CORRECTIONS = ["oops, {right}", "sorry, I meant {right}", "{right}*", "wait, that's {right}, not {wrong}"]
RUNNER_CORRECTIONS = ["{name}, that should be {right}", "I make that {right}, {name}", "That's {right}, not {wrong}"]
APOLOGIES = ["oops, you're right", "ah yes, sorry", "my bad"]
EVADES = ["Sidestep!", "using Sidestep", "I Sidestep that", "Sidestep, no damage"]
ARMOR = [
    "{dealt} - {armor} armor = {taken}",
    "{taken} after armor",
    "armor takes {armor}, so {taken}",
    "{dealt} less {armor} for armor is {taken}",
    "{taken} gets through the armor",
]
OWN_HP = ["{count}/{life}", "{hp} left", "{count}/{life} hp", "down to {hp}", "HP: {count}/{life}", "I'm at {hp}"]
OTHERS_HP = ["{name} {count}/{life}", "{name} has {hp} left", "{name} is down to {hp}", "{name}: {count}/{life}"]
WINCES = ["It staggers.", "That one hurt.", "It howls.", "It reels back a step.", "Blood on the stones.", "", "", ""]
DEATHS = ["{foe} falls dead.", "{foe} crumples and does not get up.", "Down goes {foe}. Dead."]
HEALS = [
    "Healing {n}/{pool} heal points to {name}",
    "healing {name} for {n}",
    "I heal {name} for {n} hp, {rest} left in my pool",
    "{n} healing to {name}",
]
BOARD_SEPARATORS = [", ", " | ", " ~ ", " :: ", " -- "]
CONDITIONS = [
    "{name} is {condition} for the rest of this fight",
    "{name} is now {condition}, {effect} until the combat ends",
    "{name}, you are {condition} ({effect}) for this combat",
]
SMALL_TALK = [
    "saving Sidestep for later",
    "does a nat 20 double the weapon dice too?",
    "last week I rolled three 1s in a row",
    "I once did {many} damage with a spoon",
    "should I use a CM next round or keep it?",
    "no way am I trying a grapple on that",
    "come on, nat 20, come on",
    "what does Diehard do again?",
    "one day I'll have 2d100",
]
