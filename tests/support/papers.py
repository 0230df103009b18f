"""Papers written on the spot, and short views of their claims."""

from checker.paper import read_paper
from tests.support.folders import write_folder


def document(body, preamble=""):
    return (
        f"\\documentclass{{article}}\n{preamble}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"
    )


def latex(folder, body, preamble="", files=None):
    return read_paper(write_folder(folder, {"main.tex": document(body, preamble), **(files or {})}))


def markdown(folder, text):
    return read_paper(write_folder(folder, {"paper.md": text}))


def values(paper):
    return [claim.value for claim in paper.claims]


def labels(paper):
    """{text: "row labels | column labels"} for the claims in tables."""
    return {
        claim.text: " > ".join(claim.table.row_labels)
        + " | "
        + " > ".join(claim.table.column_labels)
        for claim in paper.claims
        if claim.table
    }


def source_at(folder, claim):
    text = (folder / claim.position.file).read_bytes().decode("utf-8-sig")
    return text[claim.position.start : claim.position.end]


def write_pdf(path, pages):
    """A PDF of pages that are lists of (x, y, size, text[, matrix]), in Helvetica."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Kids [{kids}] /Count {len(pages)} >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        stream = "\n".join(
            f"BT /F {size} Tf {' '.join(map(str, turn[0] if turn else (1, 0, 0, 1)))} {x} {y} Tm "
            f"({text}) Tj ET"
            for x, y, size, text, *turn in page
        )
        objects += [
            f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents {len(objects) + 2} 0 R"
            " /Resources << /Font << /F 3 0 R >> >> >>",
            f"<< /Length {len(stream)} >>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(body)}\n%%EOF"
    path.write_bytes((body + table + trailer).encode("cp1252"))
