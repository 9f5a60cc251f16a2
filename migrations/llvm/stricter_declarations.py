"""Where TableGen came to state what C++, or LLVM IR itself, had always demanded."""

from irupgrade.chain import Exemption


def _exemption(release: int, ops: str, fields: str, reason: str) -> Exemption:
    subjects = tuple(f"llvm.{name}" for name in ops.split())
    return Exemption(release=release, subjects=subjects, fields=tuple(fields.split()), reason=reason)


STRICTER_DECLARATIONS = [
    _exemption(
        16,
        "intr.*",
        """a addr arg_list b base c cache cond coroaddr data dest_list dst fnaddrs handle hint in input isVolatile len
        lhs mask mem n operands power promise ptr ptrs res rhs rw satrt_value src src_list start_value stride type_info
        val""",
        "Intrinsics state the types that they have in LLVM IR. With others they could not be exported.",
    ),
    _exemption(
        16,
        """addrspacecast alloca atomicrmw bitcast cmpxchg getelementptr insertelement insertvalue inttoptr load
        mlir.addressof mlir.null ptrtoint store""",
        "addr arg base ptr res value",
        "Instructions state the types that they have in LLVM IR. With others they could not be exported.",
    ),
    _exemption(16, "call return", "arg result", "The verifier already allowed only one."),
    _exemption(16, "func", "function_type sym_name", "The verifier already demanded a name and an `!llvm.func`."),
    _exemption(
        19,
        """add alloca and ashr cmpxchg extractelement fptosi fptoui getelementptr icmp insertelement inttoptr lshr mul
        or ptrtoint sdiv sext shl sitofp srem sub switch trunc udiv uitofp urem xor zext""",
        "arg arraySize cmp dynamicIndices lhs position res rhs val value",
        "Integers must be signless. No function, constant or load of this dialect could yield another kind.",
    ),
    _exemption(18, "call_intrinsic", "results", "No function of LLVM IR has more than one result."),
    _exemption(19, "invoke", "result results", "No function of LLVM IR has more than one result."),
    _exemption(
        19,
        "add mul shl sub",
        "overflowFlags",
        "The attribute becomes a native property, which generic syntax shows in the same way.",
    ),
    _exemption(20, "bitcast cmpxchg", "arg res", "The types stay the same; `!llvm.struct` moves from C++ to TableGen."),
    _exemption(22, "intr.masked.load", "pass_thru", "The intrinsic has never had more than one."),
]
