"""A probe is remembered for as long as the build and the steps stay the same."""

import pytest

from irupgrade.consumers import Executable
from irupgrade.consumers.cache import revision_of_executable
from tests.cli.command import irupgrade as command

from .tools import real, script


class Counted:
    """A launcher that notes each run, in front of a second one."""

    def __init__(self, folder):
        self.folder, self.log = folder, folder / "runs"
        self.inner = script(folder / "build", f'exec {real(22)} "$@"')
        self.path = script(folder, f'echo >> "{self.log.parent}"/"runs"\nexec {self.inner} "$@"')

    def is_asked(self, path=None):
        self.log.unlink(missing_ok=True)
        assert revision_of_executable(Executable(path or self.path)).span == "LLVM 22"
        return self.log.exists()


@pytest.fixture
def tool(tmp_path):
    tool = Counted(tmp_path)
    assert tool.is_asked()
    return tool


def test_a_second_probe_runs_nothing(tool):
    assert not tool.is_asked()


@pytest.mark.parametrize(
    "changed",
    [
        "bin/my-opt",
        "build/bin/my-opt",
        "lib/libMLIR.so.22.1",
        "build/lib/libAcmeCompiler.so",
        "lib/python3.11/site-packages/torch_mlir-2.dist-info",
    ],
)
def test_a_change_to_the_tool_or_to_what_it_runs_is_noticed(tool, changed):
    path = tool.folder / changed
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("a") as file:
        file.write("\n")
    assert tool.is_asked()
    assert not tool.is_asked()


def test_new_or_edited_steps_are_noticed(tool, tmp_path, monkeypatch):
    (record := tmp_path / "site" / "acme-1.dist-info").mkdir(parents=True)
    (record / "entry_points.txt").write_text("[irupgrade.migrations]\nacme = acme_steps:STEPS\n")
    (steps := tmp_path / "site" / "acme_steps.py").write_text("STEPS = []\n")
    monkeypatch.syspath_prepend(tmp_path / "site")
    assert tool.is_asked()
    steps.write_text("STEPS = list()\n")
    assert tool.is_asked()
    assert not tool.is_asked()


def test_a_version_managers_shim_is_always_asked(tool):
    (shim := tool.folder / "shims" / "my-opt").parent.mkdir()
    tool.path.rename(shim)
    assert tool.is_asked(shim)
    assert tool.is_asked(shim)


def test_a_damaged_entry_is_replaced(tool, cache):
    (entry,) = cache.iterdir()
    entry.write_text('{"format": 1, "old')
    assert tool.is_asked()
    assert not tool.is_asked()


def test_a_cache_that_cannot_be_written_only_costs_time(tool, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tool.path))
    assert tool.is_asked()


def test_the_probe_command_always_asks(tool):
    tool.log.unlink()
    assert command("probe", tool.path).returncode == 0
    assert tool.log.exists()
