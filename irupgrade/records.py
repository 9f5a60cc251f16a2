"""The part of `dataclasses` and `typing.NamedTuple` that this package uses, at far less cost to start-up.

Importing the former and having it compile every method of some hundred classes takes longer than upgrading a small
model. Here a method is compiled when it is first called. `frozen` is left to the type checker.
"""

from __future__ import annotations

from collections import namedtuple
from typing import TYPE_CHECKING, Any

__all__ = ["NamedTuple", "dataclass", "field", "replace"]

_REQUIRED: Any = object()


class _Made:
    """A default that is made anew for each instance."""

    def __init__(self, default_factory: Any) -> None:
        self.make = default_factory


class _StandardFields:
    """Lets `dataclasses.replace`, `fields` and `asdict` work on these classes."""

    def __get__(self, instance: object, owner: Any) -> Any:
        from dataclasses import make_dataclass

        owner.__dataclass_fields__ = vars(make_dataclass(owner.__name__, owner._defaults))["__dataclass_fields__"]
        return owner.__dataclass_fields__


def _source(method: str, defaults: dict[str, Any], kw_only: bool) -> str:
    def values(holder: str) -> str:
        return f"({''.join(f'{holder}.{name}, ' for name in defaults)})"

    if method == "__hash__":
        return f"(self): return hash({values('self')})"
    if method == "__eq__":
        same = f"self is other or {values('self')} == {values('other')}"
        return f"(self, other): return ({same}) if other.__class__ is self.__class__ else NotImplemented"
    parameters, body = ["self", "*"] if kw_only else ["self"], ["pass"]
    for name, default in defaults.items():
        parameters.append(name if default is _REQUIRED else f"{name}=_defaults[{name!r}]")
        made = f"{name}.make() if {name} is _defaults[{name!r}] else " if isinstance(default, _Made) else ""
        body.append(f"self.{name} = {made}{name}")
    return f"({', '.join(parameters)}): {'; '.join(body)}"


def _compile_on_first_call(cls: Any, method: str, kw_only: bool) -> None:
    def first_call(*arguments: Any, **keywords: Any) -> Any:
        namespace = {"_defaults": cls._defaults}
        exec(f"def {method}{_source(method, cls._defaults, kw_only)}", namespace)
        namespace[method].__qualname__ = f"{cls.__qualname__}.{method}"
        setattr(cls, method, namespace[method])
        return namespace[method](*arguments, **keywords)

    setattr(cls, method, first_call)


def _repr(self: Any) -> str:
    return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in self._defaults)})"


def _dataclass(
    cls: Any = None, /, *, frozen: bool = False, slots: bool = False, eq: bool = True, kw_only: bool = False
) -> Any:
    if cls is None:
        return lambda cls: _dataclass(cls, frozen=frozen, slots=slots, eq=eq, kw_only=kw_only)
    inherited = getattr(cls, "_defaults", {})
    own = [name for name, kind in cls.__annotations__.items() if not str(kind).startswith("ClassVar")]
    defaults = inherited | {name: vars(cls).get(name, inherited.get(name, _REQUIRED)) for name in own}
    if slots:
        members = {name: value for name, value in vars(cls).items() if name not in (*own, "__dict__", "__weakref__")}
        members["__slots__"] = tuple(name for name in own if name not in inherited)
        cls = type(cls)(cls.__name__, cls.__bases__, members)
    cls._defaults, cls.__dataclass_fields__ = defaults, _StandardFields()
    setattr(cls, "__match_args__", () if kw_only else tuple(defaults))  # noqa: B010 - mypy forbids assigning it
    for method, is_wanted in (("__init__", True), ("__eq__", eq), ("__hash__", eq and frozen)):
        if is_wanted and vars(cls).get(method) is None:
            _compile_on_first_call(cls, method, kw_only)
    if eq and not frozen:
        cls.__hash__ = None
    if "__repr__" not in vars(cls):
        cls.__repr__ = _repr
    return cls


def _replace(instance: Any, /, **changes: Any) -> Any:
    return type(instance)(**{name: getattr(instance, name) for name in instance._defaults} | changes)


class _NamedTupleType(type):
    """`typing`'s own compiles the annotation of every field."""

    def __new__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any]) -> Any:
        if not bases:
            return super().__new__(cls, name, bases, members)
        fields = list(members["__annotations__"])
        made = namedtuple(name, fields, defaults=[members[each] for each in fields if each in members])  # type: ignore[misc]
        for member in members.keys() - fields:
            setattr(made, member, members[member])
        return made


if TYPE_CHECKING:
    from dataclasses import dataclass, field, replace
    from typing import NamedTuple
else:
    NamedTuple = _NamedTupleType("NamedTuple", (), {})
    dataclass, field, replace = _dataclass, _Made, _replace
