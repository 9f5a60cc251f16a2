"""Hypothesis strategies for IR: any builtin attribute, type and location, in ops of a dialect without a schema."""

import math

from hypothesis import strategies as st

from irupgrade import ir
from irupgrade.ir import dense
from irupgrade.ir.floats import FLOAT_FORMATS

NAMES = st.text(st.characters(exclude_categories=["Cs"]), min_size=1, max_size=5)
INTEGER_TYPES = st.builds(ir.IntegerType, st.sampled_from([2, 8, 33, 64, 130]), st.sampled_from(["", "s", "u"]))
FLOAT_TYPES = st.builds(ir.FloatType, st.sampled_from(["bf16", "f16", "f32", "f64", "f8E4M3FN", "tf32", "f80"]))
SCALARS = INTEGER_TYPES | FLOAT_TYPES | st.sampled_from([ir.I1, ir.INDEX])


def tuples(items, **sizes):
    return st.lists(items, max_size=3, **sizes).map(tuple)


SHAPES = st.none() | tuples(st.integers(0, 2**40) | st.just(ir.DYNAMIC))
TYPES = st.recursive(
    SCALARS
    | st.builds(ir.TensorType, SHAPES, SCALARS)
    | st.builds(ir.MemRefType, SHAPES, SCALARS)
    | st.builds(ir.VectorType, tuples(st.integers(1, 9), min_size=1), SCALARS, st.sampled_from([(), (0,)]))
    | st.builds(ir.ComplexType, FLOAT_TYPES),
    lambda inner: st.builds(ir.TupleType, tuples(inner)) | st.builds(ir.FunctionType, tuples(inner), tuples(inner)),
    max_leaves=4,
)
LOCATIONS = st.recursive(
    st.just(ir.UNKNOWN_LOC) | st.builds(ir.FileLoc, NAMES, st.integers(0, 2**32 - 1), st.integers(0, 300)),
    lambda inner: st.builds(ir.NameLoc, NAMES, inner) | st.builds(ir.CallSiteLoc, inner, inner),
    max_leaves=3,
)


def bits_of(type):
    width = FLOAT_FORMATS[type.name].width if isinstance(type, ir.FloatType) else ir.integer_width(type)
    return st.integers(0, 2**width - 1)


@st.composite
def numbers(draw):
    type = draw(SCALARS)
    bits = draw(bits_of(type))
    if isinstance(type, ir.FloatType):
        return ir.FloatAttr(bits, type)
    return ir.IntegerAttr(ir.wrap_integer(bits, type), type)


@st.composite
def tensors(draw):
    type = ir.TensorType(draw(tuples(st.integers(1, 3))), draw(SCALARS))
    count = math.prod(type.shape)
    bits = draw(st.lists(bits_of(type.element), min_size=count, max_size=count))
    return dense.from_bits(type, bits[:1] if len(set(bits)) == 1 else bits)


ATTRIBUTES = st.recursive(
    numbers()
    | tensors()
    | st.just(ir.UNIT)
    | st.builds(ir.StringAttr, NAMES)
    | st.builds(ir.TypeAttr, TYPES)
    | st.builds(ir.SymbolRefAttr, NAMES, tuples(NAMES))
    | st.builds(ir.i64_array, tuples(st.integers(-(2**63), 2**63 - 1))),
    lambda inner: (
        st.builds(ir.ArrayAttr, tuples(inner))
        | st.builds(ir.DictionaryAttr.of, st.dictionaries(NAMES, inner, max_size=3))
    ),
    max_leaves=4,
)


def _fill(draw, region, outer, depth):
    blocks = [region.add_block() for _ in range(draw(st.integers(1, 2)))]
    for block in blocks:
        values = outer + [block.add_argument(type, draw(LOCATIONS)) for type in draw(tuples(TYPES))]
        for _ in range(draw(st.integers(1, 3))):
            operands = draw(tuples(st.sampled_from(values))) if values else ()
            attributes = draw(st.dictionaries(NAMES, ATTRIBUTES, max_size=2))
            op = ir.Op(
                draw(st.sampled_from(["x.a", "y.b.c"])), operands, draw(tuples(TYPES)), attributes, draw(LOCATIONS)
            )
            if depth and draw(st.booleans()):
                _fill(draw, op.add_region(), values, depth - 1)
            block.insert(op)
            values = values + op.results
        block.last.successors = draw(tuples(st.sampled_from(blocks[1:]))) if blocks[1:] else ()


@st.composite
def modules(draw):
    module, holder = ir.Module("generated"), ir.Op("x.holder", location=draw(LOCATIONS))
    module.root.location = draw(LOCATIONS)
    module.root.add_region().add_block().insert(holder)
    _fill(draw, holder.add_region(), [], depth=1)
    return module
