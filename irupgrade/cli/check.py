"""irupgrade check"""

import click


@click.command()
def check() -> None:
    raise click.UsageError("not built yet")
