"""Every module has its place, imports run one way, and the core names no dialect."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

from irupgrade.schema import dialect_names

ROOT = Path(__file__).resolve().parent.parent
LAYERS = [
    "errors",
    "revisions.features",
    "ir",
    "revisions",
    "schema",
    "text.nodes",
    "text.ops",
    "text.files",
    "bytecode",
    "chain",
    "consumers",
    "dialects",
    "migrations",
    "lit",
    "pipeline",
    "checking",
    "project",
    "authoring",
    "corpus",
    "pins",
    "api",
    "plugin",
    "testing",
    "cli",
    "__main__",
]
HOMES = ("dialects", "migrations")
# They hold one dialect's public flag or key, or measure programs by what their ops do.
MAY_NAME_DIALECTS = (*HOMES, "project.options", "project.settings", "corpus", "pins", "cli")
BUILTIN_TYPES = {"complex", "index", "memref", "tensor", "vector"}


def modules():
    """By their names within the package."""
    found = {}
    for folder, prefix in (("irupgrade", []), ("migrations", ["migrations"])):
        for path in (ROOT / folder).rglob("*.py"):
            parts = [*prefix, *path.relative_to(ROOT / folder).with_suffix("").parts]
            found[".".join(parts).removesuffix("__init__").rstrip(".")] = path
    return found


MODULES = modules()


def is_within(module, *places):
    return any(f"{module}.".startswith(f"{place}.") for place in places)


def layer(module):
    """The package itself offers the names of `api`, and `text` only a name for the two syntaxes."""
    module = {"": "api", "text": "text.nodes"}.get(module, module)
    return next((at for at, place in enumerate(LAYERS) if is_within(module, place)), None)


def imports_of(module):
    """Those within functions and for the type checker count too."""
    path = MODULES[module]
    package = ["irupgrade", *filter(None, module.split("."))][: None if path.name == "__init__.py" else -1]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        names = [each.name for each in node.names] if isinstance(node, ast.Import) else []
        if isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else []
            names = [".".join([*base, *filter(None, [node.module]), each.name]) for each in node.names]
        for name in (each.removeprefix("irupgrade.") for each in names if each.startswith("irupgrade.")):
            yield name if name in MODULES else name.rpartition(".")[0]


GRAPH = {module: set(imports_of(module)) - {module} for module in MODULES}


def test_every_module_has_its_place():
    assert [module for module in MODULES if layer(module) is None] == []
    assert [place for place in LAYERS if place not in MODULES] == []


def test_each_layer_imports_only_from_those_before_it():
    edges = [(module, imported) for module in GRAPH for imported in GRAPH[module]]
    assert ("bytecode.encoding", "text.nodes.printer") in edges
    assert [edge for edge in edges if layer(edge[0]) < layer(edge[1])] == []


def test_no_modules_import_each_other():
    assert set(TopologicalSorter(GRAPH).static_order()) == set(MODULES)


def test_the_core_reaches_a_dialect_only_through_the_registry():
    outside = [module for module in GRAPH if not is_within(module, *HOMES)]
    assert [(module, each) for module in outside for each in GRAPH[module] if is_within(each, *HOMES)] == []


def dialects_named_in(source):
    """In strings that are not docstrings: a dialect, one of its ops, attributes or types, or its C++ namespace."""
    tree = ast.parse(source)
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__slots__":
            docstrings.update(node.value.elts)
    strings = [
        node.value
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and isinstance(node.value, str) and node not in docstrings
    ]
    for name in set(dialect_names()) - {"builtin"}:
        own = rf"(?i)(?<![\w.]){name}(\\?\.[a-z*]|::)" if name not in ("llvm", "std") else rf"\b{name}\\?\.[a-z]"
        for text in strings:
            if (text == name and name not in BUILTIN_TYPES) or re.search(own, text.replace("llvm.org", "")):
                yield text


@pytest.mark.parametrize("module", [each for each in MODULES if not is_within(each, *MAY_NAME_DIALECTS)])
def test_no_core_file_names_a_dialect_but_builtin(module):
    assert list(dialects_named_in(MODULES[module].read_text(encoding="utf-8"))) == []


@pytest.mark.parametrize("code", ['x == "llvm"', 'x in ("linalg.generic",)', 'r"!quant\\.any"', '"tosa::Shape"'])
def test_a_name_of_a_dialect_is_noticed(code):
    assert list(dialects_named_in(f"y = {code}"))


def test_the_tests_mirror_the_source():
    folders = {path.parent.relative_to(ROOT / "tests").as_posix() for path in (ROOT / "tests").rglob("test_*.py")}
    assert {each.replace("/", ".") for each in folders - {".", "released"}} <= set(MODULES)
