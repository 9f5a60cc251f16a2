"""MLIR as text: the parsers of generic and of custom syntax, and the printer."""

from .attribute_parser import parse_attribute, parse_type
from .node_printer import NodePrinter, Unprintable
from .parser import Parser
from .printer import print_module
from .releases import parse_text

__all__ = ["NodePrinter", "Parser", "Unprintable", "parse_attribute", "parse_text", "parse_type", "print_module"]
