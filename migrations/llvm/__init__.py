"""The history of the llvm dialect."""

from irupgrade.chain import Exemption, Step

from .alias_scope_ids import alias_scope_string_ids
from .array_types import array_blanks
from .branches import branch_weights_array, call_weights, case_values_type, meaningless_branch_weights
from .calls import assume_bundles, call_convention, operand_bundles, var_callee_type, variadic_callee_type
from .casts import extension_widens, pointer_bitcast
from .constants import constant_element_type, constant_kind, constant_shape
from .data_layout import data_layout_i64, target_system_entries
from .debug_info import callee_scope, dbg_addr, di_null_type, di_recursive_self, global_dbg_exprs, retained_nodes_list
from .debug_info_ids import debug_info_ids
from .entry_counts import entry_count_attribute, entry_count_of_declaration
from .flags import fastmath_none, fence_default_scope, gep_no_wrap_flags, overflow_flags_number, reduction_fastmath
from .float_environment import denormal_environment, finite_math_attributes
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
from .global_variables import constructor_data, target_type_initializer, thread_local_mode
from .immediate_operands import immediate_operands
from .index_lists import case_segments_array, gep_constant_indices, position_array, shuffle_mask_array
from .integer_constants import constant_integer_type, constant_sign_extension
from .intrinsic_arguments import intrinsic_arguments
from .intrinsic_calls import (
    opaque_overloads,
    rounding_name,
    stack_overloads,
    stepvector_name,
    subvector_names,
    thread_pointer_overload,
    variadic_overloads,
    vector_names,
)
from .intrinsics import (
    coro_end_in_ramp,
    coro_end_results,
    interleave,
    masked_alignment,
    stepvector,
    strip_invariant_group,
    vector_insert_order,
    vector_insert_order_of_equals,
)
from .launch_bounds import launch_bounds
from .lifetime import lifetime_of_allocas, lifetime_size
from .loop_annotations import loop_annotation
from .metadata_ops import metadata_attributes, remove_metadata
from .opaque_pointers import element_types, null_to_zero, opaque_pointers
from .parameter_attributes import inapplicable_parameter_attributes, parameter_types
from .spellings import SPELLINGS
from .stricter_declarations import STRICTER_DECLARATIONS
from .tokens import builtin_token, token_handlers
from .vector_predication import trivial_predication
from .vector_types import mmx_to_vector, vec_to_vector
from .verifiers import (
    gep_index_depth,
    intrinsic_prefix,
    landing_pad_types,
    pure_initializer,
    return_from_func,
    unique_module_flags,
)

STEPS: list[Step] = [
    function_type,
    unwind_table_kind,
    subvector_names,
    pure_initializer,
    array_blanks,
    position_array,
    shuffle_mask_array,
    case_segments_array,
    gep_constant_indices,
    fastmath_none,
    memory_from_passthrough,
    parameter_types,
    rounding_name,
    loop_annotation,
    metadata_attributes,
    di_null_type,
    dbg_addr,
    branch_weights_array,
    case_values_type,
    fence_default_scope,
    immediate_operands,
    inapplicable_parameter_attributes,
    pointer_bitcast,
    extension_widens,
    landing_pad_types,
    remove_metadata,
    debug_info_ids,
    callee_scope,
    data_layout_i64,
    element_types,
    gep_index_depth,
    intrinsic_prefix,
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
    launch_bounds,
    var_callee_type,
    shared_za,
    variadic_overloads,
    vector_names,
    interleave,
    alias_scope_string_ids,
    di_recursive_self,
    global_dbg_exprs,
    target_system_entries,
    operand_bundles,
    assume_bundles,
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
    constant_sign_extension,
    coro_end_in_ramp,
    intrinsic_arguments,
    lifetime_size,
    lifetime_of_allocas,
    token_handlers,
    builtin_token,
    retained_nodes_list,
    denormal_environment,
    finite_math_attributes,
    entry_count_attribute,
    unique_module_flags,
    return_from_func,
    thread_local_mode,
    trivial_predication,
    constant_integer_type,
    entry_count_of_declaration,
    masked_alignment,
    strip_invariant_group,
    *SPELLINGS,
]

EXEMPTIONS: list[Exemption] = [*STRICTER_DECLARATIONS]
