import pytest

import irupgrade
from irupgrade.pipeline.resolving import resolve_revision
from irupgrade.revisions import Revision, revision_of_producer, stamp_of


@pytest.mark.parametrize("text", ["23", "23.1.8", "llvmorg-23.1.8", "llvmorg-23.1.0-rc2", "latest", " Latest "])
def test_ways_to_name_a_release(text):
    assert resolve_revision(text) == Revision(23, 23)


@pytest.mark.parametrize("text", ["", "13", "24", "twenty", "22.x", "-1", "1" * 5000])
def test_an_unknown_revision_lists_the_known(text):
    with pytest.raises(irupgrade.UsageError, match="from 14 to 23"):
        resolve_revision(text)


@pytest.mark.parametrize(
    ("producer", "revision"),
    [
        ("MLIR16.0.6", Revision(16, 16)),
        ("MLIR17.0.0", Revision(17, 17)),
        ("MLIR17.0.0git", Revision(16, 17)),
        ("MLIR19.0.0", Revision(18, 19)),
        ("MLIR19.1.0-rc1", Revision(19, 19)),
        ("irupgrade/1 revision=20", Revision(20, 20)),
        ("StableHLO_v1.8.0", None),
    ],
)
def test_producers(producer, revision):
    assert revision_of_producer(producer) == revision


def test_the_stamp_keeps_its_stored_form():
    assert stamp_of(Revision.release(22)) == "irupgrade/1 revision=22"
    with pytest.raises(irupgrade.InputError, match="newer irupgrade"):
        revision_of_producer("irupgrade/2 revision=22")
