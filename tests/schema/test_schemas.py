"""The generated files in schemas/: their format, and where they come from."""

import json

import pytest
from jsonschema import Draft202012Validator

from irupgrade.authoring.store import extractions_of, schema_text
from irupgrade.revisions import RELEASES
from irupgrade.schema import dialect_names, load_schema, op_history
from irupgrade.schema.interim import FILE_NAME
from tests.builds import toolchain
from tools import generate_interim, generate_schemas, toolchains
from tools.generate_schemas import SCHEMAS


def document(name):
    return json.loads((SCHEMAS / name).read_text(encoding="utf-8"))


VALIDATOR = Draft202012Validator(document("schema.v1.json"))


def test_the_json_schema_is_one():
    Draft202012Validator.check_schema(VALIDATOR.schema)


@pytest.mark.parametrize("name", sorted({path.name for path in SCHEMAS.glob("*.json")} - {"schema.v1.json"}))
def test_every_file_has_the_format(name):
    VALIDATOR.validate(document(name))


@pytest.mark.parametrize(
    "fields",
    [
        {"releases": []},
        {"summary": "Facts only."},
        {"operands": [{"name": "x", "count": "many"}]},
        {"operands": [{"name": "x", "constraint": ["rank", "~", 1]}]},
    ],
)
def test_the_format_refuses_a_malformed_op(fields):
    malformed = document("ub.json")
    malformed["ops"][0] |= fields
    assert not VALIDATOR.is_valid(malformed)


def test_every_dialect_has_each_release_from_its_first_to_its_last():
    assert (
        sorted(each.stem for each in generate_schemas.SCHEMAS.glob("*.json") if "." not in each.stem) == dialect_names()
    )
    for name in dialect_names():
        releases = load_schema(name).releases
        assert releases == tuple(range(releases[0], releases[-1] + 1))
    assert load_schema("builtin").releases == tuple(RELEASES)


@pytest.mark.parametrize("name", dialect_names())
def test_regenerating_gives_the_same_bytes(name):
    """A release whose patch version moves is taken as it is stored."""
    by_release = extractions_of(document(f"{name}.json"))[""]
    for release in (each for each in RELEASES if str(each) not in toolchains.UNSTABLE):
        toolchain(release)
        by_release[release] = generate_schemas.extract(name, release)
    text = schema_text(name, {release: record for release, record in by_release.items() if record})
    assert text == (SCHEMAS / f"{name}.json").read_text(encoding="utf-8")


def test_measuring_a_wheel_again_gives_its_interim_forms():
    if not toolchains.is_installed(wheel := "iree-3.3.0"):
        pytest.skip(f"needs a wheel that is not among the usual toolchains: python -m tools.toolchains {wheel}")
    recorded = [{**each, "seen_in": [wheel]} for each in document(FILE_NAME)["ops"] if wheel in each["seen_in"]]
    assert recorded
    assert sorted(generate_interim.measure(wheel), key=lambda each: each["name"]) == recorded


def test_18_has_some_changes_of_19_and_lacks_others():
    assert 18 in op_history("tosa.div")
    assert 18 not in op_history("tosa.int_div")
    assert 18 not in op_history("arith.maxf")
    assert "static_position" in op_history("vector.extract")[18].field_names
    assert [each.name for each in op_history("tensor.expand_shape")[18].operands] == ["src"]
    assert "maximumf" in load_schema("arith").enums.of("AtomicRMWKind")[18].cases


def test_18_has_forms_that_neither_neighbour_has():
    calls = op_history("llvm.call")
    assert [release for release in calls if "callee_type" in calls[release].field_names] == [18]
    add = op_history("llvm.add")[18]
    assert [(each.name, each.constraint) for each in add.attributes] == [("overflowFlags", "#llvm.overflow")]
    assert not add.properties
