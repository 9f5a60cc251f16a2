"""Which values the affine dialect takes for dimensions, and which for symbols."""

from irupgrade import ir
from irupgrade.schema.load import op_history

FIRST_INDEX = {
    "affine.load": 1,
    "affine.prefetch": 1,
    "affine.store": 2,
    "affine.vector_load": 1,
    "affine.vector_store": 2,
}
"""The ops that access memory, each with the position of its first index among its operands."""

_LOOPS = ("affine.for", "affine.parallel")
APPLICATIONS = ("affine.apply", "affine.delinearize_index", "affine.linearize_index")
_PURE_DIALECTS = ("affine", "arith", "index")
_IMPURE = ("affine.load", "affine.vector_load")
SIZES = ("memref.dim", "tensor.dim")


def _is_scope(op: ir.Op) -> bool:
    shapes = op_history(op.name).values()
    return any("AffineScope" in shape.traits for shape in shapes) if shapes else "sym_name" in op.attributes


class Scope:
    """The function, or the like, around an op."""

    def __init__(self, op: ir.Op) -> None:
        self._nested: set[ir.Region | None] = set()  # the regions between the op and the scope
        while op.parent is not None and (parent := op.parent_op) is not None and not _is_scope(parent):
            self._nested.add(op.parent.parent)
            op = parent
        self._symbols: dict[ir.Value, bool] = {}
        self._dimensions: dict[ir.Value, bool] = {}

    def is_symbol(self, value: ir.Value) -> bool:
        """Whether it is the same throughout the scope's loops."""
        if value not in self._symbols:
            self._symbols[value] = False  # ends the search in a graph region's cycle
            self._symbols[value] = self.is_top_level(value) or self._is_made_of_symbols(value.defining_op)
        return self._symbols[value]

    def is_dimension(self, value: ir.Value) -> bool:
        """Whether it is a symbol, an induction variable, or an affine function of those."""
        if value not in self._dimensions:
            self._dimensions[value] = False
            op = value.defining_op
            is_applied = op is not None and op.name in APPLICATIONS and all(map(self.is_dimension, op.operands))
            self._dimensions[value] = is_applied or self.is_symbol(value) or _is_induction_variable(value)
        return self._dimensions[value]

    def is_top_level(self, value: ir.Value) -> bool:
        block = value.owner.parent if isinstance(value.owner, ir.Op) else value.owner
        return block is None or block.parent not in self._nested

    def _is_made_of_symbols(self, op: ir.Op | None) -> bool:
        if op is None or op.regions or op.name in _IMPURE:
            return False
        if op.name in SIZES:
            return self.is_top_level(op.operands[0])
        return op.dialect in _PURE_DIALECTS and all(
            each.type == ir.INDEX and self.is_symbol(each) for each in op.operands
        )


def _is_induction_variable(value: ir.Value) -> bool:
    block = value.owner
    loop = block.parent.parent if isinstance(block, ir.Block) and block.parent else None
    if not isinstance(block, ir.Block) or loop is None or loop.name not in _LOOPS:
        return False
    return loop.name == "affine.parallel" or value is block.arguments[0]
