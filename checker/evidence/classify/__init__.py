"""Which files are evidence."""
