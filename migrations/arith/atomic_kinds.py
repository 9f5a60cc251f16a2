"""`AtomicRMWKind`, which `memref.atomic_rmw` and `affine.parallel` store as an integer. LLVM 22 renumbered it."""

from dataclasses import replace

from irupgrade import ir
from irupgrade.chain import Blocked

KINDS_BEFORE_22 = (
    *("addf", "addi", "assign", "maximumf", "maxs", "maxu", "minimumf", "mins", "minu"),
    *("mulf", "muli", "ori", "andi", "maxnumf", "minnumf"),
)
_KINDS_SINCE_22 = sorted(KINDS_BEFORE_22)


def renumber_atomic_kind(kind: ir.Attribute) -> ir.Attribute:
    """The kind that has in LLVM 22 the name that `kind` had before."""
    if not isinstance(kind, ir.IntegerAttr) or not 0 <= kind.value < len(KINDS_BEFORE_22):
        raise ir.Malformed("the kind of its reduction is unknown")
    return replace(kind, value=_KINDS_SINCE_22.index(KINDS_BEFORE_22[kind.value]))


def restore_atomic_kind(kind: ir.Attribute) -> ir.Attribute:
    """The inverse of `renumber_atomic_kind`."""
    if not isinstance(kind, ir.IntegerAttr) or kind.value < 0:
        raise ir.Malformed("the kind of its reduction is unknown")
    if kind.value >= len(_KINDS_SINCE_22):
        raise Blocked("the kind `xori` first appears in LLVM 22", "Name a target from LLVM 22 on.")
    return replace(kind, value=KINDS_BEFORE_22.index(_KINDS_SINCE_22[kind.value]))
