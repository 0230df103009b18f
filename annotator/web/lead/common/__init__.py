"""What the lead's forms share."""
