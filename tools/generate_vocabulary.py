"""Train the vocabulary that irupgrade ships, on the project's own fixtures."""

from __future__ import annotations

import subprocess
import sys
import tempfile
from pathlib import Path

from irupgrade.corpus.objects import EMBEDDING_FLAG
from irupgrade.corpus.vocabulary import SHIPPED
from tools import toolchains

FIXTURES = Path(__file__).resolve().parent.parent / "corpus_fixtures"


def _corpus(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "irupgrade", "corpus", *arguments], check=True)


def main() -> None:
    for name in ("clang-16", "22"):
        toolchains.install(name)
    with tempfile.TemporaryDirectory() as scratch:
        corpus, build = Path(scratch, "corpus"), Path(scratch, "build")
        for release in sorted((FIXTURES / "programs").iterdir()):
            _corpus("extract", release, "--from", release.name, "-o", corpus)
        _corpus("extract", FIXTURES / "models", "-o", corpus)
        build.mkdir()
        sources = sorted(FIXTURES.glob("c_*/*.c"))
        subprocess.run([toolchains.clang("clang-16"), "-c", *EMBEDDING_FLAG.split(), *sources], cwd=build, check=True)
        _corpus("extract", build, "--translate", toolchains.opt("22").with_name("mlir-translate"), "-o", corpus)
        _corpus("train", corpus, "-o", SHIPPED)
