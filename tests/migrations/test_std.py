"""Where the ops of the standard dialect, and the functions around them, end up."""

import pytest

from tests.fragments import ops_named, upgrade


@pytest.mark.parametrize(
    ("fragment", "name"),
    [
        ('%0 = "std.splat"(%x) : (f32) -> vector<4xf32>', "vector.broadcast"),
        ('%0 = "std.splat"(%x) : (f32) -> tensor<4xf32>', "tensor.splat"),
        ('%0 = "std.constant"() {value = @example} : () -> (() -> ())', "func.constant"),
        ('%0 = "std.constant"() {value = 1 : i32} : () -> i32', "arith.constant"),
    ],
)
def test_an_op_goes_to_the_dialect_of_its_type(fragment, name):
    assert len(ops_named(upgrade(fragment, 14).to_text(), name)) == 1


def test_only_the_functions_of_a_library_become_shape_functions():
    def function(name):
        return f'"builtin.func"() ({{ "std.return"() : () -> () }}) {{sym_name = "{name}", type = () -> ()}} : () -> ()'

    library = f'"shape.function_library"() ({{ {function("inner")} }}) {{mapping = {{}}, sym_name = "l"}} : () -> ()'
    text = upgrade(f"{library}\n{function('outer')}", 14).to_text()
    for dialect, name in (("shape", "inner"), ("func", "outer")):
        [op] = ops_named(text, f"{dialect}.func")
        assert (op.attributes["sym_name"].value, op.regions[0].entry.terminator.name) == (name, f"{dialect}.return")
