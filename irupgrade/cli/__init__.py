"""The `irupgrade` command."""

from __future__ import annotations

import gc
import sys
from importlib import import_module

import click

from irupgrade.errors import Error

from .console import show_error

_COMMANDS = ("up", "check", "inspect", "steps", "probe", "revisions", "schema", "corpus", "pins")


class _Commands(click.Group):
    """Each command is the function of that name in the module of that name, imported only to be run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="irupgrade")
def irupgrade() -> None:
    """Upgrade MLIR written by an older LLVM to the revision that your compiler uses.

    Exit status: 0 done, 1 the IR cannot be upgraded, 2 wrong usage, 3 unreadable input or a failure to write.
    """


def main() -> None:
    gc.disable()  # the IR lives until the end, so looking for garbage in it only costs time
    try:
        irupgrade(prog_name="irupgrade")
    except Error as error:
        sys.exit(show_error(error))
    except MemoryError:
        sys.exit(show_error(Error("out of memory")))
    except OSError as error:
        sys.exit(show_error(Error(str(error))))
    except Exception as error:
        sys.exit(show_error(Error(f"internal error, please report it with the input: {error!r}")))
