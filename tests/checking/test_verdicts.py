"""What `check` foretells, against what the real builds do."""

import pytest

import irupgrade
from irupgrade.chain import all_steps
from irupgrade.chain.examples import example_module
from irupgrade.consumers import Executable
from irupgrade.revisions import LATEST
from irupgrade.text.files.printer import print_module
from tests.builds import FIXTURES, Rejected, bytecode, generic, iree_tool, opt, toolchain
from tests.samples import BLOCKED, COMPATIBLE, MISREAD, REJECTED, UNREADABLE

ATOMIC = """func.func @f(%m: memref<f32>, %a: f32) {
  %0 = memref.atomic_rmw maximumf %a, %m[] : (f32, memref<f32>) -> f32
  return
}"""
EXTRACT = """func.func @f(%v: vector<4xf32>) -> f32 {
  %0 = vector.extract %v[0] : vector<4xf32>
  return %0 : f32
}"""
TO_TENSOR = """func.func @f(%m: memref<4xf32>) {
  %0 = bufferization.to_tensor %m : memref<4xf32>
  return
}"""
SUBVIEW = """func.func @f(%m: memref<8xf32>, %n: index) {
  %0 = memref.alloc(%n) : memref<?xf32>
  %1 = tensor.generate %n { ^bb0(%i: index): tensor.yield %i : index } : tensor<?xindex>
  %2 = tensor.extract_slice %1[0] [%n] [1] : tensor<?xindex> to tensor<?xindex>
  return
}"""
CONSTANT = """func.func @f() -> tensor<1xi32> {
  %0 = "tosa.const"() <{value = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  return %0 : tensor<1xi32>
}"""
FLAGS = """func.func @f(%a: i32) {
  %0 = llvm.add %a, %a overflow<nsw> : i32
  return
}"""
ASSUMPTION = """func.func @f(%m: memref<f32>) {
  memref.assume_alignment %m, 64 : memref<f32>
  return
}"""
WRITERS = {
    "custom": lambda _, text: text.encode(),
    "generic": lambda *given: generic(*given).encode(),
    "bytecode": bytecode,
}


def is_accepted(release, data):
    try:
        opt(release, data)
    except Rejected:
        return False
    return True


def mlir_opt(release):
    return toolchain(release) / "bin" / "mlir-opt"


@pytest.mark.parametrize(
    ("text", "release", "form", "as_is", "ids"),
    [
        (COMPATIBLE, 17, "bytecode", "rejected", {"bytecode.properties"}),
        (COMPATIBLE, 21, "bytecode", "correct", set()),
        (REJECTED, 17, "custom", "rejected", {"arith.maximumf"}),
        (ATOMIC, 21, "custom", "correct", set()),
        (ATOMIC, 21, "generic", "misread", {"memref.renumber-atomic-kinds"}),
        (ATOMIC, 21, "bytecode", "misread", {"memref.renumber-atomic-kinds"}),
        (MISREAD, 20, "custom", "misread", {"llvm.gep-no-wrap-flags"}),
        (EXTRACT, 17, "custom", "rejected", {"vector.static-position", "vector.position-array"}),
        (TO_TENSOR, 19, "custom", "rejected", {"syntax.changed"}),
        (TO_TENSOR, 19, "generic", "correct", set()),
        (SUBVIEW, 15, "custom", "correct", set()),
        (SUBVIEW, 15, "generic", "rejected", {"tensor.slice-arrays", "builtin.segment-sizes-array"}),
        (SUBVIEW, 16, "generic", "correct", set()),
        (SUBVIEW, 16, "bytecode", "correct", set()),
        (CONSTANT, 20, "generic", "rejected", {"tosa.const-values"}),
        (CONSTANT, 20, "bytecode", "correct", set()),
        (FLAGS, 20, "generic", "correct", set()),
        (ASSUMPTION, 17, "custom", "correct", set()),
        ("!t = type i32\nmodule {}\n", 14, "custom", "rejected", {"syntax.changed"}),
        (
            '#unused = opaque<"_", "0xDEADBEEF"> : tensor<4xf32>\nmodule {}\n',
            15,
            "custom",
            "rejected",
            {"syntax.changed"},
        ),
    ],
    ids=lambda value: "" if "\n" in str(value) else None,
)
def test_what_the_consumer_makes_of_a_file(text, release, form, as_is, ids):
    data = WRITERS[form](release, text)
    findings = irupgrade.check(data, to=22, from_=release)
    assert (findings.as_is, {each.id for each in findings} & ids) == (as_is, ids)
    assert findings.verdict == ("upgradable" if ids else "compatible")
    assert is_accepted(22, data) == (as_is != "rejected")
    if as_is == "correct":
        assert opt(22, data) == opt(22, irupgrade.upgrade(data, 22, release).to_text("generic"))


def test_a_native_property_among_the_attributes_is_misread():
    text = FLAGS.replace(
        "llvm.add %a, %a overflow<nsw> : i32",
        '"llvm.add"(%a, %a) {overflowFlags = #llvm.overflow<nsw>} : (i32, i32) -> i32',
    )
    assert "overflowFlags = 0" in generic(22, text)
    assert irupgrade.check(text.encode(), 22, 20).as_is == "misread"


def test_no_example_is_called_compatible_that_the_consumer_rejects_or_a_step_says_it_misreads():
    steps = [step for step in all_steps() if step.release <= LATEST]
    texts = [print_module(example_module(step), step.release - 1) for step in steps]
    accepted = Executable(mlir_opt(LATEST)).print_each(texts)
    for position, (step, text) in enumerate(zip(steps, texts, strict=True)):
        as_is = irupgrade.check(text.encode(), LATEST, step.release - 1).as_is
        if position not in accepted:
            assert as_is != "correct", step.id
        elif step.look_alike or step.as_is == "misread":
            assert as_is == "misread", step.id


def test_a_size_of_minus_one_is_misread():
    data = bytecode(16, "func.func private @f(tensor<?x3xf32>)")
    dynamic, minus_one = b"\0" + b"\xff" * 8, b"\0\x01" + b"\0" * 7  # signed varints, both in their longest form
    assert data.count(dynamic) == 1
    old = data.replace(dynamic, minus_one)
    assert "tensor<-1x3xf32>" in opt(22, old)
    findings = irupgrade.check(old, 22)
    assert (findings.as_is, [each.id for each in findings]) == ("misread", ["bytecode.encoding"])


def test_a_finding_says_where_why_and_what_to_do(tmp_path):
    (path := tmp_path / "a:1.mlir").write_text(f"{COMPATIBLE}// -----\n{REJECTED}")
    (finding,) = irupgrade.check(path, to="22")
    assert (finding.file, finding.line, finding.column, finding.op) == (str(path), 7, 3, "arith.maxf")
    assert finding.id == finding.step == "arith.maximumf"
    assert "irupgrade up" in finding.remedy
    assert finding.upstream.startswith("https://")
    assert irupgrade.check(COMPATIBLE.encode()) == []


def test_a_blocked_file_has_every_blocker():
    findings = irupgrade.check(BLOCKED.encode(), 22, 15)
    assert (findings.verdict, findings.as_is) == ("blocked", "rejected")
    assert [each.line for each in findings if each.id == "builtin.opaque-elements"] == [3, 4]
    assert all(each.remedy and each.kind == "blocked" for each in findings)


def test_a_look_alike_of_unknown_age_is_not_compatible():
    findings = irupgrade.check(generic(21, ATOMIC).encode(), 22)
    assert (findings.verdict, findings.as_is) == ("blocked", "unknown")
    assert "--from" in findings[0].remedy


def test_what_cannot_be_read_is_a_verdict(tmp_path):
    (finding,) = findings = irupgrade.check(UNREADABLE.encode())
    assert (findings.verdict, finding.id) == ("unreadable", "input.unreadable")
    assert finding.line in (2, 3)
    assert irupgrade.check(tmp_path / "missing.mlir").verdict == "unreadable"
    with pytest.raises(irupgrade.UsageError, match="window"):
        irupgrade.check(COMPATIBLE.encode(), ">=19")


def test_a_model_is_upgradable_and_its_upgrade_compatible():
    model = FIXTURES / "models" / "tf2.15.1_mobile_int8.mlirbc"
    findings = irupgrade.check(model, 22)
    assert (findings.verdict, findings.as_is) == ("upgradable", "rejected")
    assert all(each.line is None and "@main" in each.place for each in findings if each.op == "tosa.rescale")
    assert irupgrade.check(irupgrade.upgrade(model, 22).to_bytes(), 22) == []


def test_the_consumer_overrules_the_schemas():
    invalid = COMPATIBLE.replace("-> f32", "-> f64").encode()  # only a verifier in C++ sees this
    assert irupgrade.check(invalid, 22).verdict == "compatible"
    findings = irupgrade.check(invalid, 22, verify=mlir_opt(22))
    assert (findings.verdict, findings[0].id) == ("blocked", "consumer.disagrees")
    confirmed = [irupgrade.check(text.encode(), 22, verify=mlir_opt(22)) for text in (COMPATIBLE, REJECTED, MISREAD)]
    assert [each.as_is for each in confirmed] == ["correct", "rejected", "misread"]
    assert [each.verdict for each in confirmed] == ["compatible", "upgradable", "upgradable"]


def test_custom_syntax_that_a_later_build_still_reads_is_compatible():
    assert irupgrade.check(COMPATIBLE.encode(), "iree-3.14.0") == []
    assert irupgrade.check(COMPATIBLE.encode(), "iree-3.14.0", verify=iree_tool("iree-opt")) == []
