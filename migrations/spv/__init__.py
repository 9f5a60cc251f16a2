"""The history of the spv dialect, up to its becoming spirv."""

from irupgrade.chain import Step

from .annotations import entry_point_abi, resource_limits
from .names import descriptor_set, extended_instructions, function_type, layout_decorations
from .prefix import annotation_prefix, node_prefix, op_prefix

STEPS: list[Step] = [
    function_type,
    entry_point_abi,
    resource_limits,
    descriptor_set,
    extended_instructions,
    layout_decorations,
    node_prefix,
    annotation_prefix,
    op_prefix,
]
