"""The dialect's own vector types give way to the builtin one."""

from irupgrade import ir
from irupgrade.chain import NOTHING_TO_UNDO, Blocked, Everywhere, Step
from irupgrade.dialects.llvm.types import Outline, as_vector, replace_nested, vector_of


def _builtin_vector(outline: Outline, parameters: tuple[str, ...]) -> str:
    size, element, is_scalable = outline.repeated(parameters)
    return outline.hole(ir.VectorType((size,), element, (0,) if is_scalable else ()))


mmx_to_vector = Step(
    id="llvm.mmx-to-vector",
    release=20,
    landed=("2024-07-23", "2024-08-26"),
    reason="`!llvm.x86_mmx` becomes `vector<1xi64>`.",
    action=Everywhere(
        replace_nested("x86_mmx", lambda outline, _: outline.hole(ir.VectorType((1,), ir.I64))), only_with="llvm"
    ),
    back=NOTHING_TO_UNDO,
    example='%0 = "llvm.mlir.undef"() : () -> !llvm.x86_mmx',
)


def _llvm_vector(node: ir.Node) -> ir.Type | None:
    if not isinstance(node, ir.VectorType):
        return _nested_llvm_vectors(node)
    if not isinstance(node.element, ir.DialectType) or node.element.dialect != "llvm":
        return None
    if not (vector := as_vector(node)):
        raise Blocked("before LLVM 21 a vector of pointers has exactly one dimension", "Lower it to arrays of those.")
    return vector_of(vector, is_builtin=False)


def _respelled(outline: Outline, parameters: tuple[str, ...]) -> str:
    text = f"vector<{', '.join(parameters)}>"
    older = _llvm_vector(outline.type(text))
    return outline.hole(older) if older else text


_nested_llvm_vectors = replace_nested("vector", _respelled)


vec_to_vector = Step(
    id="llvm.vec-to-vector",
    release=21,
    upstream="133286",
    landed=("2025-03-27", "2025-04-09"),
    reason="`!llvm.vec` becomes the builtin `vector`, which can now hold pointers.",
    action=Everywhere(replace_nested("vec", _builtin_vector), only_with="llvm"),
    covers=("!llvm.vec",),
    back=Everywhere(_llvm_vector, only_with="llvm"),
    example='%0 = "llvm.mlir.undef"() : () -> !llvm.vec<? x 4 x ptr>',
)
