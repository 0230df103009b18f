"""A language model as the judge of a whole run."""
