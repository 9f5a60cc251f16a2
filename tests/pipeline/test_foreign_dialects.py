"""Dialects without a schema pass through unchanged, beside those that are upgraded."""

import re

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.errors import BlockedError
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.read import read
from irupgrade.revisions import Revision
from irupgrade.schema.registry import front_end_dialects
from tests.builds import FIXTURES, bytecode, iree_tool, run
from tests.fragments import parse

FOREIGN = ("stablehlo", "torch", "torch_c", "util")
MIXED = sorted((FIXTURES / "iree").glob("mixed.*.mlirbc"))
every_mixed_file = pytest.mark.parametrize("path", MIXED, ids=lambda path: path.stem)


@pytest.fixture
def unknown(monkeypatch):
    """As if irupgrade knew nothing of the front ends' dialects."""
    for name in list(front_end_dialects()):
        monkeypatch.delitem(front_end_dialects(), name)


def reading_of(source):
    (reading,) = read(Input.of(source))
    return reading


def foreign_ops(module):
    return [
        (op.name, op.attributes, op.properties, [value.type for value in (*op.operands, *op.results)])
        for op in module.root.walk()
        if op.dialect in FOREIGN
    ]


def as_iree_reads(data):
    return run(iree_tool("iree-opt"), "--mlir-print-op-generic", stdin=data).decode()


@every_mixed_file
def test_the_report_names_them_beside_the_steps(path):
    report = irupgrade.upgrade(path, to=22).report
    assert report.passed_through == FOREIGN
    assert "tosa.reshape-shape-operand" in report.changes


@pytest.mark.usefixtures("unknown")
@every_mixed_file
def test_their_blobs_keep_their_bytes_and_what_those_refer_to(path):
    before, after = (reading_of(each).module for each in (path, irupgrade.upgrade(path, to=22).to_bytes()))
    assert any(isinstance(properties, ir.OpaqueProperties) for _, _, properties, _ in foreign_ops(before))
    assert any(isinstance(each, ir.OpaqueAttr) for each in before.pinned.attributes)
    assert foreign_ops(after) == foreign_ops(before)
    assert after.pinned.attributes[: len(before.pinned.attributes)] == before.pinned.attributes
    assert after.pinned.types[: len(before.pinned.types)] == before.pinned.types


@every_mixed_file
def test_a_real_consumer_reads_them_as_their_producer_printed_them(path):
    printed = as_iree_reads(irupgrade.upgrade(path, to=22).to_bytes())
    assert foreign_ops(parse(printed)) == foreign_ops(parse(path.with_suffix(".generic").read_text()))
    assert '"tosa.const_shape"' in printed
    assert 'limits: "0x040000000000803F000000400000404000008040"' in printed


@every_mixed_file
def test_generic_text_upgrades_to_the_same(path):
    from_text = irupgrade.upgrade(path.with_suffix(".generic"), to=22)
    expected = as_iree_reads(irupgrade.upgrade(path, to=22).to_bytes())
    assert as_iree_reads(from_text.to_text().encode()) == expected
    assert as_iree_reads(from_text.to_bytes()) == expected


@every_mixed_file
def test_upgrading_again_changes_no_byte(path):
    once = irupgrade.upgrade(path, to=22).to_bytes()
    assert irupgrade.upgrade(once, to=22).to_bytes() == once


@pytest.mark.usefixtures("unknown")
def test_their_binary_encodings_cannot_be_written_as_text():
    with pytest.raises(BlockedError, match="Write bytecode"):
        irupgrade.upgrade(MIXED[0], to=22).to_text()


def test_their_properties_are_not_written_for_a_release_that_has_none():
    data = bytecode(17, '"acme.kernel"() <{tile = 4 : i32}> : () -> ()', "--allow-unregistered-dialect")
    early = re.sub(rb"MLIR17\.0\.\d", b"MLIR17.0.0git", data)
    with pytest.raises(BlockedError, match="LLVM 16 has no properties"):
        irupgrade.upgrade(early, to=16).to_bytes()


def test_a_dialects_version_is_kept():
    module = reading_of(MIXED[0]).module
    module.dialect_versions["stablehlo"] = b"\x03\x05\x07"
    versioned = b"".join(map(bytes, irupgrade.bytecode.write_module(module, Revision.release(19), "MLIR19.0.0git", [])))
    upgraded = reading_of(irupgrade.upgrade(versioned, to=22).to_bytes()).module
    assert upgraded.dialect_versions == {"stablehlo": b"\x03\x05\x07"}


def test_an_op_that_its_producer_did_not_know_keeps_its_properties_and_has_its_region_upgraded():
    text = """
        "acme.kernel"() <{tile = 4 : i32}> ({
        ^entry(%x: f32, %handle: !acme.handle<"a">):
          %y = arith.maxf %x, %x : f32
          "acme.emit"(%y) {mode = #acme.mode<fast>} : (f32) -> ()
        }) : () -> ()
    """
    result = irupgrade.upgrade(bytecode(17, text, "--allow-unregistered-dialect"), to=22)
    assert result.report.passed_through == ("acme",)
    assert re.search(r'(?s)<\{tile = 4 : i32\}>.*!acme.handle<"a">.*arith.maximumf.*#acme.mode<fast>', result.to_text())
