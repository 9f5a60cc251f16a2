"""The real consumer reads an output before it is put in place."""

import re

import pytest

import irupgrade
from tests.builds import FIXTURES
from tests.cli.command import MODEL
from tests.cli.command import irupgrade as command
from tests.fragments import as_module

from .tools import real, script

PROGRAM = b"""
func.func @f(%a: i32, %b: i32, %which: i1) -> i32 {
  %table = arith.constant dense<[1, 2]> : tensor<2xi32>
  %difference = arith.subi %a, %b {acme.note = "kept"} : i32
  cf.cond_br %which, ^first, ^second
^first:
  return %difference : i32
^second:
  return %b : i32
}
"""
GEP = '%0 = "llvm.getelementptr"(%p) <{elem_type = i8, inbounds, rawConstantIndices = array<i32: 1>}>'
GEP += " : (!llvm.ptr) -> !llvm.ptr"


def disagreements(source, tool, **revisions):
    with pytest.raises(irupgrade.BlockedError) as caught:
        irupgrade.upgrade(source, verify=tool, **revisions).to_text()
    return [(each.op, each.message.partition(": ")[2] or each.message) for each in caught.value.blockers]


@pytest.mark.parametrize("release", [17, 19, 20, 21, 22])
def test_each_release_agrees_with_a_model_in_both_forms(release):
    result = irupgrade.upgrade(FIXTURES / "models" / "tf2.13.1_unet_int8.mlirbc", to=release, verify=real(release))
    assert result.to_bytes()
    assert "tosa.conv2d" in result.to_text()


@pytest.mark.parametrize("release", [14, 15, 16, 22])
def test_weights_that_the_tool_leaves_out_of_its_print_agree(release):
    fragment = f'%0 = "arith.constant"() {{value = dense<{list(range(2000))}> : tensor<2000xi32>}}'
    source = as_module(f"{fragment} : () -> tensor<2000xi32>", 14).encode()
    assert "arith.constant" in irupgrade.upgrade(source, to=release, from_=14, verify=real(release)).to_text()


@pytest.mark.parametrize(
    "value",
    [
        "sparse<[0], [-5.0]> : tensor<4xf32>",
        "sparse<[[1, 1]], [-5.0]> : tensor<4x4xf32>",
        "sparse<[[0, 1], [2, 3]], [1.0, 1.0]> : tensor<4x4xf32>",
        "dense<[7, 7]> : tensor<2xi8>",
        "affine_map<(i, j) -> (j + i * 1)>",
        "#arith.fastmath<nnan, ninf, nsz, reassoc, arcp, contract, afn>",
    ],
)
def test_what_mlir_merely_respells_agrees(value):
    source = f"module attributes {{acme.value = {value}}} {{}}".encode()
    assert irupgrade.upgrade(source, from_=22, verify=real(22)).to_text()


@pytest.mark.parametrize(
    ("misreading", "op", "what"),
    [
        ("s/arith.subi/arith.addi/", "arith.subi", "it reads arith.addi here"),
        ("/arith.constant/d", "arith.constant", "it reads arith.subi here"),
        ("s/(%arg0, %arg1)/(%arg1, %arg0)/", "arith.subi", "it reads other operands"),
        ("s/-> tensor<2xi32>/-> tensor<2xi64>/", "arith.constant", "it reads other types"),
        (r"s/\^bb1, ^bb2/^bb2, ^bb1/", "cf.cond_br", "it reads other successors"),
        (r"s/\[1, 2\]/[1, 3]/", "arith.constant", "it reads another value for `value`"),
        ('s/{acme.note = "kept"}//', "arith.subi", "it drops `acme.note`"),
        (r"s/<\({value.*xi32>}\)>/\1/", "arith.constant", "it takes `value` for a mere annotation"),
    ],
)
def test_each_kind_of_misreading_is_found(misreading, op, what, tmp_path):
    tool = script(tmp_path, f"{real(22)} \"$@\" | sed '{misreading}'")
    assert disagreements(PROGRAM, tool, to=22) == [(op, what)]


def test_a_real_release_that_accepts_an_old_attribute_and_drops_it_is_found_out():
    source = as_module(GEP, 19).encode()
    assert disagreements(source, real(22), to=19, from_=19) == [("llvm.getelementptr", "it drops `inbounds`")]
    assert "inbounds" not in irupgrade.upgrade(source, to=22, from_=19, verify=real(22)).to_text("generic")


def test_a_property_of_an_op_without_a_schema_is_checked_too():
    source = as_module(
        '"test.i32ElementsAttr"() <{attr = dense<1> : tensor<2xi32>, stale = 1}> : () -> ()', 22
    ).encode()
    assert disagreements(source, real(22), to=22) == [("test.i32ElementsAttr", "it drops `stale`")]


@pytest.mark.parametrize("how", [("-o", "old.mlirbc"), ("-o", "new.mlir"), ("--in-place",), ()])
def test_a_rejection_is_exit_1_with_the_tools_message_and_nothing_is_written(how, tmp_path):
    files = {"model.mlirbc": MODEL.read_bytes(), "old.mlirbc": b"precious"}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = command("up", "model.mlirbc", "--to", 19, "--verify", real(22), *how, cwd=tmp_path)
    assert done.returncode == 1
    assert "rejects the output" in done.stderr
    assert re.search(r"\n  <\w+>:.* error: ", done.stderr)
    assert not done.stdout
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == files


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "cannot run"),
        ("kill -ABRT $$", "crashed on the output"),
        ("exit 0", "does not answer as mlir-opt does"),
        ("echo '\"builtin.module\"() ({'", "does not answer as mlir-opt does"),
        ("sleep 60", "gave no answer"),
    ],
)
def test_a_tool_that_fails_is_no_agreement(body, message, tmp_path):
    result = irupgrade.upgrade(PROGRAM, verify=script(tmp_path, body) if body else tmp_path / "absent", timeout=2)
    with pytest.raises(irupgrade.Error, match=message) as caught:
        result.write(tmp_path / "out.mlir")
    assert caught.value.exit_status == 3
    assert not (tmp_path / "out.mlir").exists()
