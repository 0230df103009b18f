from .checks import CheckError as CheckError, CheckReport as CheckReport, check as check
