"""Real MLIR builds, which are the truth that tests compare with."""

import os
import subprocess
import sysconfig
from pathlib import Path

import pytest

from tools import toolchains

FIXTURES = Path(__file__).resolve().parent.parent / "corpus_fixtures"
GENERIC = ("--mlir-print-op-generic", "--mlir-print-local-scope")


class Rejected(AssertionError):
    """A real build does not accept some IR."""


def toolchain(name):
    """The folder of an installed toolchain. Without it a test is skipped, or where toolchains are required, fails."""
    if not toolchains.is_installed(str(name)):
        is_required = os.environ.get("IRUPGRADE_REQUIRE_TOOLCHAINS") and str(name) not in toolchains.UNSTABLE
        give_up = pytest.fail if is_required else pytest.skip
        give_up(f"needs the MLIR toolchain {name}: python -m tools.toolchains {name}")
    return toolchains.ROOT / str(name)


def run(*command, stdin=b"", cwd=None):
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, cwd=cwd, timeout=300)
    if done.returncode:
        raise Rejected(f"{command[0]} exited with {done.returncode}:\n{done.stderr.decode(errors='replace')[:4000]}")
    return done.stdout


def opt(name, ir, *flags):
    """What a toolchain's `*-opt` prints for `ir`, which is text or bytes. Bytecode comes back as bytes."""
    toolchain(name)
    output = run(toolchains.opt(str(name)), *flags, stdin=ir.encode() if isinstance(ir, str) else ir)
    return output if "--emit-bytecode" in flags else output.decode()


def generic(name, ir, *flags):
    return opt(name, ir, *GENERIC, *flags)


def bytecode(name, ir, *flags):
    return opt(name, ir, "--emit-bytecode", *flags)


def iree_tool(name):
    """An executable of the IREE wheels that the `test` extra installs."""
    return Path(sysconfig.get_path("scripts")) / name
