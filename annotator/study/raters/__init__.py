"""People and their roles, and raters who use no screen."""
