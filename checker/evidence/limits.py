"""What counts as bulk data, and how much of a file is read before it is refused by name."""

BULK_ARRAY = 20
BULK_ROWS = 200
BULK_LINE = 10
BULK_COLUMNS = 40

MIB = 1 << 20
LINE_BYTES = 16 * MIB
WHOLE_LINE_BYTES = 2 * MIB
ROW_BYTES = 4 * MIB
NESTING = 200
# Each file costs about a millisecond, however small it is.
RESULT_FILES = 50_000
# A data set is left out if it is larger or has more files than this; its small files are not.
INPUT_BYTES = 16 * MIB
INPUT_FILES = 2_000
SMALL_INPUT_BYTES = MIB // 16
# Larger JSON is parsed in parts. YAML and a transcript in one JSON document are parsed whole.
WHOLE_JSON_BYTES = 8 * MIB
TRANSCRIPT_BYTES = 64 * MIB
YAML_BYTES = 8 * MIB
YAML_VALUES = 1_000_000
WORKBOOK_BYTES = 32 * MIB
METRIC_BYTES = 64 * MIB
HEADER_BYTES = 16 * MIB
# For Parquet, Excel, event files and databases, whose values are read one by one.
FILE_VALUES = 5_000_000
# Real logs pack to a tenth or a fiftieth of their size; a bomb packs to a thousandth.
EXPANSION = 400
EXPANSION_ALLOWANCE = 32 * MIB


class UnreadableError(Exception):
    """The rest of a file cannot be read. The message names the cause and the remedy."""


def check_values(count: int) -> None:
    if count > FILE_VALUES:
        raise UnreadableError(
            f"it holds more than {FILE_VALUES:,} values, the limit for this format; "
            "export the results as CSV or JSONL"
        )
