from .errors import CheckError as CheckError
from .submission import Checked as Checked, check_submission as check_submission
