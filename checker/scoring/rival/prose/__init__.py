"""Numbers in prose get their words and neighbours, and lean on the tables before the files."""
