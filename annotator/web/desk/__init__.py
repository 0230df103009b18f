"""The pages of annotators and adjudicators."""
