"""The commands, as click knows them."""

from __future__ import annotations

from importlib import import_module

import click

_COMMANDS = ("up", "down", "check", "inspect", "steps", "probe", "revisions", "schema", "corpus", "pins")


class _Commands(click.Group):
    """Each command is the function of that name in the module of that name, imported only to be run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return getattr(import_module(f"{__package__}.{cmd_name}"), cmd_name) if cmd_name in _COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="irupgrade")
def irupgrade() -> None:
    """Take MLIR written by another LLVM to the revision that your compiler uses.

    Exit status: 0 done, 1 the IR cannot be upgraded, 2 wrong usage, 3 unreadable input or a failure to write.
    """
