import json
import os
import pty
import re
import shlex
import signal
import subprocess
import sysconfig
from contextlib import suppress

import pytest

from tests.builds import FIXTURES
from tests.samples import COMPATIBLE, MISREAD, REJECTED, TREE, UPGRADED, VERDICTS, contents, plant

from .command import COMMAND, irupgrade

ROOT = FIXTURES.parent


def report(*arguments, cwd):
    done = irupgrade("check", *arguments, "--format", "json", cwd=cwd)
    return done.returncode, {each["file"]: each for each in json.loads(done.stdout)["results"]}


def test_check_then_up_then_check(tmp_path):
    done = irupgrade("check", "--to", "22", "-j", "2", cwd=plant(tmp_path))
    text = done.stdout.decode()
    assert done.returncode == 1
    assert "b/rejected.mlir:2:3: error: rejected: arith.maxf: " in text
    assert (
        "upgradable, MISREAD  b/deep/misread.mlir\n\n5 files for LLVM 22: 1 compatible, 2 upgradable, 1 blocked" in text
    )
    assert irupgrade("check", ".", "--to", "22", "-j", "1", cwd=tmp_path).stdout == done.stdout

    done = irupgrade("up", ".", "--to", "22", "--in-place", "-j", "2", cwd=tmp_path)
    assert (done.returncode, "error: unreadable.mlir:" in done.stderr, "worker" in done.stderr) == (3, True, False)
    assert done.stderr.endswith("5 files: 2 upgraded, 1 unchanged, 1 blocked, 1 failed\n")
    assert {name for name, text in contents(tmp_path).items() if text != TREE[name]} == {
        "b/rejected.mlir",
        "b/deep/misread.mlir",
    }
    _, results = report("--to", "22", cwd=tmp_path)
    assert [each["verdict"] for each in results.values()] == [
        each.replace("upgradable", "compatible") for each in VERDICTS
    ]


def test_allow_upgradable_fails_only_on_the_rest(tmp_path):
    status, results = report("b", "--to", "22", "--allow-upgradable", cwd=plant(tmp_path))
    assert (status, {each["level"] for result in results.values() for each in result["findings"]}) == (0, {"warning"})
    assert report("a", "--to", "22", "--allow-upgradable", cwd=tmp_path)[0] == 1


def test_the_matrix():
    done = irupgrade("check", "-", "--to", ">=16,<19", stdin=REJECTED.encode())
    assert (
        "LLVM 16     LLVM 17     LLVM 18     file\ncompatible  compatible  upgradable  <stdin>\n"
        in done.stdout.decode()
    )


def test_settings_and_the_flags_that_win(tmp_path):
    settings = 'target = 22\nexclude = ["a/", "unread*"]\nignore = [{id = "arith.*", paths = "b/*.mlir"}, "llvm.gep-*"]'
    plant(tmp_path, {**TREE, "irupgrade.toml": settings})
    status, results = report("..", "../unreadable.mlir", cwd=tmp_path / "b")
    assert status == 0
    assert [(each["verdict"], each["ignored"], each["findings"]) for each in results.values()] == [
        ("upgradable", 1, [])
    ] * 2
    status, results = report("--to", "20", "--exclude", "b/", "--ignore", "builtin.*", cwd=tmp_path)
    assert (status, results["a/compatible.mlir"]["target"], len(results)) == (1, "LLVM 20", 3)
    done = irupgrade("check", "--ignore", "arith.maximum", cwd=tmp_path)
    assert (done.returncode, "Did you mean `arith.maximumf`" in done.stderr) == (2, True)
    assert irupgrade("check", "--no-config", cwd=tmp_path).returncode == 2


def test_the_source_of_the_settings_can_stay_after_an_upgrade(tmp_path):
    atomic = """func.func @f(%m: memref<f32>, %a: f32) {
      %0 = "memref.atomic_rmw"(%a, %m) <{kind = 2}> : (f32, memref<f32>) -> f32
      return
    }"""
    plant(tmp_path, {"a.mlir": atomic, "b.mlir": REJECTED, "irupgrade.toml": "target = 22\nsource = 17"})
    assert "(by the settings)" in irupgrade("up", ".", "--in-place", "-j", "1", cwd=tmp_path).stderr
    once = contents(tmp_path)
    assert irupgrade("up", ".", "--in-place", "-j", "1", cwd=tmp_path).stderr == "2 files: 2 unchanged\n"
    assert contents(tmp_path) == once


def test_the_output_may_be_the_input(tmp_path):
    plant(tmp_path, {"a.mlir": REJECTED, "b.mlir": TREE["a/blocked.mlir"]})
    assert [
        irupgrade("up", each, "--to", "22", "-o", each, cwd=tmp_path).returncode for each in ("a.mlir", "b.mlir")
    ] == [0, 1]
    assert contents(tmp_path) == {"a.mlir": UPGRADED, "b.mlir": TREE["a/blocked.mlir"]}


def test_one_file_imports_nothing_that_only_trees_or_settings_need(tmp_path):
    plant(tmp_path, {"a.mlir": REJECTED, "pyproject.toml": "[project]"})
    done = irupgrade("up", "a.mlir", "--to", "22", cwd=tmp_path, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    imported = set(re.findall(r"\| +(\S+)$", done.stderr, re.MULTILINE))
    assert "irupgrade.pipeline.upgrade" in imported
    assert not imported & {"tomllib", "tomli", "pathspec", "concurrent.futures", "irupgrade.checking.verdict"}


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_leaves_every_file_whole(tmp_path, number):
    plant(tmp_path, {f"{each:04}.mlir": REJECTED for each in range(3000)})
    command = [*COMMAND, "up", ".", "--to", "22", "--in-place", "-j", "2"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a shell's background job ignores it
    ) as process:
        process.stderr.readline()
        os.killpg(process.pid, number) if number == signal.SIGINT else process.terminate()
        rest = process.stderr.read()  # it ends only when no worker is left
    assert (process.returncode, rest.splitlines()[-1], "Traceback" in rest) == (130, "interrupted", False)
    left = contents(tmp_path)
    assert (len(left), set(left.values())) == (3000, {REJECTED, UPGRADED})


def test_a_terminal_gets_a_progress_bar(tmp_path):
    plant(tmp_path, {"a.mlir": COMPATIBLE, "b.mlir": COMPATIBLE})
    ours, theirs = pty.openpty()
    done = subprocess.run(
        [*COMMAND, "check", "--to", "22", "-j", "1"], cwd=tmp_path, stdout=subprocess.PIPE, stderr=theirs
    )
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, suppress(OSError):
        while piece := terminal.read(4096):
            shown += piece
    assert re.search(rb"Checking +\[#+-+\] +1/2", shown)
    assert done.stdout == b"2 files for LLVM 22: 2 compatible\n"


def load_yaml(text):
    return pytest.importorskip("yaml", reason="needs the test extra").safe_load(text)


def test_the_hooks(tmp_path):
    clientlib = pytest.importorskip("pre_commit.clientlib", reason="needs the test extra")
    check, up = clientlib.load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    plant(tmp_path, {"a.mlir": REJECTED, "vendored.mlir": REJECTED, "irupgrade.toml": "target = 22\nexclude = 'vend*'"})

    def run(hook, name):
        assert re.search(hook["files"], name)
        return irupgrade(*shlex.split(hook["entry"])[1:], name, cwd=tmp_path).returncode

    assert [run(check, "a.mlir"), run(up, "a.mlir"), run(check, "a.mlir"), run(up, "vendored.mlir")] == [1, 0, 0, 0]
    assert (tmp_path / "vendored.mlir").read_text() == REJECTED


def test_the_action_runs_check_with_the_inputs_of_the_recipe(tmp_path):
    action = load_yaml((ROOT / "action.yml").read_text())
    workflow = load_yaml(re.findall(r"```yaml\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.DOTALL)[-1])
    used = [step["with"] for job in workflow["jobs"].values() for step in job["steps"] if "irupgrade@" in step["uses"]]
    assert {key for each in used for key in each} <= action["inputs"].keys()
    plant(tmp_path, {"test/a b.mlir": REJECTED, "examples/x/y/b.mlir": MISREAD, "other.mlir": REJECTED})
    inputs = {key: each["default"] for key, each in action["inputs"].items()} | used[0] | {"output": "report"}
    step = action["runs"]["steps"][-1]
    env = {name: inputs[re.search(r"inputs\.([\w-]+)", value)[1]] for name, value in step["env"].items()}
    env |= {"PATH": os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]]), "RUNNER_TEMP": str(tmp_path)}
    done = subprocess.run(["bash", "-eo", "pipefail", "-c", step["run"]], cwd=tmp_path, env={**os.environ, **env})
    files = re.findall(r"^::error file=([^,]*)", (tmp_path / "report").read_text(), re.MULTILINE)
    assert (done.returncode, files) == (1, ["test/a b.mlir"] * 2 + ["examples/x/y/b.mlir"] * 2)
