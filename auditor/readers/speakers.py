"""Which of the words before a colon in a chat log are people's names."""

import re
from collections import Counter
from collections.abc import Callable

from auditor.names import name_key
from grammars.chat import ROLLS
from grammars.rollers.host import is_host

# What players put before a colon in the middle of a message.
_LABEL = re.compile(
    r"(?:(?:\S+ )?(?:damage|dmg|total|strike|attack|hit|rolls?|dic?e|results?|check|save|parry|dodge|location|intent"
    r"|initiative|init|order|status|state|stats|armou?r|bonus|hp|dd?c|cm|spells?|skills?|loot|enchant|weapons?|target"
    r"|rank|points|poynts|notes?|edit|ooc|ic|p\.?s\.?|re|date|time|title|subject|topic|room|channel|guild|log|players"
    r"|participants|https?|example|reason|request)"
    r"|(?:round|rd|turn|rank|dex|page|part|might|agility|wisdom|power) \d+)",
    re.I,
)
_PROSE = re.compile(r"""[,;"“”=+%|]|\b\d*d\d+\b|[a-z]{4}[.!?] |[(\[][^)\]]*$|^[^(\[]*[)\]]|^[\W\d]+$|^/""")
_VERB = re.compile(r" [a-z]{2,}(?:s|ed) \S")
_MOST_WORDS = 4


def is_label(name: str) -> bool:
    return _LABEL.fullmatch(name.strip()) is not None


def could_be_name(name: str) -> bool:
    return len(name) <= 32 and len(name.split()) <= _MOST_WORDS and not _PROSE.search(name) and not is_label(name)


class Speakers:
    """The people of one log. Each keeps the spelling under which they first spoke."""

    def __init__(self, prefixes: Counter[str], stamped: bool, has_rolled: Callable[[str], bool]) -> None:
        """Without stamps, a name must come twice, and one such as `Fuzzy Dice` must be one that the host uses."""
        self.spelling: dict[str, str] = {}
        self._by_key: dict[str, str] = {}
        keys = {name_key(prefix) for prefix in prefixes}
        for prefix, times in prefixes.items():
            name = prefix.strip()
            likely = stamped or (could_be_name(name) and (times > 1 or is_host(name)))
            if (likely and not _is_sentence(name, keys)) or has_rolled(name):
                self.spelling[prefix] = self.add(name)

    def add(self, name: str) -> str:
        return self._by_key.setdefault(name_key(name), " ".join(name.split()))

    def find(self, name: str) -> str | None:
        return self._by_key.get(name_key(name))

    def split(self, text: str) -> tuple[str, str] | None:
        """The longest known name that a text starts with, and the rest."""
        words = text.split(None, _MOST_WORDS + 1)
        for length in range(min(len(words) - 1, _MOST_WORDS + 1), 0, -1):
            if name := self.find(" ".join(words[:length])):
                return name, " ".join(words[length:])
        return None


def _is_sentence(name: str, keys: set[str]) -> bool:
    """`Ana spins the bottle: Bo` and `Wren rolls Might 3: ★★☆` have a colon, but no name before it."""
    if " " not in name:
        return False
    if (rolls := ROLLS.re.match(name)) and (" " in rolls["text"] or name_key(rolls["name"]) in keys):
        return True
    verb = _VERB.search(name)
    if verb and (name[0].isupper() or name_key(name[: verb.start()]) in keys):
        return True
    return len(name.split()) > _MOST_WORDS + 1 or name.startswith(("-!-", "-->", "<--", "="))
