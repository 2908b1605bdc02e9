"""How people word the parts of a Basic Roleplaying thread."""

OPENINGS = [
    "The gate is ajar, and beyond it stand {foes}. Round 1: statements of intent and rolls, please.",
    "You round the bend and walk straight into {foes}. Intents and rolls for round 1, please.",
]
INTENTS = ["Intent: {plan}.", "Round {n} intent: {plan}.", "SOI: {plan}", "Statement of intent, round {n}: {plan}."]
ATTACKS = [
    "attacks {target} with {his} {weapon}",
    "goes for {target} with the {weapon}",
    "keeps the pressure on {target} with {his} {weapon}",
    "tries to get {his} {weapon} past the guard of {target}",
]
GUARDS = {"parry": [" and parries", ", parrying whatever comes", ""], "dodge": [" and dodges", ", ready to dodge", ""]}
RANKS = ["Rank {rank}.", "I act on DEX rank {rank}.", "That puts me on rank {rank}."]
CHECKS = [
    "{skill} {chance}%: {roll}, {level}",
    "{skill} ({chance}%) - 1d100={roll}, {level}",
    "{skill} {chance}%: 1d100 ⇒ {roll}, {level}",
    "{skill} {chance}%: 1d100 {roll}, {level}",
    "{skill} {chance}%: rolled {roll:02} ({level})",
    "{skill}: {roll} vs {chance}%, {level}",
]
SECONDS = ["Second {defense}", "2nd {defense}", "{defense} #2"]
LEVELS = [["fail", "failure", "failed"], ["success", "ok", "made it"], ["special", "special!"], ["critical", "crit!"]]
ATTACK_LEVELS = [["miss", "fail"], ["hit", "success"], *LEVELS[2:]]
DAMAGES = ["Damage {dice}: {sum}", "dmg {dice}: {sum}", "Damage ({dice}): {sum}"]
PLACES = ["Location d20: {face}, {place}", "loc {face} {place}", "Hit location: 1d20={face} ({place})"]
SIGNATURES = [
    "{name} | DEX {dex} | {weapon} {attack} | HP {life}",
    "Playing {name} - {weapon} {attack}%, HP {life}/{life}",
]
HEADINGS = ["Round {n} summation", "ROUND {n}", "Results of round {n}.", "Round {n}."]
RANK_HEADS = ["DEX {rank}: ", "Rank {rank}: ", "{rank} - ", ""]
FOE_CHECKS = [
    "({chance}%, rolled {roll}, {level})",
    "({roll} against {chance}%, {level})",
    "({chance}%: {roll}, {level})",
]
ARMOR = [
    "{place}, {dealt} - {armor} armor = {taken}.",
    "{dealt} to the {place}, less {armor} for armour is {taken}.",
    "{dealt} in the {place}, minus {armor} armor, so {taken} gets through.",
]
HIT_POINTS = ["{name} {hp}/{life}.", "{name} is on {hp} of {life}.", "{name} is down to {hp} HP."]
CLOSINGS = ["Intents for round {n}, please.", "Next round when you are ready.", "Over to you."]
SMALL_TALK = [
    "Is a special a fifth of the skill, or a tenth?",
    "I'll be away for {few} days, please don't wait for me.",
    "In my last campaign I rolled 01 twice in one night.",
    "Does armor count against bleeding?",
    "I must put some points into dodge after this.",
]
