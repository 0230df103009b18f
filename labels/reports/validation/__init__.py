"""The checker's verdicts against reference labels."""
