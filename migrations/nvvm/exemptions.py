"""The differences between releases of the nvvm dialect that need no step."""

from irupgrade.chain import Exemption

_NEVER_TRANSLATED = "The intrinsic never took another type, and the check against the schema refuses one."
_NAMED = "TableGen now names the kind of type that C++ used to test for."

EXEMPTIONS = [
    Exemption(release=16, subjects=("nvvm.*",), fields=("dst", "ptr", "src"), reason=_NAMED),
    Exemption(release=20, subjects=("nvvm.*",), fields=("inouts", "res", "results"), reason=_NAMED),
    Exemption(
        release=22,
        subjects=(
            *("nvvm.bar.warp.sync", "nvvm.cp.async.shared.global", "nvvm.mbarrier.*"),
            *("nvvm.redux.sync", "nvvm.shfl.sync"),
        ),
        fields=("cpSize", "mask", "res", "stateOrPhase", "val"),
        reason=_NEVER_TRANSLATED,
    ),
    Exemption(release=23, subjects=("nvvm.read.ptx.sreg.*",), fields=("res",), reason=_NEVER_TRANSLATED),
    Exemption(
        release=23,
        subjects=("nvvm.convert.*",),
        fields=("dstTy", "srcType"),
        reason="TableGen now lists the float types that the verifier used to.",
    ),
]
