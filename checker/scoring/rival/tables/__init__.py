"""A table is aligned with the facts as a whole, and its cells are then judged."""
