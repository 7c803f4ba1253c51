"""Routines, from a list of attacks, a list of damage, or the two matched up."""

import re
from copy import copy

from rules import limits
from rules.errors import Malformed
from rules.monsters import BY_WEAPON, Attack, Routine
from rules.statlines.blows import NOTHING, Part, read_parts
from rules.statlines.numbers import HAS_DICE, ROLLED
from rules.statlines.reading import Doubt, quoted
from rules.statlines.words import BLOWS, EFFECTS, POWERS, nouns

Choices = list[list[Part]]

RATE = re.compile(r"(\d{1,2}) ?/ ?([12])(?![\d/-]|d\d)(?= ?\(| or|$| ?[,;]| rounds?)")
# Damage with no label of its own: "3 (1d3/1d3/1d6)", "claw/claw/bite 1-3/1-3/1-6", "2, 1d6".
DAMAGE_INSIDE = re.compile(
    rf"(?P<attacks>.*?[a-z\d])[,:;]? ?[ (](?P<damage>(?:{ROLLED})(?: ?/ ?(?:{ROLLED}|\d\b))+[^()]*)\)?"
    rf"|(?P<count>\d{{1,2}}(?: [^,;:]*)?)[,;:] (?:(?-i:[A-Z]{{1,3}}) )?(?P<after>(?:{ROLLED}).*)",
    re.IGNORECASE,
)


def read_attacks(attacks: str, damage: str, doubts: list[Doubt]) -> tuple[tuple[Routine, ...], str]:
    """The routines, and text that was no attack. Raises Malformed past a limit."""
    if not damage and (inside := DAMAGE_INSIDE.fullmatch(attacks)):
        if not HAS_DICE.search(inside["attacks"] or inside["count"]):
            attacks = inside["attacks"] or inside["count"]
            damage = inside["damage"] or inside["after"]
    harmless = bool(NOTHING.match(damage))
    if NOTHING.match(attacks) or (harmless and not re.search(r"[^\W\d]", attacks)):
        return (), ""
    unread: list[str] = []
    hurt = _choices("" if harmless else damage, doubts, unread, is_damage=True)
    for part in (part for choice in hurt[:1] for part in choice if not part.damage):
        if not nouns(part.text) & (EFFECTS | POWERS) and part.effect != "special":
            doubts.append(
                Doubt("attacks", f"{quoted(part.text)} was read as an effect, with no dice.")
            )
    attacks = _names_from_brackets(_per_round(attacks, hurt, doubts))
    blows = _choices(attacks, doubts, unread, counts_only=bool(hurt), alternatives=len(hurt))
    if harmless:
        for part in (part for choice in blows for part in choice):
            part.effect = part.effect or "special"
    matched = _match(blows, hurt, doubts) if blows and hurt else blows or _real_choices(hurt)
    routines = [routine for choice in matched if (routine := _routine(choice, doubts))]
    if len(routines) > limits.ROUTINES:
        raise Malformed(f"A monster has at most {limits.ROUTINES} routines to choose from.")
    return tuple(routines), ", ".join(unread)


def _per_round(attacks: str, hurt: Choices, doubts: list[Doubt]) -> str:
    """ "2/1" is two attacks a round, and "3/2" three in two rounds."""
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
    """ "3 (claw/claw/bite)" says the same as "claw/claw/bite"."""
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


def _real_choices(hurt: Choices) -> Choices:
    """ "1d6 or by weapon" is one attack, not two to choose from."""
    return hurt[:1] + [choice for choice in hurt[1:] if len(choice) > 1 or not choice[0].by_weapon]


def _match(blows: Choices, hurt: Choices, doubts: list[Doubt]) -> Choices:
    if len(hurt) > len(blows):
        hurt = _real_choices(hurt)
    every_blow = [part for choice in blows for part in choice]
    every_hurt = [part for choice in hurt for part in choice]
    if any(len(choice) > 1 and choice[1].joiner == "," for choice in blows[1:]):
        doubts.append(Doubt("attacks", "Everything after “or” was read as another routine."))
    named = any(_alike(blow, one) for blow in every_blow for one in every_hurt)
    if named and not (len(blows) == len(hurt) == 1 and len(every_hurt) == _total(every_blow) > 1):
        return _match_by_name(blows, every_hurt, doubts)
    if len(hurt) == 1 and len(blows) > 1 and len(every_hurt) == len(every_blow) > _total(blows[0]):
        remaining = iter(every_hurt)
        return [[_joined(blow, next(remaining)) for blow in choice] for choice in blows]
    if named and all(any(_alike(blow, one) for one in every_hurt) for blow in every_blow):
        if not all(_alike(*pair) for pair in zip(_each(every_blow), every_hurt, strict=False)):
            return _match_by_name(blows, every_hurt, doubts)
    matched = [_match_in_order(*pair, doubts) for pair in zip(blows, hurt, strict=False)]
    for choice in blows[len(hurt) :]:
        shares = len(hurt[-1]) == 1 and not nouns(choice[0].name) & (POWERS - {"spit"})
        matched.append([_joined(blow, hurt[-1][0]) for blow in choice] if shares else choice)
    return matched + hurt[len(blows) :]


def _alike(blow: Part, hurt: Part) -> bool:
    ours, theirs = nouns(blow.name), nouns(hurt.name or hurt.effect)
    return not hurt.by_weapon and any(
        one.endswith(other) or one.startswith(other)
        for one in ours
        for other in theirs
        if len(other) > 2
    )


def _match_by_name(blows: Choices, hurt: list[Part], doubts: list[Doubt]) -> Choices:
    every_blow = [part for choice in blows for part in choice]
    spare = [one for one in hurt if not any(_alike(blow, one) for blow in every_blow)]
    used: list[Part] = []
    matched: Choices = []
    for choice in blows:
        matched.append([])
        for blow in map(copy, choice):
            own = [one for one in hurt if _alike(blow, one)]
            own.sort(key=lambda one: (-len(nouns(one.name) & nouns(blow.name)), not one.damage))
            if not own and spare and not nouns(blow.name) & POWERS:
                own = [spare.pop(0)]
            if own and not (own[0].damage or own[0].effect) and nouns(own[0].name) <= BLOWS:
                # "1d2 claw or bite"
                own = [_joined(own[0], hurt[max(0, hurt.index(own[0]) - 1)])]
            # "1 bite + hug" with "2d6 hug": the hug is no attack of its own.
            for rider in [
                one for one in spare if nouns(blow.effect) & nouns(one.name + " " + one.effect)
            ]:
                blow.effect = rider.text
                spare.remove(rider)
            if len(own) == blow.count and all(one.damage for one in own):
                matched[-1] += [_joined(blow, one, count=1) for one in own]
                used += own
            else:
                matched[-1].append(_joined(blow, own[0]) if own else blow)
                used += own[:1]
    for one in hurt:
        left_out = one in spare or (one not in used and any(_alike(b, one) for b in every_blow))
        if left_out and one.damage and not one.by_weapon:
            doubts.append(Doubt("attacks", f"No attack was found for {quoted(one.text)}."))
    return matched


def _match_in_order(blows: list[Part], hurt: list[Part], doubts: list[Doubt]) -> list[Part]:
    each_blow, each_hurt = _each(blows), _each(hurt)
    if len(each_blow) == len(each_hurt):
        return [_joined(*pair, count=1) for pair in zip(each_blow, each_hurt, strict=True)]
    uncounted = len(blows) == 1 and not blows[0].count
    if uncounted and each_hurt:
        blow = copy(blows[0])
        blow.count = len(each_hurt)
        return [_joined(blow, one, count=1) for one in each_hurt]
    if len(blows) == len(hurt):
        return [_joined(*pair, count=pair[1].count) for pair in zip(blows, hurt, strict=True)]
    if len(each_hurt) == 1:
        return [b if nouns(b.name) & POWERS else _joined(b, hurt[0]) for b in blows]
    doubts.append(
        Doubt(
            "attacks",
            f"The number of attacks ({len(each_blow)}) and of damage rolls ({len(each_hurt)}) "
            "differ; they were matched in order.",
        )
    )
    each_hurt += hurt[-1:] * len(each_blow)
    return [_joined(*pair, count=1) for pair in zip(each_blow, each_hurt, strict=False)]


def _total(parts: list[Part]) -> int:
    total = sum(1 if part.count is None else part.count for part in parts)
    if total > limits.ATTACKS:
        raise Malformed(f"{total:,} attacks are too many: at most {limits.ATTACKS} a round.")
    return total


def _each(parts: list[Part]) -> list[Part]:
    _total(parts)
    return [part for part in parts for _ in range(1 if part.count is None else part.count)]


def _joined(blow: Part, hurt: Part, count: int | None = None) -> Part:
    vague = blow.effect.lower() == "special" or (hurt.effect and not nouns(blow.effect) & EFFECTS)
    if vague or nouns(blow.effect) <= nouns(hurt.effect):
        effect = hurt.effect or blow.effect
    else:
        effect = " + ".join(filter(None, (blow.effect, hurt.effect)))
    name = blow.name if blow.name not in ("", "weapon") else hurt.name or blow.name
    damage = hurt.damage or blow.damage
    if damage and nouns(effect) and nouns(effect) <= nouns(name):
        effect = ""
    return Part(blow.joiner, blow.text, count or blow.count, name, damage, effect)


def _routine(parts: list[Part], doubts: list[Doubt]) -> Routine:
    return tuple(_attack(part, doubts) for part in _each(parts))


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
