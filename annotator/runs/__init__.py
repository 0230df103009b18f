"""Running an agent blind on a task, and grading the run. Neither needs a study."""
