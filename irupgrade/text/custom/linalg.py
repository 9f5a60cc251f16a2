"""The linalg dialect."""

from __future__ import annotations

from .lists import declare_index_lists

declare_index_lists("linalg")
