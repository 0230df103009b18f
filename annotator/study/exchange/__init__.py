"""Items and labels in from users' files, and out again."""
