"""irupgrade pins"""

import click


@click.command()
def pins() -> None:
    raise click.UsageError("not built yet")
