"""Which claims a round gets: the draw, top-ups and triage."""
