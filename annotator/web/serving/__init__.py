"""The server that the pages run in."""
