"""Judge files, rubrics and judge statistics."""
