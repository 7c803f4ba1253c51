"""Giving each attack its damage, where the two are printed apart."""

from copy import copy

from readers.statlines.blows import Part
from readers.statlines.reading import Doubt, quoted
from readers.statlines.words import BLOWS, EFFECTS, POWERS, nouns
from rules import limits
from rules.errors import Malformed

# The routines to choose from, each a list of parts.
Choices = list[list[Part]]


def real_choices(hurt: Choices) -> Choices:
    """The damage "1d6 or by weapon" is one attack, not two to choose from."""
    return hurt[:1] + [choice for choice in hurt[1:] if len(choice) > 1 or not choice[0].by_weapon]


def match(blows: Choices, hurt: Choices, doubts: list[Doubt]) -> Choices:
    if len(hurt) > len(blows):
        hurt = real_choices(hurt)
    every_blow = [part for choice in blows for part in choice]
    every_hurt = [part for choice in hurt for part in choice]
    if any(len(choice) > 1 and choice[1].joiner == "," for choice in blows[1:]):
        doubts.append(Doubt("attacks", "Everything after “or” was read as another routine."))
    named = any(_alike(blow, hurt) for blow in every_blow for hurt in every_hurt)
    if named and not _is_blow_by_blow(blows, hurt):
        return _match_by_name(blows, every_hurt, doubts)
    if len(hurt) == 1 and len(blows) > 1 and len(every_hurt) == len(every_blow) > _total(blows[0]):
        # "butt or trample" with "2d6/3d8"
        remaining = iter(every_hurt)
        return [[_joined(blow, next(remaining)) for blow in choice] for choice in blows]
    matched = [_match_in_order(*pair, doubts) for pair in zip(blows, hurt, strict=False)]
    for choice in blows[len(hurt) :]:
        shares = len(hurt[-1]) == 1 and not nouns(choice[0].name) & (POWERS - {"spit"})
        matched.append([_joined(blow, hurt[-1][0]) for blow in choice] if shares else choice)
    return matched + hurt[len(blows) :]


def _is_blow_by_blow(blows: Choices, hurt: Choices) -> bool:
    """Whether there is a damage for every blow, and none is named for another."""
    if not len(blows) == len(hurt) == 1 or len(hurt[0]) != _total(blows[0]):
        return False
    pairs = zip(each_blow(blows[0]), hurt[0], strict=True)
    return all(
        _alike(blow, hurt) or not any(_alike(other, hurt) for other in blows[0])
        for blow, hurt in pairs
    )


def _alike(blow: Part, hurt: Part) -> bool:
    ours, theirs = nouns(blow.name), nouns(hurt.name or hurt.effect)
    return not hurt.by_weapon and any(
        noun.endswith(other) or noun.startswith(other)
        for noun in ours
        for other in theirs
        if len(other) > 2
    )


def _match_by_name(blows: Choices, hurt: list[Part], doubts: list[Doubt]) -> Choices:
    every_blow = [part for choice in blows for part in choice]
    spare = [
        combatant for combatant in hurt if not any(_alike(blow, combatant) for blow in every_blow)
    ]
    used: list[Part] = []
    matched: Choices = []
    for choice in blows:
        matched.append([])
        for blow in map(copy, choice):
            own = [combatant for combatant in hurt if _alike(blow, combatant)]
            own.sort(key=lambda hurt: (-len(nouns(hurt.name) & nouns(blow.name)), not hurt.damage))
            if not own and spare and not nouns(blow.name) & POWERS:
                own = [spare.pop(0)]
            if own and not (own[0].damage or own[0].effect) and nouns(own[0].name) <= BLOWS:
                # "1d2 claw or bite"
                own = [_joined(own[0], hurt[max(0, hurt.index(own[0]) - 1)])]
            # "1 bite + hug" with "2d6 hug": the hug is no attack of its own.
            for rider in [
                hurt for hurt in spare if nouns(blow.effect) & nouns(hurt.name + " " + hurt.effect)
            ]:
                blow.effect = rider.text
                spare.remove(rider)
            if len(own) == blow.count and all(hurt.damage for hurt in own):
                matched[-1] += [_joined(blow, hurt, count=1) for hurt in own]
                used += own
            else:
                matched[-1].append(_joined(blow, own[0]) if own else blow)
                used += own[:1]
    for combatant in hurt:
        left_out = combatant in spare or (
            combatant not in used and any(_alike(b, combatant) for b in every_blow)
        )
        if left_out and combatant.damage and not combatant.by_weapon:
            doubts.append(Doubt("attacks", f"No attack was found for {quoted(combatant.text)}."))
    return matched


def _match_in_order(blows: list[Part], hurt: list[Part], doubts: list[Doubt]) -> list[Part]:
    singles, rolls = each_blow(blows), each_blow(hurt)
    if len(singles) == len(rolls):
        return [_joined(*pair, count=1) for pair in zip(singles, rolls, strict=True)]
    # "2 claws, 1 bite, breath" with "1-6/1-6/3-18"
    loosed = [blow for blow in blows if nouns(blow.name) & {"breath", "gaze"}]
    struck = [blow for blow in blows if blow not in loosed]
    if loosed and _total(struck) == len(rolls):
        return _match_in_order(struck, hurt, doubts) + loosed
    uncounted = len(blows) == 1 and not blows[0].count
    if uncounted and rolls:
        blow = copy(blows[0])
        blow.count = len(rolls)
        return [_joined(blow, hurt, count=1) for hurt in rolls]
    if len(blows) == len(hurt):
        return [_joined(*pair, count=pair[1].count) for pair in zip(blows, hurt, strict=True)]
    if len(rolls) == 1:
        return [b if nouns(b.name) & POWERS else _joined(b, hurt[0]) for b in blows]
    doubts.append(
        Doubt(
            "attacks",
            f"The number of attacks ({len(singles)}) and of damage rolls ({len(rolls)}) "
            "differ; they were matched in order.",
        )
    )
    rolls += hurt[-1:] * len(singles)
    return [_joined(*pair, count=1) for pair in zip(singles, rolls, strict=False)]


def _total(parts: list[Part]) -> int:
    total = sum(1 if part.count is None else part.count for part in parts)
    if total > limits.ATTACKS:
        raise Malformed(f"{total:,} attacks are too many: at most {limits.ATTACKS} a round.")
    return total


def each_blow(parts: list[Part]) -> list[Part]:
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
