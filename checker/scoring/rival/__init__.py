"""The `rival` scorer: a value is certified only if no other entry fits the claim better."""
