"""The stores of experiment trackers, tuners and evaluation frameworks."""
