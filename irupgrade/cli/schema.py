"""irupgrade schema"""

import click


@click.command()
def schema() -> None:
    raise click.UsageError("not built yet")
