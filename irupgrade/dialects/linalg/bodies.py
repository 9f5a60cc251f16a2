"""The bodies that the custom syntax of linalg's named ops leaves out."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache

from irupgrade import ir
from irupgrade.schema import OpShape

from .scalars import ARITIES, NoBody, ScalarBuilder

_FIRST_WITH_EXACT_FILL = 22
_CASE = re.compile(r"<\s*(\w+)\s*>")


class Body(ScalarBuilder):
    """Knows how the op casts, which is always to the element type of its output, and the function that it names."""

    def __init__(self, release: int, operands: Sequence[ir.Value], *, unsigned: bool, function: str) -> None:
        super().__init__(release, operands)
        self.unsigned, self.function = unsigned, function
        *self.inputs, self.output = self.arguments

    def widened(self, value: ir.Value) -> ir.Value:
        return self.cast(value, self.output.type, unsigned=self.unsigned)


def _sum_of_products(body: Body) -> ir.Value:
    return body.apply("add", body.output, body.apply("mul", *map(body.widened, body.inputs)))


def _quantized_sum_of_products(body: Body) -> ir.Value:
    """The inputs are two factors and then their zero points."""
    factors = [body.apply("sub", *map(body.widened, body.inputs[first::2])) for first in (0, 1)]
    return body.apply("add", body.output, body.apply("mul", *factors))


def _pooling(body: Body) -> ir.Value:
    return body.apply(body.function, body.output, body.widened(body.inputs[0]))


def _function(body: Body) -> ir.Value:
    return body.apply(body.function, *body.inputs)


def _function_of_casts(body: Body) -> ir.Value:
    return body.apply(body.function, *map(body.widened, body.inputs))


def _copy(body: Body) -> ir.Value:
    return body.widened(body.inputs[0])


def _fill(body: Body) -> ir.Value:
    if body.release >= _FIRST_WITH_EXACT_FILL and body.inputs[0].type != body.output.type:
        raise NoBody("the value does not have the element type of the output")
    return _copy(body)


def _soft_plus(body: Body) -> ir.Value:
    one = body.widened(body.constant(ir.FloatAttr.of(1, ir.F64)))
    return body.apply("log", body.apply("add", one, body.apply("exp", _copy(body))))


def _random_number(body: Body) -> ir.Value:
    """Two rounds of a linear congruential generator, one for each index, scaled to lie between the bounds."""

    def integer(value: int, type: ir.Type) -> ir.Value:
        return body.cast(body.constant(ir.IntegerAttr(value, ir.I64)), type)

    def index(dimension: int) -> ir.Value:
        return body.cast(body.op("linalg.index", [], ir.INDEX, {"dim": ir.IntegerAttr(dimension, ir.I64)}), ir.I32)

    least, greatest, state = body.inputs
    offset = integer(2**31 - 1, ir.F64)
    column, row = index(1), index(0)
    for position in (row, column):
        product = body.apply("mul", body.apply("add", position, state), integer(1103515245, ir.I32))
        state = body.apply("add", product, integer(12345, ir.I32))
    positive = body.apply("add", offset, body.cast(state, ir.F64))
    span = body.apply("sub", greatest, least)
    scale = body.apply("mul", span, body.constant(ir.FloatAttr.of(2.3283064e-10, ir.F64)))
    return body.widened(body.apply("add", body.apply("mul", positive, scale), least))


Recipe = tuple[Callable[[Body], ir.Value], int | None, str]
"""What builds the body, the number of inputs unless it is that of the function, and the function by default."""

# The first pattern that matches the whole of an op's name counts.
_RECIPES: dict[str, Recipe] = {
    r"quantized_\w+|\w+_q": (_quantized_sum_of_products, 4, ""),
    r"\w*(matmul|mmt4d|matvec|vecmat|conv_\dd)\w*|dot|contract": (_sum_of_products, 2, ""),
    r"pooling_\w+_sum": (_pooling, 2, "add"),
    r"pooling_\w+_max": (_pooling, 2, "max_signed"),
    r"pooling_\w+_min": (_pooling, 2, "min_signed"),
    r"pooling_\w+_max_unsigned": (_pooling, 2, "max_unsigned"),
    r"pooling_\w+_min_unsigned": (_pooling, 2, "min_unsigned"),
    "copy": (_copy, 1, ""),
    "fill": (_fill, 1, ""),
    "fill_rng_2d": (_random_number, 3, ""),
    "soft_plus_2d": (_soft_plus, 1, ""),
    "elemwise_unary": (_function_of_casts, 1, "exp"),
    "elemwise_binary": (_function_of_casts, 2, "add"),
    "elementwise": (_function, None, ""),
    "max": (_function, 2, "max_signed"),
    "min": (_function, 2, "min_signed"),
    **{name: (_function, arity, name) for name, arity in ARITIES.items()},
}


@cache
def recipe_of(op: str) -> Recipe | None:
    name = op.removeprefix("linalg.")
    return next((recipe for pattern, recipe in _RECIPES.items() if re.fullmatch(pattern, name)), None)


def _case(attribute: ir.Attribute | None) -> str | None:
    found = _CASE.search(str(attribute.body[0])) if isinstance(attribute, ir.DialectAttr) else None
    return found[1] if found else None


def implied_body(
    shape: OpShape, release: int, operands: Sequence[ir.Value], attributes: Mapping[str, ir.Attribute]
) -> ir.Region:
    """Raises NoBody. An attribute that the op does not declare is a mere annotation, whatever its name."""
    recipe = recipe_of(shape.name)
    if recipe is None:
        raise NoBody("irupgrade does not know what it computes")
    build, inputs, function = recipe
    cases = {each.name: _case(attributes.get(each.name)) for each in shape.attributes}
    function = cases.get("fun") or cases.get("kind") or function
    expected = (inputs or ARITIES.get(function, 1)) + 1
    if len(operands) != expected:
        raise NoBody(f"it takes {expected} operands, and has {len(operands)}")
    unsigned = cases.get("cast") == "cast_unsigned" or shape.name.endswith("_unsigned")
    body = Body(release, operands, unsigned=unsigned, function=function)
    return body.finish(build(body))
