"""The values that the steps of the builtin dialect produce."""

import pytest

from tests.fragments import ops_named, upgrade


def nested_global(parent):
    return f"""
        "{parent}"() ({{
          "memref.global"() {{sym_name = "f", type = memref<f32>}} : () -> ()
          "func.return"() : () -> ()
        }}) {{function_type = () -> (), sym_name = "f"}} : () -> ()
    """


def test_a_nested_symbol_moves_to_its_table_under_a_free_name():
    (op,) = ops_named(upgrade(nested_global("func.func"), 17).to_text(), "memref.global")
    assert (op.parent_op.name, op.attributes["sym_name"].value) == ("builtin.module", "f_1")


def test_a_symbol_stays_in_an_op_that_may_be_a_table():
    assert not upgrade(nested_global("test.library"), 17).report.changes


@pytest.mark.parametrize(
    ("old", "new"), [('"fn<(a) -> b>"', "!test.fn<(a) -> b>"), ('"a < b"', '!test<"a < b">'), ('"a\\22"', '<"a\\22">')]
)
def test_a_body_keeps_its_quotes_if_it_cannot_be_read_without(old, new):
    assert new in upgrade(f'%0 = "test.op"() : () -> !test<{old}>', 14).to_text()
