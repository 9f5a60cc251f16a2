"""docs/downstream-tutorial.md, done as it is written."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

from tests.builds import toolchain

TUTORIAL = Path(__file__).resolve().parents[2] / "docs" / "downstream-tutorial.md"
OFFLINE = "--no-index --no-build-isolation --no-deps"
SEPARATOR = "--- next command ---"


def test_every_command_prints_what_the_tutorial_says(tmp_path):
    python, site = shlex.quote(sys.executable), tmp_path / "site"
    site.mkdir()
    script = [
        f'irupgrade() {{ {python} -m irupgrade "$@"; }}',
        f'pytest() {{ {python} -m pytest "$@"; }}',
        f'pip() {{ {python} -m pip "$@" {OFFLINE} --target {shlex.quote(str(site))}; }}',
    ]
    expected = []
    for info, body in re.findall(r"^```(.*?)\n(.*?)^```", TUTORIAL.read_text(encoding="utf-8"), re.M | re.S):
        if name := info.partition("file=")[2]:
            path = shlex.quote(str(tmp_path / name))
            script.append(f'mkdir -p "$(dirname {path})"; printf %s {shlex.quote(body)} > {path}')
        for command, output in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", body, re.M) if info == "console" else ():
            script += [command, f"echo '{SEPARATOR}'"]
            expected.append((command, output))
    environment = {
        **{name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")},
        "PATH": f"{toolchain(19) / 'bin'}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(site),
        "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1",
        "PIP_DISABLE_PIP_VERSION_CHECK": "1",
        "PIP_ROOT_USER_ACTION": "ignore",
    }
    done = subprocess.run(
        ["bash", "-c", "exec 2>&1\n" + "\n".join(script)], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    printed = done.stdout.split(f"{SEPARATOR}\n")[:-1]
    assert len(printed) == len(expected) > 10
    for (command, output), actual in zip(expected, printed, strict=True):
        assert doctest.OutputChecker().check_output(output, actual, doctest.ELLIPSIS), f"$ {command}\n{actual}"
