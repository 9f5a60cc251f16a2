"""What no schema speaks for is never called fine."""

import json
from xml.etree import ElementTree

import pytest

import irupgrade
from irupgrade.checking.formats import Entry, Subject, render
from tests.builds import FIXTURES, bytecode, iree_tool, run
from tests.cli.command import irupgrade as command
from tests.consumers.tools import real

OP = 'func.func @f() {\n  "mine.op"() : () -> ()\n  "mine.other"() : () -> ()\n  return\n}\n'
ATTRIBUTE = 'func.func private @f(tensor<4xf32, #mine.encoding<"dense">>)\n'
TYPE = "func.func private @f(tuple<!mine.handle>)\n"
ARTIFACT = FIXTURES / "frontends" / "jax_mlp_vhlo.mlirbc"


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.mlir").write_text(OP)
    return tmp_path / "a.mlir"


@pytest.mark.parametrize("text", [OP, ATTRIBUTE, TYPE], ids=["op", "attribute", "type"])
def test_a_dialect_without_a_schema_is_unchecked(text):
    findings = irupgrade.check(text.encode(), 22, 19)
    assert (findings.verdict, findings.as_is, findings.unchecked, list(findings)) == (
        "unchecked",
        "unknown",
        ("mine",),
        [],
    )
    report = irupgrade.upgrade(text.encode(), 22, 19).report
    assert [each.id for each in report.warnings] == ["input.unchecked"]
    assert report.passed_through == ("mine",)


def test_what_the_target_wrote_itself_is_compatible_and_what_irupgrade_wrote_is_not():
    own = bytecode(22, OP, "--allow-unregistered-dialect")
    assert irupgrade.check(own, 22, strict=True).verdict == "compatible"
    assert irupgrade.check(OP.encode(), 22, 22).verdict == "compatible"
    assert irupgrade.check(OP.encode(), 22).verdict == "unchecked"
    assert irupgrade.check(irupgrade.upgrade(OP.encode(), 22, 19).to_bytes(), 22).verdict == "unchecked"


def test_the_consumer_settles_it():
    text = b"func.func private @f(!async.token)"
    assert irupgrade.check(text, 22, 19, verify=real(22), strict=True).verdict == "compatible"
    assert irupgrade.check(OP.encode(), 22, 19, verify=real(22)).verdict == "blocked"


def test_an_op_that_is_newer_than_every_schema_is_unchecked_for_a_later_build_and_newer_for_a_release():
    source = FIXTURES / "faults/24git/argmin.mlir"
    findings = irupgrade.check(irupgrade.upgrade(source, "iree-3.14.0").to_bytes(), "iree-3.14.0")
    assert (findings.verdict, len(findings.doubts)) == ("unchecked", 1)
    with pytest.raises(irupgrade.BlockedError, match="newer than the target"):
        irupgrade.upgrade(source, 23)


def test_opaque_properties_get_their_own_words():
    source = run(iree_tool("iree-opt"), "--emit-bytecode", stdin=b"stream.executable private @e {}")
    [warning] = irupgrade.upgrade(source, "iree-3.14.0").report.warnings
    assert "unable to read them" in warning.message


def test_strict_fails_and_writes_nothing(file, tmp_path):
    assert [each.id for each in irupgrade.check(file, 22, strict=True)] == ["input.unchecked"]
    with pytest.raises(irupgrade.BlockedError, match="`mine` has no schema"):
        irupgrade.upgrade(file, 22, strict=True)
    assert command("check", file, "--to", "22").returncode == 0
    assert command("check", file, "--to", "22", "--strict", "--allow-upgradable").returncode == 1
    assert command("check", file, "--to", "22", "--strict", "--ignore", "input.unchecked").returncode == 0
    assert command("up", file, "--to", "22", "--strict", "-o", tmp_path / "out").returncode == 1
    assert not (tmp_path / "out").exists()


def test_the_settings_can_be_strict_and_a_flag_overrules_them(file):
    file.with_name("irupgrade.toml").write_text('target = "22"\nstrict = true\n')
    assert command("check", cwd=file.parent).returncode == 1
    assert command("check", "--no-strict", cwd=file.parent).returncode == 0
    file.with_name("irupgrade.toml").write_text('target = "22"\nstrict = "no"\n')
    assert command("check", cwd=file.parent).returncode == 2


def test_up_warns_once_when_it_is_quiet_too(file):
    done = command("up", file, "--to", "22", "-q")
    assert (done.returncode, done.stderr.count("`mine` has no schema")) == (0, 1)


def test_every_format_says_so(file):
    def report(format):
        return command("check", file, "--to", "22", "--format", format).stdout.decode()

    assert "1 unchecked" in report("text")
    [result] = json.loads(report("json"))["results"]
    assert (result["verdict"], result["findings"]) == ("unchecked", [])
    assert ElementTree.fromstring(report("junit")).find(".//skipped").get("message") == "unchecked"
    assert report("github").startswith("::notice ")
    [result] = json.loads(report("sarif"))["runs"][0]["results"]
    assert (result["level"], result["properties"]["verdict"]) == ("note", "unchecked")


def test_a_folder_without_files_is_a_warning_and_with_strict_a_failure(tmp_path):
    done = command("check", tmp_path, "--to", "22")
    assert (done.returncode, "holds no file" in done.stderr) == (0, True)
    assert command("check", tmp_path, "--to", "22", "--strict").returncode == 1


def test_a_named_file_that_is_excluded_is_no_failure(file):
    assert command("check", file.name, "--to", "22", "--strict", "--exclude", "*.mlir", cwd=file.parent).returncode == 0


@pytest.mark.parametrize("target", ["iree-3.14.0", iree_tool("iree-opt")], ids=["known build", "probe"])
def test_a_dialect_that_the_target_lacks_is_a_blocker(target):
    with pytest.raises(irupgrade.BlockedError, match="does not have the dialect `index`"):
        irupgrade.upgrade(b"func.func @f() { %0 = index.constant 1 return }", target, 19)


def test_a_dialect_that_is_loaded_along_with_another_is_not_lacking():
    assert irupgrade.upgrade(
        b"func.func @f() { %t = tensor.empty() : tensor<f32> %0 = ub.poison : i32 return }", "iree-3.3.0", 19
    ).to_text()


def test_a_portable_artifact_is_left_as_it_is():
    assert irupgrade.check(ARTIFACT, "iree-3.14.0", strict=True, verify=iree_tool("iree-opt")).verdict == "compatible"
    result = irupgrade.upgrade(ARTIFACT, "iree-3.14.0")
    assert (result.to_bytes(), result.report.warnings) == (ARTIFACT.read_bytes(), ())
    assert command("up", ARTIFACT, "--to", "22").stdout == ARTIFACT.read_bytes()
    with pytest.raises(irupgrade.BlockedError, match="only as bytecode"):
        result.to_text()
    assert irupgrade.check(ARTIFACT.read_bytes()[:200], 22).verdict == "unreadable"


def test_sarif_keeps_to_what_github_takes_and_drops_errors_last():
    entries = [Entry("a", "warning", "old")] * 25_000 + [Entry("b", "error", "bad")]
    [run] = json.loads(render("sarif", [Subject("a.mlir", "LLVM 22", "blocked", entries)]))["runs"]
    assert (len(run["results"]), run["results"][0]["ruleId"]) == (25_000, "b")
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"].startswith("1 of 25,001")
