from .checks import CheckError as CheckError, CheckReport as CheckReport, check as check
from .statistics import (
    Estimate as Estimate,
    cohen_kappa as cohen_kappa,
    krippendorff_alpha as krippendorff_alpha,
    precision as precision,
    recall as recall,
)
from .studies import StudyView as StudyView, open_study as open_study
