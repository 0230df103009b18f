"""Agreement, weighted metrics, intervals and plots."""
