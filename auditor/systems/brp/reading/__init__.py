"""From posts to what they say: rolls, damage, locations and intents. Nothing here keeps the state of the fight."""
