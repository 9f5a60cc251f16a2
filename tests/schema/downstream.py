"""Schemas for tests, made as a user makes them."""

from click.testing import CliRunner

from irupgrade.cli.group import irupgrade
from tests.builds import toolchain

PRELUDE = """
include "mlir/IR/OpBase.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
def Toy : Dialect { let name = "toy"; let cppNamespace = "::toy"; }
class ToyOp<string name, dag takes, string format = "", list<Trait> traits = []> : Op<Toy, name, traits> {
  let arguments = takes;
  let assemblyFormat = !if(!empty(format), ?, format);
}
"""


def command(*arguments):
    """Run in this process. irupgrade's own errors are raised."""
    return CliRunner().invoke(irupgrade, list(map(str, arguments)), catch_exceptions=False)


def tblgen(release):
    return toolchain(release) / "bin" / "llvm-tblgen"


def extract(output, source, release=19, *flags):
    done = command("schema", "extract", source, "--tblgen", tblgen(release), "-o", output, *flags)
    assert done.exit_code == 0, done.output
    return output


def upstream_schema(output, header, release=19):
    return extract(output, toolchain(release) / "include" / "mlir" / "Dialect" / header, release)


def toy_schema(output, definitions, release=19, *flags):
    source = output.with_suffix(".td")
    source.write_text(PRELUDE + definitions, encoding="utf-8")
    return extract(output, source, release, *flags)
