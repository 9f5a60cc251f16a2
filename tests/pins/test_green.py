import json
from pathlib import Path

import pytest

import irupgrade
from irupgrade.pins import find_green, mainline
from tests.cli.command import irupgrade as command
from tests.repositories import History, clone, submodule, version

CODES = {"success": 0, "warnings": 1, "failure": 2, "exception": 4, "retry": 5, "cancelled": 6}
BUILDS = [
    *[("linux", 0, "success"), ("linux", 2, "cancelled"), ("linux", 3, "exception"), ("linux", 4, "warnings")],
    *[("linux", 6, "failure"), ("linux", 8, "success"), ("linux", 11, "success")],
    *[("windows", 1, "success"), ("windows", 5, "retry"), ("windows", 9, "success")],
]
RANGES = [(8, 9, 2), (1, 4, 2)]


@pytest.fixture(scope="module")
def llvm(tmp_path_factory):
    """Four commits a day, but three on the first."""
    history = History(tmp_path_factory.mktemp("green") / "llvm")
    for number in range(13):
        history.commit(number, f"change {number}", version(21), hours=6)
    return history.commit("fork", branch="fork", parent=3).done()


def table(llvm, separator=",", heading="builder,commit,result\n"):
    rows = (separator.join((builder, llvm[commit], result)) for builder, commit, result in BUILDS)
    return heading.replace(",", separator) + "\n".join(rows) + "\n"


def buildbot(llvm, key="got_revision", named=True):
    return [
        {
            "builderid": 1 if builder == "linux" else 2,
            "number": number,
            "complete": True,
            "results": CODES[result],
            "properties": {key: [llvm[commit], "Git"], **({"buildername": [builder, "Builder"]} if named else {})},
        }
        for number, (builder, commit, result) in enumerate(BUILDS)
    ]


def find(llvm, tmp_path, *contents, **options):
    paths = [tmp_path / f"results{place}" for place in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        text = content if isinstance(content, (str, bytes)) else json.dumps(content)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return find_green(paths, options.pop("llvm_repo", llvm), **options)


def ranges(llvm, found):
    numbers = {llvm[number]: number for number in range(13)}
    return [(numbers[each.first], numbers[each.last], len(each.builders)) for each in found.ranges]


@pytest.mark.parametrize(
    "save",
    [
        table,
        lambda llvm: table(llvm, ";").upper().replace("\n", "\r\n").encode("utf-8-sig"),
        lambda llvm: table(llvm, "\t").encode("utf-16"),
        lambda llvm: table(llvm, ", ", heading=""),
        lambda llvm: table(llvm, ";", heading="sep=,\nR\xe9sultats,,\n,,\nBuilder Name,Revision,Status\n").encode(
            "cp1252"
        ),
        lambda llvm: "result,note,commit,builder\r" + "".join(f'{r},"a, b",{llvm[c][:8]},{b}\r' for b, c, r in BUILDS),
        lambda llvm: table(llvm).replace("linux", "Linux", 2) + table(llvm),
        lambda llvm: (
            table(llvm).replace("linux", "l\xednux", 2).replace("linux", "li\u0301nux").replace("success", "0.0")
        ),
    ],
)
def test_a_csv_as_spreadsheets_save_it(llvm, tmp_path, save):
    assert ranges(llvm, find(llvm, tmp_path, save(llvm))) == RANGES


def test_buildbots_json_paged_or_not(llvm, tmp_path):
    builds = buildbot(llvm)
    running = {"builderid": 1, "results": None, "complete": False, "properties": {}}
    pages = [{"builds": builds[:5], "meta": {"total": 11}}, {"builds": [*builds[4:], running], "meta": {"total": 11}}]
    builders = {"builders": [{"builderid": 1, "name": "linux"}, {"builderid": 2, "name": "windows"}]}
    for contents in (
        [{"builds": builds}],
        pages,
        [pages],
        [builds[::-1]],
        ["\n".join(map(json.dumps, pages)).encode("utf-16")],
        [{"builds": buildbot(llvm, "revision", named=False)}, builders],
    ):
        found = find(llvm, tmp_path, *contents)
        assert (ranges(llvm, found), found.builders, found.notes) == (RANGES, ["linux", "windows"], [])


def test_what_was_built_counts_and_not_what_was_asked_for(llvm, tmp_path):
    properties = {"revision": [llvm[1], "Build"], "got_revision": [{"lnt": "f" * 40, "llvm": llvm[2]}, "Git"]}
    found = find(llvm, tmp_path, {"builds": [{"builderid": 7, "results": 0, "properties": properties}]})
    assert (ranges(llvm, found), found.builders) == ([(2, 2, 1)], ["7"])


def test_a_missing_page_is_pointed_out(llvm, tmp_path):
    builds = buildbot(llvm)
    assert "of linux have gaps" in find(llvm, tmp_path, {"builds": builds[:4] + builds[5:]}).notes[0]


def test_other_builders_rank_the_ranges_of_those_chosen(llvm, tmp_path, monkeypatch):
    monkeypatch.setattr(mainline, "_COMMITS_A_PAGE", 5)
    found = find(llvm, tmp_path, table(llvm), builders=["LIN*"])
    assert ranges(llvm, found) == [*RANGES, (10, 11, 1), (0, 0, 1)]
    days = [("2025-01-04", 11), ("2025-01-03", 9), ("2025-01-02", 4), ("2025-01-01", 2)]
    assert [(day.date, day.commit) for day in found.daily] == [(date, llvm[number]) for date, number in days]
    with pytest.raises(irupgrade.UsageError, match="There are: linux, windows"):
        find(llvm, tmp_path, table(llvm), builders=["mac"])


@pytest.mark.parametrize(
    ("pin", "expected"), [(0, RANGES), ("fork", [(8, 9, 2), (3, 4, 2)]), (9, [(9, 9, 2)]), (12, [])]
)
def test_ranges_that_consume_projects(llvm, tmp_path, pin, expected):
    projects = [
        History(tmp_path / name).commit("only", files=submodule(llvm[at])) for name, at in (("a", pin), ("b", 0))
    ]
    assert ranges(llvm, find(llvm, tmp_path, table(llvm), consume=projects)) == expected


def test_builds_that_cannot_be_placed_are_counted(llvm, tmp_path):
    found = find(llvm, tmp_path, table(llvm) + f"linux,{llvm['fork']},failure\nlinux,{'f' * 40},success\n")
    assert ranges(llvm, found) == RANGES
    assert ["not on main" in found.notes[0], "git fetch" in found.notes[1]] == [True, True]
    with pytest.raises(irupgrade.InputError, match="shallow"):
        find(llvm, tmp_path, table(llvm), llvm_repo=clone(llvm.path, tmp_path / "shallow", "--depth=1"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "neither Buildbot's JSON nor a CSV"),
        (bytes(range(256)), "CSV"),
        ("builder,commit,result\n", "no build that passed or failed"),
        ("builder,commit,result\n\na,abcdef1,great\n", "results0:3: the result 'great'"),
        ("builder,commit,result\na,1.23457E+11,0\n", "import that column as text"),
        ("builder,commit,result\na,abcdef1\n", "results0:2: the row does not have"),
        ("builder,commit,result\n,abcdef1,failure\n", "names no builder"),
        ('{"builds": [', "results0:1:13: not valid JSON"),
        pytest.param("[" * 100_000, "not Buildbot's results", id="deep"),
        ({"error": "Invalid path"}, "the server answered 'Invalid path'"),
        ({"builds": 3}, "must be lists"),
        ({"builds": [3]}, "build 1 in the file: it has no `results`"),
        ({"builds": [{"results": 0}]}, "neither `builderid`"),
        ({"builds": [{"builderid": 1, "results": 9}]}, "the result '9'"),
        ({"builds": [{"builderid": 1, "results": 0, "properties": [1]}]}, "must be an object"),
        ({"builds": [{"builderid": 1, "results": 0, "properties": {}}]}, "property=got_revision"),
    ],
)
def test_malformed_results(llvm, tmp_path, content, message):
    with pytest.raises(irupgrade.InputError, match=message):
        find(llvm, tmp_path, content)


def test_the_command(llvm, tmp_path):
    (results := tmp_path / "results.csv").write_text(table(llvm))
    arguments = ["pins", "green", results, "--llvm-repo", llvm]
    best = command(*arguments).stdout.decode().splitlines()[0]
    assert best.split("\t") == [llvm[9], "2025-01-03", llvm[8], "2025-01-03", "2", "2/2"]
    assert command(*arguments, "--daily").stdout.decode().splitlines()[0] == f"2025-01-03\t{llvm[9]}"
    answer = json.loads(command(*arguments, "--format", "json").stdout)
    assert (answer["format"], answer["ranges"][1]["commits"], answer["daily"][0]["commit"]) == (1, 4, llvm[9])
    results.write_text(f"a,{llvm[1]},success\nb,{llvm[2]},success\n")
    done = command(*arguments, "--daily")
    assert (done.returncode, done.stdout, "--builder" in done.stderr) == (1, b"", True)


def real_reply(llvm):
    """Of a real Buildbot, with the commits that it built replaced by the first of this history."""
    frozen = json.loads(Path(__file__).with_name("buildbot_reply.json").read_text())
    text = json.dumps(frozen["reply"])
    for number, commit in enumerate(frozen["commits"]):
        text = text.replace(commit, llvm[number])
    return json.loads(text)


def test_a_builder_whose_last_checkout_is_another_repository_has_its_say(llvm, tmp_path):
    found = find(llvm, tmp_path, real_reply(llvm))
    assert (found.builders, found.notes) == (["plain", "suite"], [])
    assert ranges(llvm, found) == [(0, 2, 2)]


def test_a_builder_that_cannot_be_placed_is_named(llvm, tmp_path):
    reply = real_reply(llvm)
    for build in reply["builds"]:
        del build["properties"]["revision"]
    found = find(llvm, tmp_path, reply)
    assert found.builders == ["plain"]
    assert found.notes[-1].endswith("have no say: suite.")
