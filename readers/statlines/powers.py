"""Giving a monster the powers that its name, attacks and notes tell of."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import get_args

from msgspec.structs import replace

from readers.statlines.casting import SOME_SPELL
from readers.statlines.creatures import is_undead
from readers.statlines.phrases import Finding, find_powers, left_to_the_gm
from readers.statlines.reading import Doubt, quoted
from readers.statlines.spell_lists import find_lists, rewritten
from readers.statlines.terms import HALVES, OWN_HP, RECHARGE, breath_in, has_terms, with_terms
from readers.statlines.tidying import Tidy, one_line
from readers.statlines.words import BLOWS, nouns
from rules import limits
from rules.errors import Malformed
from rules.monsters import powers
from rules.monsters.powers import EVERY_ATTACK, Power, RiderKind
from rules.monsters.stats import Attack, Monster, Routine

_RIDERS = get_args(RiderKind)
_AREA = re.compile(r"breath|gaze|spray|cloud|spore|blast|wail|scream|\bsong\b|gas\b", re.IGNORECASE)
_SPELL = re.compile(r"(?:by |per |casts? |an? )?(?:spells?|magic)\b(?! \w)", re.IGNORECASE)
# Basic Fantasy marks the AC of what only silver, or only magic, can hit.
_MARKED_AC = re.compile(r"(?:^|; )\((?P<letter>[sm])\)(?= \(|;|$)")
_DAGGER = re.compile(r"(?i)\b(?:ac|armou?r ?class)\W{0,4}\d+ ?([†‡])")
_TROLL = Power("regeneration", amount=3)


def empowered(monster: Monster, doubts: list[Doubt], told: str = "") -> Monster:
    """`told` is more prose about it. A breath gains a routine, and named spells lose theirs."""
    found = [*_by_name_and_marks(monster), *find_powers(_plain(monster.notes)), *find_powers(told)]
    routines = _breaths_apart(monster.routines)
    found = list(_terms_placed(found, routines))
    routines = _with_breaths(_without_spells(routines, found), found)
    breaths = list(_breaths(routines, found))
    doubts += _unplayed(routines, {breath.name for breath in breaths})
    routines, riders = _riders(routines, {breath.name for breath in breaths}, found, doubts)
    doubts += [Doubt("powers", finding.doubt) for finding in found if finding.doubt]
    others = [
        finding.power
        for finding in found
        if finding.power and finding.power.kind not in (*_RIDERS, "breath")
    ]
    held = tuple(dict.fromkeys([*riders, *breaths, *_settled(others, monster.name, doubts)]))
    if len(held) > powers.MOST:
        doubts.append(Doubt("powers", f"Only the first {powers.MOST} powers were kept."))
    return replace(monster, routines=routines, powers=held[: powers.MOST])


def corrected(before: Monster | None, after: Monster) -> Monster:
    """A monster as a form leaves it. Tags that were left alone follow its other fields.

    Raises Malformed for a tag that names an attack which the monster lacks.
    """
    if after.powers == (before.powers if before else ()) and after != before:
        had = empowered(before, []).powers if before else ()
        if before and _breaths_apart(before.routines) != before.routines:
            # Stored among its blows, the breath has had no tag for the GM to remove.
            had = tuple(power for power in had if power.kind != "breath" or power in before.powers)
        now = empowered(after, [])
        if now.powers != had:
            kept = [power for power in after.powers if power in now.powers or power not in had]
            gained = [power for power in now.powers if power not in had]
            after = replace(now, powers=tuple(dict.fromkeys([*kept, *gained]))[: powers.MOST])
    return replace(
        after, powers=tuple(_on_its_attack(power, after.routines) for power in after.powers)
    )


def _on_its_attack(power: Power, routines: tuple[Routine, ...]) -> Power:
    if power.kind == "breath":
        names = [routine[0].name for routine in routines if len(routine) == 1]
        advice = f"Add it to the attacks as a choice of its own, like “or {power.name} (3d6)”."
    elif power.kind in _RIDERS and power.name not in ("", EVERY_ATTACK):
        names = [blow.name for routine in routines for blow in routine]
        advice = "Name one of its attacks, or none."
    else:
        return power
    if power.name in names:
        return power
    for name in names:
        if nouns(power.name) <= nouns(name):
            return replace(power, name=name)
    raise Malformed(f"“{power}” needs an attack called {quoted(power.name)}. {advice}")


def _plain(notes: str) -> str:
    if "\n" in notes and (lists := list(find_lists(tidy := Tidy(notes).text))):
        notes = rewritten(tidy, lists)
    return one_line(re.sub(r"\s*\n\s*(?=[^a-z])", "; ", notes)) if notes else ""


def _by_name_and_marks(monster: Monster) -> Iterator[Finding]:
    if is_undead(monster.name):
        yield Finding(Power("undead"))
    if mark := _MARKED_AC.search(monster.notes) or _DAGGER.search(monster.source):
        yield Finding(Power("only silver" if mark[1] in "s†" else "only magic"))


def _without_spells(routines: tuple[Routine, ...], found: list[Finding]) -> tuple[Routine, ...]:
    """ "Dagger or spell" is one attack and some spells, which are added to `found`."""
    kept = []
    for routine in routines:
        first = routine[0]
        if len(routine) > 1 or first.damage or not _SPELL.match(first.name or first.effect):
            kept.append(routine)
            continue
        listed = first.effect if first.name else _SPELL.sub("", first.effect, 1).strip(" :()")
        found += [*find_powers(f"Spells: {listed}"), Finding(SOME_SPELL)]
    named = any(
        finding.power and finding.power.kind == "spell" and finding.power != SOME_SPELL
        for finding in found
    )
    return tuple(kept) if kept or named else routines


def _is_area(routine: Routine) -> bool:
    """Whether it is a breath or the like, which needs no roll to hit."""
    blow, *others = routine
    saved_against = HALVES.search(blow.effect) or OWN_HP.search(blow.effect)
    strikes = not blow.name or nouns(blow.name) & (BLOWS - {"bolt"})
    return not others and bool(
        _AREA.search(blow.name or blow.effect) or (saved_against and not strikes)
    )


def _breaths_apart(routines: tuple[Routine, ...]) -> tuple[Routine, ...]:
    """A breath, gaze or the like that is listed among the blows is a choice in their place."""
    blows, apart = [], []
    for routine in routines:
        loosed = [blow for blow in routine if _AREA.search(blow.name)]
        others = tuple(blow for blow in routine if blow not in loosed) or routine[:1]
        blows.append(others)
        apart += [(blow,) for blow in dict.fromkeys(loosed) if blow not in others]
    return (*blows, *apart) if len(blows) + len(apart) <= limits.ROUTINES else routines


def _terms_placed(found: list[Finding], routines: tuple[Routine, ...]) -> Iterator[Finding]:
    """Gives terms with no subject to the breath last told of, or else to the first printed."""
    printed = [
        (routine[0].name or routine[0].effect).lower() for routine in routines if _is_area(routine)
    ]
    told = [
        finding.power.name for finding in found if finding.power and finding.power.kind == "breath"
    ]
    subject = next(iter(told + printed), "")
    for finding in found:
        if finding.power and finding.power.kind == "breath":
            subject = finding.power.name
        placed = finding.terms and subject and Finding(replace(finding.terms, name=subject))
        yield placed or finding


def _unplayed(routines: tuple[Routine, ...], breaths: set[str]) -> Iterator[Doubt]:
    for blow in dict.fromkeys(blow for routine in routines for blow in routine):
        if RECHARGE.search(blow.effect) or (blow.name not in breaths and has_terms(blow.effect)):
            yield Doubt("powers", left_to_the_gm(blow.effect))


def _with_breaths(routines: tuple[Routine, ...], found: list[Finding]) -> tuple[Routine, ...]:
    """A breath that only the notes tell of becomes a routine, or gives its dice to one."""
    for power in (
        finding.power for finding in found if finding.power and finding.power.kind == "breath"
    ):
        if not any(
            power.name in f"{b.name} {b.effect}".lower() for routine in routines for b in routine
        ):
            if len(routines) < limits.ROUTINES:
                routines += ((Attack(power.name, power.dice, "" if power.dice else "special"),),)
        elif power.dice:
            routines = tuple(
                (Attack(routine[0].name, power.dice),)
                if routine == (Attack(routine[0].name, None, "special"),)
                and power.name in routine[0].name.lower()
                else routine
                for routine in routines
            )
    return routines


def _breaths(routines: tuple[Routine, ...], found: list[Finding]) -> Iterator[Power]:
    told = [finding.power for finding in found if finding.power and finding.power.kind == "breath"]
    for (blow,) in filter(_is_area, routines):
        said = [breath for breath in told if breath.name in (blow.name or blow.effect).lower()]
        yield with_terms(breath_in(blow.effect, blow.name), said)


def _riders(
    routines: tuple[Routine, ...], breaths: set[str], found: list[Finding], doubts: list[Doubt]
) -> tuple[tuple[Routine, ...], list[Power]]:
    blows = list(dict.fromkeys(blow for routine in routines for blow in routine))
    carriers: dict[Power, list[Attack]] = defaultdict(list)
    for blow in blows:
        for finding in find_powers(f"{blow.name} {blow.effect}".strip(), on_a_blow=True):
            if finding.doubt:
                doubts.append(Doubt("powers", finding.doubt))
            # The dice of a poisonous breath are its poison.
            if finding.power and not (
                finding.power.kind == "poison" and blow.damage and blow.name in breaths
            ):
                carriers[_detailed(finding.power, found)].append(blow)
    printed = {power.kind for power in carriers}
    for finding in found:
        if not finding.power or finding.power.kind not in _RIDERS or finding.power.kind in printed:
            continue
        power, chosen = _detailed(finding.power, found), _likely_carriers(finding, blows, breaths)
        if power.kind == "poison" and any(blow.damage and blow.name in breaths for blow in chosen):
            continue
        if power in carriers and not finding.blow:
            continue
        if len(chosen) == 1 < len(blows) and not chosen[0].name and not chosen[0].effect:
            # With no name to go by, only an effect can tell it from the others.
            plain, chosen = chosen[0], [replace(chosen[0], effect=power.kind)]
            routines = tuple(
                tuple(chosen[0] if b == plain else b for b in each) for each in routines
            )
            blows[blows.index(plain)] = chosen[0]
        carriers[power] = chosen
    return routines, [rider for pair in carriers.items() for rider in _named(*pair, blows, doubts)]


def _detailed(power: Power, found: list[Finding]) -> Power:
    """The attack says "paralysis", and the notes for how long."""
    alike = (
        finding.power for finding in found if finding.power and finding.power.kind == power.kind
    )
    return next(
        (candidate for candidate in (power, *alike) if candidate.dice or candidate.amount), power
    )


def _likely_carriers(found: Finding, blows: list[Attack], breaths: set[str]) -> list[Attack]:
    assert found.power

    def called(*words: str) -> list[Attack]:
        return [blow for blow in blows if any(word in blow.name.lower() for word in words)]

    if named := found.blow and called(found.blow):
        return named
    melee = [blow for blow in blows if blow.name not in breaths]
    if vague := [blow for blow in melee if blow.effect == "special"]:
        after_a_routine = vague == melee[-1:] and not any(blow.name for blow in melee)
        every = after_a_routine and found.power.kind in ("paralysis", "energy drain")
        return melee if every else vague
    if found.power.kind in ("poison", "blood drain", "constriction") or found.blow in (
        "bite",
        "sting",
    ):
        if found.power.kind == "constriction":
            usual = called("tail", "coil", "tentacle")
        else:
            usual = called("sting") or called("bite", "fang", "beak")
        # Claws are printed first, and the bite or sting last.
        return usual or (melee if any(blow.name for blow in melee) else melee[-1:])
    return melee


def _named(
    power: Power, chosen: list[Attack], blows: list[Attack], doubts: list[Doubt]
) -> list[Power]:
    if set(chosen) == set([blow for blow in blows if blow.effect] or blows):
        return [power]
    if set(chosen) == set(blows):
        return [replace(power, name=EVERY_ATTACK)]
    names = list(dict.fromkeys(blow.name for blow in chosen))
    if "" in names or any(blow.name in names for blow in blows if blow not in chosen):
        doubts.append(Doubt("powers", f"Check which attacks have “{power}”."))
    if "" in names:
        return [power if all(blow.effect for blow in chosen) else replace(power, name=EVERY_ATTACK)]
    return [replace(power, name=name) for name in names]


def _settled(held: list[Power], name: str, doubts: list[Doubt]) -> Iterable[Power]:
    """Without what another of them already says."""
    rate = next((other for other in held if other.kind == "regeneration" and other.amount), None)
    delay = max((power.delay for power in held), default=0)
    for power in held:
        if power.kind == "regeneration":
            if not rate and "troll" not in name.lower():
                doubts.append(Doubt("powers", "No rate of regeneration is given; 1 was assumed."))
            usual = _TROLL if "troll" in name.lower() else replace(power, amount=1)
            yield replace(rate or usual, delay=delay)
        elif not (
            (
                power == SOME_SPELL
                and any(other.kind == "spell" and other != power for other in held)
            )
            or (power.kind == "only magic" and Power("only silver") in held)
            or (
                power.kind == "immunity"
                and power.name in powers.UNDEAD_IMMUNITIES
                and Power("undead") in held
            )
        ):
            yield power
