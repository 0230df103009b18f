"""From a study's store to its report. These modules load pandas, so import them when needed."""
