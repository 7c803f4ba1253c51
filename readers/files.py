"""Checks on the bytes of a file that somebody brings, by a page or by a command."""

from rules.errors import Malformed


def amount(size: int) -> str:
    return f"{size // 10**6:,} MB" if size >= 10**6 else f"{size:,} bytes"


def too_large(most: int, advice: str = "") -> str:
    return f"That file is too large: at most {amount(most)}. {advice}".strip()


def check_size(size: int, most: int, advice: str = "") -> None:
    if size > most:
        raise Malformed(too_large(most, advice))


def decode(data: bytes, advice: str = "Save it as UTF-8.") -> str:
    """The text of a UTF-8 file, without its byte order mark."""
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Malformed(f"That file is not UTF-8 text (line {line:,}). {advice}") from error
    if "\0" in text:
        raise Malformed(f"That file is not UTF-8 text. {advice}")
    return text
