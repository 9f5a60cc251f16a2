"""Every step's example goes up and down again, and every expansion's example down, into the real older release."""

import pytest

import irupgrade
from irupgrade.chain import NOTHING_TO_UNDO, NoWayBack, all_expansions, all_steps
from irupgrade.revisions import LATEST
from tests.builds import generic
from tests.fragments import as_module, upgrade

from .test_examples import OF_NO_RELEASE, cases

REWRITING = [step for step in all_steps() if step.rewrites]
RELEASED = [step for step in REWRITING if step.release <= LATEST and step.lifted_in != step.release]


@cases(REWRITING)
def test_the_step_says_what_its_way_back_is(step):
    assert step.way_back is not None


@cases(step for step in RELEASED if step.id not in OF_NO_RELEASE)
def test_the_example_comes_back_in_a_form_that_the_older_release_takes(step):
    older, newer = step.release - 1, step.release
    # As the newer release itself writes it, with the defaults that it fills in.
    text = generic(newer, upgrade(step.example, older, newer).to_text()).encode()
    if isinstance(step.way_back, NoWayBack):
        with pytest.raises(irupgrade.BlockedError):
            irupgrade.downgrade(text, older, newer)
        return
    result = irupgrade.downgrade(text, older, newer)
    assert (step.id in result.report.changes) == (step.way_back is not NOTHING_TO_UNDO)
    generic(older, result.to_text())
    generic(newer, irupgrade.upgrade(result.to_text().encode(), newer, older).to_text())


@cases(each for each in all_expansions() if each.release <= LATEST and not each.id.startswith("builtin."))
def test_an_expansion_gives_what_the_older_release_takes(step):
    text = generic(step.release, as_module(step.example, step.release)).encode()
    result = irupgrade.downgrade(text, step.release - 1, step.release)
    assert step.id in result.report.changes
    generic(step.release - 1, result.to_text())


def test_the_ids_of_expansions_are_their_own():
    ids = [each.id for each in (*all_steps(), *all_expansions())]
    assert len(ids) == len(set(ids))
