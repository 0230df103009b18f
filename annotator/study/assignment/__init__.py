"""Which items each rater gets, and how far they have come."""
