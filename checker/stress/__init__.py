"""Plants misattributions in a paper, in memory, and counts how many each scorer catches."""

from checker.stress.trials import StressResult, stress_submission

__all__ = ["StressResult", "stress_submission"]
