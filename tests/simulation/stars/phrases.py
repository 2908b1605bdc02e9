"""How people word the parts of a star-dice fight."""

EMOTES = ["-- {deed}", "-- {deed}", "*{deed}*", "{name} {deed}."]
PLACES = ["The Drowned Mill", "Crow Pass", "Under the Market", "The Old Orchard", "Lantern Wharf"]
SCENES = ["/scene {place}", "/scene {place}", "New scene: {place}"]
ARRIVALS = ["A {foe} blocks the way.", "Out of the fog comes a {foe}.", "A {foe} has been waiting for you."]
FOE_FIGURES = ["{hp} HP, {armor}.", "It has {hp} life and {armor}.", "({name}: {hp} HP, {armor})"]
DEEDS = [
    "attacks {target} with {his} {weapon}",
    "goes for {target} with the {weapon}",
    "strikes at {target} with {his} {weapon}",
    "turns {his} {weapon} on {target}",
]
FOE_DEEDS = ["{foe} attacks {target}.", "{foe} lunges at {target}.", "{foe} goes for {target} with its {weapon}."]
ROLLS = [
    "{trait} {dice}{power}: {faces}",
    "{trait} {dice}{power}: {stars}",
    "{trait} {dice}{power} [Roll: {Stars}]",
    "{trait} {dice}{power}, {count}*",
    "{trait} {dice}{power}: ({stars}{blanks})",
]
FOE_ROLLS = ["{stars}", "[Roll: {Stars}]", "{trait} {dice}: {faces}", "{count}*", "({stars}{blanks})"]
DODGES = ["Dodge, {roll}", "dodging. {roll}", "I try to dodge: {roll}"]
BLOCKS = ["Block, {roll}", "shield up! {roll}", "blocking with my {shield}. {roll}"]
FOE_DODGES = ["{foe} dodges: {roll}", "{foe} tries to dodge, {roll}", "It defends with {roll}"]
SHIELDING = ["{n} +{percent}% shield = {total}", "plus {percent}% for the {shield} makes {total}"]
HITS = ["Hit.", "That hits.", "{attack} vs {defense}, hit.", "It's a hit!"]
MISSES = ["Miss.", "That misses.", "{attack} vs {defense}, miss.", "No damage."]
SUMS = [
    "{stat} + {roll}{less} = {total}",
    "{stat} dmg + {roll} {weapon}{less_named} = {total}",
    "Damage {stat} + {weapon} {roll}{less_named} = {total} damage",
    "{total} damage",
]
SOAKED = ["Armor soaks it all, so minimum damage: {total}.", "That doesn't beat the armor, so the minimum of {total}."]
OTHERS_HP = ["{name} {hp}/{life}.", "{name} is at {hp}/{life}.", "{name} has {hp} left.", "{name} down to {hp} HP."]
OWN_HP = ["{hp}/{life}", "ow. {hp} left", "down to {hp} life", "HP {hp}/{life}"]
POWER_LEFT = ["{pp} PP left", "PP {pp}/{power}", "that leaves me {pp} PP", "down to {pp} PP"]
DURABILITY = ["durability {before} > {left}", "{weapon} durability is now {left}", "durability down to {left}"]
SMALL_TALK = [
    "do moons count for anything?",
    "saving my Power for later",
    "last session I rolled 4 stars twice running",
    "I really need a better shield",
    "is a tie a hit or a miss? I always forget",
    "gave that movie 2 stars, honestly",
    "maybe I should try a sacrificial strike some day",
]
