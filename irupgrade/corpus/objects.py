"""The bitcode that clang embeds in an object file, and its import to the LLVM dialect."""

from __future__ import annotations

import os
import re
from dataclasses import dataclass, replace

from elftools.elf.elffile import ELFFile

from irupgrade.consumers import Executable
from irupgrade.errors import Finding, ToolError
from irupgrade.revisions import Revision, revision_of_producer

EMBEDDING_FLAG = "-Xclang -fembed-bitcode=all"

_BITCODE_MAGIC = b"BC\xc0\xde"
_ELF_MAGIC = b"\x7fELF"
_CLANG_VERSION = re.compile(rb"clang version ([\w.]+)")


class Translator(Executable):
    """An `mlir-translate`."""

    def revision(self) -> Revision:
        answer = self._run(["--version"])
        found = re.search(rb"LLVM version ([\w.]+)", answer.output)
        revision = revision_of_producer(f"MLIR{found[1].decode()}") if found else None
        if revision is None or b"--import-llvm" not in self._run(["--help"]).output:
            raise ToolError(f"{self.name} is not an mlir-translate: it has no LLVM version, or no --import-llvm")
        return revision

    def imported(self, bitcode: bytes) -> bytes:
        answer = self._run(["--import-llvm", "--mlir-print-op-generic", "--mlir-print-debuginfo"], bitcode)
        if answer.status or not answer.output.strip():
            raise self._failure("cannot import it", answer)
        return answer.output


@dataclass(frozen=True)
class Embedded:
    bitcode: bytes
    command: bytes
    compiler: Revision | None
    imported: bytes | None = None
    import_failure: str = ""


def embedded_in(path: str, translator: Translator | None) -> Embedded | Finding:
    """Or why nothing can be taken from the object."""
    found = _read(path)
    if translator is None or isinstance(found, Finding):
        return found
    try:
        return replace(found, imported=translator.imported(found.bitcode))
    except ToolError as error:
        return replace(found, import_failure=str(error))


def _read(path: str) -> Embedded | Finding:
    if not os.path.isfile(path):
        return Finding("the object does not exist", path, remedy="Run the build first.")
    try:
        with open(path, "rb") as file:
            magic = file.read(len(_ELF_MAGIC))
            if magic == _BITCODE_MAGIC:
                remedy = f"Build without -flto, and with `{EMBEDDING_FLAG}`."
                return Finding("the object is bitcode for the linker, with no command line", path, remedy=remedy)
            if magic != _ELF_MAGIC:
                return Finding("the object is not an ELF file", path)
            elf = ELFFile(file)
            bitcode, command, comment = (_section(elf, name) for name in (".llvmbc", ".llvmcmd", ".comment"))
    except OSError as error:
        return Finding(f"the object cannot be read: {error.strerror}", path)
    except Exception:  # on a damaged file pyelftools raises whatever it runs into
        return Finding("the object is damaged", path)
    if not bitcode.startswith(_BITCODE_MAGIC) or not command:
        lacking = "command line beside its bitcode" if bitcode.startswith(_BITCODE_MAGIC) else "bitcode"
        return Finding(f"the object holds no {lacking}", path, remedy=f"Build with clang, and add `{EMBEDDING_FLAG}`.")
    version = _CLANG_VERSION.search(comment)
    return Embedded(bitcode, command, revision_of_producer(f"MLIR{version[1].decode()}") if version else None)


def _section(elf: ELFFile, name: str) -> bytes:
    section = elf.get_section_by_name(name)
    if section is None:
        return b""
    if section["sh_offset"] + section["sh_size"] > elf.stream_len:
        raise EOFError
    return bytes(section.data())
