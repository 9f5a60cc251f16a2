"""The custom syntax of the omp dialect."""

from irupgrade.text.ops.syntax import Syntax

from . import syntax_clauses, syntax_lists, syntax_llvm14, syntax_loops, syntax_maps, syntax_regions

SYNTAX = Syntax(
    syntax_clauses.SYNTAX,
    syntax_lists.SYNTAX,
    syntax_llvm14.SYNTAX,
    syntax_loops.SYNTAX,
    syntax_maps.SYNTAX,
    syntax_regions.SYNTAX,
)
