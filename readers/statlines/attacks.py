"""Routines, from a list of attacks, a list of damage, or the two matched up."""

import re
from functools import lru_cache
from itertools import pairwise

from readers.statlines.blows import NOTHING, Part, read_parts
from readers.statlines.matching import Choices, each_blow, match, real_choices
from readers.statlines.numbers import HAS_DICE, ROLLED
from readers.statlines.reading import Doubt, quoted
from readers.statlines.words import BLOWS, EFFECTS, POWERS, WEAPONS, nouns
from rules import limits
from rules.errors import Malformed
from rules.monsters.stats import BY_WEAPON, Attack, Routine

_MISSILES = frozenset("bow longbow shortbow crossbow sling javelin dart blowgun".split())
RATE = re.compile(r"(\d{1,2}) ?/ ?([12])(?![\d/-]|d\d)(?= ?\(| or|$| ?[,;]| rounds?)")
# Damage with no label of its own: "3 (1d3/1d3/1d6)", "claw/claw/bite 1-3/1-3/1-6", "2, 1d6".
DAMAGE_INSIDE = re.compile(
    rf"(?P<attacks>.*?[a-z\d])[,:;]? ?[ (]"
    rf"(?P<damage>(?:{ROLLED})(?: ?/ ?(?:{ROLLED}|\d\b))+[^()]*(?:\([^()]*\))?)\)?"
    rf"|(?P<count>\d{{1,2}}(?: [^,;:(]*)?(?: \([^()\d]*\))?)[,;:] "
    rf"(?:(?-i:[A-Z]{{1,3}}) )?(?P<after>(?:{ROLLED}).*)",
    re.IGNORECASE,
)


def read_attacks(attacks: str, damage: str, doubts: list[Doubt]) -> tuple[tuple[Routine, ...], str]:
    """The routines, and text that was no attack. Raises Malformed past a limit."""
    routines, unread, its_doubts = _remembered(attacks, damage)
    doubts += its_doubts
    return routines, unread


# The dearest field to read, and in a long roster the one that repeats most.
@lru_cache(maxsize=1024)
def _remembered(attacks: str, damage: str) -> tuple[tuple[Routine, ...], str, tuple[Doubt, ...]]:
    doubts: list[Doubt] = []
    return *_read(attacks, damage, doubts), tuple(doubts)


def _read(attacks: str, damage: str, doubts: list[Doubt]) -> tuple[tuple[Routine, ...], str]:
    inside = None if damage else DAMAGE_INSIDE.fullmatch(attacks)
    if inside and not HAS_DICE.search(inside["attacks"] or inside["count"]):
        attacks = inside["attacks"] or inside["count"]
        damage = inside["damage"] or inside["after"]
    harmless = bool(NOTHING.match(damage))
    attacks = re.sub(r"^- ?(?=\d{1,2} [a-z])", "", attacks)
    if NOTHING.match(attacks) or (harmless and not re.search(r"[^\W\d]", attacks)):
        return (), ""
    unread: list[str] = []
    hurt = _choices("" if harmless else damage, doubts, unread, is_damage=True)
    _finish_damage(hurt, doubts)
    attacks = _names_from_brackets(_per_round(attacks, hurt, doubts))
    blows = _choices(attacks, doubts, unread, counts_only=bool(hurt), alternatives=len(hurt))
    for routine_parts in hurt or blows:
        _spread_riders(routine_parts)
    if not hurt:
        blows = _either_weapon(blows)
        _share_damage(blows)
        blows = _one_weapon_at_a_time(blows)
    if harmless:
        for part in (part for choice in blows for part in choice):
            part.effect = part.effect or "special"
    matched = match(blows, hurt, doubts) if blows and hurt else blows or real_choices(hurt)
    routines = [routine for choice in matched if (routine := _routine(choice, doubts))]
    if len(routines) > limits.ROUTINES:
        raise Malformed(f"A monster has at most {limits.ROUTINES} routines to choose from.")
    return tuple(routines), ", ".join(unread)


def _finish_damage(hurt: Choices, doubts: list[Doubt]) -> None:
    for part in (part for choice in hurt[:1] for part in choice if not part.damage):
        if not nouns(part.text) & (EFFECTS | POWERS) and part.effect != "special":
            doubts.append(
                Doubt("attacks", f"{quoted(part.text)} was read as an effect, with no dice.")
            )
    for *others, last in hurt:
        # "1d6/1d6 (short bow)"
        for part in others:
            if last.text.endswith(")") and not part.name and part.damage == last.damage:
                part.name = last.name


def _spread_riders(parts: list[Part]) -> None:
    """Paralysis or drain after a routine goes with every attack, and poison only with the last."""
    *others, last = parts
    if not others or last.name or not HAS_DICE.match(last.text) or any(p.effect for p in others):
        return
    riders = re.split(r" (?:\+|&|and|plus) (?=poison)|(?<=poison) (?:\+|&|and|plus) ", last.effect)
    shared = [rider for rider in riders if re.search(r"(?i)paraly|drain", rider)]
    for part in others:
        part.effect = " + ".join(shared)
    if shared and shared != riders:
        # A rider that only some attacks have finds them by name.
        last.name = "last blow"


def _either_weapon(blows: Choices) -> Choices:
    """In "staff/sling 1d4" the slash offers a choice, where in "claw/bite" it adds an attack."""
    parts = blows[0] if len(blows) == 1 else []
    kinds = {part.name for part in parts if nouns(part.name) & WEAPONS and part.joiner in "/"}
    shared = not any(part.damage or part.count for part in parts[:-1])
    return [[part] for part in parts] if shared and 1 < len(kinds) == len(parts) else blows


def _share_damage(blows: Choices) -> None:
    for following, choice in pairwise(reversed(blows)):
        # "weapon or fist (4d10)"
        last = choice[-1]
        if not (last.damage or last.effect or nouns(last.name) & (POWERS | EFFECTS)):
            last.damage = following[0].damage if last.name and not following[0].count else None


def _per_round(attacks: str, hurt: Choices, doubts: list[Doubt]) -> str:
    """The rate "2/1" is two attacks a round, and "3/2" three in two rounds."""
    found = RATE.match(attacks)
    if not found:
        return attacks
    blows, rounds = int(found[1]), int(found[2])
    if hurt and len(hurt[0]) == blows + rounds:
        return f"{blows + rounds}{attacks[found.end() :]}"
    count = max(1, blows // rounds)
    if rounds > 1:
        doubts.append(Doubt("attacks", f"{found[0]} attacks was read as {count} a round."))
    return str(count) + re.sub(r"^ rounds?", "", attacks[found.end() :])


def _names_from_brackets(attacks: str) -> str:
    """The form "3 (claw/claw/bite)" says the same as "claw/claw/bite"."""
    found = re.fullmatch(r"(\d{1,2}) ?\(([^()]*(?:[,/]| and )[^()]*)\)", attacks)
    if not found or not nouns(found[2]) & BLOWS:
        return attacks
    parts = read_parts(found[2], [], is_damage=False, counts_only=False)
    vague = [part for part in parts if not part.count and part.name.endswith(("s", "eet"))]
    missing = int(found[1]) - sum(part.count or 1 for part in parts)
    if missing > 0 and len(vague) == 1:
        return found[2].replace(vague[0].text, f"{missing + 1} {vague[0].text}", 1)
    return attacks if missing else found[2]


def _choices(
    text: str,
    doubts: list[Doubt],
    unread: list[str],
    *,
    is_damage: bool = False,
    counts_only: bool = False,
    alternatives: int = 0,
) -> Choices:
    parts = read_parts(text, doubts, is_damage=is_damage, counts_only=counts_only)
    # "bite, bump, or spit"
    listed = parts and parts[-1].joiner == ", or" and alternatives == len(parts)
    choices: Choices = []
    for index, part in enumerate(parts):
        if not choices or part.joiner.endswith("or") or listed:
            choices.append([part])
        elif _is_rider(part):
            for earlier in choices[-1] if part.for_all else choices[-1][-1:]:
                earlier.effect = " + ".join(filter(None, (earlier.effect, part.effect)))
        elif _is_blow(part, is_damage):
            choices[-1].append(part)
        elif part.joiner == ";":
            unread += [later.text for later in parts[index:]]
            break
        else:
            unread.append(part.text)
            if part.damage:
                doubts.append(Doubt("attacks", f"{quoted(part.text)} was not taken as an attack."))
    return choices


def _is_rider(part: Part) -> bool:
    bare = part.effect and not (part.name or part.damage or part.count) and part.joiner != "/"
    written_out = part.text.lower().startswith("attack")
    return bool(bare and not written_out and (part.for_all or _lingers(part.effect)))


def _lingers(effect: str) -> bool:
    return bool(nouns(effect) & (EFFECTS | {"round"}))


def _is_blow(part: Part, is_damage: bool) -> bool:
    known = bool(nouns(part.name) & (BLOWS | POWERS)) and len(part.name.split()) <= 4
    if part.joiner == "/":
        return True
    if re.search(r"\b(?:[gscep]p|surprises?d?|regenerates?|coins?)\b", part.name):
        return False
    if part.joiner == ";":
        return bool(part.damage) and (known or not part.name)
    if is_damage:
        return known or bool(part.damage and (not part.name or HAS_DICE.match(part.text)))
    described = part.count or part.damage or (part.effect and "(" in part.text)
    return known or bool(described and len(part.name.split()) <= 4)


def _routine(parts: list[Part], doubts: list[Doubt]) -> Routine:
    return tuple(_attack(part, doubts) for part in each_blow(parts))


def _attack(part: Part, doubts: list[Doubt]) -> Attack:
    damage, effect = part.damage, part.effect
    if damage and damage.high <= 0:
        damage, effect = None, effect or "no damage"
    words = nouns(part.name)
    if not damage and "weapon" in words:
        damage = BY_WEAPON
    elif not damage and not effect and words & (POWERS | EFFECTS):
        effect = "special"
    elif not damage and (not effect or (words & BLOWS and not _is_effect(part))):
        damage = BY_WEAPON
        what = quoted(part.name) if part.name else "an attack"
        doubts.append(Doubt("attacks", f"No damage is given for {what}; {BY_WEAPON} was assumed."))
    return Attack(part.name[: limits.NAME].strip(), damage, effect[: limits.SHORT_NOTE].strip())


def _is_effect(part: Part) -> bool:
    """A bite "+ poison" lacks its dice; "touch (paralysis)" and "D paralysis" need none."""
    return not re.search(r"\+ ?[a-z]", part.text.partition("(")[0]) or part.effect not in part.text


def _one_weapon_at_a_time(blows: Choices) -> Choices:
    """Nobody swings a sword and shoots a bow in one round, though a list gives both."""
    parts = blows[0] if len(blows) == 1 else []
    shot = [bool(nouns(part.name) & _MISSILES) for part in parts]
    listed = all(part.joiner in ("", ",", ";", "/") and part.damage for part in parts)
    return [[part] for part in parts] if listed and any(shot) and not all(shot) else blows
