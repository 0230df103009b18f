"""Labels and rulings, as they are given on a screen."""
