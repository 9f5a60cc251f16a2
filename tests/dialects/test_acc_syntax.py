"""The custom syntax of the acc dialect, against each real release."""

import pytest

from irupgrade.revisions import RELEASES
from tests.text.ops.custom_oracle import assert_printed_for, assert_read_as_by

from .acc_modules import module_for


@pytest.mark.parametrize("release", RELEASES)
def test_reads_what_the_release_reads(release):
    assert_read_as_by(release, module_for(release))


@pytest.mark.parametrize("release", RELEASES)
def test_prints_what_the_release_reads(release):
    assert_printed_for(release, module_for(release))
