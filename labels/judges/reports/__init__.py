"""The reports on judges."""
