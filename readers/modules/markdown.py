"""Markdown as Obsidian, Google Docs, pandoc and Homebrewery write it, made plain line for line."""

import re
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.utils import EnvType
from mdit_py_plugins.front_matter import front_matter_plugin

from readers.modules import boxes, drawn_tables, inline

_PARSER = MarkdownIt("zero").enable(["fence", "blockquote", "hr", "reference", "lheading"])
_PARSER.use(front_matter_plugin).disable(["inline", "text_join"])
# Text with none of these is spared the parser.
_HAS_BLOCKS = re.compile(r"(?m)^ *(?:>|```|~~~|[-*_=] ?[-*_=] ?[-*_=]|\[.{1,200}\]:)")
_COMMENT = re.compile(
    r"(?<!\d)%%(?:(?!%%).)*+%%|<!--(?:(?!-->|<!--).)*+-->|<style>(?:(?!</?style>).)*+</style>",
    re.DOTALL,
)
_OPENS = re.compile(r" *(?:\{\{([^{}]*)|:{3,} *([^:\s].*)|<div\b([^<>]*)> *)")
_CLOSES = re.compile(r" *(?:\}\}|:{3,}|</div>) *")
_COMMAND = re.compile(r" *(?:\\(?:page|column|newpage)\w* *(?:\{.*\})?|:+|\\) *")
_LINK = re.compile(r"(?<!!)\[[^\[\]]{1,200}\]\((https?://[^\s()]{1,300})")
_TITLE = re.compile(r"(?m)^title: *[\"']?([^\"'\n].*?)[\"']?$")


def plain(text: str) -> list[str | None]:
    """A line for each of the text's. One that became part of the line above is None."""
    text = _COMMENT.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines: list[str | None] = list(text.split("\n"))
    env: EnvType = {}
    if _HAS_BLOCKS.search(text):
        _read_blocks(text, lines, env)
    kept = [at for at, line in enumerate(lines) if line is not None]
    drawn = drawn_tables.with_bars(_out_of_boxes([lines[at] or "" for at in kept]))
    for at, line in zip(kept, drawn, strict=True):
        lines[at] = line
    for filled, run in groupby(
        (at for at in kept if lines[at] is not None), lambda at: bool(lines[at])
    ):
        if filled:
            places = list(run)
            read = inline.plain("\n".join(lines[at] or "" for at in places), env)
            parts = read.split("\n", len(places) - 1)
            for index, at in enumerate(places):
                lines[at] = parts[index] if index < len(parts) else None
    return lines


def addresses(text: str) -> list[str]:
    """Where its links lead on the web, which `plain` takes out of the prose."""
    return [*dict.fromkeys(_LINK.findall(text))]


def _read_blocks(text: str, lines: list[str | None], env: EnvType) -> None:
    typed = text.split("\n")
    for token in _PARSER.parse(text, env):
        if token.level or not token.map:
            continue
        start, end = token.map
        own = typed[start:end]
        if token.type == "front_matter" and re.match(r"\s*[\w-]+:", token.content):
            if not re.search(r"(?m)^(?:#+ )?\d+\. |^## ", token.content):
                title = None if re.search(r"(?m)^# ", text) else _TITLE.search(token.content)
                lines[start:end] = [f"# {title[1]}" if title else "", *[""] * (len(own) - 1)]
        elif token.type == "fence" and len(own) > 1 and own[-1].strip().startswith(token.markup):
            # A row of tildes in plain text is a rule.
            if token.info.strip() or token.markup[0] == "`":
                lines[start:end] = ["", *boxes.fence(token.info.strip(), own[1:-1]), ""]
        elif token.type == "blockquote_open":
            lines[start:end] = boxes.quote(own)
        elif token.type == "hr" and "-" not in token.markup:
            lines[start] = ""
        elif token.type == "heading_open" and len(own) == 2 and _is_a_title(own[0]):
            lines[start:end] = [f"{'#' * int(token.tag[1])} {own[0].strip()}", ""]
    for target in env.get("references", {}).values():
        # "[Trap]: poison" has the same shape.
        if re.search(r"[:/#]|\.\w", target["href"]):
            start, end = target["map"]
            lines[start:end] = [""] * (end - start)


def _is_a_title(line: str) -> bool:
    return len(line) < 70 and not re.search(r"^#|\||\{\{|\}\}|[.,]$|\S  +\S", line.strip())


def _out_of_boxes(lines: list[str]) -> list[str]:
    """Homebrewery's blocks, and pandoc's and HTML's divisions."""
    made: list[str] = []
    # Whether the text is read aloud at each depth; None where a box is only for layout.
    depths: list[bool | None] = [None]
    for line in lines:
        if opens := _OPENS.fullmatch(line):
            kind = opens[opens.lastindex or 0]
            kind, _, words = kind.partition(" ") if opens[1] and '"' not in kind else (kind, "", "")
            aside = re.search(r"(?i)note|monster|secret|\b[gd]m\b", kind)
            aloud = False if aside or depths[-1] is False else boxes.is_aloud(kind) or depths[-1]
            depths.append(aloud)
            made.append(boxes.line_in(words, aloud=bool(aloud)))
        elif len(depths) > 1 and _CLOSES.fullmatch(line):
            depths.pop()
            made.append("")
        elif _COMMAND.fullmatch(line):
            made.append("")
        else:
            closes = len(depths) > 1 and line.rstrip().endswith("}}") and "{{" not in line
            text = (line.rstrip()[:-2] if closes else line).replace("** :: ", "** ")
            if re.match(r"#{1,6} +\W*\d", text):
                # A box that was never closed ends with its room.
                depths[1:] = [None] * (len(depths) - 1)
            made.append(text if depths[-1] is None else boxes.line_in(text, aloud=depths[-1]))
            if closes:
                depths.pop()
    return made
