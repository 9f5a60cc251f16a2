"""Rewrite tests/pins/buildbot_reply.json with a real Buildbot, which runs on this machine alone."""

from __future__ import annotations

import json
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

OUTPUT = Path(__file__).resolve().parent.parent / "tests" / "pins" / "buildbot_reply.json"
_COMMITS, _FAILING = 4, 3
_SECONDS = 120

# The builder `suite` checks out a second repository after LLVM, and fails on the last commit.
_CONFIGURATION = """
from buildbot.plugins import schedulers, steps, util, worker

def builder(name, *more):
    factory = util.BuildFactory([steps.Git(repourl={llvm!r}, branch="main"), *more])
    return util.BuilderConfig(name=name, workernames=["local"], factory=factory)

suite = steps.Git(repourl={suite!r}, branch="main", alwaysUseLatest=True, workdir="suite")
test = steps.ShellCommand(command=["test", "!", "-e", "{failing}"])
BuildmasterConfig = dict(
    workers=[worker.LocalWorker("local")],
    builders=[builder("plain"), builder("suite", suite, test)],
    schedulers=[schedulers.ForceScheduler(name="force", builderNames=["plain", "suite"])],
    collapseRequests=False,
    protocols={{"null": {{}}}},
    www={{"port": "tcp:{port}:interface=127.0.0.1"}},
    buildbotURL="http://127.0.0.1:{port}/",
    buildbotNetUsageData=None,
)
"""


def _repository(path: Path, count: int) -> list[str]:
    git = ["git", "-C", str(path), "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    path.mkdir()
    subprocess.run([*git, "init", "-q", "--initial-branch=main"], check=True)
    for number in range(count):
        (path / str(number)).write_text(path.name)
        subprocess.run([*git, "add", "."], check=True)
        subprocess.run([*git, "commit", "-qm", str(number)], check=True)
    return subprocess.check_output([*git, "rev-list", "--reverse", "HEAD"], text=True).split()


def _ask(port: int, path: str, body: object = None) -> Any:
    data = None if body is None else json.dumps(body).encode()
    request = Request(f"http://127.0.0.1:{port}/api/v2/{path}", data, {"Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request) as reply:
        return json.load(reply)


def _build_each(port: int, commits: list[str]) -> Any:
    for commit in commits:
        _ask(
            port,
            "forceschedulers/force",
            {"jsonrpc": "2.0", "id": 1, "method": "force", "params": {"revision": commit}},
        )
    for _ in range(_SECONDS):
        reply = _ask(port, "builds?property=got_revision&property=revision&property=buildername")
        if sum(build["complete"] for build in reply["builds"]) == 2 * len(commits):
            return reply
        time.sleep(1)
    raise SystemExit("the builds did not finish")


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
        subprocess.run(
            [folder / "venv/bin/pip", "install", "-q", "buildbot", "buildbot-worker", "buildbot-www"], check=True
        )
        commits, _ = _repository(folder / "llvm", _COMMITS), _repository(folder / "suite", 1)
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        buildbot, master = folder / "venv/bin/buildbot", folder / "master"
        subprocess.run([buildbot, "create-master", "-q", master], check=True)
        places = {"llvm": str(folder / "llvm"), "suite": str(folder / "suite")}
        (master / "master.cfg").write_text(_CONFIGURATION.format(**places, port=port, failing=_FAILING))
        subprocess.run([buildbot, "start", master], check=True, stdout=subprocess.DEVNULL)
        try:
            reply = _build_each(port, commits)
        finally:
            subprocess.run([buildbot, "stop", "-q", master], check=False)
    OUTPUT.write_text(json.dumps({"commits": commits, "reply": reply}, indent=1) + "\n", encoding="utf-8")
