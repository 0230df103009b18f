"""`import`: from users' files to rounds, labels and rulings. It starts at `imports`."""
