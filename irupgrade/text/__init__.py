"""MLIR as text: the parser and the printer of generic syntax."""

from .attribute_parser import parse_attribute, parse_type
from .node_printer import NodePrinter, Unprintable
from .parser import Parser
from .printer import print_module

__all__ = ["NodePrinter", "Parser", "Unprintable", "parse_attribute", "parse_type", "print_module"]
