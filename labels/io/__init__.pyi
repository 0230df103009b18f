from .files import plain_name as plain_name, read_rows as read_rows, tidy_text as tidy_text
from .points import read_points as read_points
from .ratings import (
    FINAL as FINAL,
    FIRST as FIRST,
    NOT_RATERS as NOT_RATERS,
    RATING_ALIASES as RATING_ALIASES,
    RELABEL as RELABEL,
    ratings_in as ratings_in,
)
from .scored import (
    MAX_WEIGHT as MAX_WEIGHT,
    MEASURE as MEASURE,
    SCORED_ALIASES as SCORED_ALIASES,
    SPLITS as SPLITS,
    measures_in as measures_in,
    read_scored as read_scored,
)
from .table import Table as Table, read_table as read_table
