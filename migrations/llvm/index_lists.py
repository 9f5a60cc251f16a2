"""Lists of indices become dense arrays."""

from irupgrade import ir
from irupgrade.chain import (
    Step,
    StepRewriter,
    convert_attributes,
    step,
    to_dense_array,
    to_dense_elements,
    to_integer_list,
)

from .in_checks import untyped_integers

position_array = Step(
    id="llvm.position-array",
    release=16,
    landed=("2022-07-28", "2022-08-13"),
    reason="The `position` of `extractvalue` and `insertvalue` becomes a dense array.",
    action=convert_attributes(["llvm.extractvalue", "llvm.insertvalue"], ["position"], to_dense_array(ir.I64)),
    back=convert_attributes(["llvm.extractvalue", "llvm.insertvalue"], ["position"], to_integer_list),
    in_checks=[untyped_integers("extractvalue", "insertvalue")],
    example='%0 = "llvm.extractvalue"(%s) {position = [1 : i32]} : (!llvm.struct<(i8, f32)>) -> f32',
)


def _to_i32_list(mask: ir.Attribute) -> ir.Attribute | None:
    return ir.integer_list(mask.values, ir.I32) if isinstance(mask, ir.DenseArrayAttr) else None


shuffle_mask_array = Step(
    id="llvm.shuffle-mask-array",
    release=16,
    upstream="D132038",
    reason="The `mask` of `shufflevector` becomes a dense array.",
    action=convert_attributes(["llvm.shufflevector"], ["mask"], to_dense_array(ir.I32)),
    back=convert_attributes(["llvm.shufflevector"], ["mask"], _to_i32_list),
    in_checks=[untyped_integers("shufflevector")],
    example="""
        %0 = "llvm.shufflevector"(%a, %a) {mask = [3 : i32, -1 : i32]} : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
    """,
)

case_segments_array = Step(
    id="llvm.case-segments-array",
    release=16,
    reason="The `case_operand_segments` of `switch` become a dense array.",
    action=convert_attributes(["llvm.switch"], ["case_operand_segments"], to_dense_array(ir.I32)),
    back=convert_attributes(["llvm.switch"], ["case_operand_segments"], to_dense_elements(ir.TensorType, ir.I32)),
    example="""
        "llvm.func"() ({
        ^entry(%x: i32):
          "llvm.switch"(%x)[^done, ^done] {
            case_operand_segments = dense<0> : tensor<1xi32>, case_values = dense<7> : vector<1xi32>,
            operand_segment_sizes = dense<[1, 0, 0]> : vector<3xi32>} : (i32) -> ()
        ^done:
          "llvm.return"() : () -> ()
        }) {function_type = !llvm.func<void (i32)>, sym_name = "f"} : () -> ()
    """,
)


def _struct_indices(op: ir.Op, rewriter: StepRewriter) -> None:
    if "rawConstantIndices" in op.attributes:
        indices = op.integers("rawConstantIndices")
        op.attributes["structIndices"] = ir.dense_of(ir.TensorType((len(indices),), ir.I32), indices)
        del op.attributes["rawConstantIndices"]


@step(
    "llvm.gep-constant-indices",
    release=16,
    reason="The `structIndices` of `getelementptr` become the dense array `rawConstantIndices`.",
    ops=["llvm.getelementptr"],
    covers=["structIndices", "rawConstantIndices"],
    back=_struct_indices,
    example="""
        %0 = "llvm.getelementptr"(%p, %i) {structIndices = dense<[-2147483648, 1]> : tensor<2xi32>}
            : (!llvm.ptr<struct<(i8, f32)>>, i64) -> !llvm.ptr<f32>
    """,
)
def gep_constant_indices(op: ir.Op, rewriter: StepRewriter) -> None:
    if "structIndices" in op.attributes:
        op.attributes["rawConstantIndices"] = ir.i32_array(op.integers("structIndices"))
        del op.attributes["structIndices"]
