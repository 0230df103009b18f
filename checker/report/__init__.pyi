from .checked_claims import (
    CheckedClaim as CheckedClaim,
    apply_point as apply_point,
    entry_place as entry_place,
    verdict_at as verdict_at,
)
from .findings import (
    ClaimGroup as ClaimGroup,
    discrepancies_by_cause as discrepancies_by_cause,
    unsupported_results as unsupported_results,
)
from .rows import (
    Row as Row,
    columns_of as columns_of,
    rows_of as rows_of,
    stress_totals as stress_totals,
)
from .submission_reports import SubmissionReport as SubmissionReport
from .summaries import summarise as summarise, summary_rows as summary_rows
