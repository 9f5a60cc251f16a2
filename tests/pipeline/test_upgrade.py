"""The pipeline reads an input once, and its findings and its report are plain data."""

import dataclasses
from dataclasses import replace

import pytest

import irupgrade
from irupgrade import ir
from irupgrade.bytecode import BytecodeReader
from irupgrade.pipeline.input import Input
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.upgrade import upgrade_input
from irupgrade.revisions import Revision
from irupgrade.text.ops.parser import Parser
from tests.cli.command import MODEL
from tests.samples import BLOCKED, MISREAD, REJECTED, UPGRADED

LIT_TEST = f"// CHECK: arith.maxf\n{REJECTED}"


def count_calls(monkeypatch, owner, name):
    calls, real = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(1) or real(*arguments))
    return calls


@pytest.mark.parametrize("function", [irupgrade.upgrade, irupgrade.check])
@pytest.mark.parametrize("versions", [{}, {"tosa": "1.0"}])
def test_bytecode_is_decoded_once(monkeypatch, function, versions):
    calls = count_calls(monkeypatch, BytecodeReader, "__init__")
    function(MODEL, 22, versions=versions)
    assert len(calls) == 1


@pytest.mark.parametrize(
    ("text", "request_", "parses"),
    [
        (REJECTED, Request.of(22, 17), 1),
        (REJECTED, replace(Request.of(22), presumed=Revision.release(17)), 1),
        (MISREAD, Request.of(22), 1),
        (f"{MISREAD}// -----\n{MISREAD}", Request.of(22), 2),
    ],
    ids=["stated", "presumed", "detected", "chunks"],
)
def test_each_module_of_text_is_parsed_once(monkeypatch, text, request_, parses):
    calls = count_calls(monkeypatch, Parser, "file")
    assert upgrade_input(Input.of(text.encode()), request_).report.changes
    assert len(calls) == parses


def test_the_source_of_the_settings_gives_way_to_what_a_file_shows():
    request = replace(Request.of(22), presumed=Revision.release(17))
    old, new = (upgrade_input(Input.of(each.encode()), request).report for each in (REJECTED, UPGRADED))
    assert (old.source, old.reason) == ("LLVM 17", "by the settings")
    assert new.source.startswith("LLVM 18 to")


def test_a_blocker_has_its_place_and_its_id_as_data(tmp_path):
    (path := tmp_path / "a:1:2.mlir").write_text(BLOCKED)
    with pytest.raises(irupgrade.BlockedError) as raised:
        irupgrade.upgrade(path, 22)
    first = raised.value.blockers[0]
    assert (first.file, first.line, first.column, first.id) == (str(path), 3, 3, "builtin.opaque-elements")


@pytest.mark.parametrize("syntax", [None, "custom", "generic"])
def test_printing_leaves_the_report_as_it_was(syntax):
    result = irupgrade.upgrade(LIT_TEST.encode(), 22)
    before = result.report
    assert [(each.id, each.line) for each in before.warnings] == [("test.stale-check", 1)]
    result.to_text(syntax)
    assert result.report is before


def test_public_records_are_frozen_and_can_be_replaced():
    for record, field in ((irupgrade.Finding("a"), "message"), (ir.TensorType((1,), ir.F32), "shape")):
        assert getattr(replace(record, **{field: None}), field) is None
        with pytest.raises(dataclasses.FrozenInstanceError):
            setattr(record, field, None)
