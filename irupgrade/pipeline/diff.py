"""A unified diff of a large file. difflib alone takes quadratic time where many lines are alike."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from difflib import Match, SequenceMatcher


class _AnchoredMatcher(SequenceMatcher[str]):
    """Compares only the stretches between lines that each side has once, as steps keep lines in their order."""

    def __init__(self, old: list[str], new: list[str]) -> None:
        super().__init__()
        self._old, self._new = old, new

    def get_matching_blocks(self) -> list[Match]:
        old, new = self._old, self._new
        blocks: list[Match] = []
        old_start = new_start = 0
        for old_end, new_end in [*self._anchors(), (len(old) - 1, len(new) - 1)]:
            stretch = SequenceMatcher(None, old[old_start : old_end + 1], new[new_start : new_end + 1])
            for a, b, size in stretch.get_matching_blocks()[:-1]:
                _append(blocks, Match(old_start + a, new_start + b, size))
            old_start, new_start = old_end + 1, new_end + 1
        return [*blocks, Match(len(old), len(new), 0)]

    def _anchors(self) -> Iterator[tuple[int, int]]:
        in_old, in_new = Counter(self._old), Counter(self._new)
        places = {line: at for at, line in enumerate(self._new) if in_old[line] == in_new[line] == 1}
        last = -1
        for at, line in enumerate(self._old):
            if places.get(line, -1) > last:
                last = places[line]
                yield at, last


def _append(blocks: list[Match], block: Match) -> None:
    """Neighbours are joined, or a hunk would not know how much lies between two changes."""
    if blocks and (blocks[-1].a + blocks[-1].size, blocks[-1].b + blocks[-1].size) == block[:2]:
        blocks[-1] = blocks[-1]._replace(size=blocks[-1].size + block.size)
    else:
        blocks.append(block)


def unified_diff(name: str, before: str, after: str) -> str:
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", text) for text in (before, after))
    lines = []
    for hunk in _AnchoredMatcher(old, new).get_grouped_opcodes():
        lines.append(f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@\n")
        for tag, old_start, old_end, new_start, new_end in hunk:
            lines += [(" " if tag == "equal" else "-") + line for line in old[old_start:old_end]]
            lines += [] if tag == "equal" else ["+" + line for line in new[new_start:new_end]]
    text = "".join(line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines)
    return text and f"--- {name}\n+++ {name}\n{text}"


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"
