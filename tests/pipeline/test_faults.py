"""Inputs that once gave a wrong result or a needless refusal."""

import io
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from iree.compiler import ir as later

import irupgrade
from irupgrade.bytecode.container import Container
from irupgrade.ir import data
from irupgrade.project import workers
from tests.builds import FIXTURES, bytecode, generic, iree_tool, opt, run
from tests.cli.command import irupgrade as command
from tests.consumers.tools import real
from tests.execution import NUMBER, printed_numbers

FAULTS = FIXTURES / "faults"
TEXTS = sorted(path for path in FIXTURES.glob("*/[12][0-9]/*.mlir") if path.parent.name != "13")


def upgraded(name, target):
    return irupgrade.upgrade(FIXTURES / f"{name}.mlir", target, name.split("/")[1])


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("faults/19/tosa_transpose_per_axis", "22"),
        ("faults/15/strided_in_foreign_type", "22"),
        ("faults/19/tosa_avg_pool_requant", "23"),
        ("faults/19/tosa_conv_f16_to_f32", "iree-3.3.0"),
        ("faults/16/tosa_add_dynamic_broadcast", "17"),
        ("faults/19/clamp_twice", "iree-3.3.0"),
        ("faults/17/llvm_passthrough_twice", "22"),
        ("faults/17/expected_error_in_comment", "22"),
    ],
)
def test_the_target_accepts_it_and_a_second_run_changes_nothing(name, target):
    text = upgraded(name, target).to_text()
    opt(target, text)
    assert irupgrade.upgrade(text.encode(), target).to_text() == text


def test_an_empty_tensor_is_refused_between_two_releases_that_both_refuse_it():
    with pytest.raises(irupgrade.BlockedError, match="dims != 0"):
        upgraded("faults/19/tosa_const_zero_size", "iree-3.3.0")


@pytest.mark.parametrize("name", ["15/tosa_cast_ties", "19/tosa_mul_i8_shift", "15/vector_contract_maxf"])
def test_the_numbers_stay(name, tmp_path):
    expected = NUMBER.findall((FAULTS / f"{name}.expected").read_text())
    printed = printed_numbers(22, generic(22, upgraded(f"faults/{name}", 22).to_text()), tmp_path)
    data = expected[-6:]
    assert [str(float(each)) for each in printed[-len(data) :]] == [str(float(each)) for each in data]


def test_a_contraction_keeps_its_kind_its_maps_and_its_accumulator(tmp_path):
    text = """func.func @main() {
      %a = arith.constant dense<[[1, 3, 5], [-2, 4, 0]]> : vector<2x3xi8>
      %b = arith.constant dense<[[1, -1], [2, -2], [100, -3]]> : vector<3x2xi8>
      %c = arith.constant dense<[[0, 9], [0, 0]]> : vector<2x2xi32>
      %0 = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], kind = #vector.kind<maxsi>,
        indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
        affine_map<(i, j, k) -> (j, i)>]} %a, %b, %c : vector<2x3xi8>, vector<3x2xi8> into vector<2x2xi32>
      vector.print %0 : vector<2x2xi32>
      return
    }"""
    assert printed_numbers(22, generic(22, irupgrade.upgrade(text.encode(), 22, 15).to_text()), tmp_path) == [
        500,
        9,
        0,
        2,
    ]


@pytest.mark.parametrize(
    ("name", "step"),
    [
        ("14/tosa_cast_narrow", "tosa.cast-truncates"),
        ("14/tosa_resize_negative_offset", "tosa.resize-edge"),
        ("17/tosa_clamp_i64_bound", "tosa.clamp-wide-bounds"),
        ("19/tosa_avg_pool_unread_pad", "tosa.exact-strides"),
        ("19/tosa_negate_min", "tosa.negate-saturates"),
    ],
)
def test_a_lowering_that_broke_the_specification_is_a_warning(name, step):
    assert [each.step for each in upgraded(f"faults/{name}", 22).report.warnings] == [step]


def test_many_such_ops_share_one_warning():
    casts = "".join(f'%{n} = "tosa.cast"(%x) : (tensor<4xi16>) -> tensor<4xi8>\n' for n in range(50))
    [warning] = irupgrade.upgrade(
        f"func.func @f(%x: tensor<4xi16>) {{ {casts} return }}".encode(), 22, 15
    ).report.warnings
    assert "49 more" in warning.message


@pytest.mark.parametrize("type", ["f80", "f128"])
def test_wide_floats_keep_their_values_in_text(type):
    def read(source):
        return later.Module.parse(source, later.Context()).operation.get_asm()

    text = f"module attributes {{a.a = 0.1 : {type}, a.b = dense<[1.5, -1.0e-300]> : tensor<2x{type}>}} {{}}"
    written = bytecode(22, text)
    for source in (text.encode(), written):
        assert read(irupgrade.upgrade(source, "iree-3.14.0", 22).to_text()) == read(written)
    own = irupgrade.upgrade(text.encode(), "iree-3.14.0", "iree-3.14.0")
    assert read(own.to_text()) == read(own.to_bytes()) == read(text) != read(written)


@pytest.mark.parametrize("path", TEXTS, ids=lambda path: str(path.relative_to(FIXTURES)))
def test_every_fixture_suits_its_own_release_without_being_told(path):
    findings = irupgrade.check(path, path.parent.name)
    # A look-alike cannot be judged without its source, and says so.
    assert all("--from" in each.remedy or each.id.startswith("llvm.memory-from") for each in findings), findings


def test_text_in_the_syntax_of_a_later_build_is_read_and_called_newer():
    source = FAULTS / "24git/arm_printed.mlir"
    expected = run(iree_tool("iree-opt"), source)
    assert run(iree_tool("iree-opt"), stdin=irupgrade.upgrade(source, "iree-3.14.0").to_bytes()) == expected
    with pytest.raises(irupgrade.BlockedError, match="newer than the target"):
        irupgrade.upgrade(source, 22)


@pytest.mark.parametrize("name", ["graph_type", "quant_f8_storage"])
def test_bytecode_of_a_later_build_comes_through_whole(name):
    source = FAULTS / f"24git/{name}.mlirbc"
    output = irupgrade.upgrade(source, "iree-3.14.0").to_bytes()
    assert run(iree_tool("iree-opt"), stdin=output) == run(iree_tool("iree-opt"), source)


def test_an_unknown_code_from_a_later_build_is_called_newer():
    stream = io.BytesIO()
    later.Module.parse("module attributes {a.a = token} {}", later.Context()).operation.write_bytecode(stream)
    container = Container(stream.getvalue(), "")
    at = container.entries[container.entries.attribute_count].start
    with pytest.raises(irupgrade.InputError, match="newer"):
        irupgrade.upgrade(stream.getvalue()[:at] + bytes([60 << 1 | 1]) + stream.getvalue()[at + 1 :], "iree-3.14.0")


@pytest.mark.parametrize(
    "text", [(FAULTS / "13/std_sitofp.mlir").read_text(), '%0 = "std.addi"(%0, %0) : (i8, i8) -> i8']
)
def test_llvm_13_is_called_too_old(text):
    with pytest.raises(irupgrade.Error, match="too old"):
        irupgrade.upgrade(text.encode(), 22, 14)


def test_a_timing_report_after_a_dump_is_kept():
    source = FAULTS / "17/dump_with_timing.mlir"
    result = irupgrade.upgrade(source, 22)
    assert (result.to_text(), result.report.warnings) == (source.read_text().replace("maxf", "maximumf"), ())


def test_a_reader_does_not_replace_a_file_that_has_comments(tmp_path):
    path, text = tmp_path / "test.mlir", "// RUN: mlir-opt %s\nfunc.func private @f()\n"
    path.write_text(text)
    for where in (["--in-place"], ["-o", path]):
        done = command("up", path, "--to", "22", "--reader", real(19), *where)
        assert (done.returncode, "-o" in done.stderr, path.read_text()) == (1, True, text)
    path.write_text('func.func private @f() attributes {url = "https://example.org"}')
    assert command("up", path, "--to", "22", "--reader", real(19), "--in-place").returncode == 0


def test_the_summary_tells_of_properties_and_spellings(tmp_path):
    (tmp_path / "a.mlirbc").write_bytes(bytecode(21, "func.func private @f()"))
    (tmp_path / "b.mlir").write_text("!a = type i32\nmodule attributes {a.a = !a} {}")
    assert "properties re-encoded" in command("up", tmp_path / "a.mlirbc", "--to", "22").stderr
    assert "only the spelling changed" in command("up", tmp_path / "b.mlir", "--to", "22").stderr


def test_a_large_input_is_closed_before_it_is_replaced(tmp_path, monkeypatch):
    def replace_as_windows_does(source, destination, replace=os.replace):
        assert destination not in [os.path.realpath(f"/proc/self/fd/{each}") for each in os.listdir("/proc/self/fd")]
        replace(source, destination)

    path = tmp_path / "model.mlirbc"
    path.write_bytes((FIXTURES / "models/tf2.15.1_mobile_int8.mlirbc").read_bytes())
    expected = irupgrade.upgrade(path).to_bytes()
    monkeypatch.setattr(data, "_READ_WHOLE_UP_TO", 0)
    monkeypatch.setattr(os, "replace", replace_as_windows_does)
    [done] = irupgrade.upgrade_all(path, in_place=True)
    assert (done.error, path.read_bytes()) == (None, expected)


def test_a_pool_on_windows_has_at_most_61_workers(monkeypatch):
    counts = []
    monkeypatch.setattr(workers, "_Pool", lambda count: counts.append(count) or ThreadPoolExecutor())
    monkeypatch.setattr(workers, "_collect_garbage_seldom", lambda: None)
    monkeypatch.setattr(sys, "platform", "win32")
    with workers.workers(128, 1000):
        assert counts == [61]


def test_the_recursion_limit_is_left_as_it_was():
    deep = b"module attributes {a.a = " + b"[" * 900 + b"]" * 900 + b"} {}"
    before = sys.getrecursionlimit()
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda _: irupgrade.upgrade(deep).to_bytes(), range(8)))
    with pytest.raises(irupgrade.InputError):
        irupgrade.upgrade(b"not MLIR")
    assert sys.getrecursionlimit() == before
