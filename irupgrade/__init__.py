"""Upgrade MLIR written by an older LLVM. The names below are the whole public surface of the library."""

from importlib import import_module
from typing import TYPE_CHECKING

from .errors import BlockedError, Error, Finding, InputError, OutputError, ToolError, UsageError

__all__ = [
    "BlockedError",
    "Error",
    "FileUpgrade",
    "Finding",
    "Findings",
    "InputError",
    "OutputError",
    "Report",
    "Result",
    "ToolError",
    "UsageError",
    "check",
    "check_all",
    "downgrade",
    "downgrade_all",
    "load",
    "upgrade",
    "upgrade_all",
]

if TYPE_CHECKING:
    from .api import check, check_all, downgrade, downgrade_all, load, upgrade, upgrade_all
    from .checking.findings import Findings
    from .pipeline.report import FileUpgrade, Report
    from .pipeline.result import Result
else:

    def __getattr__(name: str) -> object:
        """The rest is imported on first use, so that a plug-in or a worker does not pay for it."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.api"), name)


def __dir__() -> list[str]:
    return __all__
