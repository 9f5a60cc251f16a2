"""A small compiler that links the exports of two frontends, each written by an LLVM that is not its own.

torch-mlir wrote the encoder as linalg on the way to LLVM 21, and TensorFlow 2.13 wrote the head as TOSA on the way to
LLVM 17. Both are loaded into IREE's context, chained, compiled and run.

    pip install . iree-base-compiler==3.14.0 iree-base-runtime==3.14.0
    python examples/two_frontends.py
"""

from pathlib import Path

import numpy as np
from iree import runtime
from iree.compiler import api, ir
from iree.compiler.dialects import func

import irupgrade

MODELS = Path(__file__).resolve().parent.parent / "corpus_fixtures" / "models"
STAGES = {
    "encoder": MODELS / "torch-iree3.3_attention_f32.mlirbc",
    "head": MODELS / "tf2.13.1_attention_f32.mlirbc",
}
FOR_THIS_CPU = [
    "--iree-hal-target-device=local",
    "--iree-hal-local-target-device-backends=llvm-cpu",
    "--iree-llvmcpu-target-cpu=generic",
]


def link(context):
    """One module with a function for each stage, and a `pipeline` that calls them in turn."""
    with context, ir.Location.unknown():
        linked, stages = ir.Module.create(), []
        for name, path in STAGES.items():
            module = irupgrade.load(path, context)  # in place of ir.Module.parse, which rejects both files
            with ir.InsertionPoint(linked.body):
                stages.append(ir.SymbolTable(module.operation)["main"].clone())
            ir.SymbolTable.set_symbol_name(stages[-1], name)

        with ir.InsertionPoint(linked.body):

            @func.func(*stages[0].type.inputs)
            def pipeline(value):
                for stage in stages:
                    value = func.CallOp(stage, [value]).result
                return value

    return linked


def compile_and_load():
    session = api.Session()
    session.set_flags(*FOR_THIS_CPU)
    invocation, output = session.invocation(), api.Output.open_membuffer()
    invocation.enable_console_diagnostics()
    invocation.import_module(link(session.context).operation)
    if not invocation.execute():
        raise SystemExit("IREE could not compile the module")
    invocation.output_vm_bytecode(output)
    config = runtime.Config("local-sync")
    return runtime.load_vm_module(runtime.VmModule.copy_buffer(config.vm_instance, output.map_memory()), config)


def main():
    program = compile_and_load()
    recorded = {name: np.load(path.with_suffix(".npz")) for name, path in STAGES.items()}
    for name, arrays in recorded.items():
        error = np.abs(program[name](arrays["input"]).to_host() - arrays["output"]).max()
        print(f"{name}: differs from its framework's output by at most {error:.1e}")

    chained = program["pipeline"](recorded["encoder"]["input"]).to_host()
    error = np.abs(chained - program["head"](recorded["encoder"]["output"]).to_host()).max()
    print(f"pipeline: differs from the head on the recorded encoding by at most {error:.1e}")


if __name__ == "__main__":
    main()
