"""Each format is read back by a parser that is not ours, with text that tries to break out of it."""

import json
import re
from urllib.parse import unquote, unquote_to_bytes

import pytest

from irupgrade.checking.formats import Entry, Subject, exit_status, render

FILE = "a,b:c%0A <&>\n::error::\x1b[2J\udcffé.mlir"
MESSAGE = 'x ]]> </failure> "%0A" {0} [a](https://example.invalid)\n::warning::y\r\x00\x9b\uffff'
SUBJECTS = [
    Subject(
        FILE,
        "LLVM 22",
        "blocked",
        [Entry("a.b", "error", MESSAGE, FILE, 3, 5, "Mend it.", url="https://example.invalid/1")],
    ),
    Subject("ok.mlir", "LLVM 22", "compatible"),
    Subject("b.mlirbc", "LLVM 21", "upgradable", [Entry("c.d", "warning", "old", "b.mlirbc", place="b.mlirbc (@f)")]),
]


@pytest.mark.parametrize("format", ["text", "json", "junit", "github", "sarif"])
def test_no_control_character_is_written(format):
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\uffff]", render(format, SUBJECTS).encode().decode())


def test_only_errors_fail():
    assert (exit_status(SUBJECTS), exit_status(SUBJECTS[1:])) == (1, 0)


def test_json():
    report = json.loads(render("json", SUBJECTS))
    assert (report["format"], report["passed"]) == (1, False)
    assert report["summary"] == {"blocked": 1, "compatible": 1, "upgradable": 1}
    (finding,) = report["results"][0]["findings"]
    assert (finding["message"], finding["line"], finding["column"]) == (MESSAGE, 3, 5)
    assert finding["file"] == FILE.replace("\udcff", "\\xff")


def test_junit():
    junitparser = pytest.importorskip("junitparser", reason="needs the test extra")
    suites = junitparser.JUnitXml.fromstring(render("junit", SUBJECTS).encode())
    assert [(suite.name, suite.tests, suite.failures) for suite in suites] == [("LLVM 22", 2, 1), ("LLVM 21", 1, 0)]
    failed, passed, warned = (case for suite in suites for case in suite)
    (failure,) = failed.result
    assert (failure.type, passed.is_passed, warned.is_passed) == ("blocked", True, True)
    assert 'x ]]> </failure> "%0A"' in failure.text
    assert "b.mlirbc (@f): warning: old [c.d]" in warned.system_out


def test_github():
    commands = [
        re.fullmatch(r"::(\w+) ([^:]*)::(.*)", line).groups() for line in render("github", SUBJECTS).splitlines()
    ]
    (level, listed, message), (second, unplaced, _) = commands
    fields = {key: unquote(value) for key, value in (each.split("=", 1) for each in listed.split(","))}
    assert (level, second, unplaced) == ("error", "warning", "file=b.mlirbc,title=irupgrade c.d")
    assert fields.pop("file").startswith("a,b:c%0A <&>\n::error::")
    assert fields == {"line": "3", "col": "5", "title": "irupgrade a.b"}
    assert unquote(message).startswith(MESSAGE.partition("\r")[0])


def test_sarif():
    sarif = pytest.importorskip("sarif_pydantic", reason="needs the test extra")
    text = render("sarif", SUBJECTS)
    log = sarif.Sarif.model_validate_json(text)
    assert log.model_dump(mode="json", by_alias=True, exclude_unset=True) == json.loads(text)
    (run,) = log.runs
    assert (log.version, [rule.id for rule in run.tool.driver.rules]) == ("2.1.0", ["a.b", "c.d"])
    first, second = (each.locations[0].physical_location for each in run.results)
    assert unquote_to_bytes(first.artifact_location.uri) == FILE.encode("utf-8", "surrogateescape")
    assert (first.region.start_line, first.region.start_column, second.region) == (3, 5, None)
    assert r"{{0}} \[a\](https://example.invalid)" in run.results[0].message.text
