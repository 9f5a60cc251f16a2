"""One op in the custom syntax of a release."""

from __future__ import annotations

from irupgrade import ir

from .generic_printer import Naming, Pieces
from .node_printer import NodePrinter


def custom_text(op: ir.Op, name: Naming, nodes: NodePrinter, default_dialect: str) -> Pieces | None:
    """None if there is no way to print the op so."""
    return None
