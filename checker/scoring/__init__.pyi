from .protocol import SurveyedSubmission as SurveyedSubmission
from .registry import (
    DEFAULT_POINT as DEFAULT_POINT,
    DEFAULT_SCORER as DEFAULT_SCORER,
    SCORERS as SCORERS,
    find_scorer as find_scorer,
)
from .scores import OperatingPoint as OperatingPoint, Score as Score, Trial as Trial
from .value_matches import matches as matches
