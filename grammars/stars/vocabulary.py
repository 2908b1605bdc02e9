"""The game's words, as data."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def _verbs(text: str) -> frozenset[str]:
    """Each verb with its regular forms. A few forms are not English, and never occur."""
    forms = set()
    for verb in text.split():
        stem = verb.removesuffix("e")
        forms |= {verb, verb + "s", stem + "es", stem + "ing", verb + verb[-1] + "ing", stem + "in"}
    return frozenset(forms)


def _slips(word: str) -> set[str]:
    """A word with one letter dropped, doubled or swapped with the next."""
    cuts = [(word[:at], word[at:]) for at in range(1, len(word))]
    return {
        slip
        for head, tail in cuts
        for slip in (head + tail[1:], head + tail[0] + tail, head + tail[1:2] + tail[0] + tail[2:])
    }


_OFTEN_MISTYPED = """damage durability preemptive sacrificial shield armor minimum prowess agility attack attacks dodge
    dodges dodging blocks stars might power"""
_ENGLISH = _words("shied doge blocs bocks sars starrs")
_NUMBERS = """zero _ two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen twenty"""
SPELLINGS = {
    spelling: word
    for word, spellings in {
        "damage": "dmg dam dmge damages",
        "armor": "armour dr",
        "hp": "life health hps lp hitpoints",
        "pp": "power pow pwr pps power's pp's powerpoint powerpoints",
        "star": "stars starz successes",
        "moon": "moons",
        "skull": "skulls",
        "blank": "blanks",
        "durability": "dur dura durab durability's",
        "prowess": "cp",
        "vs": "v versus against",
        "tile": "tiles squares square hexes spaces",
        "minimum": "min",
        "%": "percent pct",
        "you": "u ya ye",
        "your": "ur yer",
        "defense": "defence def",
        "preemptive": "preempt preempts preempting preemptively preemptives preemp preemt prempt preempted",
        "sacrificial": "sac sacrificially",
        "attack": "atk",
        "with": "w",
        "no": "nae",
        **{"30": "thirty", "40": "forty", "50": "fifty", "60": "sixty"},
        **{str(n): word for n, word in enumerate(_NUMBERS.split())},
    }.items()
    for spelling in spellings.split()
    if spelling != "_"
}
_KNOWN = _ENGLISH | {*_OFTEN_MISTYPED.split(), *SPELLINGS, "star", "block"}
SPELLINGS |= {slip: SPELLINGS.get(word, word) for word in _OFTEN_MISTYPED.split() for slip in _slips(word) - _KNOWN}
FACES = {
    **dict.fromkeys("★⭐🌟✦✶✯✭✪", "★"),
    **dict.fromkeys("☾☽🌙🌛🌜☪◐🌑🌕", "☾"),
    **dict.fromkeys("☠💀", "☠"),
    **dict.fromkeys("☆✩✧○◯◻□▢⬜⚪⬛", "☆"),
}
FACE_NAMES = {
    **{"★": "star", "☾": "moon", "☠": "skull", "☆": "blank", "·": "blank", "_": "blank", "nothing": "blank"},
    **{name: name for name in ("star", "moon", "skull", "blank")},
}
TRAITS = _words(
    """might agility agi agil wisdom wis charm strength str dexterity dex wits wit will willpower mind spirit finesse
    speed reflex reflexes body brawn melee ranged magic combat fighting archery intellect int arcana toughness grace
    cunning perception stealth luck lore knowledge charisma athletics awareness endurance focus aim"""
)
NIMBLE_TRAITS = _words("agility agi agil dexterity dex finesse speed reflex reflexes grace")
ATTACKS = _verbs(
    """attack swing strike stab slash cut hack chop thrust lunge jab shoot fire loose bite claw rake gore smash bash
    punch kick swipe lash snap slam cleave riposte counterattack counter retaliate pounce charge maul blast zap hurl
    whack club slice skewer spit sting peck swat poke ram stomp pummel clobber bonk smack lob cast aim
    chomp nip gouge impale clout thwack wallop"""
) | _words("swung shot stabbed attacked slashed fired")
ATTACKED = _words("attacked charged rushed jumped ambushed targeted")
"""As in `is attacked by`."""
DEFENSES = _verbs(
    "dodge block parry defend duck sidestep evade deflect react weave sway flinch brace dive twist"
) | _words("parries defense defensive reaction evasion")
SWOOPS = _verbs("dive twist sway weave")
"""Defenses, unless they are made at someone."""
CHECKS = _verbs("check search climb sneak listen spot persuade notice track lockpick haggle swim test") | _words(
    "initiative init perception stealth"
)
PEACEFUL_TRAITS = CHECKS | _words("lore luck knowledge awareness charisma")
STOWS = _verbs(
    "drop sheathe sheath stow leave discard abandon unequip shoulder lose stash holster unstrap shed remove doff ditch"
) | _words("dropped sheathed stowed slings slung unequipped lost disarmed disarms stashed")
DRAWS = _verbs("draw equip ready grab unsheathe unsling retrieve recover snatch strap don scoop unstow") | _words(
    "drew drawn readies grabbed retrieved"
)
HOLDS = _verbs("hold wield keep raise") | _words("equipped wielded held")
REPAIRS = _verbs("repair mend reforge fix patch weld glue") | _words("repaired mended reforged fixed welded")
SMITHS = _words("smith smithy blacksmith forge armorer armourer")
HEALS = _verbs("heal regain restore regenerate bandage rest quaff") | _words(
    "healed potion salve regen rested healing draught elixir tonic poultice"
)
NOT_UNHURT = _words("try tries trying attempts late slow but fails fail into badly blood bleeds wound ouch ow oof")
"""Words beside which a dodge that is told of may not have worked."""
PAYING = _verbs("pay spend burn buy cost owe deduct") | _words(
    "paid bought spent burned burnt point points powering powered"
)
KEEPING = _words("still keep keeping keeps have has got left all both full")
"""Words beside which Power is kept, and not paid."""
CLOSING = _verbs("charge rush run sprint close advance approach barrel race dash walk stride")
CROWDING = _verbs("surround outnumber swarm flank mob") | _words("surrounded outnumbered pack gang pair several")
FINDING = _words("find found chest loot reward prize sale treasure")
OUTREACHING = _words("pass passed passing past longer reach outreach outreaches outranges")
SHOOTING = _verbs("shoot fire loose throw hurl lob") | _words("bow longbow shortbow crossbow pistol musket")
GIVING = _verbs("hand give lend toss pass throw")
FALLS = _words("dies dead died slain collapses flees fled escapes yields surrenders crumples defeated")
LINGERING = _words("bleed bleeds poison poisoned venom acid drowning")
HAZARDS = LINGERING | _words("burning trap falling everyone everybody thorns")
UNARMED = _verbs("punch kick headbutt shove tackle grapple wrestle") | _words("unarmed barehanded fists bash bashes")
HARMLESS = _verbs("trip disarm shove tackle grapple wrestle push topple subdue") | _words("nonlethal")
"""Ways of attacking that need not wound."""
WEAPONS = _words(
    """sword longsword shortsword greatsword broadsword claymore sabre saber scimitar rapier cutlass falchion katana
    dagger knife dirk stiletto axe ax greataxe battleaxe hatchet handaxe mace hammer warhammer maul club cudgel flail
    morningstar staff quarterstaff spear pike lance halberd glaive trident javelin bow longbow shortbow crossbow sling
    dart wand whip scythe sickle cleaver machete pistol musket blade"""
) | {
    make + kind
    for make in ("long", "short", "great", "war", "battle", "hand", "broad", "boar")
    for kind in ("spear", "axe", "club", "pick", "knife", "blade", "staff", "bow", "sword", "hammer")
}
SHIELDS = _words("shield buckler targe heater aegis pavise")
ARMORS = _words(
    """mail chainmail plate breastplate leather leathers hide jerkin gambeson cuirass robe robes vest coat brigandine
    hauberk scales shell carapace"""
)
ORDINALS = _words("first second third fourth fifth 1st 2nd 3rd 4th other another")
QUALIFIERS = ORDINALS | _words(
    """left right big small little large tall short fat thin skinny young old grey gray black white brown red green
    blue bigger smaller taller shorter older younger lead near far"""
)
ARTICLES = _words("the a an that this")
OWNERS = _words("my your his her its their our")
PREPOSITIONS = _words("at on to for into onto towards toward with from past of vs by upon over behind off through")
DIRECTIONS = _words("round around behind away aside under over across clear out left right sideways herself himself")
THIRD_PERSON = _words("he she it they he's she's it's hes shes he'll she'll it'll")
SECOND_PERSON = _words("you you're youre you've you'll")
FIRST_PERSON = _words("i i'm im i'll ill i've ive me")
NEGATORS = _words(
    "no not never without don't dont doesn't doesnt didn't didnt won't wont can't cant cannot isn't isnt haven't "
    "havent hasn't wasn't nor neither skip skips skipping forgo forgoes instead rather nobody"
)
SUPPOSING = _words(
    "if would could would've could've i'd unless saving save saves maybe wish imagine need needs needed suppose "
    "whether might've almost nearly normally usually tempted considered thinking hoping gonna wanna"
)
FILLERS = _words(
    """and but or so then now also just still again too is are was were be been has have had gets get got goes go does
    do takes take took will can may it he she they you i we him them me one ones both each all there here that's thats
    ok okay yes yeah no not well oh right up down out back in off left as who which what when while after before only
    tries try round turn hit miss tie roll rolls rolled total result next last same more any some leaves leaving puts
    makes drops mine mine's wears wearing carries carrying wait sorry oops ouch nice good great ow oof meanwhile
    finally immediately please everyone equipped gear inventory weapon weapons"""
)
SMALL_WORDS = FILLERS | ARTICLES | OWNERS | PREPOSITIONS | {"damage", "plus"}
TABLE_TALK = _words(
    """pls plz thanks thx ty
    lol lmao haha ugh argh damn dang hmm meh yep yup nope sure fine cool alright welp whoops actually already anyway
    though tho because since than that's its am um uh er ah remaining remain remains instead net flat raw final
    point points dealt taken done lost leave best worst max maximum dice die wound wounds blood new current about"""
)
"""Words around a figure that do not make it a figure of something else."""
EPITHETS = _words("beast creature thing brute monster man woman foe enemy fellow")
SCENERY = _words("rope wind fire flame flames door floor")
_PARTS_AND_ROLES = _words(
    """tail claw claws jaw jaws teeth fang fangs tusk tusks horn horns fist hand arm leg foot head beak talons tentacle
    paw wing blow point tip edge arrow bolt shot spell steel iron haft shaft attacker defender target player gm"""
)
THINGS = EPITHETS | SCENERY | _PARTS_AND_ROLES
"""Nouns that attack and dodge in narration without being anyone's name."""
CLASSES = {
    **{"l": "L", "lacerating": "L", "slashing": "L", "b": "B", "blunt": "B"},
    **{"p": "P", "piercing": "P", "m": "M", "magic": "M"},
}
FORBIDDING = _words(
    "no nope not can't cant cannot don't dont doesn't doesnt isn't needs requires only pick choose other"
)
