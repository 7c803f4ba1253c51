"""Stat lines written so that the grammar reads them back."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from readers.statlines.armour import EITHER_WAY
from readers.statlines.fields import read_hit_dice, read_routines
from readers.statlines.names import Heading, read_heading
from readers.statlines.powers import empowered
from readers.statlines.reading import Direction, Doubt
from readers.statlines.words import MINDLESS
from rules.errors import Malformed
from rules.monsters.stats import Attack, Monster, Routine
from rules.nouns import plural, singular


def format_hit_dice(monster: Monster) -> str:
    hit_dice, dice = monster.hit_dice, monster.hp_dice
    plain = str(hit_dice) if -hit_dice.bonus <= hit_dice.count or hit_dice.count < 1 else ""
    plain = plain or str(hit_dice.hp_dice)
    if not dice:
        return plain
    if not dice.count:
        return f"{plain} (always {dice} hp)"
    try:
        if read_hit_dice(str(dice)) == (hit_dice, dice):
            return str(dice)
    except Malformed:
        pass
    return f"{plain} ({dice} hp)"


def format_routines(routines: Sequence[Routine]) -> str:
    written = (
        ", ".join(_blows(attack, len(list(alike))) for attack, alike in groupby(routine))
        for routine in routines
    )
    return " or ".join(written) or "none"


def _blows(attack: Attack, count: int) -> str:
    if not attack.name and not attack.effect:
        return (
            f"{count} × {attack.damage}"
            if count > 1 and _is_rolled(attack)
            else _bare(attack, count)
        )
    name = attack.name or "attack"
    if count > 1:
        name = f"{count} {plural(name)}" if singular(plural(name)) == name else f"{count} × {name}"
    # "1d8 + 1 hug" would be read as a bonus.
    plus = " plus " if attack.effect[:1].isdigit() else " + "
    hurt = plus.join(str(part) for part in (attack.damage, attack.effect) if part)
    if attack.effect and not attack.damage and not _reads_back(f"{name} ({hurt})", attack):
        hurt = f"effect: {hurt}"
    return f"{name} ({hurt})" if hurt else name


def _is_rolled(attack: Attack) -> bool:
    return bool(attack.damage and attack.damage.count)


def _bare(attack: Attack, count: int) -> str:
    if _is_rolled(attack):
        return str(attack.damage)
    return f"{f'{count} attacks' if count > 1 else 'attack'} ({attack.damage or 'special'})"


def _reads_back(text: str, attack: Attack) -> bool:
    try:
        return {blow for routine in read_routines(text) for blow in routine} == {attack}
    except Malformed:
        return False


def format_monster(monster: Monster, direction: Direction | None = None) -> str:
    """One line, with both ACs unless a direction is given."""
    fields = [_armour(monster, direction), f"HD {format_hit_dice(monster)}"]
    if monster.hp:
        fields.append(f"hp {', '.join(map(str, monster.hp))}")
    fields.append(f"Atk {format_routines(monster.routines)}")
    if monster.movement:
        fields.append(f"MV {monster.movement}")
    if monster.fearless != bool(MINDLESS.search(monster.name)):
        fields.append(f"Fearless: {'yes' if monster.fearless else 'no'}")
    doubts: list[Doubt] = []
    bare = replace(monster, powers=(), source="")
    if empowered(bare, doubts) != replace(monster, source="") or doubts:
        fields.append(f"Powers played: {', '.join(map(str, monster.powers)) or 'none'}")
    if monster.notes:
        fields.append(f"Notes: {monster.notes}")
    plain = read_heading(f"{monster.name}: ") == Heading(monster.name)
    name = monster.name if plain else f"“{monster.name}”"
    return " ".join(f"{name}: {'; '.join(fields)}".split())


def _armour(monster: Monster, direction: Direction | None) -> str:
    descending, ascending = monster.ac_descending, monster.ac_ascending
    if direction == "ascending":
        return f"AC {ascending}" if ascending >= EITHER_WAY else f"AAC {ascending}"
    if direction == "descending":
        return f"AC {descending}" if descending <= EITHER_WAY else f"DAC {descending}"
    if descending > EITHER_WAY:
        return f"AC {descending}; AAC {ascending}"
    return f"AC {descending} [{ascending}]"
