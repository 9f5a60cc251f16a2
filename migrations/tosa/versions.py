"""The versions of TOSA's specification. Between 0.80 and 1.0 lie the steps of LLVM 20 and 21."""

from functools import partial

from irupgrade.chain import Step
from irupgrade.chain.version import Version

from .spec import constant_operands, levels, narrowing, needs, plain_types, regions, type_combinations, validation
from .spec.compliance import V1_0, V1_1


def _conforming_to(version: str) -> list[Step]:
    return [
        constant_operands.constant_operands,
        narrowing.narrow_integers(version),
        regions.isolated_regions,
        plain_types.unsigned_arithmetic,
        plain_types.signless_types,
        type_combinations.listed_combinations(version),
        levels.pad_within_level,
        validation.conforming(version),
        needs.true_environment(version),
    ]


VERSIONS = [
    Version(
        name="0.80",
        aliases=("0.80.0",),
        first_release=18,
        last_release=19,
        settle=[regions.isolated_regions],
        describe=needs.describe_0_80,
    ),
    Version(
        name=V1_0,
        aliases=("1.0.0", "1.0.1", "1.0.2"),
        first_release=21,
        down=[],  # no release holds both versions, so undoing LLVM's own steps has done it all
        settle=_conforming_to(V1_0),
        describe=partial(needs.describe, V1_0),
    ),
    Version(
        name=V1_1,
        aliases=("1.1",),
        first_release=22,
        down=[constant_operands.shape_arithmetic],
        settle=_conforming_to(V1_1),
        describe=partial(needs.describe, V1_1),
    ),
]
