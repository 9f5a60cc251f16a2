"""Every operator, between irupgrade and Arm's translator and reference model."""

import ml_dtypes
import numpy as np
import pytest

import irupgrade
from irupgrade.dialects.tosa.flatbuffer.layout_1 import LAYOUT_1_0, LAYOUT_1_1
from tests.builds import generic

from . import arm
from .operators import CONTROL_FLOW_AND_VARIABLES, CUSTOM, SINCE_0_80, SINCE_1_0, SINCE_1_1, module_of

GRAPHS = {
    "operators": ("1.0", module_of([*SINCE_0_80, *CUSTOM, *SINCE_1_0])),
    "control flow": ("1.0", CONTROL_FLOW_AND_VARIABLES),
    "draft": ("1.1", module_of(SINCE_1_1)),
}
every_graph = pytest.mark.parametrize(("version", "text"), GRAPHS.values(), ids=GRAPHS)

NUMPY_TYPES = {
    **{"BOOL": bool, "INT8": np.int8, "INT16": np.int16, "INT32": np.int32},
    **{"FP16": np.float16, "BF16": ml_dtypes.bfloat16, "FP32": np.float32},
}


def meaning(path):
    """What Arm's schema sees in a file, without the names, the padding of data, and where the constants stand."""
    regions = {each["name"]: each["blocks"][0] for each in arm.as_json(path)["regions"]}

    def of_graph(name):
        block = regions[name]
        tensors = {each["name"]: each for each in (*block["tensors"], *block["shapes"])}
        operators = [each for each in block["operators"] if each["op"] not in ("CONST", "CONST_SHAPE")]
        computed = list(dict.fromkeys([*block["inputs"], *(name for each in operators for name in each["outputs"])]))

        def of_tensor(name):
            facts = {key: value for key, value in tensors[name].items() if value and key not in ("name", "data")}
            return (
                name in computed and computed.index(name) + 1,
                facts,
                bytes(tensors[name].get("data", [])).rstrip(b"\0"),
            )

        def of_operator(each):
            fields = {key: of_graph(it) if key.endswith("_graph") else it for key, it in each["attribute"].items()}
            return each["op"], each["attribute_type"], fields, [*map(of_tensor, each["inputs"] + each["outputs"])]

        return [*map(of_operator, operators), *map(of_tensor, block["inputs"] + block["outputs"])]

    return of_graph("main")


def test_the_graphs_have_every_operator():
    for layout, graphs, lacking in ((LAYOUT_1_0, ["operators", "control flow"], []), (LAYOUT_1_1, GRAPHS, ["argmin"])):
        text = b"".join(GRAPHS[each][1] for each in graphs).decode()
        assert [name for name in layout.operators if f'"tosa.{name}"' not in text] == lacking


@every_graph
def test_we_write_what_the_translator_writes(version, text, tmp_path):
    ours = arm.convert(text, version, tmp_path / "ours.tosa", from_=23)
    assert meaning(ours) == meaning(arm.serialize(text, tmp_path / "theirs.tosa"))


@every_graph
def test_the_translator_reads_our_file(version, text, tmp_path):
    ours = arm.convert(text, version, tmp_path / "ours.tosa", from_=23)
    assert meaning(arm.serialize(arm.deserialize(ours), tmp_path / "theirs.tosa")) == meaning(ours)


@every_graph
def test_we_read_the_translators_file(version, text, tmp_path):
    theirs = arm.serialize(text, tmp_path / "theirs.tosa")
    generic(23, irupgrade.upgrade(theirs, 23).to_bytes())
    assert meaning(arm.convert(theirs, version, tmp_path / "ours.tosa")) == meaning(theirs)


def test_a_branch_of_llvm_19_is_given_what_it_uses(tmp_path):
    text = b"""func.func @main(%is_on: tensor<i1>, %x: !t, %y: !t) -> !t {
      %0 = "tosa.cond_if"(%is_on, %x) ({ "tosa.yield"(%x) : (!t) -> () }, {
        %1 = "tosa.sub"(%x, %y) : (!t, !t) -> !t
        "tosa.yield"(%1) : (!t) -> ()
      }) : (tensor<i1>, !t) -> !t
      return %0 : !t
    }""".replace(b"!t", b"tensor<1xi32>")
    old = arm.convert(text, "0.80", tmp_path / "old.tosa", from_=19)
    inputs = [np.array(False), np.array([7], np.int32), np.array([2], np.int32)]
    assert arm.reference_outputs(arm.convert(old, "1.0", tmp_path / "new.tosa"), inputs)[0].tolist() == [5]


def random_inputs(path):
    block, random = arm.main_block(path), np.random.default_rng(0)
    tensors = [next(each for each in block["tensors"] if each["name"] == name) for name in block["inputs"]]
    ranges = {"BOOL": (0, 2), "INT8": (-128, 128), "INT16": (-999, 999), "INT32": (-999, 999)}
    return [
        np.asarray(
            random.integers(*ranges[each["type"]], each["shape"])
            if each["type"] in ranges
            else random.uniform(0.1, 1, each["shape"])
        ).astype(NUMPY_TYPES[each["type"]])
        for each in tensors
    ]


def test_every_operator_computes_the_same_after_a_trip_through_0_80(tmp_path):
    direct = arm.convert(module_of(SINCE_0_80), "1.0", tmp_path / "direct.tosa", from_=23)
    old = arm.convert(direct, "0.80", tmp_path / "old.tosa")
    back = arm.convert(old, "1.0", tmp_path / "back.tosa")
    generic(19, irupgrade.upgrade(old, 19).to_bytes())
    inputs = random_inputs(direct)
    expected, found = (arm.reference_outputs(each, inputs) for each in (direct, back))
    assert len(found) >= len(SINCE_0_80)
    assert [each.tobytes() for each in found] == [each.tobytes() for each in expected]


@pytest.mark.parametrize("first", ["0.80", "1.0"])
def test_loops_branches_and_variables_run(first, tmp_path):
    written = arm.convert(CONTROL_FLOW_AND_VARIABLES, first, tmp_path / "first.tosa", from_=23)
    (total,) = arm.reference_outputs(arm.convert(written, "1.0", tmp_path / "last.tosa"), [np.array([5], np.int32)])
    assert total.tolist() == [100 + 0 + 1 + 2 * 2 + 3 + 4]
