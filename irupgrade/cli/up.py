"""irupgrade up"""

from __future__ import annotations

from typing import Any

import click

from .converting import conversion_options, convert


@click.command()
@conversion_options
def up(**options: Any) -> None:
    """Upgrade bytecode or text: files, folders or globs. `-` is standard input or output, the default for one file."""
    convert(downgrade=False, **options)
