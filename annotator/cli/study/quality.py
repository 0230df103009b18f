"""`whichrun quality`."""

import click

from annotator.cli.common.options import pass_study
from annotator.cli.common.summaries import print_table, say
from annotator.study import Study
from annotator.study.audit import record_look
from annotator.study.raters.quality import round_quality
from labels.plurals import counted


@click.command("quality")
@click.argument("round_name", metavar="ROUND")
@pass_study()
def quality_command(study: Study, round_name: str) -> None:
    """Show each annotator's practice score, agreement, confusions, quick answers and drift."""
    found = round_quality(study, None, round_name)
    record_look(study, "quality", round_name)
    titles = {"agreement": "as the others", "quick": f"under {found.quick_below:.1f} s"}
    for rater in found.raters:
        say(f"{rater.name}, {counted(rater.labels, 'label')}")
        rows: list[tuple[object, ...]] = [
            ("practice", rater.practice),
            ("as their repeats", rater.repeats),
            ("as the rulings", rater.rulings),
            (titles["agreement"], rater.agreement),
            (titles["quick"], rater.quick),
            *((f"{given} for {right}", count) for given, right, count in rater.confusions),
        ]
        print_table(("measure", "count (95% interval)"), rows)
        print_table(
            ("drift", "first half", "second half", ""),
            (
                (titles.get(d.measure, d.measure), d.early, d.late, "changed" if d.clear else "")
                for d in rater.drift
            ),
        )
        say()
    if not found.raters:
        say("Nobody has labelled in this round yet.")
