"""Numbers and tables in program output."""
