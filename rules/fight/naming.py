"""Names in a fight. Those in view are numbered as if the hidden were not there."""

from collections.abc import Container, Iterable
from itertools import count, product
from string import ascii_uppercase

from msgspec.structs import replace

from rules.events import Revealed
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Place


def free_name(taken: Container[str], base: str, *, numbered: bool) -> str:
    """In a fight numbers are never reused, since nobody is ever dropped from its list."""
    if not numbered and base not in taken and f"{base} 1" not in taken:
        return base
    number = 2 if base in taken else 1
    while f"{base} {number}" in taken:
        number += 1
    return f"{base} {number}"


def in_view(scene: Scene, base: str, *, numbered: bool) -> str:
    """A name for someone that the players see. A hidden monster that has it gives it up."""
    known = {name for name, combatant in scene.by_name.items() if not combatant.unnamed}
    name = free_name(known, base, numbered=numbered)
    if holder := scene.by_name.get(name):
        _rename(scene, holder, in_hiding(scene, _base_of(scene, holder), lettered=True))
    return name


def in_hiding(scene: Scene, base: str, *, lettered: bool) -> str:
    if not lettered and base not in scene.by_name:
        return base
    names = (
        f"{base} {''.join(letters)}"
        for length in count(1)
        for letters in product(ascii_uppercase, repeat=length)
    )
    return next(name for name in names if name not in scene.by_name)


def reveal(scene: Scene, combatant: Combatant) -> None:
    if combatant.unnamed:
        _rename(scene, combatant, in_view(scene, _base_of(scene, combatant), numbered=False))
    combatant.hidden = combatant.unnamed = False
    scene.events.append(Revealed(combatant.name))


def _base_of(scene: Scene, combatant: Combatant) -> str:
    return combatant.name if combatant.kind is None else scene.fight.kinds[combatant.kind].name


def _rename(scene: Scene, combatant: Combatant, name: str) -> None:
    fight, old = scene.fight, combatant.name

    def renamed(places: Iterable[Place]) -> list[Place]:
        return [replace(place, name=name) if place.name == old else place for place in places]

    combatant.name = name
    scene.by_name = {other.name: other for other in fight.combatants}
    fight.order, fight.kept = renamed(fight.order), renamed(fight.kept)
    fight.missed = tuple(renamed(fight.missed))
