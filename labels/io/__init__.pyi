from .codes import decoded as decoded
from .files import (
    files_in as files_in,
    plain_name as plain_name,
    read_rows as read_rows,
    tidy_text as tidy_text,
)
from .layouts import arranged as arranged
from .points import read_points as read_points
from .ratings import (
    RATING_ALIASES as RATING_ALIASES,
    RATING_COLUMNS as RATING_COLUMNS,
    label_columns as label_columns,
    ratings_in as ratings_in,
)
from .scored import (
    FINDINGS as FINDINGS,
    MAX_WEIGHT as MAX_WEIGHT,
    MEASURE as MEASURE,
    SCORED_ALIASES as SCORED_ALIASES,
    SPLITS as SPLITS,
    findings_in as findings_in,
    measures_in as measures_in,
)
from .table import (
    Table as Table,
    label_key as label_key,
    read_table as read_table,
    records as records,
)
from .tool_exports import read_label_table as read_label_table
