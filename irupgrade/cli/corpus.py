"""irupgrade corpus"""

import click


@click.command()
def corpus() -> None:
    raise click.UsageError("not built yet")
