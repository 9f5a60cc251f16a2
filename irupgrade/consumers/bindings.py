"""A build of MLIR that is Python bindings: upstream's, IREE's, torch-mlir's or any other. None is ever imported here
that the caller has not."""

from __future__ import annotations

import io
import threading
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any
from weakref import WeakKeyDictionary

from irupgrade.bytecode import read_header
from irupgrade.errors import BlockedError, Finding, UsageError
from irupgrade.revisions import Revision, revision_of_producer

_NATIVE_PACKAGE = "._mlir_libs"

_probed: WeakKeyDictionary[Any, Revision] = WeakKeyDictionary()
_probing = threading.Lock()


def _package_of(instance: object) -> str | None:
    """The package that holds the `ir` module. Every copy of the bindings keeps its classes in `_mlir_libs` below it."""
    modules = (kind.__module__ for kind in type(instance).__mro__)
    return next((name.partition(_NATIVE_PACKAGE)[0] for name in modules if _NATIVE_PACKAGE in name), None)


def serialized(source: object) -> bytes | None:
    """A `Module` or an `Operation` as bytecode; None for anything else."""
    operation = getattr(source, "operation", None)
    if not hasattr(operation, "write_bytecode"):
        return None
    assert operation is not None
    stream = io.BytesIO()
    operation.write_bytecode(stream)
    return stream.getvalue()


class Bindings:
    def __init__(self, context: Any) -> None:
        package = _package_of(context)
        if package is None or not hasattr(context, "allow_unregistered_dialects"):
            raise UsageError(f"the context must be an `ir.Context` of MLIR's bindings, not {type(context).__name__}")
        self.name, self._context, self._ir = f"{package}.ir", context, import_module(f"{package}.ir")

    def revision(self) -> Revision:
        data = serialized(self._ir.Module.parse("module {}", self._context))
        revision = data and revision_of_producer(read_header(data, self.name).producer)
        if not revision:
            raise UsageError(f"{self.name} does not say which LLVM it is: bindings from before LLVM 16 cannot be used")
        return revision

    def print_each(self, modules: Sequence[str]) -> list[str]:
        printed = []
        for text in modules:
            with suppress(BlockedError):
                printed.append(self.parse(text, "").operation.get_asm(print_generic_op_form=True, use_local_scope=True))
        return printed

    def parse(self, contents: str | bytes, name: str) -> Any:
        try:
            return self._ir.Module.parse(contents, self._context)
        except (getattr(self._ir, "MLIRError", ValueError), ValueError) as error:
            raise BlockedError([Finding(f"{self.name} rejects the upgraded IR: {error}", name)]) from None

    def probed(self) -> Revision:
        """Measured once a context, since contexts differ in their dialects."""
        from .probe import probe

        with _probing:
            try:
                if self._context not in _probed:
                    _probed[self._context] = probe(self)
                return _probed[self._context]
            except TypeError:  # the context cannot be referred to weakly
                return probe(self)
