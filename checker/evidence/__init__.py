"""Result files, read into entries."""
