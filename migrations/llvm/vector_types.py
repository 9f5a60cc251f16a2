"""The dialect's own vector types give way to the builtin one."""

from irupgrade import ir
from irupgrade.chain import Everywhere, Step
from irupgrade.dialects.llvm.types import Outline, replace_nested


def _builtin_vector(outline: Outline, parameters: tuple[str, ...]) -> str:
    size, element, is_scalable = outline.repeated(parameters)
    return outline.hole(ir.VectorType((size,), element, (0,) if is_scalable else ()))


mmx_to_vector = Step(
    id="llvm.mmx-to-vector",
    release=20,
    reason="`!llvm.x86_mmx` becomes `vector<1xi64>`.",
    action=Everywhere(
        replace_nested("x86_mmx", lambda outline, _: outline.hole(ir.VectorType((1,), ir.I64))), only_with="llvm"
    ),
    example='%0 = "llvm.mlir.undef"() : () -> !llvm.x86_mmx',
)

vec_to_vector = Step(
    id="llvm.vec-to-vector",
    release=21,
    upstream="133286",
    reason="`!llvm.vec` becomes the builtin `vector`, which can now hold pointers.",
    action=Everywhere(replace_nested("vec", _builtin_vector), only_with="llvm"),
    covers=("!llvm.vec",),
    example='%0 = "llvm.mlir.undef"() : () -> !llvm.vec<? x 4 x ptr>',
)
