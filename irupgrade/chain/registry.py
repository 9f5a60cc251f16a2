"""The steps that are installed: upstream's, and those of plug-ins."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

from irupgrade.entry_points import EntryPoint, entry_points
from irupgrade.errors import Error
from irupgrade.records import NamedTuple

from .folder import Folder
from .step import Exemption, Step

_ENTRY_POINT_GROUP = "irupgrade.migrations"
_OWN_PACKAGE = "irupgrade"


class BrokenPlugin(NamedTuple):
    name: str
    failure: str


class _Installed(NamedTuple):
    folders: list[Folder]
    plugin_steps: list[Step]
    plugins: dict[str, str]  # by the id of each of those steps
    broken: list[BrokenPlugin]


def all_steps() -> tuple[Step, ...]:
    """In the order that they run: by release, and within one as each entry point lists them."""
    return _in_order(_providers())


def upstream_folders() -> list[Folder]:
    return _load(_providers()).folders


def all_exemptions() -> list[Exemption]:
    return [each for folder in upstream_folders() for each in folder.exemptions]


def plugin_steps() -> list[Step]:
    return _load(_providers()).plugin_steps


def plugin_of(step: Step) -> str | None:
    return step.plugin or _load(_providers()).plugins.get(step.id)


def broken_plugins() -> list[BrokenPlugin]:
    return _load(_providers()).broken


def _providers() -> tuple[EntryPoint, ...]:
    return tuple(sorted(entry_points(_ENTRY_POINT_GROUP), key=lambda each: each.package != _OWN_PACKAGE))


@cache
def _in_order(providers: tuple[EntryPoint, ...]) -> tuple[Step, ...]:
    installed = _load(providers)
    steps = [step for folder in installed.folders for step in folder.steps] + installed.plugin_steps
    return tuple(sorted(steps, key=lambda step: step.release))


@cache
def _load(providers: tuple[EntryPoint, ...]) -> _Installed:
    if not providers or providers[0].package != _OWN_PACKAGE:
        raise Error("no migration steps were found: irupgrade must be installed, with pip, and not only on the path")
    installed = _Installed(providers[0].load(), [], {}, [])
    for provider in providers[1:]:
        plugin = f"the plug-in {provider.name} of the package {provider.package}"
        taken = {step.id for folder in installed.folders for step in folder.steps} | installed.plugins.keys()
        try:
            steps = _checked(provider.load(), taken)
        except (Exception, SystemExit) as error:
            installed.broken.append(BrokenPlugin(provider.name, f"cannot load {plugin} ({provider.value}): {error!r}"))
        else:
            installed.plugin_steps.extend(steps)
            installed.plugins.update({step.id: plugin for step in steps})
    return installed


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
