"""Upgrade MLIR written by an older LLVM. The names below are the whole public surface of the library."""

from .api import load, upgrade
from .errors import BlockedError, Error, Finding, InputError, OutputError, ToolError, UsageError
from .result import Report, Result

__all__ = [
    "BlockedError",
    "Error",
    "Finding",
    "InputError",
    "OutputError",
    "Report",
    "Result",
    "ToolError",
    "UsageError",
    "load",
    "upgrade",
]
