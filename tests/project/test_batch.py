"""Trees, and the executors that work on them."""

import os
from concurrent.futures import ThreadPoolExecutor

import pytest

import irupgrade
from irupgrade.project.batch import _Work
from irupgrade.project.workers import _Pool
from tests.samples import COMPATIBLE, REJECTED, TREE, UPGRADED, VERDICTS, contents, plant


def names(results, root):
    return [os.path.relpath(each.file, root) for each in results]


def test_a_tree_on_a_dask_cluster(tmp_path):
    distributed = pytest.importorskip("distributed", reason="needs the test extra")
    plant(tmp_path)
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster,
        cluster.get_client() as client,
    ):
        executor = client.get_executor()
        before = irupgrade.check_all(tmp_path, 22, executor=executor)
        upgrades = irupgrade.upgrade_all(tmp_path, 22, in_place=True, executor=executor)
        after = irupgrade.check_all(tmp_path, 22, executor=executor)
    assert (names(before, tmp_path), [each.verdict for each in before]) == (list(TREE), VERDICTS)
    assert [each.id for each in before[3]] == ["arith.maximumf"]
    assert [each.changed for each in upgrades] == [False, False, True, True, False]
    assert upgrades[0].error.blockers[0].step == "builtin.opaque-elements"
    assert isinstance(upgrades[4].error, irupgrade.InputError)
    assert [each.verdict for each in after] == ["blocked", "compatible", "compatible", "compatible", "unreadable"]


def die_on_three(number):
    if number == 3:
        os._exit(1)
    return 10 // number


def error_text(_, error):
    return str(error)


def test_a_file_that_kills_its_worker_or_meets_a_bug_harms_no_other():
    with _Pool(2) as pool:
        results = list(_Work(die_on_three, error_text).over([1, 3, 0, 2, 5, 10], pool))
    assert "its worker failed" in results[1]
    assert "internal error" in results[2]
    assert [results[0], *results[3:]] == [10, 5, 2, 1]


@pytest.mark.parametrize(
    ("to", "releases"),
    [
        (">=19,<23", [19, 20, 21, 22]),
        (">20", [21, 22, 23]),
        (">=19.1.7, <=21, !=20", [19, 21]),
        ("==17.*", [17]),
        ([22, "<16", "latest"], [22, 14, 15, 23]),
    ],
)
def test_windows(tmp_path, to, releases):
    with ThreadPoolExecutor(2) as threads:
        results = irupgrade.check_all(plant(tmp_path, {"a.mlir": "module {}"}), to, executor=threads)
    assert [each.target for each in results] == [f"LLVM {each}" for each in releases]


@pytest.mark.parametrize("to", [">=nineteen", ">30", []])
def test_a_window_without_releases_is_refused(to):
    with pytest.raises(irupgrade.UsageError):
        irupgrade.check_all([], to)


def test_what_folders_and_globs_stand_for(tmp_path):
    files = ["z.mlir", "x/[1].mlir", "x/b.txt", "x/y/c.mlir", "x/.hidden/d.mlir"]
    plant(tmp_path, dict.fromkeys(files, "module {}"))
    (tmp_path / "x" / "loop").symlink_to(tmp_path)
    os.mkfifo(tmp_path / "x" / "pipe.mlir")

    def found(*paths):
        return names(irupgrade.check_all([tmp_path / each for each in paths]), tmp_path)

    assert found("z.mlir", ".") == ["z.mlir", "x/[1].mlir", "x/y/c.mlir"]
    assert found("x/*.txt", "x/[1].mlir") == ["x/b.txt", "x/[1].mlir"]
    assert found("x/y/**") == ["x/y/c.mlir"]
    assert irupgrade.check_all(tmp_path / "*.mlr")[0].verdict == "unreadable"


def test_a_mirror_has_the_shape_of_the_tree_and_is_no_part_of_it(tmp_path):
    plant(tmp_path, {"a/x.mlir": REJECTED, "b/c/x.mlir": COMPATIBLE, "bad.mlir": "?"})
    for _ in range(2):
        irupgrade.upgrade_all(tmp_path, 22, output=tmp_path / "out")
    assert contents(tmp_path / "out") == {"a/x.mlir": UPGRADED, "b/c/x.mlir": COMPATIBLE}
    assert contents(tmp_path / "a") == {"x.mlir": REJECTED}
    results = irupgrade.upgrade_all([tmp_path / "a", tmp_path / "b/c"], 22, output=tmp_path / "bc", emit="bytecode")
    assert [os.path.relpath(each.output, tmp_path) for each in results] == ["bc/a/x.mlirbc", "bc/b/c/x.mlirbc"]


def test_a_mirror_that_would_lose_a_file_is_refused(tmp_path):
    files = {"x.mlir": REJECTED, "x.mlirbc": COMPATIBLE, "sub/x.mlir": COMPATIBLE}
    plant(tmp_path, files)
    with pytest.raises(irupgrade.UsageError, match="would both be written"):
        irupgrade.upgrade_all(tmp_path, 22, output=tmp_path / "out", emit="generic")
    with pytest.raises(irupgrade.UsageError, match="another input"):
        irupgrade.upgrade_all([tmp_path / "x.mlir", tmp_path / "sub/x.mlir"], 22, output=tmp_path / "sub")
    assert contents(tmp_path) == files


def test_in_place_follows_links_keeps_modes_and_touches_only_what_changes(tmp_path):
    plant(tmp_path, {"elsewhere/old.mlir": REJECTED, "tree/new.mlir": COMPATIBLE})
    old, new = tmp_path / "elsewhere/old.mlir", tmp_path / "tree/new.mlir"
    old.chmod(0o640)
    links = [tmp_path / "tree" / name for name in ("one.mlir", "two.mlir")]
    for link in links:
        link.symlink_to(old)
    inode = new.stat().st_ino
    results = irupgrade.upgrade_all(tmp_path / "tree", 22, in_place=True)
    assert [each.changed for each in results] == [False, True]
    assert (old.read_text(), old.stat().st_mode & 0o777, new.stat().st_ino) == (UPGRADED, 0o640, inode)
    assert all(link.is_symlink() for link in links)
