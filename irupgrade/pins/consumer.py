"""The oldest LLVM commit that can consume the output of several others."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade.chain import all_steps, plan
from irupgrade.pipeline.resolving import build_at
from irupgrade.revisions import OLDEST, Revision
from irupgrade.revisions.llvm_repo import Placement, place, version_at

from .mainline import Location, Mainline


class Consumers:
    """Ancestry is not enough: a fork picks changes early, and the main branch reverts some for a while."""

    def __init__(self, mainline: Mainline) -> None:
        self._mainline = mainline
        self._placements: dict[str, Placement | None] = {}

    def oldest(self, pins: Sequence[Location]) -> str | None:
        """One of the pins if it has all the others, and else a commit of the main branch."""
        is_ancestor = self._mainline.repository.is_ancestor
        for pin in pins:
            if all(is_ancestor(each.commit, pin.commit) for each in pins) and not self._lacks(pin.commit, pins):
                return pin.commit
        return self.oldest_on_main(pins)

    def oldest_on_main(self, pins: Sequence[Location]) -> str | None:
        if any(pin.where == "ahead" for pin in pins):
            return None
        commit = min(pins, key=lambda pin: pin.age).base
        while lacking := self._lacks(commit, pins):
            later = self._mainline.descendants(commit) - {commit}
            landings = [next((each for each in step if each in later), "") for step in lacking]
            if not all(landings):
                return None
            commit = min(landings, key=self._mainline.age_of)
        return commit

    def revision(self, commit: str) -> Revision | None:
        """None for a commit that is too old for irupgrade, or whose tree names no version."""
        placement = self._placement(commit)
        return build_at(commit) or (placement.revision if placement else None)

    def steps(self, source: str, target: str) -> tuple[list[str], list[str]] | None:
        """Those that surely lie between two commits, and those that may."""
        if source == target:
            return [], []
        older, newer = self.revision(source), self.revision(target)
        if not older or not newer:
            return None
        sure: list[str] = []
        possible: list[str] = []
        for step in plan(older, newer):
            had, has = older.has(step.id, step.release), newer.has(step.id, step.release)
            if not had:
                (sure if had is False and has else possible).append(step.id)
        return sure, possible

    def _lacks(self, commit: str, pins: Sequence[Location]) -> list[list[str]]:
        """For each step that a pin has and `commit` has not, the commits that bring it."""
        sources = [revision for pin in pins if pin.commit != commit and (revision := self.revision(pin.commit))]
        placement = self._placement(commit) if sources else None
        target = placement and self.revision(commit)
        if not placement or not target:
            return []
        return [
            placement.landings[step.id]
            for step in all_steps()
            if target.has(step.id, step.release) is False
            and any(source.has(step.id, step.release) and step.id not in source.assumed for source in sources)
        ]

    def _placement(self, commit: str) -> Placement | None:
        if commit not in self._placements:
            version = version_at(repository := self._mainline.repository, commit)
            is_known = version is not None and version.oldest >= OLDEST
            self._placements[commit] = place(repository, commit, all_steps()) if is_known else None
        return self._placements[commit]
