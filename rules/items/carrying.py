"""What fits in a pack."""

from dataclasses import dataclass

from rules.errors import NoRoom

BASE_SLOTS = 20
POUCH = 250


@dataclass(frozen=True)
class Load:
    slots: int
    items: int = 0
    tiny: int = 0

    pouch = POUCH

    @property
    def pouches(self) -> list[int]:
        """How full each pouch is."""
        full, rest = divmod(self.tiny, POUCH)
        return [POUCH] * full + ([rest] if rest else [])

    @property
    def used(self) -> int:
        return self.items + -(-self.tiny // POUCH)

    @property
    def overloaded(self) -> bool:
        return self.used > self.slots

    @property
    def free(self) -> int:
        return max(0, self.slots - self.used)

    @property
    def tiny_room(self) -> int:
        return 0 if self.overloaded else (self.slots - self.items) * POUCH - self.tiny

    def check_room(self, who: str, count: int, *, tiny: bool) -> None:
        room = self.tiny_room if tiny else self.free
        if count <= room:
            return
        if self.overloaded:
            raise NoRoom(
                f"{who} is overloaded, with {self.used} of {self.slots} slots used. "
                "Drop something first."
            )
        if room:
            what = f"{room:,} more {'tiny thing' if tiny else 'item'}{'s' if room > 1 else ''}"
            raise NoRoom(f"{who} has room for {what}, not {count:,}.")
        raise NoRoom(f"{who} has no room: all {self.slots} slots are used.")
