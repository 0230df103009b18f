from .trials import StressResult as StressResult, stress_submission as stress_submission
