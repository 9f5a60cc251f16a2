"""Each change of custom syntax alone, against the real builds on either side of it."""

import pytest

from irupgrade.chain import all_steps
from irupgrade.consumers.probe_examples import spellings_of
from irupgrade.revisions import LATEST
from irupgrade.schema import op_history
from tests.builds import Rejected, generic, iree_tool, run

from .test_examples import cases

SPELLINGS = [step for step in all_steps() if step.only_respells]


def read(release, text):
    return generic(release, text) if release <= LATEST else run(iree_tool("iree-opt"), stdin=text.encode())


@cases(SPELLINGS)
def test_the_old_spelling_is_read_before_the_step_and_only_the_new_one_after_it(step):
    old, new = spellings_of(step)
    assert not any(f'"{name}"' in old for name in step.op_names)
    read(step.release - 1, old)
    read(step.release, new)
    with pytest.raises(Rejected):
        read(step.release, old)


@cases(SPELLINGS)
def test_the_step_names_ops_and_attributes_that_exist(step):
    sides = (step.release - 1, step.release)
    shapes = [[op_history(name)[each] for each in sides if each in op_history(name)] for name in step.op_names]
    assert all(shapes)
    assert set(step.covers) <= {name for each in shapes for name in each[0].inherent_names(step.release - 1)}
