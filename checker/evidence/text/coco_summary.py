"""The summary that pycocotools prints, under the names that papers use: AP, AP50, AR100."""

from checker.evidence.fields import cell_context
from checker.evidence.text.line_templates import Form
from checker.patterns import regex

HINT = b"@[ IoU="
_LINE = regex(
    r"\((?P<name>A[PR])\) @\[ IoU=(?P<iou>[\d.]+)(?P<range>:[\d.]+)? *\| area= *(?P<area>\w+) "
    r"\| maxDets= *(?P<most>\d+)[^\]]*\] = *"
)


def read_summary_line(line: str, offsets: list[int]) -> Form | None:
    """The contexts of the numbers at `offsets`."""
    if not (found := _LINE.search(line)):
        return None
    name = found["name"]
    if not found["range"]:
        name += found["iou"].removeprefix("0.").ljust(2, "0")
    elif name == "AR" and found["area"] == "all":
        name += found["most"]
    name += "" if found["area"] == "all" else f" {found['area']}"

    def keys(offset: int) -> tuple[str, ...]:
        if offset >= found.end():
            return (name,)
        return ("settings", "maxDets" if offset >= found.start("most") else "IoU threshold")

    return Form(tuple(cell_context(keys(offset), ()) for offset in offsets))
