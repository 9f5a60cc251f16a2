"""Schemas for builds that ship no TableGen files, measured by asking the Python bindings of an IREE wheel."""
