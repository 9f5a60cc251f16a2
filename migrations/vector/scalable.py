"""One op after another learns of scalable dimensions, and rejects what had treated them as fixed."""

from collections.abc import Callable, Iterable

from irupgrade import ir
from irupgrade.chain import Step, refuse

_Dimension = tuple[int, bool]  # the size, and whether it is scalable


def _dimensions(value: ir.Value) -> list[_Dimension]:
    type = value.type
    if not isinstance(type, ir.VectorType):
        return []
    return [(size, dim in type.scalable) for dim, size in enumerate(type.shape)]


def _flags(value: ir.Value) -> list[bool]:
    return [scalable for _, scalable in _dimensions(value)]


def _check(
    name: str,
    release: int,
    reason: str,
    ops: Iterable[str],
    is_valid: Callable[[ir.Op], bool],
    example: str,
    upstream: str = "",
    landed: str | tuple[str, str] = "",
) -> Step:
    def problem(op: ir.Op) -> str | None:
        is_scalable = any(
            isinstance(each.type, ir.VectorType) and each.type.scalable for each in op.operands + op.results
        )
        return "it treats a scalable dimension as a fixed one" if is_scalable and not is_valid(op) else None

    action = refuse(
        [f"vector.{each}" for each in ops],
        problem,
        "Use fixed-length vectors, or keep each scalable dimension scalable and whole.",
    )
    return Step(
        id=f"vector.scalable-{name}",
        release=release,
        upstream=upstream,
        landed=landed,
        reason=reason,
        action=action,
        example=example,
    )


def _mask_is_scalable_too(op: ir.Op) -> bool:
    sizes = ir.integers_of(op.attributes.get("operandSegmentSizes"))
    if not sizes or not sizes[-1]:
        return True
    vector = op.result if op.name == "vector.transfer_read" else op.operands[0]
    results = op.attribute("permutation_map", ir.AffineMapAttr).results
    pairs = zip(results, _flags(vector), strict=False)
    by_memory_dim = sorted((each.position, flag) for each, flag in pairs if isinstance(each, ir.Dim))
    return not by_memory_dim or [flag for _, flag in by_memory_dim] == _flags(op.operands[-1])


def _is_all_or_nothing(op: ir.Op) -> bool:
    pairs = zip(op.integers("mask_dim_sizes"), _dimensions(op.result), strict=True)
    return all(count in (0, size) for count, (size, scalable) in pairs if scalable)


def _slice_is_whole(op: ir.Op) -> bool:
    part, whole = (op.result, op.operands[0]) if op.name == "vector.extract_strided_slice" else op.operands
    pairs = zip(reversed(_dimensions(part)), reversed(_dimensions(whole)), strict=False)
    return all(ours == theirs for ours, theirs in pairs if ours[1] or theirs[1])


def _keeps_scalable_dimensions(op: ir.Op) -> bool:
    is_extract = op.name == "vector.extract"
    dropped = range(len(op.integers("static_position"))) if is_extract else op.integers("reduction_dims")
    kept = [flag for dim, flag in enumerate(_flags(op.operands[0])) if dim not in dropped]
    return not kept or kept == _flags(op.result)


def _broadcasts_fixed_ones(op: ir.Op) -> bool:
    pairs = zip(reversed(_dimensions(op.operands[0])), reversed(_dimensions(op.result)), strict=False)
    return all(source in (result, (1, False)) for source, result in pairs)


SCALABLE_CHECKS = [
    _check(
        "transfer-mask",
        17,
        "The mask of a transfer is scalable where its vector is.",
        ["transfer_read", "transfer_write"],
        _mask_is_scalable_too,
        """
        %0 = "vector.transfer_read"(%m, %i, %padding, %mask) {operand_segment_sizes = array<i32: 1, 1, 1, 1>,
            permutation_map = affine_map<(i) -> (i)>} : (memref<?xf32>, index, f32, vector<4xi1>) -> vector<[4]xf32>
        """,
        landed=("2023-05-12", "2023-07-25"),
    ),
    _check(
        "constant-mask",
        15,
        "`constant_mask` sets all of a scalable dimension or none of it.",
        ["constant_mask"],
        _is_all_or_nothing,
        '%0 = "vector.constant_mask"() {mask_dim_sizes = [2]} : () -> vector<[4]xi1>',
    ),
    _check(
        "outerproduct",
        16,
        "The first vector of an `outerproduct` is scalable only if the second is.",
        ["outerproduct"],
        lambda op: (_flags(op.operands[0]), _flags(op.operands[1])) != ([True], [False]),
        '%0 = "vector.outerproduct"(%a, %b) : (vector<[4]xf32>, vector<4xf32>) -> vector<4x4xf32>',
    ),
    _check(
        "slice",
        18,
        "A strided slice holds the whole of each scalable dimension.",
        ["extract_strided_slice", "insert_strided_slice"],
        _slice_is_whole,
        """
        %0 = "vector.extract_strided_slice"(%v) <{offsets = [0], sizes = [2], strides = [1]}>
            : (vector<[4]xf32>) -> vector<2xf32>
        """,
        landed=("2023-11-05", "2024-01-23"),
    ),
    _check(
        "result",
        18,
        "The dimensions that `extract` and `multi_reduction` keep stay scalable.",
        ["extract", "multi_reduction"],
        _keeps_scalable_dimensions,
        '%0 = "vector.extract"(%v) <{position = [0]}> : (vector<2x[4]xf32>) -> vector<4xf32>',
    ),
    _check(
        "expand-compress",
        20,
        "`expandload` and `compressstore` take only fixed-length vectors.",
        ["compressstore", "expandload"],
        lambda op: False,
        """
        %0 = "vector.expandload"(%m, %i, %mask, %v)
            : (memref<?xf32>, index, vector<[2]xi1>, vector<[2]xf32>) -> vector<[2]xf32>
        """,
        landed=("2024-11-01", "2025-01-29"),
    ),
    _check(
        "shuffle",
        19,
        "`shuffle` takes only fixed-length vectors.",
        ["shuffle"],
        lambda op: False,
        '%0 = "vector.shuffle"(%a, %b) <{mask = [0, 0]}> : (vector<[4]xf32>, vector<[4]xf32>) -> vector<2xf32>',
        landed=("2024-04-05", "2024-07-23"),
    ),
    _check(
        "broadcast",
        20,
        "`broadcast` stretches only fixed dimensions of size 1.",
        ["broadcast"],
        _broadcasts_fixed_ones,
        '%0 = "vector.broadcast"(%v) : (vector<4xf32>) -> vector<[4]xf32>',
    ),
    _check(
        "shape-cast",
        20,
        "`shape_cast` keeps the number of scalable dimensions.",
        ["shape_cast"],
        lambda op: sum(_flags(op.operands[0])) == sum(_flags(op.result)),
        '%0 = "vector.shape_cast"(%v) : (vector<[4]xf32>) -> vector<2x2xf32>',
        upstream="100331",
        landed="2024-07-25",
    ),
]
