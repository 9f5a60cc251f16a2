"""The options that several commands share."""

from collections.abc import Callable
from typing import TypeVar

import click

from irupgrade.consumers import DEFAULT_TIMEOUT

CommandT = TypeVar("CommandT", bound=Callable[..., None])

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, max=1e6, min_open=True),
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help=f"How long one run of a tool may take.  [default: {DEFAULT_TIMEOUT:g}]",
)
llvm_repo_option = click.option(
    "--llvm-repo", metavar="PATH", help="A checkout of llvm-project, to place a commit that no known build has."
)
schema_option = click.option(
    "--schema", "schemas", metavar="FILE", multiple=True, help="The schema of a downstream dialect. May be repeated."
)
tosa_option = click.option("--tosa", metavar="VERSION", help="The version of TOSA's specification to conform to.")


def settings_options(command: CommandT) -> CommandT:
    """Gives the parameters `config` and `no_config`, for `chosen_settings`."""
    command = click.option("--no-config", is_flag=True, help="Read no settings.")(command)
    return click.option("--config", metavar="FILE", help="The settings, in place of the nearest.")(command)
