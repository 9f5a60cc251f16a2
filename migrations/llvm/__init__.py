"""The history of the llvm dialect."""

from irupgrade.chain import Exemption, Step

from .branches import branch_weights_array, call_weights, case_values_type, meaningless_branch_weights
from .calls import call_convention, operand_bundles, var_callee_type, variadic_callee_type
from .casts import extension_widens, pointer_bitcast
from .constants import constant_element_type, constant_kind, constant_shape
from .flags import fastmath_none, fence_default_scope, gep_no_wrap_flags, overflow_flags_number, reduction_fastmath
from .functions import (
    function_type,
    memory_effects_name,
    memory_from_passthrough,
    memory_kinds,
    shared_za,
    unsafe_math_attributes,
    unwind_table_kind,
    webkit_convention,
)
from .global_variables import constructor_data, target_type_initializer
from .immediate_operands import immediate_operands
from .index_lists import case_segments_array, gep_constant_indices, position_array, shuffle_mask_array
from .intrinsic_calls import (
    intrinsic_arguments,
    opaque_overloads,
    rounding_name,
    stack_overloads,
    stepvector_name,
    thread_pointer_overload,
    variadic_overloads,
    vector_names,
)
from .intrinsics import (
    coro_end_in_ramp,
    coro_end_results,
    stepvector,
    vector_insert_order,
    vector_insert_order_of_equals,
)
from .lifetime import lifetime_of_allocas, lifetime_size
from .opaque_pointers import element_types, null_to_zero, opaque_pointers
from .parameter_attributes import inapplicable_parameter_attributes, parameter_types
from .vector_types import mmx_to_vector, vec_to_vector

STEPS: list[Step] = [
    function_type,
    unwind_table_kind,
    position_array,
    shuffle_mask_array,
    case_segments_array,
    gep_constant_indices,
    fastmath_none,
    memory_from_passthrough,
    parameter_types,
    rounding_name,
    branch_weights_array,
    case_values_type,
    fence_default_scope,
    immediate_operands,
    inapplicable_parameter_attributes,
    pointer_bitcast,
    extension_widens,
    element_types,
    variadic_callee_type,
    call_convention,
    webkit_convention,
    opaque_pointers,
    opaque_overloads,
    stack_overloads,
    null_to_zero,
    constant_kind,
    target_type_initializer,
    reduction_fastmath,
    vector_insert_order,
    vector_insert_order_of_equals,
    coro_end_results,
    var_callee_type,
    shared_za,
    variadic_overloads,
    vector_names,
    operand_bundles,
    memory_effects_name,
    constant_shape,
    mmx_to_vector,
    stepvector,
    stepvector_name,
    vec_to_vector,
    overflow_flags_number,
    gep_no_wrap_flags,
    meaningless_branch_weights,
    call_weights,
    constructor_data,
    thread_pointer_overload,
    memory_kinds,
    unsafe_math_attributes,
    constant_element_type,
    coro_end_in_ramp,
    intrinsic_arguments,
    lifetime_size,
    lifetime_of_allocas,
]

EXEMPTIONS: list[Exemption] = []
