"""From the texts of a monster's fields to a playable monster, with a doubt for every guess."""

import re
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from readers.statlines import armour, hitdice, unlabelled
from readers.statlines.armour import Armour
from readers.statlines.attacks import read_attacks
from readers.statlines.following import about
from readers.statlines.hitdice import HitPoints, Toughness
from readers.statlines.labels import ARMOUR, Field
from readers.statlines.numbers import HAS_DICE, dice_or_none
from readers.statlines.powers import empowered
from readers.statlines.reading import Direction, Doubt, Reading, Subject, quoted
from readers.statlines.tags import read_powers
from readers.statlines.words import MINDLESS
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import BY_WEAPON, Attack, HitDice, Monster, Routine

UNNAMED = "Monster"
_HEADED_POWER = re.compile(r"(?i); (?:breath(?: weapon)?:|gaze:|regenerat)(?![^(]*\))")


class Printed(Struct):
    """One monster's fields as tidy text, from a stat line or from a row of a table."""

    name: str = ""
    count: str = ""
    fields: dict[Field, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    # Its lists of spells, each on one line.
    spells: list[str] = field(default_factory=list)
    # Text with no label, where an attack or a class level may stand.
    loose: list[str] = field(default_factory=list)
    # All that stands with the name, such as "Aldous (Pal8)".
    heading: str = ""
    source: str = ""
    line: int = 1
    figures: str = ""
    always_ascends: bool = False
    doubts: list[Doubt] = field(default_factory=list)
    # The prose after the statistics, as far as the next monster.
    after: str = ""


def assemble(monsters: Sequence[Printed], ac: Direction | None) -> list[Reading]:
    return list(one_by_one(monsters, ac))


def one_by_one(monsters: Iterable[Printed], ac: Direction | None) -> Iterator[Reading]:
    """Lone ACs run the way given, else the way that most of them point."""
    assemblies = [Assembly(printed) for printed in monsters]
    most = armour.prevailing(
        assembly.armour for assembly in assemblies if not assembly.printed.always_ascends
    )
    return (assembly.reading(ac, most) for assembly in assemblies)


class Assembly:
    def __init__(self, printed: Printed) -> None:
        self.printed = printed
        self.fields = printed.fields
        self.doubts = list(printed.doubts)
        self.absent: dict[Subject, str] = {}
        self.loose: list[str] = []
        self.armour = self._armour()

    def reading(self, ac: Direction | None, most: Direction | None) -> Reading:
        direction = self._direction(ac, most)
        descending, ascending = armour.both_ways(self.armour, direction)
        hit_dice, hp, problem = self._toughness()
        routines = self._routines()
        hit_dice = hit_dice or self._stand_in_for_hit_dice(hp, problem)
        name = self._name()
        count = self._count(hp.listed)
        leftovers = [text for text in self.loose if re.search(r"\w", text)]
        monster = Monster(
            name=name,
            ac_descending=descending,
            ac_ascending=ascending,
            hit_dice=hit_dice,
            routines=routines,
            hp=hp.listed,
            hp_dice=None if hp.dice == hit_dice.hp_dice else hp.dice,
            movement=self.fields.get(Field.MOVEMENT, "")[: limits.SHORT_NOTE].strip(),
            fearless=self._fearless(name),
            notes="; ".join(self.printed.notes + leftovers + self.printed.spells)[
                : limits.DESCRIPTION
            ].strip(),
            source=self.printed.source[: limits.NOTES],
        )
        monster = self._with_powers(monster)
        doubts = tuple(dict.fromkeys(self.doubts))
        line, figures = self.printed.line, self.printed.figures
        return Reading(monster, count, doubts, direction, self.absent, line, figures)

    def _with_powers(self, monster: Monster) -> Monster:
        if Field.POWERS in self.fields:
            try:
                return replace(monster, powers=read_powers(self.fields[Field.POWERS]))
            except Malformed as refusal:
                self.doubts.append(Doubt("powers", str(refusal)))
        if told := about(monster.name, self.printed.after):
            notes = f"{monster.notes}; {told}" if monster.notes else told
            monster = replace(monster, notes=notes[: limits.DESCRIPTION].strip())
        return empowered(monster, self.doubts)

    def _keep(self, rest: str) -> None:
        if rest := rest.strip(" ,;|.").lstrip(")] ,;").removeprefix("- "):
            self.loose.append(rest)

    def _lack(self, subject: Subject, problem: str, stand_in: str) -> None:
        self.absent[subject] = f"{problem.rstrip('.')}."
        self.doubts.append(Doubt(subject, f"{problem.rstrip('.')}; {stand_in} was assumed."))

    def _unreadable(self, what: str, key: Field) -> str:
        text = self.fields.get(key)
        return f"{what} {quoted(text)} cannot be read" if text else f"No {what} is given"

    def _armour(self) -> Armour:
        found, rest = armour.read_armour(self.fields.get(Field.AC, ""), self.doubts)
        self._keep(rest)
        descending, ascending = self._figure(Field.DESCENDING_AC), self._figure(Field.ASCENDING_AC)
        if descending is not None:
            other = found.lone if found.lone is not None else found.ascending
            return Armour(
                descending=descending, ascending=other if ascending is None else ascending
            )
        if ascending is not None:
            other = found.lone if found.lone is not None else found.descending
            return Armour(descending=other, ascending=ascending)
        if found == Armour():
            key = next((key for key in self.fields if key in ARMOUR), Field.AC)
            self._lack("ac", self._unreadable("AC", key), "no armour")
        return found

    def _figure(self, key: Field) -> int | None:
        if key not in self.fields:
            return None
        found, rest = armour.read_armour(self.fields[key], self.doubts)
        self._keep(rest)
        paired = found.ascending if key is Field.ASCENDING_AC else found.descending
        return paired if found.lone is None else found.lone

    def _direction(self, ac: Direction | None, most: Direction | None) -> Direction | None:
        if self.armour.lone is None:
            only_ascending = self.armour.descending is None and self.armour.ascending is not None
            only_descending = self.armour.ascending is None and self.armour.descending is not None
            return "ascending" if only_ascending else "descending" if only_descending else None
        if ac or self.printed.always_ascends:
            return ac or "ascending"
        return armour.direction_of(self.armour.lone, most, self.doubts)

    def _toughness(self) -> tuple[HitDice | None, HitPoints, str]:
        """The last is what to say if there are no hit dice."""
        key = Field.HD if self.fields.get(Field.HD) else Field.LEVEL
        problem = self._unreadable("HD", key)
        try:
            found, rest = hitdice.read_toughness(self.fields.get(key, ""), self.doubts)
        except Malformed as refusal:
            found, rest, problem = Toughness(), "", str(refusal)
        self._keep(rest)
        hp = self._hit_points(found.hp)
        self.loose += self.printed.loose
        return found.hit_dice, hp, problem

    def _stand_in_for_hit_dice(self, hp: HitPoints, problem: str) -> HitDice:
        hit_dice = None
        if not self.fields.get(Field.HD) and not self.fields.get(Field.LEVEL):
            hit_dice = hitdice.class_level(
                "; ".join([self.printed.heading, *self.loose]), self.doubts
            )
        if not hit_dice and hp.listed and hp.dice and 0 < hp.dice.count <= limits.HIT_DICE:
            hit_dice = HitDice(hp.dice.count)
        if not hit_dice:
            hit_dice = hitdice.likely_hit_dice(hp)
            self._lack("hd", problem, f"HD {hit_dice}")
        return hit_dice

    def _hit_points(self, with_hit_dice: HitPoints) -> HitPoints:
        text = self.fields.get(Field.HP, "")
        if not text and (bracket := hitdice.BRACKETED_HP.search(self.printed.heading)):
            text = bracket["after"] or bracket["before"]
        if not text:
            return with_hit_dice
        problem = self._unreadable("hp", Field.HP)
        try:
            hp, rest = hitdice.read_hit_points(text)
            if self.printed.count.isdigit() and str(len(hp.listed)) != self.printed.count:
                turned, _ = hitdice.read_hit_points(text, times_first=False)
                hp = turned if str(len(turned.listed)) == self.printed.count else hp
        except Malformed as refusal:
            hp, rest, problem = HitPoints(), "", str(refusal)
        self._keep(rest)
        if hp == HitPoints():
            self._lack("hp", problem, "a roll")
        elif re.match(r"(?:,? or| to|,|\.)? ?\d+(?![-\dd]| ?[x×]| [a-z])", rest):
            self.doubts.append(Doubt("hp", f"Only part of hp {quoted(text)} was understood."))
        return HitPoints(hp.listed or with_hit_dice.listed, hp.dice or with_hit_dice.dice)

    def _routines(self) -> tuple[Routine, ...]:
        attacks, damage = self._only_attacks(Field.ATTACKS), self._only_attacks(Field.DAMAGE)
        if not damage and not attacks:
            attacks = unlabelled.take_attack(self.loose, self.doubts)
            attacks = attacks or unlabelled.in_next_sentence(self.printed.after)
            attacks = attacks or unlabelled.take_effect(self.loose, self.doubts)
        elif not damage and not HAS_DICE.search(attacks) and "(" not in attacks:
            damage = unlabelled.take_attack(self.loose, self.doubts)
        problem = "No attack is given"
        if attacks or damage:
            try:
                routines, unread = read_attacks(attacks, damage, self.doubts)
            except Malformed as refusal:
                problem = str(refusal)
            else:
                self._keep(unread)
                self._check_actions(routines)
                return routines
        self._lack("attacks", problem, f"one attack for {BY_WEAPON}")
        return ((Attack(damage=BY_WEAPON),),)

    def _only_attacks(self, key: Field) -> str:
        """Without a row of ability scores, where D14 would pass for a die, or a headed power."""
        text = self.fields.get(key, "")
        if other := hitdice.ABILITY_SCORES.search(text) or _HEADED_POWER.search(text):
            self._keep(text[other.start() :])
            return text[: other.start()].rstrip(" ,;")
        return text

    def _check_actions(self, routines: tuple[Routine, ...]) -> None:
        actions = re.match(r"(\d)d\d", self.fields.get(Field.ACTIONS, ""))
        if actions and routines and int(actions[1]) > len(routines[0]):
            text = f"It has {actions[1]} action dice, so it may attack more often than listed."
            self.doubts.append(Doubt("attacks", text))

    def _name(self) -> str:
        name = self.printed.name
        if not name:
            self.absent["name"] = "No name is given."
        elif len(name) > limits.NAME:
            self.doubts.append(Doubt("name", f"The name was cut to {limits.NAME} characters."))
        return name[: limits.NAME].strip() or UNNAMED

    def _count(self, hp: tuple[int, ...]) -> Dice:
        text = self.printed.count
        appearing = self.fields.get(Field.APPEARING, "")
        if not text and (found := HAS_DICE.match(appearing) or re.match(r"[1-9]\d*", appearing)):
            text = found[0]
        count = dice_or_none(text) if text else None
        if text and (not count or count.high < 1 or count.low > limits.COMBATANTS):
            problem = f"{quoted(text)} is not a number from 1 to {limits.COMBATANTS}"
            self._lack("count", problem, "1")
            return Dice.fixed(1)
        if not count or (count.count and len(hp) > 1):
            self.absent["count"] = "No number is given."
            return Dice.fixed(max(1, len(hp)))
        if not count.count and len(hp) > 1 and len(hp) != count.low:
            self.doubts.append(Doubt("hp", f"{len(hp)} hit points are listed for {count} of them."))
        return count

    def _fearless(self, name: str) -> bool:
        if Field.FEARLESS in self.fields:
            return self.fields[Field.FEARLESS].lower().startswith(("y", "t", "1", "x"))
        morale = self.fields.get(Field.MORALE, "")
        return bool(re.match(r"12(?![-\d])|(?i:fearless)", morale) or MINDLESS.search(name))
