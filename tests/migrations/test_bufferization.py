"""The values that the steps of the bufferization dialect produce."""

from irupgrade import ir
from tests.fragments import ops_named, upgrade

DEALLOC = """
    %0:2 = "bufferization.dealloc"(%a, %b, %owns_a, %owns_b, %kept) <{operandSegmentSizes = array<i32: 2, 2, 1>}>
        : (memref<4xf32>, memref<4xf32>, i1, i1, memref<4xf32>) -> (i1, i1)
"""


def test_each_old_result_of_dealloc_depends_on_its_own_condition():
    text = upgrade(DEALLOC, 17).to_text()
    (end,) = ops_named(text, "func.return")
    assert len(end.previous.results) == 1
    assert [each.defining_op.operands[1] for each in end.operands] == end.previous.operands[2:4]


def test_unused_results_of_dealloc_are_not_computed():
    text = upgrade(f'{DEALLOC} "test.end"() : () -> ()', 17).to_text()
    assert len(ops_named(text, "bufferization.dealloc")[0].results) == 1
    assert "arith." not in text


def test_a_declaration_loses_only_the_hint_that_it_may_not_have():
    old = """
        "func.func"() ({
        }) {arg_attrs = [{bufferization.writable = true, bufferization.access = "read", test.tag}],
            function_type = (tensor<4xf32>) -> (), sym_name = "f", sym_visibility = "private"} : () -> ()
    """
    result = upgrade(old, 15)
    (argument,) = ops_named(result.to_text(), "func.func")[0].attributes["arg_attrs"].items
    assert dict(argument.entries) == {"bufferization.access": ir.StringAttr("read"), "test.tag": ir.UNIT}
    assert len(result.report.warnings) == 1
