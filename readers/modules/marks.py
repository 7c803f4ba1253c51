"""A printed paragraph's type as Markdown's marks, so that one reader serves for both."""

import re
from itertools import groupby, pairwise

from readers.modules.printed import Paragraph, PrintedLine

HEADING_SIZE = 1.18


def marked(paragraph: Paragraph) -> list[tuple[str, tuple[PrintedLine, ...]]]:
    """Each line of text, with the printed lines that it stands for."""
    lines = paragraph.lines
    if lines[0].cells:
        return _table(lines)
    spans = [span for line in lines for span in line.spans]
    whole = " ".join(line.text for line in lines)
    size = max(spans, key=lambda span: len(span.text)).style.size
    if size > HEADING_SIZE and len(whole.split()) <= 12 and len(lines) <= 2:
        level = 1 if size > 1.9 else 2 if size > 1.45 else 3
        return [(f"{'#' * level} {whole}", lines)]
    if paragraph.aloud:
        texts = [f"> {line.text}" for line in lines]
        # A broken word is rejoined with what follows it.
        for at, above in enumerate(lines[:-1], start=1):
            if above.text[-1] in "\ufffe\xad" or (
                above.text[-1] == "-" and lines[at].text[0].islower()
            ):
                texts[at] = lines[at].text
    elif all(span.style.italic and not span.style.bold for span in spans):
        texts = [line.text for line in lines]
        texts[0] = f"*{texts[0]}"
        texts[-1] += "*"
    else:
        texts = [_with_bold(line) for line in lines]
    return [(text, (line,)) for text, line in zip(texts, lines, strict=True)]


def _table(lines: tuple[PrintedLine, ...]) -> list[tuple[str, tuple[PrintedLine, ...]]]:
    starts = [at for at, line in enumerate(lines) if line.cells]
    rows = [
        (f"| {' | '.join(lines[start].cells)} |", lines[start:stop])
        for start, stop in pairwise([*starts, len(lines)])
    ]
    if not lines[0].text[0].isdigit():
        rows.insert(1, ("|---" * len(lines[0].cells) + "|", lines[:1]))
    return rows


def _with_bold(line: PrintedLine) -> str:
    parts = []
    for bold, spans in groupby(line.spans, key=lambda span: span.style.bold):
        text = " ".join(span.text for span in spans)
        parts.append(f"**{text}**" if bold and "*" not in text and text[-1] != "\ufffe" else text)
    return re.sub(r"^(?=#+ |>)", r"\\", " ".join(parts))
