"""A package brings a whole dialect with one declaration: the one that docs/adding-a-dialect.md shows."""

import re
import sys
from itertools import count
from pathlib import Path

import pytest

import irupgrade
from irupgrade.schema.scope import Schemas
from tests.builds import generic
from tests.cli import command
from tests.schema.downstream import extract

PAGE = Path(__file__).resolve().parent.parent / "docs" / "adding-a-dialect.md"
FILES = dict(re.findall(r"```\w+ file=(\S+)\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.DOTALL))
_numbers = count()


@pytest.fixture
def install(tmp_path, monkeypatch):
    """The page's package, under a name of its own, and with one piece of its text replaced by another."""

    def install(old="", new=""):
        package = f"toy_upgrade_{next(_numbers)}"
        assert any(old in text for text in FILES.values())
        for name, text in FILES.items():
            path = tmp_path / name.replace("toy_upgrade", package)
            path.parent.mkdir(exist_ok=True)
            path.write_text(text.replace(old, new).replace("toy_upgrade", package), encoding="utf-8")
        extract(tmp_path / package / "toy.json", tmp_path / "Toy.td")
        (record := tmp_path / f"{package}-1.dist-info").mkdir()
        (record / "METADATA").write_text("Name: toy-upgrade\nVersion: 1\n")
        (record / "entry_points.txt").write_text(f"[irupgrade.dialects]\ntoy = {package}:DIALECT\n")
        monkeypatch.syspath_prepend(tmp_path)
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))
        return package

    with Schemas({}).in_use():
        yield install


def model():
    return FILES["model.mlir"].encode()


def test_its_steps_run_and_its_custom_syntax_is_read_and_printed(install):
    install()
    result = irupgrade.upgrade(model(), 22, 19)
    assert result.report.changes == {"toy.scale-by": 1}
    assert result.report.passed_through == ()
    assert result.to_text() == FILES["model.mlir"].replace("toy.times", "toy.scale")
    assert '"toy.scale"(%x) <{factor = 3 : i64}>' in result.to_text("generic")
    assert "toy.scale %arg0 by 3 : !toy.fixed<8>" in irupgrade.upgrade(result.to_bytes(), 22).to_text("custom")


def test_its_codec_writes_what_mlir_carries_and_reads_it_back(install):
    install()
    data = irupgrade.upgrade(model(), 22, 19).to_bytes()
    assert b"fixed<8>" not in data
    assert "!toy.fixed<8>" in generic(22, irupgrade.upgrade(data, 22).to_text(), "--allow-unregistered-dialect")


def test_its_parts_are_imported_only_for_a_file_that_needs_them(install):
    package = install()
    irupgrade.upgrade(b"module {}", 22).to_bytes()
    assert package in sys.modules
    assert {f"{package}.syntax", f"{package}.codec"}.isdisjoint(sys.modules)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name="toy"', 'name="other"', "cannot load the dialect `toy` from the package toy-upgrade"),
        ("syntax:SYNTAX", "syntax:MISSING", "the syntax of `toy` from the package toy-upgrade raised"),
        ("syntax:SYNTAX", "syntax:parse_scale", "it must be a Syntax"),
        ("parser.use()", "parser.missing()", "the syntax of `toy` from the package toy-upgrade raised AttributeError"),
        ("codec:ToyCodec", "codec:ir", "it must be a subclass of Codec"),
        ("writer.varint(FIXED)", "writer.missing()", "the codec of `toy` from the package toy-upgrade raised"),
        ("steps:STEPS", "steps:MISSING", "cannot load the plug-in toy of the package toy-upgrade"),
    ],
)
def test_a_broken_part_is_named_with_its_package(install, tmp_path, old, new, message):
    install(old, new)
    done = command.irupgrade("up", "model.mlir", "--from", 19, "--to", 22, "-o", "out.mlirbc", cwd=tmp_path)
    assert done.returncode == 3
    assert message in done.stderr
    assert command.irupgrade("up", command.MODEL, "--to", 22, "-o", tmp_path / "other.mlirbc").returncode == 0
