"""Star dice, by the rulebook "Combat / Arms and Armor System"."""

import re

from auditor.script import Script, Speech

_OWN_MARKS = re.compile(
    r"[★☆⭐]|\b(?:\d ?|(?:one|two|three|four|no) )stars?\b|\bstars?: ?\d|(?<![\w*])\d\*(?![\w*]| \d)"
    r"|\b(?:[12]r?|a[123])/[lbpmsh]/[fdcbas]\b|\bsacrificial strike|\bcombat prowess|^/(?:scene|give) ",
    re.I,
)
_SAMPLE = 2000


def count_signs(script: Script) -> int:
    """Star rolls, item tags and the game's own words. Stars alone may be decoration, so a lone line counts nothing."""
    speeches = (event for event in script.events[:_SAMPLE] if isinstance(event, Speech))
    lines = sum(bool(_OWN_MARKS.search(speech.text)) for speech in speeches)
    return 2 * lines if lines > 1 or len(script.events) < 8 else 0
