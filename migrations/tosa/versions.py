"""The versions of TOSA's specification."""

from irupgrade.plugin import Version

VERSIONS = [
    Version(name="0.80", first_release=18, last_release=19),
    Version(name="1.0", first_release=21),
    Version(name="1.1.draft", aliases=("1.1",), first_release=22, down=[]),
]
