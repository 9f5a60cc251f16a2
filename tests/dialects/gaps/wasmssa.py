"""The wasmssa ops whose custom syntax is kept as text."""

KNOWN_GAPS = [f"wasmssa.{name}" for name in ("func", "global", "if", "import_global")]
