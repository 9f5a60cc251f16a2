"""What the verifier of an encoding came to demand of its levels."""

from irupgrade import ir
from irupgrade.chain import Blocked
from irupgrade.dialects.sparse_tensor.encoding import LevelMap, permutation_of

_REMEDY = "Store the tensor in another format."


def check_level_map(level_map: LevelMap) -> None:
    formats = [each.format for each in level_map.types]
    if not formats:
        raise Blocked("its sparse encoding has no levels, which LLVM 18 rejects", "Use a tensor with no encoding.")
    for before, format in zip(["", *formats], formats, strict=False):
        if format == "singleton" and before not in ("compressed", "loose_compressed", "singleton"):
            raise Blocked("a singleton level does not follow a compressed one, which LLVM 18 rejects", _REMEDY)
    map = level_map.dim_to_lvl
    if not map.symbols and permutation_of(map) is None and not _makes_blocks(map):
        raise Blocked("its levels are neither a permutation nor blocks, so LLVM 18 cannot invert them", _REMEDY)


def check_two_of_four(level_map: LevelMap) -> None:
    *outer, _ = level_map.types
    if any(each.format != "dense" for each in outer):
        raise Blocked("a 2:4 level is not the last, after dense ones only, which LLVM 19 rejects", _REMEDY)
    sizes = [each.right for each in level_map.dim_to_lvl.results if isinstance(each, ir.Binary)]
    if sizes not in ([], [4, 4]):
        raise Blocked("a 2:4 level is in other blocks than 1x4, which LLVM 19 rejects", _REMEDY)


def _makes_blocks(map: ir.AffineMapAttr) -> bool:
    """Whether each dimension is one level, or is `d floordiv c` and, at a later level, `d mod c`."""
    uses: dict[int, list[tuple[str, int]]] = {position: [] for position in range(map.dims)}
    for result in map.results:
        match result:
            case ir.Dim(position):
                uses[position].append(("", 0))
            case ir.Binary(operator, ir.Dim(position), int(size)):
                uses[position].append((operator, size))
            case _:
                return False
    return all(each and each in ([("", 0)], [("floordiv", each[0][1]), ("mod", each[0][1])]) for each in uses.values())
