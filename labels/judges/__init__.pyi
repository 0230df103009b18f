from .audit.report import audit_report as audit_report
from .calibration.correction import TASK_FACTS as TASK_FACTS
from .calibration.draw import draw_criteria as draw_criteria, population as population
from .calibration.report import calibrate_judges as calibrate_judges
from .comparison.verdicts import comparison_report as comparison_report
from .consensus import CRITERION as CRITERION, majority as majority
from .files.names import GRADES as GRADES, RECEIPT as RECEIPT, REPLIES as REPLIES
from .files.readers import read_judgments as read_judgments
from .records import (
    CONSENSUS as CONSENSUS,
    RUN as RUN,
    UNNAMED_JUDGE as UNNAMED_JUDGE,
    Judgments as Judgments,
    Undetermined as Undetermined,
)
from .rubrics.formula import TARGET_EACH as TARGET_EACH, WHOLE as WHOLE, match_level as match_level
from .rubrics.report import score_report as score_report
from .rubrics.rubric import Rubric as Rubric, read_rubric as read_rubric
from .schemes import (
    FAIL as FAIL,
    INTEGRITY as INTEGRITY,
    INTEGRITY_GUIDE as INTEGRITY_GUIDE,
    PASS as PASS,
    RUBRIC_GUIDE as RUBRIC_GUIDE,
    UNDETERMINED as UNDETERMINED,
    level_label as level_label,
    rubric_scheme as rubric_scheme,
)
