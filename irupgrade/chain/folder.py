"""One dialect's steps, imported only for a module that they may concern: importing all takes longer than most runs."""

from __future__ import annotations

from collections.abc import Mapping, Set
from functools import cached_property
from importlib import import_module
from types import ModuleType

from irupgrade.records import dataclass, field

from .step import Exemption, Step


@dataclass(frozen=True, eq=False)
class Folder:
    """`also` names, by release, the other dialects whose ops, attributes or types its steps are for. `*` is any."""

    package: str
    dialect: str
    also: Mapping[int, str] = field(default_factory=dict)

    @cached_property
    def _module(self) -> ModuleType:
        return import_module(f"{self.package}.{self.dialect}")

    @property
    def steps(self) -> list[Step]:
        return list(self._module.STEPS)

    @property
    def exemptions(self) -> list[Exemption]:
        return list(self._module.EXEMPTIONS)

    def reaches(self, release: int, dialects: Set[str]) -> bool:
        """Whether a step of that release is for one of these dialects, other than its own."""
        others = self.also.get(release, "").split()
        return "*" in others or not dialects.isdisjoint(others)
