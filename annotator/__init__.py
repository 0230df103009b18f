"""The whichrun application: studies, pages and commands."""
