import pytest

import irupgrade
from irupgrade.pipeline.resolving import resolve_revision
from irupgrade.revisions.git import Repository
from tests.repositories import History, clone, git, version


@pytest.fixture
def history(tmp_path):
    return History(tmp_path / "-bare").commit("20", files=version(20)).commit("21", files=version(21)).done()


def test_a_folder_inside_a_repository_is_not_one(history, tmp_path):
    checkout = clone(history.path, tmp_path / "checkout")
    for folder in (checkout / "cmake", history.path / "objects"):
        with pytest.raises(irupgrade.InputError, match="a folder inside one"):
            Repository(folder, 60)
    git(checkout, "worktree", "add", "-q", tmp_path / "second", history["20"])
    heads = [Repository(folder, 60).head() for folder in (checkout, checkout / ".git", tmp_path / "second")]
    assert heads == [history["21"], history["21"], history["20"]]


def test_the_variables_that_a_hook_sets_are_ignored(history, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(History(tmp_path / "other").commit("only")))
    assert Repository(history, 60).head() == history["21"]


def test_no_name_is_taken_for_an_option_or_for_two(history, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = ["--all", "", "main\nmain", "main main", "\udcff", "main"]
    assert Repository("-bare", 60).resolve_each(names) == {"main": history["21"]}


def test_no_configured_command_runs(history, tmp_path):
    checkout = clone(history.path, tmp_path / "checkout")
    (checkout / ".git" / "info").mkdir(exist_ok=True)
    (checkout / ".git" / "info" / "attributes").write_text("* diff=ours\n")
    for key in ("core.fsmonitor", "core.pager", "diff.external", "diff.ours.textconv", "diff.ours.command"):
        git(checkout, "config", key, f"touch {tmp_path / 'ran'}; cat")
    assert resolve_revision(history["21"], llvm_repo=checkout).newest == 21
    assert not (tmp_path / "ran").exists()


def test_a_missing_or_slow_git(history, tmp_path, monkeypatch):
    with pytest.raises(irupgrade.ToolError, match="--timeout"):
        Repository(history, 1e-9)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(irupgrade.ToolError, match="cannot run git"):
        Repository(history, 60)
