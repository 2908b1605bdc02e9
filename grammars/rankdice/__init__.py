"""The phrases of rank-dice play.

Each word of a line is given one letter, for the part that it can play (`parts`, from `vocabulary.toml`). The phrase
grammars match that shape, so they hold for every word of a kind, and one match serves every line of the same shape.
"""
