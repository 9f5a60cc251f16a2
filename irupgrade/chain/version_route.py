"""Taking a module from one of a dialect's own versions to another, once it is in the target's LLVM."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from irupgrade import ir
from irupgrade.ir.findings import (
    at_op,
    in_file,
)
from irupgrade.revisions import DialectVersion
from irupgrade.schema.front_ends import is_front_end

from .outcome import Outcome
from .step import Step
from .step_rewriter import StepRewriter
from .version import Version
from .versions import OWN_PACKAGE, provider_of, state_the_source, versions_for, versions_of


def route_versions(rewriter: StepRewriter, outcome: Outcome, apply: Callable[[Step], None]) -> None:
    """`apply` runs one step, and records what it did in `outcome`."""
    dialects = {name.partition(".")[0] for name in rewriter.names("*")}
    for asked in versions_for(rewriter.target, dialects):
        if any(each.name == asked.name for each in versions_of(asked.dialect)):
            _VersionRoute(asked, rewriter, outcome, apply).run()


class _VersionRoute:
    def __init__(
        self, asked: DialectVersion, rewriter: StepRewriter, outcome: Outcome, apply: Callable[[Step], None]
    ) -> None:
        self._asked, self._rewriter, self._outcome, self._apply = asked, rewriter, outcome, apply
        self._versions = versions_of(asked.dialect)
        names = [each.name for each in self._versions]
        self._goal = names.index(asked.name)
        stated = [names.index(name) for name in asked.sources]
        held = [at for at in stated or range(len(names)) if self._versions[at].is_held_by(rewriter.source)]
        possible = held or stated or [0]
        self._oldest, self._newest = possible[0], possible[-1]

    def run(self) -> None:
        goal, module, changes = self._versions[self._goal], self._rewriter.module, len(self._outcome.changes)
        for version, steps, is_certain in self._route():
            for step in steps:
                self._take(version, step, is_certain)
        if goal.encoded and self._rewriter.ops(f"{self._asked.dialect}.*"):
            module.dialect_versions[self._asked.dialect] = goal.encoded
        elif is_front_end(self._asked.dialect):
            if len(self._outcome.changes) > changes:  # they read bytecode that records no version
                module.dialect_versions.pop(self._asked.dialect, None)
        elif self._asked.dialect in module.dialect_versions and len(self._outcome.changes) > changes:
            self._block(
                f"the bytecode records its own version of {self._asked.dialect}, and what stands there for"
                f" {goal.name} is not known",
                "Have the version declare `encoded`, or upgrade the producer's text.",
            )

    def _route(self) -> Iterator[tuple[Version, Sequence[Step], bool]]:
        """Each version's steps, and whether the input surely lies before them."""
        for at in range(self._newest, self._goal, -1):
            version = self._versions[at]
            if version.down is not None:
                yield version, version.down, self._oldest >= at
            elif self._oldest >= at:
                self._block(f"it is in {self._asked.dialect} {version.name} or later, and no steps lead back", "")
                return
        for at in range(self._oldest + 1, self._goal + 1):
            yield self._versions[at], self._versions[at].up, self._newest < at
        yield self._versions[self._goal], self._versions[self._goal].settle, True

    def _take(self, version: Version, step: Step, is_certain: bool) -> None:
        package = provider_of(self._asked.dialect, version)
        plugin = "" if package == OWN_PACKAGE else f"the package {package}"
        self._rewriter.version = f"{self._asked.dialect} {version.name}"
        self._apply(replace(step, release=self._rewriter.target.oldest, look_alike=False, plugin=plugin))
        if step.look_alike and not is_certain:
            message = (
                f"its meaning changed in {self._asked.dialect} {version.name},"
                " and the input may be from before or after that"
            )
            for op in self._outcome.changed_ops.get(step.id, ()):
                self._block(message, f"{step.reason} {state_the_source(self._asked)}", op, step.id)

    def _block(self, message: str, remedy: str, op: ir.Op | None = None, step: str = "") -> None:
        module = self._rewriter.module
        found = at_op(module, op, message, remedy, step=step) if op else in_file(module.name, message, remedy)
        self._outcome.blockers.append(found)
