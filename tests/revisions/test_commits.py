"""Commits and repositories as revisions, on small real repositories."""

import pytest

import irupgrade
from irupgrade.chain import all_steps
from irupgrade.pipeline.request import Request
from irupgrade.pipeline.resolving import resolve_revision
from irupgrade.revisions import Revision, profile
from irupgrade.revisions.git import Repository
from tests.cli.command import irupgrade as command
from tests.repositories import History, clone, git, submodule, version

STEPS = {step.id: step for step in all_steps()}
BACKPORT, RESHAPE, BUFFER, SPLAT = (
    "tosa.mul-shift-operand",
    "tosa.reshape-shape-operand",
    "bufferization.to-buffer",
    "vector.splat",
)
OLDER = "tosa.conv-acc-type"
ADDITION = b"func.func @f(%a: f32) -> f32 {\n  %0 = arith.addf %a, %a : f32\n  return %0 : f32\n}\n"


def subject(step):
    return f"[mlir] {step} (#{STEPS[step].upstream})"


@pytest.fixture(scope="module")
def llvm(tmp_path_factory):
    history = History(tmp_path_factory.mktemp("commits") / "llvm")
    history.commit("13", files=version(13, path="llvm/CMakeLists.txt"))
    history.commit("15", files=version(15, path="llvm/CMakeLists.txt"))
    history.commit("review", "Move func\n\nDifferential Revision: https://reviews.llvm.org/D121266")
    history.commit("19", files={"llvm/CMakeLists.txt": "include(LLVMVersion)\n", **version(19)})
    history.commit("20", files=version(20)).commit("older", subject(OLDER))
    history.commit("branched", files=version(20, 1, ""), branch="release/20.x", parent="older")
    history.commit("21", files=version(21)).commit("backported", subject(BACKPORT))
    history.commit("picked", subject(BACKPORT), branch="release/20.x")
    history.commit("mention", f"[mlir] Prepare for #{STEPS[RESHAPE].upstream} (#1)")
    history.commit("landed", subject(RESHAPE)).commit("reverted", f'Revert "{subject(RESHAPE)}" (#2)')
    history.commit("relanded", f'Reapply "{subject(RESHAPE)}" (#3)').commit("buffer", subject(BUFFER))
    history.commit("22", files=version(22)).commit("splat", subject(SPLAT))
    history.commit("carried", f"Undo\n\nThis reverts commit {history['older']}.", branch="fork", parent="relanded")
    return history.commit("early", subject(SPLAT), branch="fork").done()


def has(revision, *steps):
    return [revision.has(step, STEPS[step].release) for step in steps]


@pytest.mark.parametrize(
    ("name", "span", "states"),
    [
        ("20", (19, 20), [False, False, False, False, False]),
        ("branched", (20, 20), [True, False, False, False, False]),
        ("picked", (20, 20), [True, True, False, False, False]),
        ("21", (20, 21), [True, False, False, False, False]),
        ("mention", (20, 21), [True, True, False, False, False]),
        ("landed", (20, 21), [True, True, True, False, False]),
        ("reverted", (20, 21), [True, True, False, False, False]),
        ("relanded", (20, 21), [True, True, True, False, False]),
        ("22", (21, 22), [True, True, True, True, False]),
        ("early", (20, 21), [False, True, True, False, True]),
    ],
)
def test_a_commit_has_the_steps_that_its_ancestors_leave_in_place(llvm, name, span, states):
    revision = resolve_revision(llvm[name][:9].upper(), llvm_repo=llvm)
    assert (revision.oldest, revision.newest, revision.commit) == (*span, llvm[name])
    assert has(revision, OLDER, BACKPORT, RESHAPE, BUFFER, SPLAT) == states


def test_a_review_number_and_the_old_place_of_the_version(llvm):
    revisions = [resolve_revision(llvm[name], llvm_repo=llvm) for name in ("15", "review")]
    assert [has(each, "func.move-from-builtin") for each in revisions] == [[False], [True]]


def test_the_steps_of_its_release_that_the_history_does_not_show_are_unplaced(llvm):
    revision = resolve_revision(llvm["landed"], llvm_repo=llvm)
    found = {step.id for step in all_steps() if step.upstream in (STEPS[RESHAPE].upstream, STEPS[BUFFER].upstream)}
    unplaced = {step.id for step in all_steps() if revision.has(step.id, step.release) is None}
    assert unplaced == {step.id for step in all_steps() if step.release == 21} - found


@pytest.mark.parametrize("tag", ["llvmorg-22-init", "another"])
def test_a_revert_that_did_not_reach_the_release_proves_nothing(tmp_path, tag):
    history = History(tmp_path / "llvm").commit("21", files=version(21)).commit("landed", subject(RESHAPE))
    history.commit("reverted", f'Revert "{subject(RESHAPE)}"').commit("back, and does not say so")
    history.commit("22", files=version(22))
    git(history.path, "tag", tag, history["22"])
    states = [has(resolve_revision(history[name], llvm_repo=history), RESHAPE) for name in ("reverted", "22")]
    assert states == [[None], [True]]


def test_an_upgrade_goes_exactly_as_far_as_the_commit(llvm, tmp_path):
    (source := tmp_path / "in.mlir").write_text(
        '%0 = "test.make"() : () -> tensor<6xf32>\n'
        '%1 = "tosa.reshape"(%0) <{new_shape = array<i64: 2, 3>}> : (tensor<6xf32>) -> tensor<2x3xf32>\n'
    )
    done = command("up", source, "--from", "20", "--to", llvm["reverted"], "--llvm-repo", llvm)
    assert (done.returncode, b"new_shape" in done.stdout) == (0, True)
    # The new operand's op changed later in the same release, and this history does not say when.
    done = command("up", source, "--from", "20", "--to", llvm["landed"], "--llvm-repo", llvm)
    assert (done.returncode, done.stdout) == (1, b"")
    assert "tosa.const-values" in done.stderr
    assert "*-opt" in done.stderr
    done = command("up", source, "--from", "20", "--to", llvm["22"], "--llvm-repo", llvm)
    assert (done.returncode, b"tosa.const_shape" in done.stdout) == (0, True)


def test_unplaced_steps_do_not_stop_a_file_that_they_leave_alone(llvm):
    assert "arith.addf" in irupgrade.upgrade(ADDITION, to=llvm["landed"], from_="19", llvm_repo=llvm).to_text()


def test_a_shallow_clone_places_only_what_it_shows(llvm, tmp_path):
    shallow = clone(llvm.path, tmp_path / "shallow", "--bare", "--depth=4")
    assert has(resolve_revision(llvm["relanded"], llvm_repo=shallow), RESHAPE, BUFFER) == [True, False]
    with pytest.raises(irupgrade.UsageError, match="--unshallow"):
        resolve_revision(llvm["landed"], llvm_repo=shallow)


def test_an_ancestor_that_a_shallow_clone_has_cut_off_is_not_missing(llvm, tmp_path):
    git(llvm.path, "config", "uploadpack.allowAnySHA1InWant", "true")
    shallow = History(tmp_path / "shallow").path
    for name in ("buffer", "landed"):
        git(shallow, "fetch", "-q", "--depth=1", llvm.path.as_uri(), f"{llvm[name]}:refs/heads/{name}")
    assert has(resolve_revision(llvm["buffer"], llvm_repo=shallow), RESHAPE, BUFFER) == [None, True]


def test_a_partial_clone_is_not_filled_in(llvm, tmp_path):
    partial = clone(llvm.path, tmp_path / "partial", "--bare", "--filter=blob:none")
    with pytest.raises(irupgrade.InputError, match=r"git cat-file -t (\w+)") as raised:
        resolve_revision(llvm["landed"], llvm_repo=partial)
    git(partial, *str(raised.value).split("`")[1].split()[1:])
    assert has(resolve_revision(llvm["landed"], llvm_repo=partial), RESHAPE, BUFFER) == [True, False]
    assert Repository(partial, 60).resolve_each(["f" * 40, "main"]) == {"main": llvm["splat"]}


def test_a_known_build_needs_no_repository(tmp_path, monkeypatch):
    monkeypatch.setattr(profile, "profiles_folder", lambda: str(tmp_path))
    for name, commit in (("one", "0000022" + "a" * 33), ("two", "0000022b1234" + "5" * 28)):
        (tmp_path / f"{name}.json").write_text(profile.profile_text(Revision(20, 21, commit=commit)))
    assert resolve_revision("0000022a").name == "one"
    assert resolve_revision("0000022b1234" + "5" * 28).name == "two"
    with pytest.raises(irupgrade.UsageError, match="one or two"):
        resolve_revision("0000022")


def test_the_commit_of_each_shipped_profile_leads_to_it():
    builds = [build for build in map(profile.known_build, profile.known_names()) if build.commit]
    assert builds
    assert [resolve_revision(build.commit[:12]).commit for build in builds] == [build.commit for build in builds]


@pytest.mark.parametrize("commit", ["abcdef1", "0000022", 1234567])
def test_a_commit_without_a_repository_gets_the_ways_out(commit):
    with pytest.raises(irupgrade.UsageError, match=r"no known build.*--llvm-repo.*\*-opt.*release"):
        resolve_revision(commit)


def test_commits_that_cannot_be_used(llvm, tmp_path):
    other = History(tmp_path / "other").commit("only")
    for commit, repository, message in [
        ("abcdef1", llvm, "has no commit abcdef1"),
        (llvm["13"], llvm, "before LLVM 14"),
        (other["only"], other, "not llvm-project"),
        ("abcdef1", tmp_path, "not a git repository"),
        ("abcdef1", tmp_path / "absent", "no such folder"),
    ]:
        with pytest.raises(irupgrade.Error, match=message):
            resolve_revision(commit, llvm_repo=repository)


def test_a_project_stands_for_its_pin(llvm, tmp_path, monkeypatch):
    project = History(tmp_path / "project").commit("old", files=submodule(llvm["20"]))
    project.commit("new", files=submodule(llvm["landed"])).commit("later")
    assert resolve_revision(project, llvm_repo=llvm).commit == llvm["landed"]
    checkout = clone(project.path, tmp_path / "torch-mlir")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(irupgrade.UsageError, match="which torch-mlir pins"):
        resolve_revision("torch-mlir")
    clone(llvm.path, checkout / "externals" / "llvm-project")
    assert resolve_revision("torch-mlir").commit == llvm["landed"]
    assert resolve_revision("torch-mlir/externals/llvm-project").commit == llvm["splat"]


def test_a_project_that_pins_a_release_in_a_file_of_its_own(tmp_path):
    project = History(tmp_path / "project").commit("only", files={"deps.txt": "LLVM_TAG=llvmorg-19.1.7\n"})
    assert resolve_revision(project, pin_files=["deps.txt"]) == Revision.release(19)


def test_a_staged_bump_is_the_target_and_the_committed_pin_the_source(llvm, tmp_path, monkeypatch):
    project = History(tmp_path / "project").commit("old", files=submodule(llvm["20"])).done()
    checkout = clone(project.path, tmp_path / "checkout")
    git(checkout, "update-index", "--cacheinfo", f"160000,{llvm['landed']},externals/llvm-project")
    request = Request.of(checkout, checkout, llvm_repo=llvm)
    assert (request.stated.commit, request.target.commit) == (llvm["20"], llvm["landed"])
    assert "staged" in str(request.target)

    # `git commit -a` stages into an index of its own, which it names to the hook.
    (checkout / ".git/index").rename(checkout / ".git/index.lock")
    monkeypatch.setenv("GIT_INDEX_FILE", str(checkout / ".git/index.lock"))
    assert Request.of(checkout, llvm_repo=llvm).target.commit == llvm["landed"]


def test_a_staged_bump_of_a_pin_file_is_the_target(tmp_path):
    project = History(tmp_path / "project").commit("only", files={"deps.txt": "LLVM_TAG=llvmorg-19.1.7\n"}).done()
    checkout = clone(project.path, tmp_path / "checkout")
    (checkout / "deps.txt").write_text("LLVM_TAG=llvmorg-22.1.8\n")
    assert Request.of(checkout, pin_files=["deps.txt"]).target.newest == 19
    git(checkout, "add", "deps.txt")
    assert Request.of(checkout, pin_files=["deps.txt"]).target.newest == 22
