"""The types that a format leaves out, worked out from those that it gives."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace

from irupgrade import ir
from irupgrade.revisions import LATEST
from irupgrade.schema import OpShape
from irupgrade.schema.registry import built_in_dialects, quirks_of
from irupgrade.text.nodes.attribute_parser import parse_type
from irupgrade.text.nodes.printer import NodePrinter
from irupgrade.text.nodes.scanner import ParseError

from .fields import only_type

Types = ir.Type | tuple[ir.Type, ...]
"""The types of a group. A single type is that of all its values."""


def booleans_like(type: ir.Type) -> ir.Type:
    return replace(type, element=ir.I1) if isinstance(type, ir.ShapedType) else ir.I1


def _parameter(type: ir.Type) -> ir.Type | None:
    """The `T` of `!dialect.mnemonic<T>`."""
    text = NodePrinter(LATEST).body(type.body) if isinstance(type, ir.DialectType) else ""
    try:
        return parse_type(text.partition("<")[2].removesuffix(">"), ir.Module(""))
    except ParseError:
        return None


def _element(type: ir.Type) -> ir.Type | None:
    if isinstance(type, ir.DialectType):  # only its own C++ knows whether a downstream type has an element
        return quirks_of(type.dialect).element_type(type) if type.dialect in built_in_dialects() else None
    return type.element if isinstance(type, ir.ComplexType) else ir.element_of(type)


DERIVATIONS: dict[str, Callable[[ir.Type], Types | None]] = {
    "same": lambda type: type,
    "element": _element,
    "parameter": _parameter,
    "booleans": booleans_like,
    "inputs": lambda type: type.inputs if isinstance(type, ir.FunctionType) else None,
    "results": lambda type: type.results if isinstance(type, ir.FunctionType) else None,
    "tensor": lambda type: ir.TensorType(type.shape, type.element) if isinstance(type, ir.MemRefType) else None,
}
"""By their names in a schema's type rules. None means that the source is of the wrong kind."""


@dataclass(frozen=True)
class Inference:
    """Groups are numbered through the operands and then the results. A source that is a name is an attribute."""

    target: int
    source: int | str | ir.Type
    derive: Callable[[ir.Type], Types | None] = DERIVATIONS["same"]


def plan_inference(shape: OpShape, written: Collection[int]) -> list[Inference]:
    """How to find the types of the groups that are not `written`, in order. Some may stay out of reach."""
    groups = shape.operands + shape.results
    known, plan = set(written), []
    derived = {target for _, derivation, target in shape.type_rules if derivation == "?"}
    fixed = {at: only_type(group.constraint) for at, group in enumerate(groups) if group.name not in derived}
    rules = [*_rules(shape), *(Inference(at, type) for at, type in fixed.items() if type)]
    while rule := next((each for each in rules if each.target not in known and _is_ready(each, known)), None):
        known.add(rule.target)
        plan.append(rule)
    return plan


def _is_ready(rule: Inference, known: set[int]) -> bool:
    return not isinstance(rule.source, int) or rule.source in known


def _rules(shape: OpShape) -> Iterator[Inference]:
    groups = shape.operands + shape.results
    numbers = {group.name: at for at, group in enumerate(groups)}
    for source, derivation, target in shape.type_rules:
        pairs = [(source, target), (target, source)] if derivation == "equal" else [(source, target)]
        if derive := DERIVATIONS.get("same" if derivation == "equal" else derivation):
            yield from (Inference(numbers[to], numbers.get(of, of), derive) for of, to in pairs if to in numbers)
    alike = 0
    if "SameOperandsAndResultType" in shape.traits:
        alike = len(groups)
    elif "SameTypeOperands" in shape.traits:
        alike = len(shape.operands)
    for at in sorted(range(alike), key=lambda at: groups[at].count != "one"):
        yield from (Inference(other, at) for other in range(alike))
