"""What an annotator may see, and the seals that keep the rest from them."""
