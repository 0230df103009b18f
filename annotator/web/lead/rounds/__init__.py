"""The lead's pages for rounds."""
