"""`.tosa` files in the commands and the library: names, weights, refusals and damage. Most need no tool of Arm's."""

import shutil
import sys
from dataclasses import replace

import pytest

import irupgrade
from irupgrade.dialects.tosa.flatbuffer.decoding import decode
from irupgrade.dialects.tosa.flatbuffer.encoding import encode
from irupgrade.dialects.tosa.flatbuffer.layout import Field
from irupgrade.dialects.tosa.flatbuffer.layout_0_80 import LAYOUT_0_80
from irupgrade.dialects.tosa.flatbuffer.layout_1 import LAYOUT_1_0, LAYOUT_1_1
from irupgrade.ir import data
from tests.builds import FIXTURES, generic
from tests.cli import command

from . import arm
from .operators import module_of

FILES = FIXTURES / "tosa_files"
CNN, BRANCH, LOOP = (FILES / f"{name}.tosa" for name in ("cnn_int8", "unsigned_branch_0_60", "loop_1_1"))


def block_of(path, layout):
    return decode(path.read_bytes(), layout)["regions"][0]["blocks"][0]


def names_of(block):
    return {each["name"] for each in block["tensors"]}


def edited(path, layout, edit, written_as=None):
    graph = decode(path.read_bytes(), layout)
    edit(graph, graph["regions"][0]["blocks"][0])
    return b"".join(map(bytes, encode(graph, written_as or layout)))


def test_up_and_down_need_no_llvm_and_keep_the_names(tmp_path):
    new, old = tmp_path / "new.tosa", tmp_path / "old.tosa"
    assert command.irupgrade("up", CNN, "--tosa", "1.0", "-o", new).returncode == 0
    refused = command.irupgrade("up", new, "--tosa", "0.80", "-o", old)
    assert (refused.returncode, "irupgrade down" in refused.stderr) == (1, True)
    assert command.irupgrade("down", new, "--tosa", "0.80", "-o", old).returncode == 0
    first, middle, last = block_of(CNN, LAYOUT_0_80), block_of(new, LAYOUT_1_0), block_of(old, LAYOUT_0_80)
    assert names_of(first) == names_of(last) < names_of(middle)
    for block in (middle, last):
        assert (block["inputs"], block["outputs"]) == (first["inputs"], first["outputs"])
    computed = [
        [(op["op"], op["outputs"]) for op in each["operators"] if op["inputs"]] for each in (first, middle, last)
    ]
    assert computed[0] == computed[1] == computed[2]
    assert command.irupgrade("up", "-", "--tosa", "1.0", stdin=CNN.read_bytes()).stdout == new.read_bytes()


def test_names_and_their_order_survive_a_trip_through_mlir(tmp_path):
    block = block_of(arm.convert(irupgrade.upgrade(BRANCH).to_bytes(), "1.0", tmp_path / "new.tosa"), LAYOUT_1_0)
    assert (block["inputs"], block["outputs"]) == (["pixels", "is_on"], ["result", "centred"])
    assert {"weights", "bias", "product"} < names_of(block)


def test_outputs_that_are_one_value_keep_a_name_each(tmp_path):
    text = b"""func.func @forward(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
        attributes {tf.entry_function = {inputs = "in", outputs = "a,b"}} {
      return %x, %x : tensor<2xf32>, tensor<2xf32>
    }"""
    block = block_of(arm.convert(text, "1.0", tmp_path / "new.tosa"), LAYOUT_1_0)
    assert (block["name"], block["inputs"], block["outputs"]) == ("main", ["in"], ["a", "b"])
    assert [(each["op"], *each["inputs"], *each["outputs"]) for each in block["operators"]] == [
        ("identity", "in", "a"),
        ("identity", "in", "b"),
    ]


def test_0_80_keeps_its_unsigned_type(tmp_path):
    block = block_of(arm.convert(FILES / "variable_flags_0_80.tosa", "0.80", tmp_path / "old.tosa"), LAYOUT_0_80)
    assert next(each["type"] for each in block["tensors"] if each["name"] == "bits") == "ui8"


@pytest.mark.parametrize(
    ("path", "release"), [(CNN, 18), (BRANCH, 19), (CNN, 20), (BRANCH, 21), (LOOP, 22), (LOOP, 23)]
)
def test_a_file_becomes_mlir_that_the_release_reads(path, release):
    assert '"func.func"' in generic(release, irupgrade.upgrade(path, release).to_bytes())


def test_without_a_version_a_file_gets_the_nearest_that_the_target_holds(tmp_path):
    result = irupgrade.upgrade(CNN, 22)
    result.write(tmp_path / "new.tosa")
    assert result.report.target == "LLVM 22 with tosa 1.0"
    assert irupgrade.check(tmp_path / "new.tosa", versions={"tosa": "1.0"}).verdict == "compatible"
    with pytest.raises(irupgrade.BlockedError, match="LLVM 20 holds none"):
        irupgrade.upgrade(CNN, 20).write(tmp_path / "none.tosa")


def test_the_form_is_the_plainest_of_its_version(tmp_path):
    assert "software_version" in arm.as_json(LOOP)
    plain = arm.as_json(arm.convert(LOOP, "1.0", tmp_path / "plain.tosa"))
    assert list(plain) == ["version", "regions"]
    assert plain["version"] == {"_major": 1, "_minor": 0, "_patch": 0, "_draft": False}


def test_inspect():
    shown = command.irupgrade("inspect", CNN).stdout.decode()
    assert all(
        each in shown for each in ("version 0.80.1", "written in 0.80", "lowest it needs: 1.0", "2\ttosa.conv2d")
    )


def test_a_tree_is_checked_and_upgraded(tmp_path):
    shutil.copy(CNN, tmp_path / "a.tosa")
    new = arm.convert(CNN, "1.0", tmp_path / "b.tosa").read_bytes()
    (tmp_path / "c.tosa").write_bytes(new[:100])
    results = irupgrade.check_all(tmp_path, versions={"tosa": "1.0"})
    assert [each.verdict for each in results] == ["upgradable", "compatible", "unreadable"]
    assert (results[0].as_is, results[0][0].id) == ("rejected", "file.version")
    results = irupgrade.check_all(tmp_path, 19, allow_downgrade=True)
    assert [each.verdict for each in results] == ["compatible", "downgradable", "unreadable"]
    assert [each.changed for each in irupgrade.upgrade_all(tmp_path, in_place=True)] == [True, False, False]
    assert (tmp_path / "a.tosa").read_bytes() == new


def test_weights_go_from_file_to_file_without_being_held(tmp_path, monkeypatch):
    weights = bytes(range(256)) * (17 << 12)  # more than is read at once

    def enlarge(graph, block):
        block["tensors"].append({"name": "large", "shape": [len(weights)], "type": "i8", "data": weights})
        block["outputs"].append("large")

    (path := tmp_path / "large.tosa").write_bytes(edited(CNN, LAYOUT_0_80, enlarge))
    sizes, read = [], data.OpenFile.read
    monkeypatch.setattr(data.OpenFile, "read", lambda self, *part: sizes.append(part[1] - part[0]) or read(self, *part))
    result = irupgrade.upgrade(path, versions={"tosa": "1.0"})
    assert sum(sizes) < 1 << 20
    result.write(path)
    assert max(sizes) <= 1 << 20
    assert path.read_bytes().find(weights) % 8 == 0


@pytest.mark.parametrize(
    ("element", "value", "stored"),
    [
        ("i4", "-2", "ee" * 3),
        ("i1", "true", "01" * 5),
        ("i48", "-2", "feffffffffff" * 5),
        ("bf16", "1.0", "0000803f" * 5),
    ],
)
def test_a_splat_is_spelled_out(element, value, stored, tmp_path):
    type = f"tensor<5x{element}>"
    text = f'func.func @main() -> {type} {{ %0 = "tosa.const"() {{value = dense<{value}> : {type}}} : () -> {type}\n'
    path = arm.convert(f"{text} return %0 : {type} }}".encode(), "0.80", tmp_path / "old.tosa", from_=19)
    assert block_of(path, LAYOUT_0_80)["tensors"][0]["data"].hex() == stored


@pytest.mark.parametrize(
    ("version", "text", "message"),
    [
        ("0.80", module_of([("sin", "2xf32", "2xf32", "")]), "tosa.sin: a file of TOSA 0.80 has no such operator"),
        ("0.80", module_of([("identity", "2xi64", "2xi64", "")]), "has no type for `i64`"),
        ("0.80", module_of([("add", "2xf32; 2x2xf32", "2x2xf32", "")]), "differ in rank"),
        ("0.80", module_of([("table", "2xi8; 256xi8", "2xi8", "")]), "not a constant"),
        ("1.0", module_of([("abs", "2xf32", "2xf32", "")]).replace(b"tosa.abs", b"math.absf"), "no such operator"),
        ("1.0", b"func.func @a() { return }\nfunc.func @b() { return }", "has 2 functions"),
    ],
    ids=["op", "type", "ranks", "table", "dialect", "functions"],
)
def test_what_a_file_cannot_hold_is_refused(version, text, message, tmp_path):
    with pytest.raises(irupgrade.BlockedError, match=message):
        arm.convert(text, version, tmp_path / "new.tosa", from_=19)
    assert not list(tmp_path.iterdir())


def test_every_truncation_is_refused():
    whole = BRANCH.read_bytes()
    for size in range(8, len(whole.rstrip(b"\0"))):
        with pytest.raises(irupgrade.InputError, match="truncated or damaged"):
            irupgrade.upgrade(whole[:size])


def first(records, **fields):
    return next(each for each in records if fields.items() <= each.items())


DAMAGE = {
    "TOSA 0.90.0, whose file format is not known": lambda graph, block: graph.update(
        version={"major": 0, "minor": 90, "patch": 0, "draft": False}
    ),
    "`nothing` is not declared": lambda graph, block: block["outputs"].append("nothing"),
    "has 3 bytes of data, and needs 8": lambda graph, block: first(block["tensors"], name="bias").update(data=b"abc"),
    "gets its value twice": lambda graph, block: block["operators"].append(first(block["operators"], op="rescale")),
    "not computed before it is used": lambda graph, block: first(block["operators"], op="rescale").update(
        inputs=["result"]
    ),
    "does not have its own attributes": lambda graph, block: first(block["operators"], op="rescale").pop("attribute"),
    "`main` contains itself": lambda graph, block: block["operators"][0]["attribute"][1].update(then_graph="main"),
    "holds no graph": lambda graph, block: graph.update(regions=[]),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_damage_has_one_message(message):
    with pytest.raises(irupgrade.InputError, match=message):
        irupgrade.upgrade(edited(BRANCH, LAYOUT_0_80, DAMAGE[message]))


def test_an_offset_outside_the_file():
    with pytest.raises(irupgrade.InputError, match="an offset points outside it"):
        irupgrade.upgrade(b"\0\0\0\x7f" + CNN.read_bytes()[4:])


def test_a_field_that_is_not_known_may_change_the_meaning():
    later = replace(LAYOUT_1_1, attributes={**LAYOUT_1_1.attributes, "cast": [Field("a", "bool"), Field("b", "bool")]})
    for field, message in (("a", "`input_unsigned`, which no release of LLVM has"), ("b", "is not known to have")):

        def flag(graph, block, field=field):
            first(block["operators"], op="cast")["attribute"][1][field] = True

        with pytest.raises(irupgrade.BlockedError, match=message):
            irupgrade.upgrade(edited(LOOP, LAYOUT_1_1, flag, later))


def test_text_that_has_the_magic_in_its_place_is_text():
    assert irupgrade.upgrade(b"//  TOSA\nmodule {}\n").to_text().startswith("//  TOSA")


def test_only_writing_needs_the_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "flatbuffers", None)
    result = irupgrade.upgrade(CNN, versions={"tosa": "1.0"})
    with pytest.raises(irupgrade.Error, match=r"pip install 'irupgrade\[flatbuffers\]'"):
        result.write(tmp_path / "new.tosa")
