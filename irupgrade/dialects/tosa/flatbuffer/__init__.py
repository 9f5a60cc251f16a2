"""TOSA's own file format, the `.tosa` flatbuffer. docs/tosa-files.md describes it."""
