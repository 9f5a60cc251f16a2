"""Installing MLIR from Debian: from this machine's suite, or unpacked from a later one."""

from __future__ import annotations

import os
import platform
import shlex
import tempfile
from functools import cache
from pathlib import Path

from .processes import InstallError, link, run

_KEYRING = "/usr/share/keyrings/debian-archive-keyring.gpg"


@cache
def _update() -> None:
    run("apt-get", "update", "-qq")


def install_clang(name: str, executable: Path) -> None:
    _update()
    run("apt-get", "install", "-qy", "--no-install-recommends", name)
    executable.parent.mkdir(parents=True, exist_ok=True)
    link(executable, Path("/usr/bin", name))


def install_from_own_suite(release: str, root: Path) -> None:
    _update()
    run("apt-get", "install", "-qy", "--no-install-recommends", f"mlir-{release}-tools", f"llvm-{release}")
    # The header packages of different releases conflict, so each is unpacked into a tree of its own.
    tree = root / f".debian-{release}"
    with tempfile.TemporaryDirectory() as downloads:
        os.chmod(downloads, 0o777)  # apt downloads as an unprivileged user
        packages = (f"libmlir-{release}-dev", f"libmlir-{release}", f"mlir-{release}-tools")
        run("apt-get", "download", "-qq", *packages, cwd=downloads)
        _unpack(Path(downloads), tree)
    link(root / release, Path(tree.name, "usr", "lib", f"llvm-{release}"))
    link(root / release / "bin" / "llvm-tblgen", Path(f"/usr/bin/llvm-tblgen-{release}"))


def install_from_later_suite(release: str, root: Path, suite: str) -> None:
    """It needs a later C library too, so all is unpacked side by side, and the machine's own packages stay."""
    tree = root / f".debian-{release}"
    with tempfile.TemporaryDirectory() as state:
        apt, downloads = _apt_for(suite, Path(state)), Path(state, "archives")
        run(*apt, "update")
        libraries = (f"libmlir-{release}", f"libllvm{release}")
        run(*apt, "install", "-y", "--download-only", "--no-install-recommends", *libraries)
        run(*apt, "download", f"mlir-{release}-tools", f"libmlir-{release}-dev", f"llvm-{release}", cwd=downloads)
        _unpack(downloads, tree)
    for archive in list(tree.rglob("*.a")):
        archive.unlink()
    _write_launchers(tree, tree / "usr" / "lib" / f"llvm-{release}", root / release)


def _apt_for(suite: str, state: Path) -> list[str]:
    """An apt that knows only that suite, and takes nothing to be installed."""
    _update()
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        raise InstallError("apt's settings name no archive of Debian")
    for folder in ("lists/partial", "archives/partial", "sources.d"):
        (state / folder).mkdir(parents=True)
    (state / "status").touch()
    (state / "sources.list").write_text(f"deb [signed-by={_KEYRING}] {min(mirrors)} {suite} main\n")
    options = {
        "Dir::Etc::SourceList": state / "sources.list",
        "Dir::Etc::SourceParts": state / "sources.d",
        "Dir::State::Lists": state / "lists",
        "Dir::State::status": state / "status",
        "Dir::Cache": state,
        "Acquire::Languages": "none",
        "APT::Sandbox::User": "root",
    }
    return ["apt-get", "-qq", *(f"--option={name}={value}" for name, value in options.items())]


def _unpack(downloads: Path, tree: Path) -> None:
    for package in downloads.glob("*.deb"):
        run("dpkg", "-x", package, tree)


def _write_launchers(tree: Path, home: Path, prefix: Path) -> None:
    """Each tool is started by the suite's own dynamic loader."""
    libraries = tree / "usr" / "lib" / f"{platform.machine()}-linux-gnu"
    loader = next(libraries.glob("ld-linux-*.so.?"))
    (prefix / "bin").mkdir(parents=True, exist_ok=True)
    for folder in ("include", "lib"):
        link(prefix / folder, home / folder)
    for tool in (*home.glob("bin/mlir-*"), home / "bin" / "llvm-tblgen"):
        command = shlex.join([str(loader), "--library-path", f"{libraries}:{home / 'lib'}", str(tool)])
        launcher = prefix / "bin" / tool.name
        launcher.unlink(missing_ok=True)
        launcher.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        launcher.chmod(0o755)
