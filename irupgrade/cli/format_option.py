"""The option of the commands that report findings."""

import click

from irupgrade.checking.formats import FORMATS

format_option = click.option(
    "--format", type=click.Choice(list(FORMATS)), default="text", show_default=True, help="How to write the findings."
)
