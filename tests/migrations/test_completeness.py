"""Every difference between neighbouring schemas has a step, or is listed with the reason that it has none."""

import pytest

from irupgrade.authoring.coverage import all_differences, is_exempt, unaccounted
from irupgrade.chain import all_exemptions, all_steps
from irupgrade.schema import dialect_names


@pytest.mark.parametrize("dialect", dialect_names())
def test_every_difference_is_accounted_for(dialect):
    left = [f"{release}: {difference}" for release, difference in unaccounted(dialect, all_steps(), all_exemptions())]
    assert not left, "\n".join(left)


def test_a_missing_step_is_noticed():
    others = [step for step in all_steps() if step.id != "func.move-from-builtin"]
    assert [str(difference) for _, difference in unaccounted("builtin", others, all_exemptions())] == [
        "builtin.func is removed"
    ]


def test_every_exemption_is_about_a_real_difference():
    differences = [each for dialect in dialect_names() for each in all_differences(dialect)]
    assert [
        each for each in all_exemptions() if not any(is_exempt(*difference, each) for difference in differences)
    ] == []
