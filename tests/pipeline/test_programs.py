"""Programs print the same on their own release and, upgraded, on the latest."""

import pytest

import irupgrade
from irupgrade.revisions import LATEST
from irupgrade.revisions.features import FIRST_WITH_BYTECODE
from tests.builds import FIXTURES, bytecode, generic
from tests.execution import printed_numbers

PROGRAMS = sorted(FIXTURES.glob("programs/*/*.mlir"))


@pytest.mark.parametrize("program", PROGRAMS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_program_prints_the_same_after_the_upgrade(program, tmp_path):
    release = int(program.parent.name)
    old = generic(release, program.read_text())
    expected = printed_numbers(release, old, tmp_path)
    assert expected

    new = generic(LATEST, irupgrade.upgrade(old.encode(), to=LATEST, from_=release).to_text())
    assert printed_numbers(LATEST, new, tmp_path) == pytest.approx(expected, rel=1e-4, nan_ok=True)

    if release >= FIRST_WITH_BYTECODE:
        assert generic(LATEST, irupgrade.upgrade(bytecode(release, old), to=LATEST).to_bytes()) == new
