"""The names of tensors. In MLIR they are locations, and for a function's inputs and outputs also attributes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irupgrade import ir

_IDENTIFIER = "ml_program.identifier"  # as TensorFlow's exports have it


def location_of(names: Sequence[str]) -> ir.Location:
    locations = tuple(ir.NameLoc(each, ir.UNKNOWN_LOC) for each in names)
    return ir.FusedLoc(locations) if len(locations) > 1 else locations[0] if locations else ir.UNKNOWN_LOC


def names_in(location: ir.Location | None) -> list[str]:
    parts = location.locations if isinstance(location, ir.FusedLoc) else (location,)
    return [each.name for each in parts if isinstance(each, ir.NameLoc)]


def identifiers(names: Iterable[str]) -> ir.ArrayAttr:
    return ir.ArrayAttr(tuple(ir.DictionaryAttr.of({_IDENTIFIER: ir.StringAttr(each)}) for each in names))


def _text(dictionary: ir.Attribute | None, key: str) -> str:
    value = dict(dictionary.entries).get(key) if isinstance(dictionary, ir.DictionaryAttr) else None
    return value.value if isinstance(value, ir.StringAttr) else ""


def signature_names(function: ir.Op, side: str, count: int) -> list[str]:
    """Of its `inputs` or its `outputs`. One that has no name is empty."""
    listed = function.attributes.get("arg_attrs" if side == "inputs" else "res_attrs")
    own = [_text(each, _IDENTIFIER) for each in listed.items] if isinstance(listed, ir.ArrayAttr) else []
    of_tensorflow = _text(function.attributes.get("tf.entry_function"), side).split(",")
    return next((each for each in (own, of_tensorflow) if len(each) == count and any(each)), [""] * count)


class Names:
    """Those of one graph, each given once."""

    def __init__(self) -> None:
        self._counts: dict[str, int] = {}

    def claim(self, name: str) -> bool:
        is_free = bool(name) and name not in self._counts
        self._counts.setdefault(name, 0)
        return is_free

    def fresh(self, stem: str) -> str:
        name = stem
        while not self.claim(name):
            self._counts[stem] += 1
            name = f"{stem}_{self._counts[stem]}"
        return name
