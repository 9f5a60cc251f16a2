"""What is left after the rewrites, and a version of the specification does not allow."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter

from ..tensors import constant_integers, dims_of, element_of, is_true, shape_of, width_of
from .compliance import is_shape, listed_types, rounding_mode, row_of, table, type_name

_MOST_RESIZED = 16383
_MOST_NUMERATOR = 1 << 11
_MOST_DOWNSCALE = 16
_MOST_SHIFT = 63
_TABLE_SIZES = {8: 256, 16: 513}


def _resize(op: ir.Op, module: ir.Module) -> Iterator[str]:
    if shape_of(op.operands[0]) is None or shape_of(op.result) is None:
        yield "it resizes an unranked tensor"
    sizes = list(zip(dims_of(op.operands[0], 4)[1:3], dims_of(op.result, 4)[1:3], strict=True))
    if max(map(max, sizes)) > _MOST_RESIZED:
        yield f"a height or a width is above {_MOST_RESIZED}"
    scale, offsets, borders = (constant_integers(each, module) for each in op.operands[1:])
    if not (scale and offsets and borders):
        return
    for (old, new), up, down, offset, border in zip(sizes, scale[::2], scale[1::2], offsets, borders, strict=True):
        if up > _MOST_NUMERATOR or down >= _MOST_DOWNSCALE * up:
            yield f"the scale {up}/{down} has a numerator above {_MOST_NUMERATOR}, or is 1/{_MOST_DOWNSCALE} or less"
        if not (-up <= offset < _MOST_DOWNSCALE * up and -_MOST_DOWNSCALE * up <= border < up):
            yield f"the offset {offset} or the border {border} is out of range for the scale {up}/{down}"
        steps, rest = divmod((old - 1) * up - offset + border, down)
        if old != ir.DYNAMIC and (rest or new not in (ir.DYNAMIC, steps + 1)):
            yield "its scale, offset and border do not give the size of its result"


def _mul(op: ir.Op, module: ir.Module) -> Iterator[str]:
    (shift,) = constant_integers(op.operands[2], module) or [0]
    if not 0 <= shift <= (_MOST_SHIFT if element_of(op.operands[0]) == ir.I32 else 0):
        yield f"the shift is {shift}: it may be up to {_MOST_SHIFT} for i32, and must be 0 for other types"


def _table(op: ir.Op, module: ir.Module) -> Iterator[str]:
    entries, size = op.operands[1], _TABLE_SIZES[width_of(op.operands[0])]
    if entries.shaped_type.is_static and math.prod(shape_of(entries) or ()) != size:
        yield f"its table must have {size} entries"


def _rescale(op: ir.Op, module: ir.Module) -> Iterator[str]:
    widths = width_of(op.operands[0]), width_of(op.result)
    unsigned = is_true(op, "input_unsigned") + is_true(op, "output_unsigned")
    if is_true(op, "scale32") and widths[0] > 32:
        yield "`scale32` does not go with an i48 input"
    if not is_true(op, "scale32") and rounding_mode(op) == "DOUBLE_ROUND":
        yield "double rounding needs `scale32`"
    if unsigned > 1 or (unsigned and max(widths) > 16):
        yield "only one side may be unsigned, and both must then have 8 or 16 bits"


def _pad(op: ir.Op, module: ir.Module) -> Iterator[str]:
    if min(constant_integers(op.operands[1], module) or [0]) < 0:
        yield "its padding is negative"


def _scatter(op: ir.Op, module: ir.Module) -> Iterator[str]:
    if indices := constant_integers(op.operands[1], module):
        width = dims_of(op.operands[1], 2)[1]
        if any(len(set(indices[at : at + width])) < width for at in range(0, len(indices), width)):
            yield "an index occurs twice"


_ERROR_CONDITIONS: dict[str, Callable[[ir.Op, ir.Module], Iterator[str]]] = {
    "tosa.mul": _mul,
    "tosa.pad": _pad,
    "tosa.rescale": _rescale,
    "tosa.resize": _resize,
    "tosa.scatter": _scatter,
    "tosa.table": _table,
}


def _require_listed_types(op: ir.Op, version: str, release: int) -> None:
    row, types = row_of(op), f"({', '.join(listed_types(op))})"
    if row is None or row.since > release:
        listed = table()["ops"].get(op.name, {})
        rows = [key for key, each in listed.items() if each["version"] <= version and each.get("since", 0) <= release]
        remedy = f"It has: {' '.join(f'({each})' for each in rows)}." if rows else "Compute it with other ops."
        raise Blocked(f"TOSA {version} does not have this op with the element types {types}", remedy)
    if row.version > version:
        extensions = "".join(f", extension `{each}`" for each in row.extensions)
        message = f"with the element types {types} it needs TOSA {row.version}{extensions}"
        raise Blocked(message, f"{version} cannot express it. Change the types, or give --tosa {row.version}.")


def _require_known_types(op: ir.Op, version: str) -> None:
    """An op that takes any type still takes only those that the version has: those that a constant can have."""
    constants = table()["ops"]["tosa.const"]
    for value in (each for each in (*op.operands, *op.results) if not is_shape(each.type)):
        name = type_name(element_of(value))
        if name not in constants or constants[name]["version"] > version:
            raise Blocked(f"TOSA {version} does not have the element type {name}", "Change the type.")


def conforming(version: str) -> Step:
    def check(op: ir.Op, rewriter: StepRewriter) -> None:
        _require_listed_types(op, version, rewriter.target.newest)
        _require_known_types(op, version)
        if op.name in _ERROR_CONDITIONS and (problem := next(_ERROR_CONDITIONS[op.name](op, rewriter.module), None)):
            raise Blocked(f"in TOSA {version} it is an error: {problem}", "Correct the op, or leave out --tosa.")

    return Step(
        id="tosa.specification",
        reason="The specification lists each op's element types, and the conditions under which it is an error.",
        action=OnOps(("tosa.*",), check, remedy="Change the op, or leave out --tosa."),
        example='%0 = "tosa.abs"(%x) : (tensor<4xf64>) -> tensor<4xf64>',
    )
