"""The `irupgrade` command."""

from __future__ import annotations

import gc
import sys

from irupgrade.errors import Error


def main() -> None:
    gc.disable()  # the IR lives until the end, so looking for garbage in it only costs time
    from .console import show_error  # only now, since importing would set off many collections
    from .group import irupgrade

    try:
        irupgrade(prog_name="irupgrade")
    except Error as error:
        sys.exit(show_error(error))
    except MemoryError:
        sys.exit(show_error(Error("out of memory")))
    except OSError as error:
        sys.exit(show_error(Error(str(error))))
    except Exception as error:
        sys.exit(show_error(Error(f"internal error, please report it with the input: {error!r}")))
    finally:
        gc.freeze()  # or the interpreter would look through everything once more as it exits
