"""LaTeX: source → tokens → expanded tokens → tree → blocks.

Not built on pylatexenc, which expands no macros and takes twice as long just to parse.
"""

from pathlib import Path

from checker.paper.formats.latex.expansion.expander import Expander
from checker.paper.formats.latex.printing.blocks import BlockPrinter
from checker.paper.formats.latex.printing.inline import InlinePrinter
from checker.paper.formats.latex.printing.references import find_labels
from checker.paper.formats.latex.tokens import tokenize
from checker.paper.formats.latex.tree import Node, build_tree
from checker.paper.formats.latex.vocabulary import CALCULATORS
from checker.paper.text.drafts import Draft
from checker.paper.text.sources import Sources
from checker.paper.text.traced import Text


def read_latex(path: Path, sources: Sources) -> list[Draft]:
    tree = build_tree(Expander(sources, path.parent).expand_file(path), sources)
    return _print(tree, find_labels(tree), sources)


def read_fragment(fragment: Text, sources: Sources) -> list[Draft]:
    """LaTeX inside another format, such as a tabular in Markdown."""
    return _print(_parse(fragment, sources), {}, sources)


def read_maths(formula: Text, sources: Sources) -> Text:
    """A formula in Markdown, whose authors write a bare % for a percent sign."""
    return InlinePrinter().text_of(_parse(formula, sources, comments=False), maths=True)


def _print(nodes: list[Node], labels: dict[str, tuple[str, str]], sources: Sources) -> list[Draft]:
    printer = BlockPrinter(labels)
    drafts = printer.print(nodes)
    for token in printer.unfollowed:
        problem = "prints from another file, whose numbers are not checked"
        if token.text in CALCULATORS:
            problem = "prints what only LaTeX can work out, which is not checked"
        sources.warn(f"\\{token.text} {problem}. Check the PDF with --paper.", token.start)
    return drafts


def _parse(fragment: Text, sources: Sources, *, comments: bool = True) -> list[Node]:
    """`fragment` must stand in the sources letter for letter."""
    start, _ = fragment[:1].source_span() or (0, 0)
    string = fragment.string if comments else fragment.string.replace("%", "％")
    tokens = tokenize(string, start, sources)
    tokens = [token._replace(text="%") if token.text == "％" else token for token in tokens]
    return build_tree(tokens, sources)
