"""The `rival` scorer: which fact does each number stand for, and has that fact its value?

A table is aligned with the facts as a whole (`sheets`, `alignment`), and its cells are then judged
(`cells`). A number in prose gets its words (`sentences`) and is looked for among the paper's cells,
then among the facts (`contest`, `prose`). `spreads` follow their means, and `derived` values their
operands. docs/how-it-works.md explains the rules.
"""
