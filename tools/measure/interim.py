"""The properties of the ops in a wheel that was built between two releases."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from irupgrade.revisions import LATEST
from irupgrade.schema.history import DialectSchema, Record
from irupgrade.schema.interim import nearest_releases
from irupgrade.schema.model import AttributeShape, OpShape

from . import ops, samples
from .wheel import Wheel

_MOST_VALUES = 32
_ANOTHER = "another"  # a class that is neither builtin nor what the schema says


def interim_ops(wheel: Wheel, dialect: DialectSchema, before: int) -> Iterator[Record]:
    """The ops whose attributes or segments are like those of neither `before` nor the release ahead of it."""
    histories = {name: dialect.ops.of(name) for name in dialect.ops.names()}
    declared = {field for history in histories.values() for shape in history.values() for field in shape.field_names}
    declared |= {"sym_name", "sym_visibility"}  # later builds declare them for every symbol
    candidates = ops.attribute_candidates(wheel, dialect.name, declared)
    for name in wheel.ask("registered", list(histories)):
        neighbours = [histories[name][each] for each in nearest_releases(before) if each in histories[name]]
        inherent = ops.inherent_names(wheel, name, candidates)
        kinds = _kinds(wheel, name, inherent)
        for attribute in neighbours[-1].attributes if neighbours and before > LATEST else ():
            if kinds.get(attribute.name, "") is None and _drops_what_it_took(wheel, name, attribute):
                kinds[attribute.name] = _ANOTHER
        counts = {side: ops.segment_count(wheel, name, side) for side in ("operand", "result")}
        segments = {side: count for side, count in counts.items() if count}
        if (inherent or segments) and not any(_is_like(shape, kinds, segments) for shape in neighbours):
            model = neighbours[-1] if neighbours else next(iter(histories[name].values()))
            required, complete = _required(wheel, model, segments)
            fields = [_field(each, kinds[each], neighbours, required, complete) for each in inherent]
            yield {"name": name, "attributes": fields, **({"segments": segments} if segments else {})}


def _kinds(wheel: Wheel, op: str, names: list[str]) -> dict[str, str | None]:
    """The C++ class that each attribute is stored as. None if it is none of the builtin ones."""
    kinds: dict[str, str | None] = dict.fromkeys(names)
    initial = " " + ops.initial_properties(wheel, op)  # a default would pass for a sample that was kept
    for kind, text in samples.STORAGE_KINDS.items() if names else ():
        form = wheel.ask("generic_form", op, dict.fromkeys(names, text))
        for name in names:
            if re.search(rf"[{{ ]{name}\b", form) and not re.search(rf"[{{ ]{name}\b", initial):
                kinds[name] = "?" if kinds[name] not in (None, "BoolAttr") else kind
    return kinds


def _drops_what_it_took(wheel: Wheel, op: str, attribute: AttributeShape) -> bool:
    taken = (text for text in samples.ATTRIBUTES if samples.allows(attribute.constraint, text, is_type=False))
    sample = next(taken, None)
    return sample is not None and not ops.stored_kinds(wheel, op, attribute.name, {sample: sample})


def _may_be(attribute: AttributeShape, kind: str | None) -> bool:
    if kind == _ANOTHER:
        return False
    stated = repr(attribute.constraint)
    if kind in (None, "?") or "Attr'" not in stated:
        return kind in (None, "?") or "#" not in stated
    return f"'{kind}'" in stated or (kind in ("SymbolRefAttr", "ElementsAttr") and kind in stated)


def _is_like(shape: OpShape, kinds: dict[str, str | None], segments: dict[str, int]) -> bool:
    return (
        dict(shape.segmented) == segments
        and [each.name for each in shape.attributes] == list(kinds)
        and all(_may_be(each, kinds[each.name]) for each in shape.attributes)
    )


def _required(wheel: Wheel, model: OpShape, segments: dict[str, int]) -> tuple[set[str], bool]:
    record = {
        "name": model.name,
        "regions": model.regions,
        "successors": model.successors,
        "traits": [f"AttrSized{side.title()}Segments" for side in segments],
    }
    probe = ops.Probe(wheel, record, samples.ATTRIBUTES)
    probe.types |= {side: [samples.NO_VALUE_TYPE] * count for side, count in segments.items()}
    for side in ("result", "operand"):  # the order in which they are counted
        if side not in segments:
            count = next((count for count in range(_MOST_VALUES) if probe.takes_count(side, count)), 0)
            probe.types[side] = [samples.NO_VALUE_TYPE] * count
    return probe.supply_required_attributes()


def _field(
    name: str, kind: str | None, neighbours: Sequence[OpShape], required: set[str], complete: bool
) -> Record | str:
    """Only the name, if a neighbour declares it so."""
    optional = name not in required
    for attribute in (each for shape in neighbours for each in shape.attributes if each.name == name):
        if _may_be(attribute, kind) and (attribute.optional == optional or (optional and not complete)):
            return name
    return {
        "name": name,
        "constraint": "?" if kind in (None, _ANOTHER) else kind,
        **({"optional": True} if optional else {}),
    }
