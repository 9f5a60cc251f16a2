from hypothesis import given, settings
from hypothesis import strategies as st

from irupgrade.pins.ranges import green_spans

BUILDERS, COMMITS = "abc", 14
BUILDS = st.lists(
    st.tuples(st.sampled_from(BUILDERS), st.integers(0, COMMITS - 1), st.sampled_from([True, True, True, False])),
    max_size=25,
)


def is_green(builds, builder, commit):
    """Some green build at or before it, and one at or after it, have no red one from the one to the other."""
    green, red = ([at for name, at, passed in builds if name == builder and passed is each] for each in (True, False))
    return any(
        before <= commit <= after and not any(before <= at <= after for at in red)
        for before in green
        for after in green
    )


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(BUILDS, st.sets(st.sampled_from(BUILDERS), min_size=1))
def test_the_ranges_are_those_of_a_brute_force_search(builds, chosen):
    green = {at: {name for name in BUILDERS if is_green(builds, name, at)} for at in range(-1, COMMITS + 1)}
    expected = [
        (first, last, green[first])
        for count in range(len(BUILDERS), 0, -1)
        for last in reversed(range(COMMITS))
        for first in range(last + 1)
        if len(green[first]) == count
        and chosen <= green[first]
        and all(green[at] == green[first] for at in range(first, last + 1))
        and green[first] not in (green[first - 1], green[last + 1])
    ]
    assert green_spans(builds, chosen) == expected
