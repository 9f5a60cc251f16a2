"""MLIR as text: parsing generic and custom syntax, and printing either with the least change to the input.

Each name is imported on first use, since an upgrade from bytecode to bytecode needs few or none.
"""

from typing import TYPE_CHECKING, Literal

from irupgrade.lazy import importer

Syntax = Literal["generic", "custom"]

_MODULES = {
    "EXPECTED_ERROR": "chunks",
    "Layout": "layout",
    "NodePrinter": "node_printer",
    "Parser": "parser",
    "Printer": "printer",
    "Unprintable": "node_printer",
    "line_end_of": "blanks",
    "parse_attribute": "attribute_parser",
    "parse_text": "releases",
    "parse_type": "attribute_parser",
    "print_module": "printer",
    "stale_checks": "chunks",
}

if TYPE_CHECKING:
    from .attribute_parser import parse_attribute as parse_attribute
    from .attribute_parser import parse_type as parse_type
    from .blanks import line_end_of as line_end_of
    from .chunks import EXPECTED_ERROR as EXPECTED_ERROR
    from .chunks import stale_checks as stale_checks
    from .layout import Layout as Layout
    from .node_printer import NodePrinter as NodePrinter
    from .node_printer import Unprintable as Unprintable
    from .parser import Parser as Parser
    from .printer import Printer as Printer
    from .printer import print_module as print_module
    from .releases import parse_text as parse_text
else:
    __getattr__ = importer(__name__, _MODULES)
