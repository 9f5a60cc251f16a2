"""Several projects' pins side by side."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from irupgrade.consumers import DEFAULT_TIMEOUT
from irupgrade.errors import UsageError
from irupgrade.revisions.git import Repository
from irupgrade.revisions.project import Pin, pin_history

from .consumer import Consumers
from .mainline import Location, Mainline, Where, date_of

Path = str | os.PathLike[str]


@dataclass
class Project:
    path: str
    pin: str
    pin_path: str
    pinned_on: str
    fork_url: str | None
    is_shallow: bool
    # The rest needs a clone of llvm-project.
    where: Where | None = None
    base: str | None = None
    llvm_date: str | None = None
    revision: str | None = None
    steps: list[str] | None = None
    possible_steps: list[str] | None = None


@dataclass
class Checkout:
    path: str
    commit: str
    date: str


@dataclass
class Common:
    pin: str
    checkouts: list[Checkout]


@dataclass
class Comparison:
    projects: list[Project]
    common: Common | None
    consumer: str | None = None
    notes: list[str] = field(default_factory=list)


def compare_pins(
    repositories: Iterable[Path],
    *,
    llvm_repo: Path | None = None,
    branch: str | None = None,
    pin_files: Sequence[str] = (),
    timeout: float = DEFAULT_TIMEOUT,
) -> Comparison:
    opened = [Repository(path, timeout) for path in repositories]
    if not opened:
        raise UsageError("give at least one project's repository")
    if branch and llvm_repo is None:
        raise UsageError("--branch names a branch of --llvm-repo, which is not given")
    mainline = None if llvm_repo is None else Mainline(Repository(llvm_repo, timeout), branch)
    histories = [pin_history(repository, pin_files) for repository in opened]
    projects = [_project(repository, pins[-1]) for repository, pins in zip(opened, histories, strict=True)]
    comparison = Comparison(projects, _newest_common(opened, histories, mainline))
    comparison.notes += [
        f"{project.path} is a shallow clone: its pin may be older than the date shown, and earlier pins are not seen."
        " `git fetch --unshallow` brings them."
        for project in projects
        if project.is_shallow
    ]
    if mainline:
        _place(comparison, mainline)
    return comparison


def why_not_placed(path: str, pin: str, location: Location, mainline: Mainline) -> str:
    clone = mainline.repository
    if location.where == "absent":
        problem = f"is not in {clone.path}: it is on a fork, or newer than the last fetch"
    else:
        problem = f"shares no history with {mainline.name} in {clone.path}"
    cut = " That clone is shallow: `git fetch --unshallow` brings the rest." if clone.is_shallow else ""
    return f"the pin of {path}, {pin}, {problem}.{cut}"


def _project(repository: Repository, pin: Pin) -> Project:
    date = date_of(pin.first.time)
    return Project(repository.path, pin.commit, pin.path, date, pin.fork_url or None, repository.is_shallow)


def _newest_common(
    repositories: Sequence[Repository], histories: Sequence[list[Pin]], mainline: Mainline | None
) -> Common | None:
    written = {pin.commit for pins in histories for pin in pins}
    known = mainline.repository.resolve_each(written) if mainline else {}
    full = {name: known.get(name) or _longest(name, written) for name in written}
    latest = [{full[pin.commit]: pin for pin in pins} for pins in histories]
    shared = set.intersection(*map(set, latest))
    if mainline and (present := sorted(shared.intersection(known.values()))):
        newest = mainline.repository.run("merge-base", "--independent", *present).split()
        shared = shared.difference(present).union(newest)
    if not shared:
        return None
    # Nobody pins a commit before it exists, so the first to take one dates it best. Rolling back changes nothing.
    taken: dict[str, tuple[int, int]] = {}
    for pins in histories:
        for place, pin in enumerate(pins):
            when = (pin.first.time, place)
            taken[full[pin.commit]] = min(when, taken.get(full[pin.commit], when))
    commit = max(sorted(shared), key=taken.__getitem__)
    ends = zip(repositories, (pins[commit].last for pins in latest), strict=True)
    return Common(commit, [Checkout(repository.path, last.hash, date_of(last.time)) for repository, last in ends])


def _longest(name: str, names: Iterable[str]) -> str:
    """An abbreviation is the same pin as the hash that it begins."""
    if len(name) == 40 or name.startswith("llvmorg-"):
        return name
    return max((other for other in names if other.startswith(name)), key=lambda other: (len(other), other))


def _place(comparison: Comparison, mainline: Mainline) -> None:
    consumers = Consumers(mainline)
    located = [(project, mainline.locate(project.pin)) for project in comparison.projects]
    located.sort(key=lambda each: (not each[1].base, -each[1].age, each[1].where != "main"))
    comparison.projects = [project for project, _ in located]
    for project, location in located:
        project.where = location.where
        if location.base:
            project.base, project.llvm_date = location.base, date_of(mainline.repository.time_of(location.commit))
            project.revision = revision.span if (revision := consumers.revision(location.commit)) else None
        else:
            comparison.notes.append(why_not_placed(project.path, project.pin, location, mainline))
    if not all(location.base for _, location in located):
        return
    comparison.consumer = consumers.oldest([location for _, location in located])
    if comparison.consumer is None:
        comparison.notes.append(f"no commit of {mainline.name} has every change that these pins have.")
        return
    for project, location in located:
        if steps := consumers.steps(location.commit, comparison.consumer):
            project.steps, project.possible_steps = steps
        else:
            comparison.notes.append(f"the steps for {project.path} are not known: irupgrade knows no LLVM of that age.")
    if mainline.repository.is_shallow:
        comparison.notes.append(f"{mainline.repository.path} is a shallow clone, so fewer steps can be placed.")
