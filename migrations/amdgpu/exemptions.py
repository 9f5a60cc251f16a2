"""The differences between releases of the amdgpu dialect that need no step."""

from irupgrade.chain import Exemption

EXEMPTIONS = [
    Exemption(
        release=23,
        subjects=("amdgpu.make_dma_descriptor", "amdgpu.make_gather_dma_descriptor"),
        fields=("atomic_barrier_address",),
        reason="The barrier's memory has a type of its own, which no cast gives. The check of the result refuses it.",
    ),
]
