"""Names match regardless of letter case and spaces."""

import unicodedata
from functools import lru_cache


@lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())
