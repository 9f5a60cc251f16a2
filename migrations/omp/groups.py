"""An op's operands by clause. Most releases add clauses or reorder them, and the schemas say how."""

from irupgrade.chain.operand_groups import Groups, OperandGroups

Clauses = Groups

# Groups go by the names that LLVM 20 gave them.
_NAMES = {
    "allocators_vars": "allocator_vars",
    "chunk_size": "dist_schedule_chunk_size",
    "final_expr": "final",
    "grain_size": "grainsize",
    "has_device_addr": "has_device_addr_vars",
    "if_expr_var": "if_expr",
    "is_device_ptr": "is_device_ptr_vars",
    "map_operands": "map_vars",
    "motion_operands": "map_vars",
    "num_teams_upper_vars": "num_teams_upper",
    "num_threads_var": "num_threads",
    "num_threads_vars": "num_threads",
    "schedule_chunk_var": "schedule_chunk",
    "thread_limit_vars": "thread_limit",
    "use_device_addr": "use_device_addr_vars",
    "use_device_ptr": "use_device_ptr_vars",
}
_GROUPS = OperandGroups(_NAMES)

clauses_of, set_clauses, regroup = _GROUPS.read, _GROUPS.write, _GROUPS.regroup
