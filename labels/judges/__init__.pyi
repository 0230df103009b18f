from .consensus import CRITERION as CRITERION, majority as majority
from .correction import TASK_FACTS as TASK_FACTS
from .criterion_draw import draw_criteria as draw_criteria, population as population
from .files.readers import read_judgments as read_judgments
from .files.receipts import verify_frozen_run as verify_frozen_run
from .records import (
    CONSENSUS as CONSENSUS,
    RUN as RUN,
    UNNAMED_JUDGE as UNNAMED_JUDGE,
    Judgments as Judgments,
    Undetermined as Undetermined,
)
from .reports.audit import audit_report as audit_report
from .reports.calibration import calibrate_judges as calibrate_judges
from .reports.compare import comparison_report as comparison_report
from .reports.score import score_report as score_report
from .rubric import Rubric as Rubric, read_rubric as read_rubric
from .schemes import (
    INTEGRITY as INTEGRITY,
    INTEGRITY_GUIDE as INTEGRITY_GUIDE,
    RUBRIC_GUIDE as RUBRIC_GUIDE,
    level_label as level_label,
    rubric_scheme as rubric_scheme,
)
