"""The history of the arm_sve dialect."""

from __future__ import annotations

from irupgrade.chain import (
    Exemption,
)

EXEMPTIONS = [
    Exemption(
        release=20,
        subjects=("arm_sve.*",),
        fields=(
            *("acc", "dst", "mask", "operands", "p1", "p2", "res", "result", "src1", "src2", "svbool"),
            *(f"{stem}{number}" for stem in ("v", "sourceV", "resultV") for number in range(1, 5)),
        ),
        reason="LLVM 20 asks for a scalable vector by another C++ predicate, which takes the same types.",
    )
]
