"""Language-model judges: their files, rubrics and statistics."""
