"""The comments of a lit test that depend on the revision: its CHECK lines and its RUN lines."""

from .comments import MendedText, mend_comments

__all__ = ["MendedText", "mend_comments"]
