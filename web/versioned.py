"""Reading a JSON file that states its format and version, with a plain refusal for each fault."""

import codecs
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

import msgspec

from rules.errors import Malformed, Refusal

T = TypeVar("T")

_UNREADABLE = (msgspec.MsgspecError, UnicodeDecodeError, RecursionError)
# A cause can quote the file.
_LONGEST_CAUSE = 300


def check_values(data: bytes, most: int, advice: str = "") -> None:
    """Refuses JSON that has too many values, before decoding it takes memory for each."""
    if data.count(b",") > most:
        raise Malformed(f"That file holds more than {most:,} values. {advice}".strip())


class _Header(msgspec.Struct):
    format: str = ""
    version: int = 0


@dataclass(frozen=True)
class Format:
    name: str
    version: int
    # What users call such a file.
    noun: str
    not_ours: str
    # What to say to a file of another of our formats, by that format's name.
    others: Mapping[str, str] = field(default_factory=dict)

    def parse(self, data: bytes, decode: Callable[[bytes, int], T]) -> T:
        """`decode` gets the JSON and its version. What it refuses is reported as damage."""
        data = data.removeprefix(codecs.BOM_UTF8)
        version = self._version_of(data)
        # PostgreSQL cannot store one. An escaped backslash before "u0000" is only text.
        if rb"\u0000" in data and rb"\u0000" in data.replace(rb"\\", b""):
            raise self._damaged("It holds a NUL character")
        with self.refusals_as_damage():
            return decode(data, version)

    @contextmanager
    def refusals_as_damage(self) -> Iterator[None]:
        try:
            yield
        except (Refusal, *_UNREADABLE) as error:
            raise self._damaged(error) from error

    def _version_of(self, data: bytes) -> int:
        try:
            header = msgspec.json.decode(data, type=_Header)
        except _UNREADABLE as error:
            ours = self.name.encode() in data[:200]
            raise (self._damaged(error) if ours else Malformed(self.not_ours)) from error
        if header.format != self.name or header.version < 1:
            raise Malformed(self.others.get(header.format, self.not_ours))
        if header.version > self.version:
            raise Malformed(
                "That file was made by a newer Searchers. Upgrade this server to load it."
            )
        return header.version

    def _damaged(self, error: Exception | str) -> Malformed:
        cause = "It is nested too deeply" if isinstance(error, RecursionError) else str(error)
        cause = cause[:_LONGEST_CAUSE].rstrip(".")
        return Malformed(f"That {self.noun} is damaged, so nothing was loaded. {cause}.")
