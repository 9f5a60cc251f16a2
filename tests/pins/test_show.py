import json

import pytest

import irupgrade
from irupgrade.chain import all_steps
from irupgrade.pins import compare_pins
from tests.cli.command import irupgrade as command
from tests.repositories import History, Submodule, clone, git, submodule, version

A, B, C, D = (letter * 40 for letter in "abcd")
RESHAPE, BUFFER, PRODUCT = "tosa.reshape-shape-operand", "bufferization.to-buffer", "tosa.reduce-product"
SUBJECTS = {step.id: f"[mlir] {step.id} (#{step.upstream})" for step in all_steps()}
BAZEL = f'# LLVM_COMMIT = "{D}"\nXLA_COMMIT = "{C}"\nLLVM_COMMIT = "{{}}"\nLLVM_SHA256 = "{"e" * 64}"\n'


def project(path, *pins, name="cmake/llvm-hash.txt"):
    """One pin a day, each in a commit named after its place."""
    history = History(path)
    for place, pin in enumerate(pins):
        history.commit(str(place), files={name: pin + "\n"}, hours=24)
    return history.done()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "utils/clone-mlir.sh",
            "git clone -n $URL\n# A commit that works.\ncd llvm-project && git checkout {} && cd ..\n",
        ),
        ("build_tools/llvm_version.txt", "{}"),
        ("cmake/llvm-hash.txt", "\ufeff{}\r\n"),
        ("cmake/llvm-info.json", '{{"llvm_hash": "{}", "sha256sum": {{"x64": "' + "e" * 64 + '"}}}}'),
        ("third_party/llvm/workspace.bzl", BAZEL),
        ("WORKSPACE", BAZEL),
        ("bazel/any name.bzl", BAZEL),
    ],
)
def test_a_hash_in_a_file(tmp_path, path, text):
    history = History(tmp_path / "project").commit("none").commit("old", files={path: text.format(A)})
    history.commit("new", files={path: text.format(B)}, hours=48)
    history.commit("same pin", files={path: text.format(B) + "\n"}, hours=48)
    comparison = compare_pins([history, project(tmp_path / "other", A)])
    first = comparison.projects[0]
    assert (first.pin, first.pin_path, first.pinned_on) == (B, path, "2025-01-03")
    assert (comparison.common.pin, comparison.common.checkouts[0].commit) == (A, history["old"])


def test_a_submodule_that_moves_and_turns_to_a_fork(tmp_path):
    history = History(tmp_path / "project").commit("first", files=submodule(A, "external/llvm-project"))
    history.commit("moved", files={"external/llvm-project": None, **submodule(A, "llvm")})
    history.commit("broken", files={".gitmodules": "<<<<<<< HEAD\n", "llvm": Submodule(B)})
    fork = submodule(C, "llvm", "https://name:token@example.org/us/compiler.git")
    fork[".gitmodules"] += '\tignore = all\n[submodule "a"]\npath = a\nurl = https://github.com/llvm/torch-mlir.git\n'
    history.commit("fork", files={**fork, "a": Submodule(D)}, hours=24).done()
    comparison = compare_pins([clone(history.path, tmp_path / "checkout"), project(tmp_path / "other", A, D)])
    first = comparison.projects[0]
    assert (first.pin, first.pin_path, first.fork_url) == (C, "llvm", "https://example.org/us/compiler.git")
    assert (comparison.common.pin, comparison.common.checkouts[0].commit) == (A, history["moved"])


def test_a_pin_that_arrives_by_a_merge_dates_from_the_merge(tmp_path):
    history = History(tmp_path / "project").commit("first", files=submodule(A))
    history.commit("tried", files=submodule(B), branch="topic", parent="first")
    history.commit("settled", files=submodule(C), branch="topic").commit(
        "merge", files=submodule(C), merge="settled", hours=24
    )
    comparison = compare_pins([history, project(tmp_path / "other", B)])
    assert (comparison.projects[0].pinned_on, comparison.common) == ("2025-01-02", None)


@pytest.mark.parametrize(
    "text",
    [
        f'set(OTHER_COMMIT {C})\nset(LLVM_PROJECT_VERSION "{A}")\n',
        f"other {C}\nllvm-project {A}\n",
        f"curl https://example.org/archive/{A}.zip  # was {B}\n",
        A.upper(),
    ],
)
def test_a_named_file_comes_first(tmp_path, text):
    history = History(tmp_path / "project").commit("only", files={"-deps[1]": text, **submodule(B)})
    assert compare_pins([history], pin_files=["absent", "./-deps[1]"]).projects[0].pin == A


def test_the_newest_common_pin_is_not_the_one_rolled_back_to(tmp_path):
    one, other = project(tmp_path / "one", A, B, A, C), project(tmp_path / "other", A, B[:10], A, D)
    common = compare_pins([one, other]).common
    assert (common.pin, [each.commit for each in common.checkouts]) == (B, [one["1"], other["1"]])


def test_what_is_wrong_with_a_project(tmp_path):
    dropped = project(tmp_path / "dropped", A).commit("gone", files={"cmake/llvm-hash.txt": None, "notes": "none"})
    for path, options, message in [
        (tmp_path, {}, "not a git repository"),
        (History(tmp_path / "empty"), {}, "no commit at HEAD"),
        (dropped, {}, "no LLVM pin.*had one in cmake/llvm-hash.txt.*--pin-file"),
        (dropped, {"pin_files": ["notes"]}, "notes should hold the LLVM pin, and holds no commit"),
        (dropped, {"pin_files": ["../notes"]}, "from the top of the project"),
        (project(tmp_path / "two", f"{A}\n{B}"), {}, "more than one commit"),
    ]:
        with pytest.raises(irupgrade.Error, match=message):
            compare_pins([path], **options)


def test_a_shallow_project_is_said_to_be_so(tmp_path):
    shallow = clone(project(tmp_path / "project", A, B).path, tmp_path / "shallow", "--depth=1")
    done = command("pins", "show", shallow, project(tmp_path / "other", A))
    assert done.returncode == 0
    assert f"pins {B} since 2025-01-03" in done.stdout.decode()
    assert "no commit that all of them ever pinned" in done.stdout.decode()
    assert "shallow clone" in done.stderr


@pytest.fixture(scope="module")
def llvm(tmp_path_factory):
    history = History(tmp_path_factory.mktemp("show") / "llvm").commit("20", files=version(20))
    history.commit("release", files=version(20, 1, ""), branch="release/20.x", parent="20")
    history.commit("21", files=version(21)).commit("reshape", SUBJECTS[RESHAPE])
    history.commit("reverted", f'Revert "{SUBJECTS[RESHAPE]}"').commit("relanded", f'Reland "{SUBJECTS[RESHAPE]}"')
    history.commit("product", SUBJECTS[PRODUCT]).commit("buffer", SUBJECTS[BUFFER]).commit("tip")
    history.commit("fork", branch="fork", parent="relanded").commit("early", SUBJECTS[BUFFER], branch="fork")
    history.commit("ahead", branch="next", parent="tip")
    git(history.path, "tag", "llvmorg-20.1.0", history["release"])
    return history


def compare(llvm, tmp_path, *names):
    return compare_pins([project(tmp_path / name, llvm[name]) for name in names], llvm_repo=llvm)


def test_pins_are_ordered_and_each_gets_its_steps(llvm, tmp_path):
    comparison = compare(llvm, tmp_path, "buffer", "21", "relanded")
    assert [each.pin for each in comparison.projects] == [llvm["21"], llvm["relanded"], llvm["buffer"]]
    assert comparison.consumer == llvm["buffer"]
    assert [set(each.steps) for each in comparison.projects] == [{RESHAPE, PRODUCT, BUFFER}, {PRODUCT, BUFFER}, set()]
    assert ["tosa.const-values" in each.possible_steps for each in comparison.projects] == [True, True, False]


@pytest.mark.parametrize(
    ("names", "places", "consumer"),
    [
        (["reshape", "reverted"], ["main", "main"], "relanded"),
        (["21", "fork"], ["main", "fork"], "fork"),
        (["fork", "product"], ["fork", "main"], "product"),
        (["early", "product"], ["fork", "main"], "buffer"),
        (["release", "reshape"], ["release", "main"], "reshape"),
        (["reshape", "ahead"], ["main", "ahead"], "ahead"),
    ],
)
def test_the_consumer_has_every_change_of_every_pin(llvm, tmp_path, names, places, consumer):
    comparison = compare(llvm, tmp_path, *names)
    assert ([each.where for each in comparison.projects], comparison.consumer) == (places, llvm[consumer])


def test_llvms_history_decides_the_newest_common_pin(llvm, tmp_path):
    one = project(tmp_path / "one", llvm["release"], llvm["20"])
    other = project(tmp_path / "other", "llvmorg-20.1.0", llvm["20"])
    assert compare_pins([one, other], llvm_repo=llvm).common.pin == llvm["release"]


def test_a_pin_that_the_clone_lacks(llvm, tmp_path):
    projects = [project(tmp_path / "one", A), project(tmp_path / "other", llvm["21"])]
    comparison = compare_pins(projects, llvm_repo=llvm)
    assert ([each.where for each in comparison.projects], comparison.consumer) == (["main", "absent"], None)
    assert "on a fork, or newer than the last fetch" in comparison.notes[0]


def test_the_main_branch_is_upstreams(llvm, tmp_path):
    checkout, projects = clone(llvm.path, tmp_path / "llvm"), [project(tmp_path / "one", llvm["fork"])]
    git(checkout, "update-ref", "refs/remotes/origin/main", llvm["early"])
    git(checkout, "update-ref", "refs/remotes/theirs/main", llvm["tip"])
    git(checkout, "config", "remote.theirs.url", "git@github.com:llvm/llvm-project.git")
    assert compare_pins(projects, llvm_repo=checkout).projects[0].where == "fork"
    assert compare_pins(projects, llvm_repo=checkout, branch="origin/main").projects[0].where == "main"
    with pytest.raises(irupgrade.UsageError, match="no branch '--all'"):
        compare_pins(projects, llvm_repo=checkout, branch="--all")


def test_the_command(llvm, tmp_path):
    one = project(tmp_path / "one", llvm["21"], llvm["fork"], name="pin")
    other = project(tmp_path / "other", llvm["21"], llvm["buffer"])
    arguments = ["pins", "show", one, other, "--llvm-repo", llvm, "--pin-file", "pin"]
    text = command(*arguments).stdout.decode()
    assert f"on a fork, which left the main branch at {llvm['relanded'][:12]}" in text
    assert f"ever pinned is {llvm['21']}. Check out:\n  {one['0']} of {one} (2025-01-02)" in text
    assert f"consume them all is {llvm['buffer']}.\n  The output of {one} needs 2 steps" in text
    (tmp_path / "irupgrade.toml").write_text(f"llvm-repo = '{llvm}'\npin-files = ['pin']\n")
    answer = json.loads(command("pins", "show", one, other, "--format", "json", cwd=tmp_path).stdout)
    assert (answer["format"], answer["consumer"], answer["common"]["pin"]) == (1, llvm["buffer"], llvm["21"])
    assert answer["projects"][0]["steps"] == [BUFFER, PRODUCT]
