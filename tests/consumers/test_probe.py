"""Asking a real build which changes it has taken."""

import os
import time
from pathlib import Path

import pytest

import irupgrade
from irupgrade.chain import all_steps
from irupgrade.consumers import Executable
from irupgrade.consumers.probe import probe
from irupgrade.revisions.profile import load_profile
from tests.builds import generic
from tests.cli.command import MODEL
from tests.cli.command import irupgrade as command

from .tools import posing, real, script


@pytest.mark.parametrize("release", [17, 19, 20, 21, 22])
def test_a_build_at_the_end_of_its_range_has_taken_every_step(release, tmp_path):
    build = probe(Executable(posing(tmp_path, release, f"LLVM version {release}.0.0git")))
    steps = [step for step in all_steps() if release - 1 <= step.release <= release and not step.only_warns]
    assert [step.id for step in steps if step.id not in build.taken and not step.look_alike] == []
    assert not build.missing


@pytest.mark.parametrize(
    ("release", "missing"),
    [
        (16, {"scf.forall-bounds", "llvm.loop-annotation"}),
        (17, {"arith.maximumf", "affine.for-bound-maps", "llvm.null-to-zero", "linalg.fgchw-filter-layout"}),
        (19, {"linalg.matmul-indexing-maps", "llvm.stepvector", "tosa.conv-acc-type"}),
        (20, {"tosa.const-values", "llvm.gep-no-wrap-flags"}),
        (21, {"memref.renumber-atomic-kinds", "affine.renumber-reductions", "vector.splat"}),
    ],
)
def test_a_build_at_the_start_of_its_range_is_seen_to_have_none_of_the_next_release(release, missing, tmp_path):
    build = probe(Executable(posing(tmp_path, release, f"LLVM version {release + 1}.0.0git")))
    coming = {step.id for step in all_steps() if step.release == release + 1}
    assert missing <= build.missing <= coming
    # The ops of this one came and went within the range, so its start knows only the newer form as well.
    assert build.taken & coming <= build.assumed | {"arith.float-classes"}


def test_a_build_in_the_middle_of_tosa_1_0_reads_what_it_is_given():
    tool = real("iree-3.3.0")
    result = irupgrade.upgrade(MODEL, to=tool, verify=tool)
    assert "tosa.const-values" in result.report.changes
    assert "tosa.mode-enums" not in result.report.changes
    assert "tosa.rescale" in generic("iree-3.3.0", result.to_bytes())


@pytest.mark.parametrize("release", [14, 15, 16, 22])
def test_a_release_is_taken_at_its_word(release):
    assert irupgrade.upgrade(b"module {}", to=real(release)).report.target.endswith(f"(LLVM {release})")


def test_a_vendor_is_known_by_its_bytecode_whatever_its_version_says(tmp_path):
    tool = script(tmp_path, f'[ "$1" = --version ] && exec echo "Acme LLVM version 15.0.1"\nexec {real(21)} "$@"')
    assert Executable(tool).revision().span == "LLVM 21"


def test_a_build_that_names_no_llvm_is_not_guessed_at(tmp_path):
    with pytest.raises(irupgrade.Error, match="does not say which LLVM it is"):
        irupgrade.upgrade(MODEL, to=posing(tmp_path, 21, "acme-opt 4.2"))


def test_modules_that_crash_the_tool_count_as_rejected_and_the_others_are_answered(tmp_path):
    # It reads up to the first fatal module, and dies with only the start of its output written.
    dies = f"""
        input=$(cat); case "$input" in *fatal*) ;; *) printf %s "$input" | {real(22)} "$@"; exit;; esac
        printf %s "${{input%%fatal*}}" | {real(22)} "$@" | head -c 400; kill -SEGV $$
    """
    names = ["a", "b", "c", "d", "fatal", "e", "fatal", "1", "f"]
    printed = Executable(script(tmp_path, dies)).print_each([f"module @{name} {{}}\n" for name in names])
    assert {at: text.split('"')[3] for at, text in printed.items()} == {0: "a", 1: "b", 2: "c", 3: "d", 5: "e", 8: "f"}


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (None, "cannot run .*No such file"),
        ("echo hello", "is not an MLIR tool"),
        ("echo 'unknown flag' >&2; exit 2", r"is not an MLIR tool.*exit status 2\)\n  unknown flag"),
        ("kill -SEGV $$", r"crashed on an empty module \(signal 11\)"),
        ("sleep 60", "gave no answer in 2 s: see --timeout"),
    ],
)
def test_a_tool_that_fails_gets_a_clear_error(body, message, tmp_path):
    tool = script(tmp_path, body) if body else tmp_path / "absent"
    with pytest.raises(irupgrade.Error, match=message) as caught:
        irupgrade.upgrade(MODEL, to=tool, timeout=2)
    assert caught.value.exit_status == 3


def test_what_is_no_executable_gets_a_clear_error():
    with pytest.raises(irupgrade.Error, match=r"cannot run .*Permission denied"):
        irupgrade.upgrade(MODEL, to=MODEL)


def test_a_tool_that_does_not_split_its_input_is_not_taken_to_reject_everything(tmp_path):
    tool = posing(tmp_path, 21, "LLVM version 21.0.0git", before='[ "$3" = --split-input-file ] && exit 1')
    with pytest.raises(irupgrade.Error, match="does not take `--split-input-file`"):
        irupgrade.upgrade(MODEL, to=tool)


def test_a_tool_without_the_func_dialect_is_not_assumed_to_have_everything(tmp_path):
    rejects = f'[ "$3" = --split-input-file ] && {{ sed "s/\\"builtin.module/\\"no.op/" | {real(21)} "$@"; exit; }}'
    with pytest.raises(irupgrade.Error, match="accepts none of the examples"):
        irupgrade.upgrade(MODEL, to=posing(tmp_path, 21, "LLVM version 21.0.0git", before=rejects))


@pytest.mark.skipif(not os.path.isdir("/proc"), reason="looks for the process in /proc")
def test_the_children_of_a_tool_that_hangs_are_ended_too(tmp_path):
    tool = script(tmp_path, f"sleep 60 & echo $! > {tmp_path}/child; wait")
    with pytest.raises(irupgrade.Error, match="no answer"):
        Executable(tool, timeout=2).revision()
    stat = Path("/proc", (tmp_path / "child").read_text().strip(), "stat")
    for _ in range(100):
        try:
            if stat.read_text().split()[2] == "Z":
                return
        except OSError:
            return
        time.sleep(0.1)
    pytest.fail("the child is still running")


def test_the_command_shows_each_step_and_saves_a_profile_that_stands_in_for_the_tool(tmp_path):
    tool, profile = posing(tmp_path, 21, "LLVM version 22.0.0git"), tmp_path / "my.json"
    shown = command("probe", tool, "-o", profile).stdout.decode().splitlines()
    assert shown[0] == f"{tool} (LLVM 21 to 22)"
    assert {"21\ttosa.const-values\ttaken", "22\ttosa.mode-enums\tmissing"} <= set(shown)
    assert "22\tllvm.intrinsic-arguments\tassumed" in shown

    with_tool = irupgrade.upgrade(MODEL, to=tool).to_bytes()
    tool.unlink()
    assert "tosa.mode-enums" in load_profile(str(profile)).missing
    assert irupgrade.upgrade(MODEL, to=profile).to_bytes() == with_tool
    onward = irupgrade.upgrade(generic(21, with_tool).encode(), to=22, from_=profile)
    assert list(onward.report.changes) == ["tosa.mode-enums"]
