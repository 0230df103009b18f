from .errors import InputError as InputError
from .judges.frames import (
    audit_judges as audit_judges,
    compare_judges as compare_judges,
    score_rubric as score_rubric,
)
from .reports.frames import (
    agree as agree,
    reference_labels as reference_labels,
    validate as validate,
)
from .stats.rules import Point as Point
