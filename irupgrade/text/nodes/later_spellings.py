"""Spellings that all but the oldest releases read. They are too common for the parser to note each one."""

from __future__ import annotations

import re
from functools import cache

from irupgrade.revisions import Revision, features

# Each with the first release that reads it.
_SPELLINGS = {
    r"^![\w$.-]+\s*=(?!\s*type\b)": features.LAST_WITH_TYPE_KEYWORD + 1,
    r"(?<![\w.])array<[if]\d+[:>]": features.LAST_WITH_BRACKETED_ARRAYS + 1,
    r"(?:\bloc\(|\bat |[\[(,] ?)#loc|\bloc\(#": features.FIRST_WITH_NESTED_LOCATION_ALIASES,
    r"\]x\[": features.LAST_WITH_JOINED_SCALABLE_DIMENSIONS + 1,
    r"[)\]]\s*<\{": features.FIRST_WITH_PROPERTIES,
    r'":\d+(?::\d+ to |[)\],]| at )': features.FIRST_WITH_NODE["FileRangeLoc"],
}


@cache
def _unread_by(release: int) -> re.Pattern[str] | None:
    patterns = [pattern for pattern, first in _SPELLINGS.items() if release < first]
    return re.compile("|".join(patterns)) if patterns else None


def has_later_spelling(text: str, target: Revision) -> bool:
    pattern = _unread_by(target.oldest)
    return bool(pattern and pattern.search(text))
