from .consensus import CRITERION as CRITERION, majority as majority
from .correction import TASK_FACTS as TASK_FACTS
from .criterion_draw import draw_criteria as draw_criteria, population as population
from .files.readers import GRADES as GRADES, REPLIES as REPLIES, read_judgments as read_judgments
from .files.receipts import (
    MANIFEST as MANIFEST,
    RECEIPT as RECEIPT,
    FrozenRun as FrozenRun,
    is_unfinished as is_unfinished,
    listed_data as listed_data,
    read_object as read_object,
    tree_fields as tree_fields,
    verify_frozen_run as verify_frozen_run,
)
from .files.tree_hashes import (
    HashedTree as HashedTree,
    differences as differences,
    hash_tree as hash_tree,
)
from .formula import TARGET_EACH as TARGET_EACH, WHOLE as WHOLE, match_level as match_level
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
    FAIL as FAIL,
    INTEGRITY as INTEGRITY,
    INTEGRITY_GUIDE as INTEGRITY_GUIDE,
    PASS as PASS,
    RUBRIC_GUIDE as RUBRIC_GUIDE,
    UNDETERMINED as UNDETERMINED,
    level_label as level_label,
    rubric_scheme as rubric_scheme,
)
