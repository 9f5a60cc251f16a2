"""Lowering a program with a real release, and running its `main`."""

import re

from .builds import opt, run, toolchain

ALWAYS = range(14, 100)

# Each pass with the releases that have it and need it.
TOSA_PASSES = {
    "tosa-make-broadcastable": range(14, 20),
    "tosa-to-scf": ALWAYS,
    "tosa-to-linalg-named": ALWAYS,
    "tosa-to-linalg": ALWAYS,
    "tosa-to-standard": range(14, 15),
    "tosa-to-tensor": range(15, 100),
    "tosa-to-arith{include-apply-rescale=true}": range(15, 100),
}
BUFFERIZATION_PASSES = {
    "convert-elementwise-to-linalg": ALWAYS,
    "convert-tensor-to-linalg": range(15, 100),
    "linalg-init-tensor-to-alloc-tensor": range(15, 16),
    "empty-tensor-to-alloc-tensor": range(16, 100),
    "one-shot-bufferize=bufferize-function-boundaries allow-return-allocs-from-loops"
    " function-boundary-type-conversion=identity-layout-map": range(18, 100),
    "scf-bufferize": range(14, 18),
    "linalg-bufferize": range(14, 18),
    "vector-bufferize": range(15, 18),
    "std-bufferize": range(14, 15),
    "tensor-bufferize": range(14, 18),
    "arith-bufferize": range(14, 18),
    "bufferization-bufferize": range(15, 18),
    "func-bufferize": range(14, 18),
    "canonicalize": range(14, 18),
    "finalizing-bufferize": range(14, 18),
    "convert-bufferization-to-memref": ALWAYS,
}
LOOP_PASSES = {
    "convert-linalg-to-loops": ALWAYS,
    "scf-forall-to-for": range(19, 100),
    "lower-vector-multi-reduction": range(19, 100),
    "lower-vector-mask": range(16, 100),
    "convert-vector-to-scf": ALWAYS,
    "memref-expand": ALWAYS,
    "expand-strided-metadata": range(16, 100),
    "lower-affine": ALWAYS,
    "convert-scf-to-std": range(14, 15),
    "convert-scf-to-cf": range(15, 100),
    "convert-complex-to-standard": ALWAYS,
    "convert-math-to-funcs": range(16, 100),
    "convert-vector-to-llvm": ALWAYS,
}
LLVM_PASSES = {
    "arith-expand": ALWAYS,  # 16 and 17 lose NaN when they lower a maximum directly
    "convert-math-to-llvm": ALWAYS,
    "convert-math-to-libm": ALWAYS,
    "convert-vector-to-llvm": ALWAYS,
    "convert-complex-to-llvm": ALWAYS,
    "convert-memref-to-llvm": range(14, 17),
    "finalize-memref-to-llvm": range(17, 100),
    "convert-arith-to-llvm": ALWAYS,
    "convert-index-to-llvm": range(16, 100),
    "convert-std-to-llvm": range(14, 15),
    "convert-func-to-llvm": range(15, 100),
    "convert-cf-to-llvm": range(15, 100),
    "convert-ub-to-llvm": range(17, 100),
    "reconcile-unrealized-casts": ALWAYS,
}

# No pass lowers packing, but the transform dialect can.
LOWER_PACKING = """
!any = !transform.any_op
!packs = !transform.op<"{dialect}.pack">
!unpacks = !transform.op<"{dialect}.unpack">
module attributes {{transform.with_named_sequence}} {{
  transform.named_sequence @__transform_main(%module: !any {{transform.readonly}}) {{
    %unpacks = transform.structured.match ops{{["{dialect}.unpack"]}} in %module : (!any) -> !unpacks
    %0:{count} = transform.structured.lower_unpack %unpacks : (!unpacks) -> (!transform.op<"tensor.empty">,
      !transform.op<"linalg.transpose">, !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">
      {copy})
    %packs = transform.structured.match ops{{["{dialect}.pack"]}} in %module : (!any) -> !packs
    %1:3 = transform.structured.lower_pack %packs : (!packs) -> (!transform.op<"tensor.pad">,
      !transform.op<"tensor.expand_shape">, !transform.op<"linalg.transpose">)
    transform.yield
  }}
}}
"""

NUMBER = re.compile(r"-?(?:\d+\.?\d*(?:e[-+]?\d+)?|inf|nan)")
BUFFER_DETAILS = re.compile(r"base@ = \S+|offset = -?\d+|strides = \[.*?\]")


def passes(table, release):
    return [name for name, releases in table.items() if release in releases]


def lower_tosa(release, text):
    names = passes(TOSA_PASSES, release)
    if release >= 22 and "xui" in text:
        names.insert(0, "tosa-convert-integer-type-to-signless")
    if "tosa.transpose_conv2d" in text:
        names.insert(0, "tosa-optional-decompositions")
    pipeline = f"{'builtin' if release == 14 else 'func'}.func({','.join(names)}),cse"
    pipeline = f"builtin.module({pipeline})" if release >= 16 else pipeline
    return opt(release, text, "--mlir-print-op-generic", f"--pass-pipeline={pipeline}")


def lower(release, text, folder):
    if '"tosa.' in text:
        text = lower_tosa(release, text)
    names = []
    if release >= 19 and "expand_shape" in text:
        names.append("resolve-shaped-type-result-dims")  # or nothing would read `output_shape`
    if packing := re.search(r'"(\w+)\.(un)?pack"', text):
        script = folder / "lower_packing.mlir"
        copy = ', !transform.op<"linalg.copy">' if release >= 23 else ""
        script.write_text(LOWER_PACKING.format(dialect=packing[1], count=5 if copy else 4, copy=copy))
        names += [f"transform-preload-library=transform-library-paths={script}", "transform-interpreter"]
    names += passes(BUFFERIZATION_PASSES, release) if "tensor<" in text else []
    names += passes(LOOP_PASSES, release) + passes(LLVM_PASSES, release)
    return opt(release, text, "--mlir-print-op-generic", *(f"--{name}" for name in names))


def printed_numbers(release, text, folder):
    """Every number that a program in generic syntax prints, the shapes of its buffers among them."""
    prefix, lowered = toolchain(release), lower(release, text, folder)
    if release > 14:  # the runtime library renamed its functions
        lowered = re.sub(r"print_memref_(\w\d\d)", lambda found: "printMemref" + found[1].upper(), lowered)
    libraries = [min((prefix / "lib").glob(f"libmlir_{name}_utils.so*")) for name in ("runner", "c_runner")]
    output = run(
        prefix / "bin" / ("mlir-runner" if release >= 20 else "mlir-cpu-runner"),
        "--entry-point-result=void",
        *(f"--shared-libs={library}" for library in libraries),
        stdin=lowered.encode(),
    )
    return [float(number) for number in NUMBER.findall(BUFFER_DETAILS.sub("", output.decode()))]
