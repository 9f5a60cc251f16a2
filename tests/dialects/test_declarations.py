"""Every dialect of the real releases is declared, and a downstream dialect may have the name of one."""

import json
import re
from pathlib import Path

import pytest

import irupgrade
from irupgrade.revisions import LATEST, OLDEST, RELEASES
from irupgrade.schema import load_schema
from irupgrade.schema.registry import built_in_dialects, shipped
from tests.builds import opt


@pytest.mark.parametrize("release", RELEASES)
def test_every_dialect_of_a_release_is_declared_for_it(release):
    listing = opt(release, "", "--show-dialects").partition("Available Dialects:")[2].partition("module {")[0]
    listed = {name for name in re.findall(r"\w+", listing) if not name.startswith("test")}
    declared = {name for name in built_in_dialects() if release in load_schema(name).releases}
    assert listed == declared


@pytest.mark.parametrize(
    "dialect", [each for each in built_in_dialects().values() if not each.is_core], ids=lambda each: each.name
)
def test_a_declaration_says_which_releases_have_the_dialect(dialect):
    releases = load_schema(dialect.name).releases
    assert (dialect.since or OLDEST, dialect.until or LATEST) == (min(releases), max(releases))


@pytest.mark.parametrize(
    ("text", "source", "target"),
    [("%0 = smt.bv.constant 1 of 8 bits\n", None, 19), ("%0 = polynomial.convert_basis 1 : i32\n", 21, 22)],
)
def test_a_dialect_that_those_releases_lack_is_someone_elses(text, source, target):
    result = irupgrade.upgrade(text.encode(), target, source)
    assert result.to_text() == text
    assert list(result.report.passed_through) == re.findall(r"= (\w+)\.", text)


def test_a_removed_dialect_is_a_blocker_that_says_where_it_went():
    text = b'%0 = "polynomial.constant"() {value = 1} : () -> !polynomial.polynomial<ring = <coefficientType = i32>>\n'
    with pytest.raises(irupgrade.BlockedError, match="HEIR"):
        irupgrade.upgrade(text, 22, 20)


def test_the_users_schema_takes_the_place_of_the_built_in_one_and_its_steps(tmp_path):
    text = '%0 = "mpi.comm_rank"() : () -> i32\n'
    assert "mpi.comm_world" in irupgrade.upgrade(text.encode(), 22, 19).to_text()

    schema = json.loads(Path(shipped("mpi.json")).read_text())
    schema["releases"] = schema["releases_with_properties"] = [19]
    for section in ("ops", "attributes", "types", "enums"):
        schema[section] = [{**each, "releases": [19]} for each in schema[section] if 19 in each["releases"]]
    (tmp_path / "mpi.json").write_text(json.dumps(schema))
    assert irupgrade.upgrade(text.encode(), 22, 19, schemas=[tmp_path / "mpi.json"]).to_text() == text


def test_a_projects_tests_keep_a_dialect_that_lives_downstream():
    text = "// RUN: heir-opt %s\n#unused = #polynomial.int_polynomial<x**2 + 1>\n"
    assert irupgrade.upgrade(text.encode(), 22, lit=True).to_text() == text
