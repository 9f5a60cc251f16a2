from irupgrade.chain import all_steps
from tests.builds import FIXTURES

from .command import MODEL, irupgrade


def test_inspect_tells_what_a_model_is():
    done = irupgrade("inspect", MODEL)
    lines = done.stdout.decode().splitlines()
    assert done.returncode == 0
    assert lines[1:7] == [
        "form:     bytecode, format 1",
        "producer: MLIR18.0.0git",
        "revision: LLVM 17 to 18: the producer is MLIR18.0.0git, a build between releases",
        "oldest:   it can reach LLVM 14",
        "dialects: builtin, func, tosa",
        "weights:  2,856 bytes",
    ]
    assert "7\ttosa.conv2d" in lines


def test_inspect_says_why_text_is_from_a_release():
    done = irupgrade("inspect", "-", stdin=b'%0 = "t.x"() : () -> f32\n%1 = "math.abs"(%0) : (f32) -> f32')
    assert b"revision: LLVM 14 to 15: the form of math.abs last fits LLVM 15" in done.stdout
    assert b"t (no schema)" in done.stdout


def test_inspect_shows_what_it_can_of_a_truncated_file():
    done = irupgrade("inspect", "-", stdin=MODEL.read_bytes()[:500])
    assert done.returncode == 3
    assert b"producer: MLIR18.0.0git" in done.stdout
    assert "truncated" in done.stderr


def test_inspect_counts_ops_whose_properties_it_cannot_read():
    mislabelled = (FIXTURES / "round_trip" / "22.mlirbc").read_bytes().replace(b"MLIR22.1.8", b"MLIR17.0.6")
    done = irupgrade("inspect", "-", stdin=mislabelled)
    assert done.returncode == 3
    assert b"1\tscf.for" in done.stdout


def test_inspect_counts_the_ops_of_text_that_it_cannot_parse():
    done = irupgrade("inspect", "-", stdin=b"%0 = mine.op %x\n%1 = mine.op (%0\n")
    assert done.returncode == 3
    assert b"2\tmine.op" in done.stdout


def test_steps_lists_those_between_two_releases_in_order():
    rows = [line.split("\t") for line in irupgrade("steps", "--from", "15", "--to", "17").stdout.decode().splitlines()]
    assert [row[1] for row in rows] == [step.id for step in all_steps() if step.release in (16, 17)] != []
    assert irupgrade("steps", "--from", "22", "--to", "17").returncode == 2
