"""A study's submissions, with their papers, scores and operating points."""
