"""The lead's pages for submissions."""
