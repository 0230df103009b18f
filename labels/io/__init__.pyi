from .documents import read_object as read_object
from .files import files_in as files_in, read_rows as read_rows
from .headers import plain_name as plain_name, tidy_text as tidy_text
from .points import read_points as read_points
from .ratings.codes import decoded as decoded
from .ratings.columns import (
    RATING_ALIASES as RATING_ALIASES,
    RATING_COLUMNS as RATING_COLUMNS,
    label_columns as label_columns,
    ratings_in as ratings_in,
)
from .ratings.layouts import arranged as arranged
from .ratings.tool_exports import read_label_table as read_label_table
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
