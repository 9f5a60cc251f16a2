"""What the core has to know of the sparse_tensor dialect, and its schema does not say."""

from __future__ import annotations

from itertools import pairwise

from irupgrade import ir
from irupgrade.revisions import LATEST
from irupgrade.schema.quirks import Quirks

from .encoding import entries_of, is_encoding, level_map_of

# Each with the first and the last release that reads it.
_KEYS = {
    **dict.fromkeys(["dimLevelType", "dimOrdering", "pointerBitWidth", "indexBitWidth"], (14, 16)),
    **dict.fromkeys(["higherOrdering", "slice"], (16, 16)),
    **dict.fromkeys(["lvlTypes", "dimToLvl", "dimSlices", "NEW_SYNTAX"], (17, 17)),
    **dict.fromkeys(["posWidth", "crdWidth"], (17, LATEST)),
    "map": (18, LATEST),
    **dict.fromkeys(["explicitVal", "implicitVal"], (19, LATEST)),
}
_LEVEL_WORDS = {
    **dict.fromkeys(["-nu", "-no"], (16, 17)),
    **dict.fromkeys(["-hi", "compressed24"], (17, 17)),
    "block2_4": (18, 18),
    **dict.fromkeys(["structured", "batch", "soa"], (19, LATEST)),
}
_ONLY_WITH_TRAILING_SINGLETONS = 18


class SparseTensorQuirks(Quirks):
    def attribute_problem(self, attribute: ir.DialectAttr, release: int) -> str | None:
        try:
            return _encoding_problem(attribute, release) if is_encoding(attribute) else None
        except ir.Malformed as error:
            return str(error)


def _encoding_problem(encoding: ir.DialectAttr, release: int) -> str | None:
    entries = entries_of(encoding)
    types = level_map_of(entries["map"]).types if "map" in entries else ()
    spelled = entries.get("dimLevelType") or entries.get("lvlTypes") or " ".join(map(str, types))
    dated = {key: _KEYS[key] for key in entries if key in _KEYS}
    dated |= {word: releases for word, releases in _LEVEL_WORDS.items() if word in spelled}
    for word, (first, last) in dated.items():
        if release < first:
            return f"`{word}` in a sparse encoding first appears in LLVM {first}"
        if release > last:
            return f"`{word}` in a sparse encoding was last read by LLVM {last}"
    if release == _ONLY_WITH_TRAILING_SINGLETONS:
        for outer, inner in pairwise(types):
            if outer.format == "singleton" and inner.format != "singleton":
                return f"a {inner.format} level follows a singleton one, which LLVM {release} alone rejects"
    return None
