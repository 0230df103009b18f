"""Two judges on the same submissions."""
