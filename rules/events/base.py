"""What every event has."""

from typing import ClassVar

from msgspec import Struct


class Happening(Struct, frozen=True, kw_only=True, omit_defaults=True, tag=str.lower, gc=False):
    # The file in `templates/events/` that has its words.
    family: ClassVar[str] = "all"
    # For the GM's eyes: a note, or anything about a hidden monster.
    secret: bool = False

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)
