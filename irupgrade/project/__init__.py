"""Many inputs: a project's settings, its trees of files, and batches of work."""
