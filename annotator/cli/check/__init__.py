"""`whichrun check`: verdicts for the claims of one submission or many, without a study."""

from annotator.cli.check.command import check_command

__all__ = ["check_command"]
