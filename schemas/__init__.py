"""Generated data: the shape of every op, per dialect and release. See docs/schemas.md."""
