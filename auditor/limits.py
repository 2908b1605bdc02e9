"""How much input is accepted. Each limit is far above real use, and keeps a refusal quick."""

FILE_BYTES = 64 * 1024 * 1024
ROSTER_BYTES = 4 * 1024 * 1024
RTF_BYTES = 16 * 1024 * 1024
"""Rich text is read far more slowly than the rest."""
LINES = 1_000_000
LINE_CHARACTERS = 20_000
TAGS = 1_000_000
"""Tags in a page, and objects and arrays in JSON."""
NESTING = 2_000
"""Blocks inside blocks in a page, and brackets inside brackets in JSON, RTF or a roster."""
DIGITS = 9
"""A longer run of digits is not a number of play, and is read as a word."""
