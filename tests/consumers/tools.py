"""Tools that differ from a real build in one way."""

from tests.builds import toolchain
from tools import toolchains


def real(name):
    toolchain(name)
    return toolchains.opt(str(name))


def script(folder, body, name="my-opt"):
    path = folder / "bin" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def posing(folder, release, version, before=""):
    """A release that calls itself `version`, and writes no bytecode that would give it away."""
    body = f'case "$1" in --version) echo "{version}"; exit;; --emit-bytecode) exit 1;; esac\n'
    return script(folder, f'{body}{before}\nexec {real(release)} "$@"')
