"""An op's operands by clause, whatever a release calls them."""

from collections.abc import Sequence

from irupgrade.chain.operand_groups import OperandGroups

_ALIASES = {
    "accPtr": "accVar",
    "async": "asyncOperands",
    "asyncOperand": "asyncOperands",
    "deviceNumOperand": "deviceNum",
    "devicePtrOperands": "deviceptrOperands",
    "gangFirstPrivateOperands": "firstprivateOperands",
    "gangPrivateOperands": "privateOperands",
    "varPtr": "var",
}
_GROUPS = OperandGroups(_ALIASES)

clauses_of, set_clauses, regroup = _GROUPS.read, _GROUPS.write, _GROUPS.regroup


def covering(ops: Sequence[str], release: int, *attributes: str) -> tuple[str, ...]:
    """For `covers`: all the groups that these ops have on either side of a release."""
    return *regroup(ops, release - 1, release).covers, *attributes


def acc(*names: str) -> tuple[str, ...]:
    return tuple(f"acc.{name}" for name in names)
