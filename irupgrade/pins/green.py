"""The commits of llvm-project that build, by saved results."""

from __future__ import annotations

import json
import os
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase

from irupgrade.consumers import DEFAULT_TIMEOUT
from irupgrade.errors import InputError, UsageError
from irupgrade.revisions.git import Commit, Repository
from irupgrade.revisions.project import pin_history

from .buildbot import Pages
from .builds import Build
from .comparison import Path, why_not_placed
from .consumer import Consumers
from .mainline import Mainline, date_of
from .ranges import Span, green_spans
from .table import builds_in_table

_MOST_NAMED = 20


@dataclass
class Range:
    first: str
    last: str
    first_date: str
    last_date: str
    commits: int
    builders: list[str]


@dataclass
class Day:
    date: str
    commit: str
    builders: list[str]


@dataclass
class Green:
    builders: list[str]
    chosen: list[str]
    ranges: list[Range]
    daily: list[Day]
    notes: list[str]


def find_green(
    results: Iterable[Path],
    llvm_repo: Path,
    *,
    builders: Sequence[str] = (),
    consume: Iterable[Path] = (),
    branch: str | None = None,
    pin_files: Sequence[str] = (),
    timeout: float = DEFAULT_TIMEOUT,
) -> Green:
    mainline = Mainline(Repository(llvm_repo, timeout), branch)
    builds = read_results(results)
    notes = _gaps(builds)
    line, placed = _place(builds, mainline, notes)
    names = sorted({builder for builder, _, _ in placed})
    if dropped := sorted({build.builder for build in builds}.difference(names)):
        notes.append(f"these builders have no build that can be placed, and have no say: {', '.join(dropped)}.")
    chosen = _choose(builders, names)
    spans = green_spans(placed, chosen)
    if projects := [Repository(path, timeout) for path in consume]:
        allowed = _consumers_of(projects, pin_files, mainline, notes)
        start = next((place for place, commit in enumerate(line) if commit.hash in allowed), len(line))
        spans = [span._replace(first=max(span.first, start)) for span in spans if span.last >= start]
    return Green(names, chosen, [_range(span, line) for span in spans], _daily(spans, line), notes)


def read_results(paths: Iterable[Path]) -> list[Build]:
    """Builders whose names differ only in letter case are one, under the first spelling."""
    pages, builds = Pages(), []
    for path in map(os.fsdecode, paths):
        try:
            with open(path, "rb") as file:
                data = file.read()
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        text = data.decode(json.detect_encoding(data), "replace")
        if text.lstrip().startswith(("{", "[")):
            pages.add(text, path)
        else:
            builds += builds_in_table(text, path)
    spellings: dict[str, str] = {}
    builds += pages.builds()
    return [each._replace(builder=spellings.setdefault(_folded(each.builder), each.builder)) for each in builds]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _gaps(builds: Iterable[Build]) -> list[str]:
    numbers: dict[str, set[int]] = defaultdict(set)
    for build in builds:
        if build.number is not None:
            numbers[build.builder].add(build.number)
    gapped = sorted(builder for builder, seen in numbers.items() if max(seen) - min(seen) >= len(seen))
    return [f"the build numbers of {listed(gapped)} have gaps. A missing page may hide a red build."] if gapped else []


def _place(
    builds: Iterable[Build], mainline: Mainline, notes: list[str]
) -> tuple[list[Commit], list[tuple[str, int, bool]]]:
    finished = [build for build in dict.fromkeys(builds) if build.is_green is not None]
    if not finished:
        raise InputError("the results hold no build that passed or failed")
    if not any(build.commit for build in finished):
        raise InputError("no build names its commit: ask Buildbot for `builds?property=got_revision&property=revision`")
    clone = mainline.repository
    hashes = clone.resolve_each(commit for build in finished for commit in (build.commit, build.asked_for))
    # Each Git step overwrites `got_revision`, so it may be a commit of the last repository that was checked out.
    finished = [
        each if each.commit in hashes else each._replace(commit=each.asked_for or each.commit) for each in finished
    ]
    line = mainline.spanning({hashes[build.commit] for build in finished if build.commit in hashes})
    places = {commit.hash: place for place, commit in enumerate(line)}
    placed, left_out = [], defaultdict(list)
    for build in finished:
        if (place := places.get(hashes.get(build.commit, ""))) is not None:
            placed.append((build.builder, place, bool(build.is_green)))
        elif not build.commit:
            left_out["without a commit"].append(build)
        elif build.commit in hashes:
            left_out[f"of commits that are not on {mainline.name} (see --branch)"].append(build)
        else:
            fetch = "it is shallow: `git fetch --unshallow`" if clone.is_shallow else "`git fetch` may bring them"
            left_out[f"of commits that are not in {clone.path} ({fetch})"].append(build)
    reasons = [
        f"builds {why} are left out: {len(some):,}, such as that of {some[0].builder} {some[0].commit[:12]}".strip()
        for why, some in left_out.items()
    ]
    if not placed:
        raise InputError("\n  ".join(["no build can be placed in LLVM's history", *reasons]))
    notes += [f"{reason}." for reason in reasons]
    return line, placed


def _choose(patterns: Sequence[str], names: list[str]) -> list[str]:
    chosen = set() if patterns else set(names)
    for pattern in map(_folded, patterns):
        found = [name for name in names if _folded(name) == pattern or fnmatchcase(_folded(name), pattern)]
        if not found:
            raise UsageError(f"no builder with a usable build matches {pattern!r}. There are: {listed(names)}")
        chosen.update(found)
    return sorted(chosen)


def _consumers_of(
    projects: Iterable[Repository], pin_files: Sequence[str], mainline: Mainline, notes: list[str]
) -> set[str]:
    locations = []
    for project in projects:
        pin = pin_history(project, pin_files, only_current=True)[-1].commit
        locations.append(location := mainline.locate(pin))
        if not location.base:
            raise InputError(why_not_placed(project.path, pin, location, mainline))
        if location.where != "main":
            notes.append(f"the pin of {project.path} is not on {mainline.name}, which it left at {location.base[:12]}.")
    oldest = Consumers(mainline).oldest_on_main(locations)
    return mainline.descendants(oldest) if oldest else set()


def _range(span: Span, line: Sequence[Commit]) -> Range:
    first, last = line[span.first], line[span.last]
    count = span.last - span.first + 1
    return Range(first.hash, last.hash, date_of(first.time), date_of(last.time), count, sorted(span.builders))


def _daily(spans: Iterable[Span], line: Sequence[Commit]) -> list[Day]:
    """The best commit of each day that has a green one, newest first. `spans` are ranked."""
    days: dict[str, Day] = {}
    for span in spans:
        for commit in reversed(line[span.first : span.last + 1]):
            if (date := date_of(commit.time)) not in days:
                days[date] = Day(date, commit.hash, sorted(span.builders))
    return [days[date] for date in sorted(days, reverse=True)]


def listed(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")
