"""The history of the omp dialect."""

from irupgrade.chain import Exemption, Step

from . import (
    clause_order,
    early,
    kernels,
    loops,
    map_entries,
    map_types,
    mapped_pointers,
    names,
    privatizers,
    reductions,
)

STEPS: list[Step] = [
    early.data_sharing,
    early.schedule_kinds,
    early.value_suffixes,
    early.update_region,
    early.simd_clauses,
    early.depend_and_map,
    early.read_type,
    map_entries.map_info,
    map_entries.isolated_target,
    names.op_names,
    names.map_names,
    names.bounds_type,
    names.more_clauses,
    names.target_attribute,
    loops.loop_nest,
    reductions.declare_reduction,
    reductions.reduction_arguments,
    loops.wrapper_regions,
    clause_order.clause_order,
    clause_order.clause_names,
    clause_order.clause_arguments,
    clause_order.device_pointer_entries,
    map_entries.target_triples,
    reductions.alloc_region,
    map_types.members_index,
    map_types.required_map_type,
    map_types.device_addresses,
    map_entries.data_triples,
    privatizers.private_allocation,
    privatizers.linear_types,
    loops.explicit_collapse,
    reductions.data_pointer_region,
    map_types.map_flags_enum,
    map_types.map_flag_names,
    mapped_pointers.attach_maps,
    mapped_pointers.pointer_types,
    loops.taskloop_context,
    kernels.iterated_clauses,
    kernels.kernel_type,
]

EXEMPTIONS = [
    Exemption(
        release=15,
        subjects=("omp.parallel", "omp.wsloop"),
        fields=("if_expr_var", "num_threads_var", "linear_step_vars"),
        reason="The types that are left are those that could be lowered. Any other is refused.",
    ),
    Exemption(
        release=15,
        subjects=("omp.reduction.declare",),
        fields=("IsIsolatedFromAbove",),
        reason="A declaration stands at the top of a module, where there is no value to use.",
    ),
    Exemption(
        release=19,
        subjects=("omp.taskloop",),
        fields=("priority",),
        reason="A priority that is no integer is refused.",
    ),
]
