"""What the core has to know of the shape dialect, and its schema does not say."""

from __future__ import annotations

from typing import ClassVar

from irupgrade.schema.quirks import Quirks


class ShapeQuirks(Quirks):
    allows_unknown_ops = True
    first_in_cpp: ClassVar = dict.fromkeys(["!shape", "!size", "!value_shape", "!witness"], 14)
    # The oldest releases define these in C++ alone, and custom syntax implies them.
    cpp_constraints: ClassVar = {
        "shape::ShapeType": "!shape.shape",
        "shape::SizeType": "!shape.size",
        "shape::ValueShapeType": "!shape.value_shape",
        "shape::WitnessType": "!shape.witness",
    }
