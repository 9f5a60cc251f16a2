"""The options that several commands share."""

import click

from irupgrade.consumers import DEFAULT_TIMEOUT

timeout_option = click.option(
    "--timeout",
    type=click.FloatRange(min=0, max=1e6, min_open=True),
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help=f"How long one run of a tool may take.  [default: {DEFAULT_TIMEOUT:g}]",
)
