"""The audit of one judge."""
