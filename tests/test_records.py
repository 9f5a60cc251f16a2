from __future__ import annotations

import dataclasses
import pickle

import pytest

from irupgrade.records import NamedTuple, dataclass, field, replace


@dataclass(frozen=True, slots=True)
class Point:
    x: int
    y: int = 0


@dataclass(frozen=True, slots=True)
class Labelled(Point):
    label: str = ""


@dataclass(kw_only=True)
class Bag:
    items: list = field(default_factory=list)


class Span(NamedTuple):
    """From here to there."""

    start: int
    end: int = 9

    @property
    def size(self):
        return self.end - self.start


def test_a_named_tuple_keeps_its_defaults_and_members_and_can_be_pickled():
    assert pickle.loads(pickle.dumps(Span(2))) == (2, 9)
    assert (Span(2)._replace(end=5).size, repr(Span(2))) == (3, "Span(start=2, end=9)")
    assert Span.__doc__ == "From here to there."


def test_frozen_ones_compare_and_hash_by_class_and_value():
    assert len({Point(1), Point(1, y=0), Point(1, 2), Labelled(1)}) == 3
    assert repr(replace(Labelled(1, 2), label="a")) == "Labelled(x=1, y=2, label='a')"
    assert pickle.loads(pickle.dumps(Labelled(1, 2, "a"))) == Labelled(1, 2, "a")


def test_defaults_are_made_for_each_and_keywords_are_required():
    assert Bag() == Bag(items=[])
    assert Bag().items is not Bag().items
    with pytest.raises(TypeError):
        Bag([])
    with pytest.raises(TypeError):
        hash(Bag())


def test_the_standard_functions_work_on_them():
    assert dataclasses.asdict(dataclasses.replace(Point(1), y=2)) == {"x": 1, "y": 2}
    assert dataclasses.astuple(Labelled(1)) == (1, 0, "")
