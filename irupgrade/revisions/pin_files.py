"""The files in which projects write down their LLVM commit."""

from __future__ import annotations

import re

SCRIPTS_AND_LISTS = (
    "utils/clone-mlir.sh",
    "utils/install-mlir.sh",
    "build_tools/llvm_version.txt",
    "cmake/llvm-hash.txt",
    "cmake/llvm-info.json",
)
BAZEL_FILES = (
    "third_party/llvm/workspace.bzl",
    "third_party/xla/third_party/llvm/workspace.bzl",
    "MODULE.bazel",
    "WORKSPACE.bazel",
    "WORKSPACE",
)

_PIN = r"(?<![\w-])([0-9a-f]{7,40}|llvmorg-\d[\w.-]*\w)(?!\w)"
_HASH = r"(?<![0-9a-z])([0-9a-f]{40})(?![0-9a-z])"
_BAZEL = rf"(?-i:LLVM_COMMIT)\s*=\s*[\"']{_PIN}"
_SUREST_FIRST = (
    rf"\A\s*{_PIN}\s*\Z",
    _BAZEL,
    rf"llvm[\w-]*(?:commit|hash|rev|revision|sha|sha1|tag|version)[\"']?[\s:?=]+[\"']?{_PIN}",
    rf"llvm.*\b(?:checkout|reset)\s+(?:-\S+\s+)*[\"']?{_PIN}",
    rf"llvm.*?{_HASH}",
    rf"\b(?:checkout|reset)\s+(?:-\S+\s+)*[\"']?{_PIN}",
    _HASH,
)
_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*", re.MULTILINE)


def pins_in(text: str, *, is_bazel: bool) -> list[str]:
    """The commits or release tags that a file may mean. A Bazel file holds the hashes of many other projects."""
    code = _COMMENT.sub("", text)
    for pattern in (_BAZEL,) if is_bazel else _SUREST_FIRST:
        if found := re.findall(pattern, code, re.IGNORECASE):
            return list(dict.fromkeys(each.lower() for each in found))
    return []
