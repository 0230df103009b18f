from .accuracy import Outcomes as Outcomes
from .agreement import Ratings as Ratings
from .agreement_summary import agreement_report as agreement_report
from .answers import (
    DEFAULT_TARGET as DEFAULT_TARGET,
    TargetAnswer as TargetAnswer,
    answer as answer,
    answer_report as answer_report,
    discrepancy_answer as discrepancy_answer,
    require_target as require_target,
)
from .frames import ratings_report as ratings_report, scored_report as scored_report
from .methods import describe_points as describe_points, repeating as repeating
from .plots import tuning_plot as tuning_plot
from .rows import (
    RESULT_COLUMNS as RESULT_COLUMNS,
    Plot as Plot,
    RateChart as RateChart,
    Report as Report,
    Row as Row,
    Section as Section,
    merge_reports as merge_reports,
    row as row,
)
from .sentences import percent as percent
from .subsets import subset_of as subset_of
from .validation import Validation as Validation
from .validation_summary import validation_report as validation_report
