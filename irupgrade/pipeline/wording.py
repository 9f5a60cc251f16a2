"""Words for people, which may hold text from a user's file."""

from __future__ import annotations

import re
from collections.abc import Sequence

_UNPRINTABLE = "[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]"
_MOST_PLACES_SHOWN = 3


def printable(text: str) -> str:
    """Control characters from a file must not reach the terminal."""
    return text if text.isprintable() else re.sub(_UNPRINTABLE, lambda found: f"\\x{ord(found[0]) & 0xFF:02x}", text)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def also_at(places: Sequence[str]) -> str:
    rest = len(places) - _MOST_PLACES_SHOWN
    return f"also at {', '.join(places[:_MOST_PLACES_SHOWN])}{f' and {rest:,} more' if rest > 0 else ''}"
