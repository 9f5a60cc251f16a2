"""Which values of a block are tensors of its graph, and what each is called."""

from __future__ import annotations

from collections.abc import Sequence

from irupgrade import ir

from .names import Names, names_in
from .tensor_types import stored_element

CONSTANTS = ("tosa.const", "tosa.const_shape", "arith.constant")

_CASTS = ("quant.scast", "tensor.bitcast", "tensor.cast")


def is_relabelling(op: ir.Op) -> bool:
    """It changes only what the file does not record: quantisation, a sign, or how much is known of a shape."""
    if op.name not in _CASTS or len(op.operands) != 1 or len(op.results) != 1:
        return False
    before, after = (stored_element(each.type) for each in (op.operands[0], op.result))
    are_integers = isinstance(before, ir.IntegerType) and isinstance(after, ir.IntegerType)
    return before == after or (are_integers and ir.integer_width(before) == ir.integer_width(after))


def origin_of(value: ir.Value) -> ir.Value:
    """The value that stands for the tensor, of all that are relabellings of each other."""
    seen = set()
    while (op := value.defining_op) and is_relabelling(op) and op not in seen:
        seen.add(op)
        value = op.operands[0]
    return value


def is_constant(value: ir.Value) -> bool:
    return value.defining_op is not None and value.defining_op.name in CONSTANTS


def elements_of(constant: ir.Value) -> ir.Attribute | None:
    attributes = constant.defining_op.attributes if constant.defining_op else {}
    return attributes.get("values", attributes.get("value"))


def recorded_name(value: ir.Value) -> str:
    op = value.defining_op
    values, location = (op.results, op.location) if op else ([value], value.location)
    names = names_in(location)
    return names[values.index(value)] if len(names) == len(values) else ""


class TensorNames:
    """Ops that a step made share the location of the op that they stand for. Of those, the last gets its name."""

    def __init__(self, block: ir.Block, inputs: Sequence[tuple[ir.Value, str]], outputs: Sequence[str]) -> None:
        self._names = Names()
        self._of_value: dict[ir.Value, str] = {}
        for value, name in inputs:
            self._offer(value, name)
        self.outputs = list(outputs)
        self.copies: dict[str, ir.Value] = {}  # outputs that are other tensors under a name of their own
        for position, value in enumerate(map(origin_of, block.terminator.operands)):
            name = outputs[position]
            self._offer(value, name)
            if name and self._of_value.get(value) != name and self.copies.get(name) is not value:
                self.outputs[position] = self.fresh(name)
                self.copies[self.outputs[position]] = value
        results = [each for op in reversed(block.ops) if not is_relabelling(op) for each in op.results]
        for value in (*(each for each, _ in inputs), *results):
            self._offer(value, recorded_name(value))

    def _offer(self, value: ir.Value, name: str) -> None:
        if value not in self._of_value and self._names.claim(name):
            self._of_value[value] = name

    def fresh(self, stem: str) -> str:
        return self._names.fresh(stem)

    def of(self, value: ir.Value) -> str:
        if value not in self._of_value:
            op = value.defining_op
            self._of_value[value] = self.fresh(recorded_name(value) or (op.name.partition(".")[2] if op else "input"))
        return self._of_value[value]
