"""A variable is a tensor in the file. In MLIR it is three ops, whose form depends on the release."""

from __future__ import annotations

from irupgrade import ir

from .layout import Damaged

READS = ("tosa.variable.read", "tosa.variable_read")
WRITES = ("tosa.variable.write", "tosa.variable_write")

_FIRST_WITH_VAR_SHAPE = 21
_FIRST_WITH_SYMBOL = 22


def access_name(verb: str, release: int) -> str:
    return f"tosa.variable_{verb}" if release >= _FIRST_WITH_VAR_SHAPE else f"tosa.variable.{verb}"


def declaration(name: ir.StringAttr, type: ir.Type, initial: ir.Attribute | None, release: int) -> ir.Op:
    if not isinstance(type, ir.TensorType) or type.shape is None:
        raise Damaged(f"the variable `{name.value}` is not a ranked tensor")
    attributes: dict[str, ir.Attribute] = {"sym_name" if release >= _FIRST_WITH_SYMBOL else "name": name}
    attributes["type"] = ir.TypeAttr(type.element if release >= _FIRST_WITH_VAR_SHAPE else type)
    if release >= _FIRST_WITH_VAR_SHAPE:
        sizes = [-1 if size == ir.DYNAMIC else size for size in type.shape]
        attributes["var_shape"] = ir.dense_of(ir.TensorType((len(sizes),), ir.INDEX), sizes)
    if initial:
        attributes["initial_value"] = initial
    return ir.Op("tosa.variable", attributes=attributes)


def name_of_variable(op: ir.Op) -> str:
    """That the op declares, reads or writes."""
    return op.attribute("sym_name" if "sym_name" in op.attributes else "name", ir.StringAttr).value


def type_of_variable(op: ir.Op) -> ir.Type:
    type = op.attribute("type", ir.TypeAttr).value
    if "var_shape" not in op.attributes:
        return type
    return ir.TensorType(tuple(ir.DYNAMIC if size == -1 else size for size in op.integers("var_shape")), type)
