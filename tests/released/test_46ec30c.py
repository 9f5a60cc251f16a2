"""What the release 46ec30c offered and wrote still works. The files beside this test never change."""

import hashlib
import json
import subprocess
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import irupgrade
from tests.builds import FIXTURES, generic
from tests.cli import command

from .surface import surface

FROZEN = Path(__file__).with_name("46ec30c")
ATOMICS = FROZEN / "corpus" / "memref_atomic_kinds.mlir"


@pytest.mark.parametrize("part", ["names", "flags", "steps"])
def test_nothing_public_is_gone(part):
    released = json.loads((FROZEN / "surface.json").read_text())
    assert set(released[part]) - set(surface()[part]) == set()


def test_the_entry_points_load():
    def load(value):
        return EntryPoint("", value, "").load()

    assert len(load("irupgrade.migrations:STEPS")) > 0
    assert "1.0" in [each.name for each in load("irupgrade.migrations.tosa.versions:VERSIONS")]
    done = subprocess.run(
        [sys.executable, "-c", "from irupgrade.cli import main; main()", "--version"], capture_output=True, text=True
    )
    assert (done.returncode, done.stdout.split()[0]) == (0, "irupgrade,")


def test_the_example_package_is_the_released_one():
    """Other tests run it. If it must change, freeze a copy here first, and have them run both."""
    package = FIXTURES.parent / "examples" / "hypothetical_tosa_2" / "hypothetical_tosa_2"
    contents = (package / "__init__.py").read_bytes() + (package / "tosa-2.0.json").read_bytes()
    assert hashlib.sha256(contents).hexdigest() == "1a2d557f843f61da3dcff49bd9539715dc3f30c12757d3b9770439bf400f853c"


@pytest.mark.parametrize(
    ("name", "source"),
    [
        ("stamped.mlir", "LLVM 22"),
        ("stamped.mlirbc", "LLVM 22"),
        ("stamped_between_releases.mlirbc", "LLVM 21 to 22"),
        ("stamped_before_23.mlirbc", "LLVM 22 to 23"),
        ("stamped_after_22.mlirbc", "LLVM 23 to 24"),
    ],
)
def test_a_stamp_keeps_a_look_alike_from_being_upgraded_twice(name, source):
    result = irupgrade.upgrade(FROZEN / name, "iree-3.14.0")
    assert (result.report.source, result.report.reason) == (source, "irupgrade's stamp")
    assert "memref.renumber-atomic-kinds" not in result.report.changes
    assert "memref.renumber-atomic-kinds" in irupgrade.upgrade(ATOMICS, "iree-3.14.0", 21).report.changes


def test_a_stamp_keeps_a_dialects_version():
    assert irupgrade.upgrade(FROZEN / "stamped_with_version.mlirbc", 22).report.target == "LLVM 22 with tosa 1.0"


def test_what_was_written_for_llvm_18_goes_on_to_22():
    assert '"affine.for"' in generic(22, irupgrade.upgrade(FROZEN / "stamped_18.mlirbc", 22).to_bytes())


def test_a_schema_reads_its_dialects_custom_syntax():
    result = irupgrade.upgrade(FROZEN / "toy.mlir", 22, schemas=[f"{FROZEN / 'schema.json'}@1"])
    assert '"toy.sum"(%product) <{dim = 0 : i64}>' in result.to_text("generic")


@pytest.mark.parametrize("model", sorted(FIXTURES.glob("models/tf*attention*.mlirbc")), ids=lambda path: path.name)
def test_a_profile_stands_for_its_build(model):
    saved, known = (irupgrade.upgrade(model, to) for to in (FROZEN / "profile.json", "iree-3.14.0"))
    assert saved.report.changes == known.report.changes != {}


def test_settings_give_the_targets_the_files_and_what_to_ignore():
    done = command.irupgrade("check", "--config", "settings.toml", "--format", "json", cwd=FROZEN)
    results = json.loads(done.stdout)["results"]
    assert done.returncode == 0
    assert [each["target"] for each in results] == ["LLVM 21", "LLVM 22"] * 3
    assert sum(each["ignored"] for each in results) > 0


def test_a_manifest_gives_the_revision():
    report = irupgrade.upgrade(ATOMICS, 22).report
    assert (report.source, report.reason) == ("LLVM 21", "by the corpus's manifest")


def test_a_vocabulary_gives_the_same_embeddings():
    done = command.irupgrade("corpus", "embed", "corpus", "--vocabulary", "vocabulary.json", "--to", 22, cwd=FROZEN)
    assert json.loads(done.stdout) == json.loads((FROZEN / "embeddings.json").read_text())
