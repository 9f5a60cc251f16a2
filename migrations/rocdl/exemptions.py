"""The differences between releases of the rocdl dialect that need no step."""

from irupgrade.chain import Exemption

_NEVER_TRANSLATED = "The intrinsic never took another type, and the check against the schema refuses one."

EXEMPTIONS = [
    Exemption(release=22, subjects=("rocdl.mbcnt.*",), fields=("res",), reason=_NEVER_TRANSLATED),
    Exemption(
        release=23, subjects=("rocdl.raw.buffer.*",), fields=("offset", "rsrc", "soffset"), reason=_NEVER_TRANSLATED
    ),
]
