r"""Finds what each \label stands for. A reference may point to something further on."""

from checker.paper.formats.latex import vocabulary as words
from checker.paper.formats.latex.printing.blocks import BlockPrinter
from checker.paper.formats.latex.tree import Cursor, Group, Node

_NUMBERING = frozenset(["label", "caption", "captionof", "subcaption", "appendix", *words.HEADINGS])


def find_labels(nodes: list[Node]) -> dict[str, tuple[str, str]]:
    finder = _LabelFinder({})
    finder.print(nodes)
    return finder.labels


class _LabelFinder(BlockPrinter):
    """Prints no text, which is most of the work."""

    def _walk(self, nodes: list[Node]) -> None:
        cursor = Cursor(nodes)
        while cursor:
            node = cursor.pop()
            if isinstance(node, Group):
                self._group(node)
            elif node.kind == "command" and node.text in _NUMBERING:
                self._command(node, cursor)

    def _table(self, group: Group) -> None:
        outer, self._float = self._float, self._float or "Table"
        self._walk(group.nodes)
        self._float = outer
