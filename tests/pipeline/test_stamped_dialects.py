"""A stamp vouches only for the dialects that the irupgrade which wrote it knew."""

import irupgrade
from tests.builds import opt

RANK = 'func.func @f() {\n  %0 = "mpi.comm_rank"() : () -> i32\n  return\n}\n'


def test_a_dialect_that_an_old_stamp_passed_through_gets_the_steps_that_it_missed():
    result = irupgrade.upgrade(f"// irupgrade/1 revision=22\n{RANK}".encode(), 22)
    assert dict(result.report.changes) == {"mpi.communicator": 1}
    assert result.to_text().startswith("// irupgrade/2 for=mpi revision=22\n")
    opt(22, result.to_text())


def test_bytecode_says_which_dialects_it_vouches_for():
    data = irupgrade.upgrade(RANK.encode(), 22, 19).to_bytes()
    assert b"irupgrade/2 for=mpi revision=22" in data
    assert irupgrade.upgrade(data, 22).report.changes == {}


def test_a_file_of_core_dialects_keeps_the_stamp_that_older_versions_read():
    assert b"irupgrade/1 revision=22" in irupgrade.upgrade(b"func.func private @f()", 22, 19).to_bytes()
