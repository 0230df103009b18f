"""What counts as bulk data, and how much of a file is read before it is refused by name."""

BULK_ARRAY = 20
BULK_ROWS = 200
BULK_LINE = 10

MIB = 1 << 20
LINE_BYTES = 16 * MIB
WHOLE_LINE_BYTES = 2 * MIB
ROW_BYTES = 4 * MIB
NESTING = 200
# Each file costs about a millisecond, however small it is.
RESULT_FILES = 50_000
# Larger JSON is parsed in parts. YAML and a transcript in one JSON document are parsed whole.
WHOLE_JSON_BYTES = 8 * MIB
TRANSCRIPT_BYTES = 64 * MIB
YAML_BYTES = 8 * MIB
YAML_VALUES = 1_000_000
# Real logs pack to a tenth or a fiftieth of their size; a bomb packs to a thousandth.
EXPANSION = 400
EXPANSION_ALLOWANCE = 32 * MIB


class UnreadableError(Exception):
    """The rest of a file cannot be read. The message names the cause and the remedy."""
