"""The two names of the dialect."""

FIRST_AS_SPIRV = 16
PREFIXES = ("spv", "spirv")


def prefix_in(release: int) -> str:
    return "spirv" if release >= FIRST_AS_SPIRV else "spv"


def ops(*mnemonics: str) -> list[str]:
    """Each under both names."""
    return [f"{prefix}.{mnemonic}" for prefix in PREFIXES for mnemonic in mnemonics]
