KNOWN_GAPS = [f"wasmssa.{name}" for name in ("func", "global", "if", "import_global", "local_get", "local_tee")]
