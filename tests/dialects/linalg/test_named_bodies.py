"""The body that each named linalg op is given, against the one that each real release builds for it."""

import re
import subprocess

import pytest

from irupgrade.dialects.linalg.bodies import recipe_of
from irupgrade.dialects.linalg.named import parse_matmul, parse_named
from irupgrade.revisions import RELEASES
from irupgrade.schema import load_schema, op_history
from irupgrade.text.files.printer import print_module
from irupgrade.text.ops.grammar import grammar_of
from tests.builds import toolchain
from tests.text.ops.custom_oracle import parse
from tools import toolchains

INPUTS = {"linalg.select": ["i1", "f32", "f32"], "linalg.fill_rng_2d": ["f64", "f64", "i32"], "linalg.fill": ["f32"]}
CASTING = re.compile(r"matmul|mmt4d|matvec|vecmat|dot|conv_|pooling|copy")


def named_ops(release):
    names = [name for name in load_schema("linalg").ops.names() if release in op_history(name)]
    return [name for name in names if getattr(grammar_of(name, release), "read", None) in (parse_named, parse_matmul)]


def use_of(name, release):
    """With a rank that suits no op, so that the release refuses it and shows it in generic syntax."""
    output = "i32" if "unsigned" in name else "f32"
    is_miswritten = name == "linalg.batch_reduce_matmul" and release < 20  # its body is invalid if it has to cast
    inputs = "i8" if CASTING.search(name) and not is_miswritten else output
    elements = [*INPUTS.get(name, [inputs] * recipe_of(name)[1]), output]
    types = [f"memref<{'1x' * (8 + at)}{each}>" for at, each in enumerate(elements)]
    values = [f"%v{at}" for at in range(len(types))]
    arguments = ", ".join(map("{}: {}".format, values, types))
    op = f"{name} ins({', '.join(values[:-1])} : {', '.join(types[:-1])}) outs({values[-1]} : {types[-1]})"
    return f"{'func' if release == 14 else 'func.func'} @f({arguments}) {{\n{op}\nreturn\n}}"


def body_of(generic):
    """Its ops with their operands and types. Values are numbered as they appear."""
    numbers = {}
    body = generic[generic.rindex("^bb0") : generic.index("\n", generic.index('"linalg.yield"'))]
    body = re.sub(r"%\w+", lambda found: f"%{numbers.setdefault(found[0], len(numbers))}", body)
    return re.sub(r"//.*| <?\{.*\}>?", "", body).split()


@pytest.mark.parametrize("release", RELEASES)
def test_each_named_op_gets_the_body_that_its_release_builds(release):
    toolchain(release)
    uses = {name: use_of(name, release) for name in named_ops(release)}
    command = [toolchains.opt(str(release)), "--split-input-file"]
    errors = subprocess.run(command, input="\n// -----\n".join(uses.values()), capture_output=True, text=True).stderr
    shown = dict(re.findall(r'see current operation:\s+"([\w.]+)"(.*?"linalg.yield".*?\n)', errors, re.DOTALL))
    assert len(uses) > 30
    for name, text in uses.items():
        assert body_of(print_module(parse(text, release).module, release)) == body_of(shown[name]), name
