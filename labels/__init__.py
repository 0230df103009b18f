"""Label schemes, sampling and statistics, on data frames."""
