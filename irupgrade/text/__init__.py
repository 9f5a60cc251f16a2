"""MLIR as text: parsing generic and custom syntax, and printing either with the least change to the input."""

from typing import Literal

SyntaxKind = Literal["generic", "custom"]
