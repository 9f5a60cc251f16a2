"""The launch bounds of an NVIDIA kernel. They are here because a function may have them and hold no op of nvvm."""

from irupgrade import ir
from irupgrade.chain import Step, convert_attributes, to_dense_array, to_integer_list

_FUNCTIONS = ("func.func", "gpu.func", "llvm.func")
_BOUNDS = ("nvvm.maxntid", "nvvm.reqntid")

launch_bounds = Step(
    id="llvm.nvvm-launch-bounds",
    release=18,
    reason="`nvvm.maxntid` and `nvvm.reqntid` go from lists of integers to `array<i32>`.",
    action=convert_attributes(_FUNCTIONS, _BOUNDS, to_dense_array(ir.I32)),
    back=convert_attributes(_FUNCTIONS, _BOUNDS, to_integer_list),
    example="""
        "llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "kernel"}> ({
          "llvm.return"() : () -> ()
        }) {nvvm.kernel, nvvm.maxntid = [32, 4, 1]} : () -> ()
    """,
)
