"""MLIR as text: parsing generic and custom syntax, and printing either with the least change to the input."""

from .attribute_parser import parse_attribute, parse_type
from .layout import Layout
from .node_printer import NodePrinter, Unprintable
from .parser import Parser
from .printer import Printer, Syntax, print_module
from .releases import parse_text

__all__ = [
    "Layout",
    "NodePrinter",
    "Parser",
    "Printer",
    "Syntax",
    "Unprintable",
    "parse_attribute",
    "parse_text",
    "parse_type",
    "print_module",
]
