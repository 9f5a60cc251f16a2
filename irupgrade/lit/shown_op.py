"""The part of a pattern that shows an op."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import accumulate

from .lines import Line
from .pattern_ops import extent_read
from .patterns import Token, plain_text, tokens_of


class ShownOp:
    """The first op that a check and its `-SAME` lines name, from that name on."""

    def __init__(self, group: Sequence[Line], name: re.Match[str], sigils: dict[str, str]) -> None:
        text, self.name = name.string, name[0]
        start = name.start() - text.endswith('"', 0, name.start())
        self.head, self.is_literal = text[:start], any(line.is_literal for line in group)
        self.tail = text[len(text.rstrip()) :]
        self.tokens = tokens_of(group[0].text[start:], sigils, is_literal=group[0].is_literal)
        for line in group[1:]:
            self.tokens += tokens_of(f"\n{line.text}", sigils, is_literal=line.is_literal, after=self.tokens)
        self.text = plain_text(self.tokens)

    def split_at(self, offset: int) -> tuple[list[Token], list[Token]]:
        ends = accumulate(len(each.plain) + bool(each.blank) for each in self.tokens)
        count = sum(end <= offset for end in ends)
        return self.tokens[:count], self.tokens[count:]

    def goes_wrong_in(self, release: int) -> int | None:
        """Where the release's syntax cannot go on as the pattern does. None if it may, to the pattern's end."""
        end = extent_read(self.text, release)
        read, rest = self.split_at(end)
        return None if not rest or any(each.is_open for each in (*read, rest[0])) else end
