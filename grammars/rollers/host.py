"""OnlineHost, AOL's own dice roller, and the names that imitate it."""

import re
import unicodedata
from functools import lru_cache

from pyparsing import Regex

_NUMBER = r"\d{1,9}(?!\d)"
_THROW = rf"(?P<count>{_NUMBER}) {{1,3}}(?P<sides>{_NUMBER}) ?[-‐‑–]? ?sided {{1,3}}di(?:ce|e)s?\b"
_FACES = rf"(?P<faces>{_NUMBER}(?:(?:,? {{1,3}}(?:and )?|,|\t){_NUMBER}(?![-+/%\w]|[.:]\d)){{0,999}})"

HOST_ROLL = Regex(
    rf"(?P<name>\S.{{0,47}}?) {{1,3}}(?:has )?rolled {{1,3}}{_THROW} ?:?[ \t]{{0,9}}{_FACES}(?P<rest>.*)", flags=re.I
)
"""The whole of one of the host's messages: `Mira Vale rolled 2 52-sided dice: 41 9`."""

HOST_TEXT = Regex(
    rf"\b(?P<verb>(?:has )?rolled\s{{1,3}})?{_THROW}\s?:\s{{0,9}}{_FACES}"
    rf"(?:\s{{1,9}}Total: ?(?P<total>{_NUMBER})(?: ?\(\d{{1,9}} ?- ?\d{{1,9}}\))?)?",
    flags=re.I,
)
"""The same words inside another message, from the verb on. Gaia's roller writes them too, and adds a total."""

_HOST = "onlinehost"
_DISGUISES = str.maketrans("0оοθø1l|!іӏ3еε5$ѕ7+тнһпո", "oooooiiiiiieeesssttthhnn")


@lru_cache(maxsize=4096)
def is_host(name: str) -> bool:
    return "".join(name.lower().split()) == _HOST


def undisguised(name: str) -> str:
    """The same for any two names that look alike."""
    return "".join(filter(str.isalpha, unicodedata.normalize("NFKD", name).lower().translate(_DISGUISES)))


@lru_cache(maxsize=4096)
def imitates_host(name: str) -> bool:
    """True of `0nlineHost`, `OnIineHost`, `Online_Host` and `OnlineHost1`, and not of the host itself."""
    letters, host = undisguised(name), undisguised(_HOST)
    if is_host(name) or not len(host) - 1 <= len(letters) <= len(host) + 4:
        return False
    if host in letters:
        return True
    if not (letters.startswith(host[:4]) or letters.endswith(host[5:])):
        return False  # One slip leaves one end or the other whole.
    from rapidfuzz.distance import OSA

    return OSA.distance(letters, host) <= 1
