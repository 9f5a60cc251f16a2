"""The history of the acc dialect."""

from irupgrade.chain import Step

from . import data_clauses, device_types, loops, recipes

STEPS: list[Step] = [
    data_clauses.data_clause_ops,
    loops.loop_levels,
    data_clauses.exit_operands,
    data_clauses.declare_token,
    device_types.device_types,
    device_types.device_type_operands,
    loops.loop_device_types,
    data_clauses.async_operands,
    device_types.wait_device_number,
    data_clauses.variable_type,
    device_types.update_async,
    loops.loop_mode,
    loops.contained_loop,
    recipes.recipe_names,
    recipes.routine_symbol,
    recipes.recipe_on_clause,
    recipes.destroy_region,
    recipes.routine_bindings,
    device_types.kernel_environment,
]
