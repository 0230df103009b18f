"""An [[accept]] block for each open discrepancy, to be copied into whichrun.toml."""

import json
from collections.abc import Sequence

from annotator.render.cells import one_line
from annotator.render.check.phrases import claim_place, claim_subject
from checker.report import SubmissionReport


def as_toml(reports: Sequence[SubmissionReport]) -> str:
    return "".join(
        f"\n# {one_line(f'{report.label}, {claim_place(checked.claim)}')}: "
        f"{one_line(''.join(claim_subject(checked.claim, 40)))}\n"
        f"[[accept]]\nid = {json.dumps(checked.id)}\nprinted = {checked.value!r}\n"
        f'expected = {checked.expected}\nreason = ""\n'
        for report in reports
        for checked in report.claims
        if checked.discrepancy and not checked.accepted
    )
