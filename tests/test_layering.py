"""Imports run one way."""

import ast
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "irupgrade"
LAYERS = [
    "records",
    "lazy",
    "errors",
    "entry_points",
    "ir",
    "revisions",
    "dialects",
    "text",
    "bytecode",
    "chain",
    "consumers",
    "api",
    "corpus",
    "pins",
    "cli",
]


def layer(name):
    """The modules beside api.py are of its layer."""
    return LAYERS.index(name if name in LAYERS else "api")


def imported_parts(path):
    package = ["irupgrade", *path.relative_to(PACKAGE).parent.parts]
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.ImportFrom):
            base = package[: len(package) - node.level + 1] if node.level else []
            for alias in node.names:
                parts = [*base, *(node.module.split(".") if node.module else []), alias.name]
                if parts[0] == "irupgrade":
                    yield parts[1]


def test_each_folder_imports_only_from_those_before_it():
    edges = {
        (path.relative_to(PACKAGE).parts[0].removesuffix(".py"), imported)
        for path in PACKAGE.rglob("*.py")
        if path.name != "__main__.py"
        for imported in imported_parts(path)
    }
    assert ("bytecode", "text") in edges
    assert [edge for edge in edges if layer(edge[0]) < layer(edge[1]) or edge[1] == "migrations"] == []
