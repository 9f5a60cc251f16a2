"""Custom syntax that several dialects use, and so belongs to none."""
