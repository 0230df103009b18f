"""The one reader of users' tables: `files` gives rows of text, `table` gives typed columns."""
