"""The values that the scf dialect's steps produce."""

from irupgrade import ir
from tests.fragments import ops_named, upgrade


def insert_into(tensor):
    return f"""
        "tensor.parallel_insert_slice"(%part, {tensor}, %i) {{static_offsets = [-9223372036854775808],
            operand_segment_sizes = dense<[1, 1, 1, 0, 0]> : vector<5xi32>, static_sizes = [1], static_strides = [1]}}
            : (tensor<1xf32>, tensor<4xf32>, index) -> ()
    """


def test_each_result_of_foreach_thread_gets_a_shared_output():
    fragment = f"""
        %0:2 = "scf.foreach_thread"(%n) ({{
        ^bb0(%i: index):
          %x = "tensor.extract"(%t, %i) : (tensor<4xf32>, index) -> f32
          "scf.foreach_thread.perform_concurrently"() ({{ {insert_into("%t")} {insert_into("%t")} }}) : () -> ()
        }}) : (index) -> (tensor<4xf32>, tensor<4xf32>)
    """
    [loop] = ops_named(upgrade(fragment, 15).to_text(), "scf.forall")
    body = loop.regions[0].entry
    assert loop.integers("operandSegmentSizes") == [0, 1, 0, 2]
    assert loop.integers("staticUpperBound") == [ir.DYNAMIC]
    assert [each.operands[1] for each in body.terminator.regions[0].entry.ops] == body.arguments[1:]
    assert body.first.operands[0] is loop.operands[1]  # a read still sees the tensor from before the loop


def test_reductions_keep_their_order():
    def reduce(value, name):
        return f"""
            "scf.reduce"({value}) ({{
            ^bb0(%a: f32, %b: f32):
              %c = "{name}"(%a, %b) : (f32, f32) -> f32
              "scf.reduce.return"(%c) : (f32) -> ()
            }}) : (f32) -> ()
        """

    fragment = f"""
        %0:2 = "scf.parallel"(%n, %n, %n, %x, %x) <{{operandSegmentSizes = array<i32: 1, 1, 1, 2>}}> ({{
        ^bb0(%i: index):
          {reduce("%x", "arith.addf")}
          %y = "arith.negf"(%x) : (f32) -> f32
          {reduce("%y", "arith.maxf")}
          "scf.yield"() : () -> ()
        }}) : (index, index, index, f32, f32) -> (f32, f32)
    """
    [terminator] = ops_named(upgrade(fragment, 17).to_text(), "scf.reduce")
    assert [region.entry.first.name for region in terminator.regions] == ["arith.addf", "arith.maximumf"]
    assert terminator.operands[1] is terminator.previous.result
