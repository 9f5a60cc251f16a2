"""The steps that are installed, and which of them lie between two revisions."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from irupgrade.entry_points import EntryPoint, entry_points
from irupgrade.errors import Error
from irupgrade.revisions import Revision

from .step import Step

_ENTRY_POINT_GROUP = "irupgrade.migrations"
_OWN_PACKAGE = "irupgrade"


class BrokenPlugin(NamedTuple):
    name: str
    failure: str


class _Installed(NamedTuple):
    steps: tuple[Step, ...]
    plugins: dict[str, str]  # by the id of each step that is not upstream's
    broken: list[BrokenPlugin]


def all_steps() -> tuple[Step, ...]:
    """In the order that they run: by release, and within one as each entry point lists them."""
    return _installed().steps


def plugin_of(step: Step) -> str | None:
    return step.plugin or _installed().plugins.get(step.id)


def broken_plugins() -> list[BrokenPlugin]:
    return _installed().broken


def _installed() -> _Installed:
    return _load(tuple(sorted(entry_points(_ENTRY_POINT_GROUP), key=lambda each: each.package != _OWN_PACKAGE)))


@cache
def _load(providers: tuple[EntryPoint, ...]) -> _Installed:
    if not providers or providers[0].package != _OWN_PACKAGE:
        raise Error("no migration steps were found: irupgrade must be installed, with pip, and not only on the path")
    steps, broken = list(providers[0].load()), []
    plugins: dict[str, str] = {}
    for provider in providers[1:]:
        plugin = f"the plug-in {provider.name} of the package {provider.package}"
        try:
            own = _checked(provider.load(), {step.id for step in steps})
        except (Exception, SystemExit) as error:
            broken.append(BrokenPlugin(provider.name, f"cannot load {plugin} ({provider.value}): {error!r}"))
        else:
            steps += own
            plugins |= {step.id: plugin for step in own}
    return _Installed(tuple(sorted(steps, key=lambda step: step.release)), plugins, broken)


def _checked(offered: Iterable[object], taken: set[str]) -> list[Step]:
    steps = []
    for step in offered:
        if not isinstance(step, Step) or not step.release:
            raise TypeError(f"it must be a list of Step, each with a release, and holds a {type(step).__name__}")
        if step.id in taken:
            raise ValueError(f"another step has the id {step.id}")
        taken.add(step.id)
        steps.append(step)
    return steps


def plan(source: Revision, target: Revision) -> list[Step]:
    """The steps that the target has taken and the source may not have."""
    return [step for step in all_steps() if _is_demanded(step, target) and _may_be_needed(step, source)]


def _is_demanded(step: Step, target: Revision) -> bool:
    is_lifted = step.lifted_in is not None and target.has_changes_of(step.lifted_in)
    # A step that the target may or may not have is run to see whether the answer matters.
    return target.has(step.id, step.release) is not False and not is_lifted


def _may_be_needed(step: Step, source: Revision) -> bool:
    if step.lingers:
        return True
    if step.id in source.taken - source.assumed or step.id in source.missing:
        return step.id in source.missing
    # Only a release surely has its own changes: some are backports that the main branch got later, and a file whose
    # forms fit a release may be from shortly before it. Steps that recognise their input can see for themselves.
    if (source.inferred or source.oldest != source.newest) and step.release == source.oldest:
        return not step.look_alike
    return not source.has_changes_of(step.release)
