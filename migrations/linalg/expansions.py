"""What the linalg dialect gained, in the ops of older releases."""

from irupgrade.chain import Step

from .newer_named_ops import complex_casts, new_arithmetic, new_named_ops, vectors_as_scalars
from .pack_by_element import pack_memrefs, pack_tensors
from .primitives import primitives, softmax
from .window_defaults import stated_strides

EXPANSIONS: list[Step] = [
    *new_named_ops,
    new_arithmetic,
    stated_strides,
    primitives,
    pack_tensors,
    complex_casts,
    softmax,
    vectors_as_scalars,
    pack_memrefs,
]
