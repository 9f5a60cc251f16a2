"""All that a package needs to teach irupgrade a dialect's history. docs/dialect-versions.md describes it."""

from . import ir
from .chain.combinators import (
    add_attributes,
    attributes_to_operands,
    convert_attributes,
    drop_attributes,
    no_equivalent,
    refuse,
    rename_attributes,
    rename_ops,
)
from .chain.drafts import draft
from .chain.step import Blocked, Everywhere, OnModule, OnOps, Step, step
from .chain.step_rewriter import StepRewriter
from .chain.version import Version, inverted

__all__ = [
    "Blocked",
    "Everywhere",
    "OnModule",
    "OnOps",
    "Step",
    "StepRewriter",
    "Version",
    "add_attributes",
    "attributes_to_operands",
    "convert_attributes",
    "draft",
    "drop_attributes",
    "inverted",
    "ir",
    "no_equivalent",
    "refuse",
    "rename_attributes",
    "rename_ops",
    "step",
]
