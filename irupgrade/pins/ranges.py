"""From builds of some commits to the ranges of commits that are green. A commit is its place on the branch."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import groupby, pairwise
from typing import NamedTuple


class Span(NamedTuple):
    first: int
    last: int
    builders: frozenset[str]  # those that are green throughout


def green_spans(builds: Iterable[tuple[str, int, bool]], chosen: Collection[str]) -> list[Span]:
    """The longest spans in which the same builders are green, `chosen` among them. The best comes first."""
    verdicts: dict[str, dict[int, bool]] = defaultdict(dict)
    for builder, place, is_green in builds:
        verdicts[builder][place] = is_green and verdicts[builder].get(place, True)  # a flaky commit is not green
    turns: dict[int, set[str]] = defaultdict(set)
    for builder, by_place in verdicts.items():
        for first, last in _green_runs(by_place):
            turns[first].add(builder)
            turns[last + 1].add(builder)
    spans, green = [], frozenset[str]()
    for first, end in pairwise(sorted(turns)):
        green ^= turns[first]
        if green and green.issuperset(chosen):
            spans.append(Span(first, end - 1, green))
    return sorted(spans, key=lambda span: (len(span.builders), span.last), reverse=True)


def _green_runs(verdicts: Mapping[int, bool]) -> Iterator[tuple[int, int]]:
    for is_green, run in groupby(sorted(verdicts), verdicts.__getitem__):
        if is_green:
            places = list(run)
            yield places[0], places[-1]
