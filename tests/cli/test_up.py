import os
import re
import resource
import shutil
import stat

import pytest

from irupgrade import upgrade
from tests.builds import FIXTURES

from .command import MODEL, irupgrade

MAGIC = b"ML\xefR"


@pytest.fixture
def model(tmp_path):
    return shutil.copyfile(MODEL, tmp_path / "model.mlirbc")


def test_the_summary_names_both_ends_and_counts_ops_by_step(tmp_path):
    done = irupgrade("up", MODEL, "--to", "22", "-o", tmp_path / "out.mlirbc")
    assert (done.returncode, done.stdout) == (0, b"")
    assert "from LLVM 17 to 18 (the producer is MLIR18.0.0git" in done.stderr
    assert "to LLVM 22" in done.stderr
    counts = {step: int(count) for step, count in re.findall(r"(?m)^  (\S+) +(\d+) ops?$", done.stderr)}
    assert counts == upgrade(MODEL).report.changes != {}


def test_quiet_and_through_pipes():
    done = irupgrade("up", "-", "--to", "latest", "-q", stdin=MODEL.read_bytes())
    assert (done.returncode, done.stderr, done.stdout) == (0, "", upgrade(MODEL).to_bytes())


@pytest.mark.parametrize(
    ("name", "flags", "is_bytecode"),
    [
        ("out.mlir", [], False),
        ("out.bin", [], True),
        ("out.mlir", ["--emit=bytecode"], True),
        ("o", ["--emit=generic"], False),
    ],
)
def test_the_form_follows_the_flag_then_the_suffix_then_the_input(tmp_path, name, flags, is_bytecode):
    irupgrade("up", MODEL, "--to", "22", "-o", tmp_path / name, *flags)
    assert (tmp_path / name).read_bytes().startswith(MAGIC) == is_bytecode


def test_a_terminal_gets_text(tmp_path):
    (tmp_path / "small.mlirbc").write_bytes(upgrade(b'"t.a"() : () -> ()', 22).to_bytes())
    ours, theirs = os.openpty()
    with open(ours, "rb", buffering=0) as screen, open(theirs, "wb") as terminal:
        assert irupgrade("up", tmp_path / "small.mlirbc", "--to", "22", stdout=terminal).returncode == 0
        assert b'"t.a"()' in screen.read(4096)
        assert irupgrade("up", MODEL, "--to", "22", "--emit", "bytecode", stdout=terminal).returncode == 2


def test_in_place_follows_links_keeps_permissions_and_goes_on_after_a_failure(model, tmp_path):
    model.chmod(0o640)
    (tmp_path / "link").symlink_to(model)
    done = irupgrade("up", tmp_path / "missing", tmp_path / "link", "--to", "22", "--in-place")
    assert done.returncode == 3
    assert (tmp_path / "link").is_symlink()
    assert (model.read_bytes(), stat.S_IMODE(model.stat().st_mode)) == (upgrade(MODEL, 22).to_bytes(), 0o640)


@pytest.mark.parametrize(
    ("contents", "message"),
    [
        (None, "No such file"),
        (b"", "empty"),
        (MODEL.read_bytes()[:3000], "truncated or damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not MLIR"),
        (b"\x1c\0\0\0TFL3", "TensorFlow Lite"),
        (b"Dear reader,\n", "1:1: "),
        (MAGIC + b"\x0fMLIR30.0.0\0", "format 7 is newer"),
    ],
    ids=["missing", "empty", "truncated", "image", "tflite", "prose", "newer-format"],
)
def test_unreadable_input(tmp_path, contents, message):
    if contents is not None:
        (tmp_path / "in").write_bytes(contents)
    done = irupgrade("up", tmp_path / "in", "--to", "22", "-o", tmp_path / "out")
    assert (done.returncode, done.stderr.count("error:")) == (3, 1)
    assert message in done.stderr
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--to", "99"], "unknown revision '99'"),
        (["--to", "22", "--from", "soon"], "unknown revision 'soon'"),
        (["--to", "22", "--from", "20"], "not from LLVM 20"),
        ([], "--to"),
        (["--to", "22", MODEL], "--in-place"),
        (["--to", "22", "--in-place", "-o", "x"], "--in-place"),
    ],
)
def test_wrong_usage(model, arguments, message):
    done = irupgrade("up", model, *arguments)
    assert (done.returncode, done.stdout) == (2, b"")
    assert message in done.stderr


def test_input_newer_than_the_target_is_called_that():
    done = irupgrade("up", FIXTURES / "round_trip" / "21.mlirbc", "--to", "19")
    assert done.returncode == 1
    assert "the input is newer than the target" in done.stderr


def test_a_blocked_upgrade_leaves_the_old_output_alone(tmp_path):
    (tmp_path / "out").write_text("precious")
    done = irupgrade("up", "-", "--to", "22", "-o", tmp_path / "out", stdin=b'"arith.nothing"() : () -> ()\n' * 6)
    assert done.returncode == 1
    assert "<stdin>:1:1: arith.nothing" in done.stderr
    assert "also at <stdin>:2:1, <stdin>:3:1, <stdin>:4:1 and 2 more" in done.stderr
    assert (tmp_path / "out").read_text() == "precious"


def test_a_write_that_fails_halfway_leaves_the_input_whole(model, tmp_path):
    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    done = irupgrade("up", model, "--to", "22", "-o", model, preexec_fn=small_disk, env=environment)
    assert done.returncode == 3
    assert "cannot write" in done.stderr
    assert (list(tmp_path.iterdir()), model.read_bytes()) == ([model], MODEL.read_bytes())


def test_a_closed_pipe_is_an_error():
    read_end, write_end = os.pipe()
    os.close(read_end)
    with open(write_end, "wb") as pipe:
        done = irupgrade("up", MODEL, "--to", "22", stdout=pipe)
    assert (done.returncode, done.stderr) == (3, "error: cannot write to standard output: Broken pipe\n")


def test_control_characters_from_the_file_are_shown_escaped():
    done = irupgrade("up", "-", "--to", "22", stdin=b'"arith.\\1B[2J"() : () -> ()')
    assert "arith.\\x1b[2J" in done.stderr
