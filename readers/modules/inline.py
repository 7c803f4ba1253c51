"""Markdown within a paragraph as its words: no escapes, links or attributes. Emphasis stays."""

import re
from collections.abc import Callable, Iterable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType
from mdit_py_plugins.attrs import attrs_plugin

_MARKED = re.compile(r"[\\`{]|\][(\[]|\[\[|==|<https?:|\^|\w--")
_FILE = re.compile(r"(?i)\.(?:png|jpe?g|gif|webp|svg|avif|bmp|pdf)\b|^image ?\d*$")
_PAGE_FURNITURE = re.compile(r"pageNumber|footnote|watercolor|imageMask|artist|logo")
# A longer paragraph is read in parts, since the parser's time grows faster than its length.
_PART = re.compile(r"(?s).{1,3000}(?:\Z|\n)|.{1,3000} |.{1,3000}")


def _linked(found: re.Match[str]) -> str:
    target, _, shown = found[2].replace("\\|", "|").partition("|")
    if found[1] and _FILE.search(target):
        return ""
    return shown or re.split(r"[/#^]", target)[-1]


def _in_braces(found: re.Match[str]) -> str:
    return "" if _PAGE_FURNITURE.match(found[1]) else _read(found[2] or "", {})


# What Obsidian and Homebrewery add, for which there are no plug-ins.
_DIALECTS: dict[str, tuple[str, Callable[[re.Match[str]], str]]] = {
    "wikilink": (r"(!?)\[\[([^\[\]\n]{1,300})\]\]", _linked),
    "highlight": (r"==(?=[^\s=])([^=\n]{1,600})==", lambda found: _read(found[1], {})),
    "block_id": (r"(?m)(?<!\S)\^[A-Za-z0-9-]{2,40} *$", lambda found: ""),
    "braces": (r'\{\{((?:"[^"\n]{0,99}"|[^\s{}"]){0,200})(?: ([^{}]{0,600}))?\}\}', _in_braces),
    "style": (r"\{(?:: ?)?(?:[#.][a-zA-Z]|[a-z,-]{2,30}[:=]\S)[^{}]{0,300}\}", lambda found: ""),
}


def _rule(pattern: str, words: Callable[[re.Match[str]], str]) -> Callable[..., bool]:
    compiled = re.compile(pattern)

    def rule(state: StateInline, silent: bool) -> bool:
        found = compiled.match(state.src, state.pos, state.posMax)
        if found:
            if not silent:
                state.push("text", "", 0).content = words(found)
            state.pos = found.end()
        return bool(found)

    return rule


_PARSER = MarkdownIt("zero").enable(["escape", "link", "image", "backticks", "autolink"])
_PARSER.use(attrs_plugin, spans=True)
for _name, _dialect in _DIALECTS.items():
    _PARSER.inline.ruler.before("link", _name, _rule(*_dialect))


def plain(paragraph: str, env: EnvType) -> str:
    """`env` has the targets of links by reference."""
    if not _MARKED.search(paragraph):
        return paragraph
    # The parser would drop the indent after a hard break.
    paragraph = re.sub(r"(?m)(?<!\\)\\$", "", paragraph)
    text = "".join(_read(part, env) for part in _PART.findall(paragraph))
    # Pandoc's dashes.
    return re.sub(r"(?<=\w)---?(?=\w)", lambda dash: "–—"[len(dash[0]) - 2], text)


def _read(text: str, env: EnvType) -> str:
    return _words(_PARSER.inline.parse(text, _PARSER, env, []))


def _words(tokens: Iterable[Token]) -> str:
    return "".join(map(_word, tokens))


def _word(token: Token) -> str:
    if token.type == "image":
        described = _words(token.children or ())
        return f"({described})" if described and not _FILE.search(described) else ""
    if token.type == "code_inline":
        return _code(token.content)
    # These would make a cell or a passage to read aloud.
    return token.markup if token.markup in ("\\|", "\\>") else token.content


def _code(code: str) -> str:
    """Obsidian's plug-ins roll dice and start fights from these."""
    if found := re.fullmatch(r"dice[-+\w]{0,4}: *([^|]*)(?:\|.*)?", code):
        return f"Roll on {_read(found[1], {})}" if "[[" in code else found[1]
    if code.startswith("encounter:"):
        return code.removeprefix("encounter:").replace(":", "").strip()
    return code
