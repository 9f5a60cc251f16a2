"""The custom syntax of the omp dialect, against each real release."""

import pytest

from irupgrade.revisions import RELEASES
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by

from .omp_modules import module_for


# LLVM 14 prints the bodies of attributes in quotes, which only a step takes away. test_omp.py reads its syntax.
@pytest.mark.parametrize("release", RELEASES[1:])
def test_reads_what_the_release_reads(release):
    assert_read_as_by(release, module_for(release))


@pytest.mark.parametrize("release", RELEASES[1:])
def test_prints_what_the_release_reads(release):
    assert_printed_for(release, module_for(release))
