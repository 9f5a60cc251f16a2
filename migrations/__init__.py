"""The history of the upstream dialects, as steps. Each dialect's declaration names its folder here."""

from irupgrade.chain import Step
from irupgrade.chain.registry import built_in_steps


def __getattr__(name: str) -> list[Step]:
    """`STEPS` is an entry point. Nothing here uses it, since it imports every folder."""
    if name != "STEPS":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return built_in_steps()
