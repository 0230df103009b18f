"""The commands that draw a round and see it to its close."""
