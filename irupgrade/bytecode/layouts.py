"""The order of an op's properties in their blob. The file does not describe it; the producer's schema does."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from irupgrade.dialects import OpShape, segment_sizes_name
from irupgrade.dialects.model import Constraint, PropertyShape

from .primitives import Format

_LAST_WITH_TRAILING_SEGMENT_ATTRIBUTE = 17


@dataclass(frozen=True)
class AttributeSlot:
    name: str
    optional: bool
    constraint: Constraint


@dataclass(frozen=True)
class NativeSlot:
    name: str
    shape: PropertyShape
    release: int


@dataclass(frozen=True)
class SegmentsSlot:
    name: str
    side: Literal["operand", "result"]
    groups: int
    as_attribute: bool


Slot = AttributeSlot | NativeSlot | SegmentsSlot
Place = tuple[int, str]
"""Sorts the slots: attributes by name, then native properties, then segment sizes."""

Layout = dict[Place, Slot]
Choices = list[tuple[Slot | None, ...]]
"""For each place in a blob, what may be there. None stands for nothing."""


def layout_of(shape: OpShape, release: int, format: int) -> Layout:
    layout: Layout = {
        (0, each.name): AttributeSlot(each.name, each.optional, each.constraint) for each in shape.attributes
    }
    for position, native in enumerate(shape.properties):
        layout[1, f"{position:03}"] = NativeSlot(native.name, native, release)
    for side, groups in shape.segmented:
        as_attribute = format < Format.NATIVE_SEGMENT_SIZES
        among_attributes = as_attribute and release > _LAST_WITH_TRAILING_SEGMENT_ATTRIBUTE
        place = (0, f"{side}_segment_sizes") if among_attributes else (2, side)
        layout[place] = SegmentsSlot(segment_sizes_name(side, release), side, groups, as_attribute)
    return dict(sorted(layout.items()))


def choices_among(layouts: Sequence[Layout]) -> Choices:
    """A build between releases has the older layout with any of the changes that lead to the newer."""
    places = sorted({place for layout in layouts for place in layout})
    return [tuple(dict.fromkeys(layout.get(place) for layout in layouts)) for place in places]
