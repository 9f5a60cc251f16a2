"""Changes to the custom syntax of the builtin dialect that leave its ops as they are."""

from irupgrade.chain import Step, respelled

module_visibility = Step(
    id="builtin.module-visibility",
    release=24,
    landed=("2026-08-26", "2026-10-16"),
    reason="The `sym_visibility` of a module leaves the attribute dictionary.",
    action=respelled(["builtin.module"]),
    covers=("sym_visibility",),
    example='"builtin.module"() <{sym_name = "m", sym_visibility = "private"}> ({^bb0:}) : () -> ()',
)

SPELLINGS = [module_visibility]
