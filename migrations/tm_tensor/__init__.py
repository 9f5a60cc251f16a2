"""The history of the tm_tensor dialect."""

from __future__ import annotations

from irupgrade import ir
from irupgrade.chain import Blocked, OnOps, Step, StepRewriter
from irupgrade.chain.kept_text import KeptText
from irupgrade.chain.version import Version

from ..iree_linalg_ext.spellings import properties_in_brackets


def _add_dimension_map(op: ir.Op, rewriter: StepRewriter) -> None:
    """Each index was one into the leading dimensions, in their order."""
    if "dimension_map" not in op.attributes:
        indices = op.operands[1].shaped_type.shape
        if not indices or indices[-1] == ir.DYNAMIC:
            raise Blocked("the number of dimensions that it indexes is not known")
        op.attributes["dimension_map"] = ir.DenseArrayAttr(ir.I64, tuple(range(indices[-1])))


def _add_dimension_map_in_text(text: KeptText, rewriter: StepRewriter) -> None:
    if text.find(r"tm_tensor\.scatter\s+unique_indices"):
        raise Blocked("it lacks `dimension_map`", "Have the producer write generic syntax or bytecode.")


scatter_dimension_map = Step(
    id="tm_tensor.scatter-dimension-map",
    reason="`scatter` says in `dimension_map` which dimensions it indexes.",
    action=OnOps(("tm_tensor.scatter",), _add_dimension_map),
    in_kept_text=_add_dimension_map_in_text,
    example="""
        %0 = "tm_tensor.scatter"(%updates, %indices, %x) ({
        ^bb0(%new: f32, %old: f32):
          "tm_tensor.yield"(%new) : (f32) -> ()
        }) {operandSegmentSizes = array<i32: 2, 1>, unique_indices = true}
          : (tensor<3xf32>, tensor<3x1xi32>, tensor<8xf32>) -> tensor<8xf32>
    """,
)

scatter_properties = properties_in_brackets(
    "tm_tensor.scatter-properties",
    "tm_tensor.scatter",
    "dimension_map",
    example="""
        func.func @f(%updates: tensor<3xf32>, %indices: tensor<3x1xi32>, %x: tensor<8xf32>) {
          %0 = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(true)
              ins(%updates, %indices : tensor<3xf32>, tensor<3x1xi32>) outs(%x : tensor<8xf32>) {
          ^bb0(%new: f32, %old: f32):
            tm_tensor.yield %new : f32
          } -> tensor<8xf32>
          return
        }
    """,
)

VERSIONS = [
    Version(name="2023.7.25"),
    Version(name="2024.2.27", up=[scatter_dimension_map]),
    Version(name="2026.11.iree-3.14", up=[scatter_properties], down=[]),
]
