"""What installed packages offer to irupgrade. importlib.metadata would take longer to import than a small upgrade."""

from __future__ import annotations

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, reduce
from importlib import import_module
from typing import Any

from .records import NamedTuple

_GROUP_PREFIX = "irupgrade."


class EntryPoint(NamedTuple):
    group: str
    name: str
    value: str  # `module:attribute`
    package: str  # the distribution that declares it

    def load(self) -> Any:
        module, _, attributes = self.value.partition("[")[0].partition(":")
        return reduce(getattr, attributes.replace(".", " ").split(), import_module(module.strip()))


def entry_points(group: str) -> list[EntryPoint]:
    """By name. `group` starts with `irupgrade.`."""
    return sorted(each for each in _installed(tuple(sys.path)) if each.group == group)


@cache
def _installed(folders: tuple[str, ...]) -> list[EntryPoint]:
    """Of a package that is installed twice, the first on the path counts, as it does for imports."""
    packages: dict[str, str] = {}
    for folder in folders:
        with suppress(OSError):
            for name in sorted(os.listdir(folder or os.curdir)):
                if name.endswith((".dist-info", ".egg-info")):
                    package = name.rpartition(".")[0].partition("-")[0].lower().replace(".", "_")
                    packages.setdefault(package, os.path.join(folder, name, "entry_points.txt"))
    return [each for package, path in packages.items() for each in _declared(package, path)]


def _declared(package: str, path: str) -> Iterator[EntryPoint]:
    try:
        with open(path, "rb") as file:
            text = file.read().decode("utf-8", "replace")
    except OSError:
        return
    group = ""
    for line in map(str.strip, text.splitlines()) if _GROUP_PREFIX in text else ():
        name, equals, value = line.partition("=")
        if line.startswith("["):
            group = line.strip("[] ")
        elif equals and not line.startswith("#"):
            yield EntryPoint(group, name.strip(), value.strip(), package)
