"""Programs of a newer release print the same after a downgrade, on the real older one."""

import re

import pytest

import irupgrade
from tests.builds import FIXTURES, generic, opt
from tests.execution import printed_numbers

PROGRAMS = sorted((FIXTURES / "downgrades").glob("*/*.mlir"))


def targets_of(path):
    """A program names them in a comment, as `// Down to: 17 19`."""
    return map(int, re.search(r"// Down to: ([\d ]+)", path.read_text())[1].split())


@pytest.mark.parametrize(
    ("path", "target"),
    [(path, each) for path in PROGRAMS for each in targets_of(path)],
    ids=lambda each: getattr(each, "stem", each),
)
def test_a_program_prints_the_same_after_the_downgrade(path, target, tmp_path):
    source = int(path.parent.name)
    before = generic(source, path.read_text())
    # Through the target's custom syntax, which builds a named op's body anew and so shows an ignored attribute.
    after = generic(target, opt(target, irupgrade.downgrade(before.encode(), target, source).to_text()))
    expected = printed_numbers(source, before, tmp_path)
    assert printed_numbers(target, after, tmp_path) == pytest.approx(expected, rel=1e-4, nan_ok=True)
