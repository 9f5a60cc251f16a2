"""irupgrade down"""

from __future__ import annotations

from typing import Any

import click

from .converting import conversion_options, convert


@click.command()
@conversion_options
def down(**options: Any) -> None:
    """Take bytecode or text to an older LLVM. It is `up`, for inputs that may be newer than the target as well."""
    convert(downgrade=True, **options)
