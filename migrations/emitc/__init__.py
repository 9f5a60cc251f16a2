"""The history of the emitc dialect."""

from irupgrade.chain import Step

from .declarations import addressed_constants, field_attributes, initializers, pointer_type, supported_types
from .expressions import expression_operands, trivial_expression
from .lvalues import lvalues
from .operators import call_opaque, split_apply

STEPS: list[Step] = [
    pointer_type,
    addressed_constants,
    initializers,
    call_opaque,
    supported_types,
    lvalues,
    trivial_expression,
    expression_operands,
    field_attributes,
    split_apply,
]
