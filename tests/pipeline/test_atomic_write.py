"""Whatever stops a write, the input survives and nothing partial is left."""

import os
import signal
import subprocess
import sys

import pytest

import irupgrade
from irupgrade.ir.data import LazyBytes
from irupgrade.pipeline import atomic_write
from tests.cli.command import MODEL
from tests.cli.command import irupgrade as command

KILLED_IN_MID_WRITE = """
import os, signal, sys
from irupgrade.pipeline.atomic_write import write_file

def contents():
    yield bytes(1 << 20)
    os.kill(os.getpid(), signal.SIGKILL)

write_file(sys.argv[1], contents())
"""


class Interrupted(LazyBytes):
    def __len__(self):
        return 1

    def read(self, start, end):
        raise KeyboardInterrupt


@pytest.fixture
def model(tmp_path):
    (tmp_path / "model.mlirbc").write_bytes(MODEL.read_bytes())
    return tmp_path / "model.mlirbc"


def test_a_kill_leaves_the_old_file_and_nothing_else(model):
    done = subprocess.run([sys.executable, "-c", KILLED_IN_MID_WRITE, model], check=False)
    assert done.returncode == -signal.SIGKILL
    assert model.read_bytes() == MODEL.read_bytes()
    assert list(model.parent.iterdir()) == [model]


def test_without_nameless_files_an_interrupt_leaves_nothing_either(model, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    with pytest.raises(KeyboardInterrupt):
        atomic_write.write_file(str(model), [b"new", Interrupted()])
    assert list(model.parent.iterdir()) == [model]
    atomic_write.write_file(str(model), [b"new"])
    assert model.read_bytes() == b"new"


def test_a_file_is_synced_before_it_replaces_another(model, monkeypatch):
    calls = []
    for name in ("fsync", "replace"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *arguments, name=name, real=real: calls.append(name) or real(*arguments))
    irupgrade.upgrade(model).write(model)
    assert calls == ["fsync", "replace"]


def test_the_output_may_name_the_input(model):
    assert command("up", model, "--to", "22", "-o", model).returncode == 0
    assert model.read_bytes() == irupgrade.upgrade(MODEL, to=22).to_bytes()


def test_a_full_disk_is_named(model):
    done = command("up", model, "--to", "22", "-o", "/dev/full")
    assert (done.returncode, done.stderr) == (3, "error: cannot write /dev/full: No space left on device\n")


def test_an_unwritable_folder_is_named(model):
    model.parent.chmod(0o555)
    if os.geteuid() == 0:  # root may write anywhere
        os.seteuid(65534)
    try:
        with pytest.raises(irupgrade.OutputError, match=r"cannot write .*: Permission denied"):
            atomic_write.write_file(str(model), [b"new"])
    finally:
        os.seteuid(os.getuid())
        model.parent.chmod(0o755)
    assert model.read_bytes() == MODEL.read_bytes()
