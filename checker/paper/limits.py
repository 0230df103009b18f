"""How large and how tangled a paper may be. Each is far above what real papers need."""

# All of a paper's source files together, counting a file once for each time it is included.
SOURCE_BYTES = 5_000_000
PDF_BYTES = 200_000_000
PDF_PAGES = 500
# Braces and environments inside one another.
NESTING = 60
INPUT_DEPTH = 20
# Arguments of macros that are never closed.
UNCLOSED = 20
# Characters that macros may produce in all.
MACRO_OUTPUT = 500_000
TABLE_COLUMNS = 200
# Grid positions in one table, and claims in one paper.
TABLE_CELLS = 200_000
CLAIMS = 50_000
# Past this many, warnings and the further places of one are only counted.
WARNINGS = 30
WARNED_PLACES = 10
