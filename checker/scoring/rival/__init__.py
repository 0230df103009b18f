"""The `rival` scorer: a value is certified only if no other entry fits the claim better.

Result files become facts (series, identities, building, catalogue). Claims become descriptions
(vocabulary, tables, sentences). A contest sets the two against each other (objections, wording,
shortlists), and `judging` runs the contests of a paper. `derived` and `suspects` take up the claims
that no fact won.
"""
