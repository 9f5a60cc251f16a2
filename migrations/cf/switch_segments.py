"""`cf.switch` stores the sizes of its cases' operands as a dense array."""

from irupgrade import ir
from irupgrade.chain import Step, convert_attributes, to_dense_array, to_dense_elements

switch_segments = Step(
    id="cf.switch-segments",
    release=16,
    reason="`case_operand_segments` goes from a dense tensor to a dense array.",
    action=convert_attributes(["cf.switch"], ["case_operand_segments"], to_dense_array(ir.I32)),
    back=convert_attributes(["cf.switch"], ["case_operand_segments"], to_dense_elements(ir.TensorType, ir.I32)),
    example="""
        "func.func"() ({
        ^bb0(%flag: i32):
          "cf.switch"(%flag)[^bb1, ^bb1] {case_operand_segments = dense<0> : tensor<1xi32>,
              case_values = dense<7> : vector<1xi32>, operand_segment_sizes = dense<[1, 0, 0]> : vector<3xi32>}
              : (i32) -> ()
        ^bb1:
          "func.return"() : () -> ()
        }) {function_type = (i32) -> (), sym_name = "f"} : () -> ()
    """,
)
