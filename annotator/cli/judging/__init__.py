"""The commands that run agents, grade their runs and audit the judges."""
