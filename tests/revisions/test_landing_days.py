from datetime import date

from irupgrade.chain import all_steps
from irupgrade.revisions.features import BRANCHED

# Their releases got them as cherry-picks, after the branch.
BACKPORTS = {"builtin.segment-sizes-camel-case"}


def test_each_change_landed_on_the_way_to_its_release():
    dated = [step for step in all_steps() if step.landed]
    late = set()
    for step in dated:
        first, last = (step.landed, step.landed) if isinstance(step.landed, str) else step.landed
        # Days are compared as text, so only this spelling will do.
        assert [date.fromisoformat(day).isoformat() for day in (first, last)] == [first, last], step.id
        assert BRANCHED[step.release - 1] <= first <= last, step.id
        if last > BRANCHED.get(step.release, last):
            late.add(step.id)
    assert late == BACKPORTS
