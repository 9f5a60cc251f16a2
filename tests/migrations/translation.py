"""What a release translates a kernel to, for dialects that no CPU runs."""

import re

import irupgrade
from tests.builds import run, toolchain


def llvm_ir(release, text):
    return run(toolchain(str(release)) / "bin" / "mlir-translate", "--mlir-to-llvmir", stdin=text.encode()).decode()


def kernel(arguments, body, attributes=""):
    return f"llvm.func @kernel({arguments}) attributes {{{attributes}}} {{\n{body}\nllvm.return\n}}\n"


def upgraded(text, source, target=23):
    return irupgrade.upgrade(text.encode(), target, source).to_text()


def downgraded(text, source, target):
    return irupgrade.downgrade(text.encode(), target, source).to_text()


def calls(release, text):
    """Each callee with its arguments. Values that the kernel computes have no name."""
    return [re.sub(r"%\d\d+", "%", each) for each in re.findall(r"call .*?@(.*\))", llvm_ir(release, text))]
