from .agreement.summary import (
    agreement_report as agreement_report,
    ratings_report as ratings_report,
)
from .agreement.tables import Ratings as Ratings
from .methods import describe_points as describe_points, repeating as repeating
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
from .validation.accuracy import Outcomes as Outcomes
from .validation.answers import (
    DEFAULT_TARGET as DEFAULT_TARGET,
    TargetAnswer as TargetAnswer,
    answer as answer,
    answer_report as answer_report,
    discrepancy_answer as discrepancy_answer,
    require_target as require_target,
)
from .validation.labelled_claims import Validation as Validation
from .validation.plots import tuning_plot as tuning_plot
from .validation.scored_table import scored_report as scored_report
from .validation.subsets import subset_of as subset_of
from .validation.summary import validation_report as validation_report
