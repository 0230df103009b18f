from .estimates import Estimate as Estimate
from .metrics import (
    cohen_kappa as cohen_kappa,
    krippendorff_alpha as krippendorff_alpha,
    precision as precision,
    recall as recall,
)
from .reference import (
    ADJUDICATED as ADJUDICATED,
    RULES as RULES,
    choose_reference as choose_reference,
    describe_reference as describe_reference,
    reweight as reweight,
)
from .rules import (
    Point as Point,
    column as column,
    find_point as find_point,
    point_rule as point_rule,
    uncertifiable as uncertifiable,
)
from .sampling import (
    CERTIFIED as CERTIFIED,
    DISCREPANCY as DISCREPANCY,
    SET_ASIDE as SET_ASIDE,
    SPLITS as SPLITS,
    TEST as TEST,
    TUNE as TUNE,
    UNCERTIFIED as UNCERTIFIED,
    Quota as Quota,
    Stratum as Stratum,
    draw_practice as draw_practice,
    draw_strata as draw_strata,
    pick_submissions as pick_submissions,
    split_halves as split_halves,
    stratify as stratify,
    top_up as top_up,
)
from .shares.forecasts import expected_intervals as expected_intervals
from .shares.intervals import DEFAULT_SEED as DEFAULT_SEED, clopper_pearson as clopper_pearson
from .tuning import (
    best_point as best_point,
    threshold_curve as threshold_curve,
    tune_split as tune_split,
)
