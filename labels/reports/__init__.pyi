from .accuracy import Outcomes as Outcomes
from .agreement import Ratings as Ratings, measure_agreement as measure_agreement
from .answers import (
    DEFAULT_TARGET as DEFAULT_TARGET,
    TargetAnswer as TargetAnswer,
    answer as answer,
    percent as percent,
    require_target as require_target,
)
from .frames import (
    PLOTTED_PAIRS as PLOTTED_PAIRS,
    agreement_report as agreement_report,
    agreement_summary as agreement_summary,
    validation_report as validation_report,
)
from .methods import (
    describe_agreement as describe_agreement,
    describe_intervals as describe_intervals,
    describe_points as describe_points,
    describe_run as describe_run,
)
from .plots import confusion_plot as confusion_plot, tuning_plot as tuning_plot
from .rows import (
    RESULT_COLUMNS as RESULT_COLUMNS,
    Plot as Plot,
    Report as Report,
    Row as Row,
    Section as Section,
    merge_reports as merge_reports,
    row as row,
)
from .subsets import TUNE as TUNE, shared_with_tuning as shared_with_tuning, subset_of as subset_of
from .validation import Validation as Validation, answer_section as answer_section
