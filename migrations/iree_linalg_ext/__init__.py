"""The history of the iree_linalg_ext dialect, as far as IREE's input conversions produce it."""

from irupgrade.chain.version import Version, inverted

from .attention import attention_maps, attention_properties, attention_region
from .operands import fft_operands, named_operands, sort_inputs
from .reverse import reverse_to_generic

VERSIONS = [
    Version(name="2023.7.25"),
    Version(name="2024.7.11", up=[attention_maps]),
    Version(name="2024.7.19", up=[reverse_to_generic], down=[]),
    Version(name="2024.10.16", up=[attention_region]),
    Version(name="2026.3.14", up=[fft_operands, named_operands], down=inverted([fft_operands, named_operands])),
    Version(name="2026.11.iree-3.13", up=[attention_properties], down=[]),
    Version(name="2026.11.iree-3.14", up=[sort_inputs], down=inverted([sort_inputs])),
]
