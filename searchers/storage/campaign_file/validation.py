"""What a well-shaped file must also mean, for every page to open and play to go on."""

from collections import Counter
from collections.abc import Iterator, Sized
from contextlib import contextmanager
from datetime import datetime
from itertools import pairwise

from django.db.models import Model

from campaigns.models import LogEntry
from characters.items import inventory
from characters.items.values import Thing
from characters.models import Award, Character
from encounters.fights import history
from encounters.models import Encounter
from rules import kits, limits, rulesets
from rules.dice import Dice
from rules.errors import Malformed, Refusal
from rules.fight import changes, snapshot, state, validation
from rules.fight.validation import require
from rules.kits import validation as checking
from rules.monsters.stats import Monster
from rules.rulesets import Ruleset
from searchers.storage.campaign_file import format, mirrored
from web import progress
from web.pacing import give_way

# Well inside what Python and both databases can hold in any time zone.
YEARS = range(1970, 9000)


@contextmanager
def within(part: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Malformed(f"{part}: {refusal}") from refusal


def check(file: format.CampaignFile) -> None:
    with within("The kit"):
        kit = file.kit or kits.SEARCHERS
        checking.check(kit)
    ruleset = rulesets.ruleset_for(file.ruleset, file.switches, kit)
    check_moment(file.created)
    for character in file.characters:
        with within(character.name):
            check_character(character, ruleset)
    for hireling in file.hirelings:
        with within(hireling.name):
            require(hireling.hp <= hireling.max_hp, "Hit points are above the maximum.")
            validation.check_routines(hireling.monster.routines)
            check_thing(Thing("Its wage", value=hireling.wage))
    for item in file.pile + file.stash:
        check_item(item.thing)
    for monster in file.monsters:
        with within(monster.name):
            check_roster_monster(monster)
    for encounter in file.encounters:
        with within(encounter.name):
            check_encounter(encounter)
    with within("The ledger"):
        check_ledger(file)
    with within("The log"):
        check_log(file)
    sizes: dict[type[Model], Sized] = {
        Character: file.characters,
        Award: file.ledger,
        LogEntry: file.log,
    }
    sizes |= {Encounter: file.encounters}
    mirrored.check(file.more, {model: len(records) for model, records in sizes.items()})
    for number, fight in enumerate(file.fights, start=1):
        with within(f"Fight {number}"):
            check_fight(file, fight)
            if number == len(file.fights):
                check_latest_fight(file, fight, ruleset)
            else:
                require(not fight.running, "It is running, though a later one has begun.")
                require(not fight.fighters, "Only the latest fight has fighters.")


def count_records(file: format.CampaignFile) -> int:
    return (
        len(file.hirelings + file.pile + file.stash + file.encounters)
        + mirrored.count(file.more)
        + sum(1 + sum(map(len, monster.routines)) for monster in file.monsters)
        + sum(1 + len(character.pack) for character in file.characters)
        + sum(1 + len(entry.shares) for entry in file.ledger)
        + sum(1 + len(entry.wounds) for entry in file.log)
        + sum(1 + len(fight.steps) + len(fight.fighters) for fight in file.fights)
    )


def check_moment(moment: datetime) -> None:
    require(moment.year in YEARS, f"The year {moment.year} is out of range.")


def check_points_into(records: Sized, position: int | None, noun: str) -> None:
    require(position is None or position < len(records), f"It names {noun} that is not there.")


def check_body(file: format.CampaignFile, one: format.Wound | format.Fighter) -> None:
    check_points_into(file.characters, one.character, "a character")
    check_points_into(file.hirelings, one.hireling, "a hireling")
    require(None in (one.character, one.hireling), "Someone is both character and hireling.")


def check_character(character: format.Character, ruleset: Ruleset) -> None:
    require(character.name, "A character has no name.")
    require(character.hp <= character.max_hp, "Hit points are above the maximum.")
    require(character.armour in ruleset.armours, f"There is no armour “{character.armour}”.")
    for weapon in character.weapons:
        require(weapon.kind in ruleset.weapon_kinds, f"There is no weapon kind “{weapon.kind}”.")
    classes = ["", *(character_class.name for character_class in ruleset.kit.classes)]
    require(character.class_name in classes, f"There is no class “{character.class_name}”.")
    for item in character.pack:
        check_item(item.thing)


def check_thing(thing: Thing) -> None:
    with within(thing.name):
        # The exponent of NaN or Infinity is a letter.
        in_cents = thing.value.as_tuple().exponent in range(-2, 7)
        require(
            in_cents and 0 <= thing.value <= limits.ITEM_VALUE,
            f"Its value is not 0 to {limits.ITEM_VALUE:,} gp, with at most two decimals.",
        )
        if thing.healing:
            Dice.parse(thing.healing)


def check_item(thing: Thing) -> None:
    check_thing(thing)
    most = limits.HEAP if thing.kind == "tiny" else 1
    require(thing.count <= most, f"{thing.name}: One item holds at most {most:,}.")


def check_roster_monster(monster: Monster) -> None:
    """The roster stores dice as text, and reads them back."""
    require(monster.name, "A monster has no name.")
    damages = [blow.damage for routine in monster.routines for blow in routine]
    for dice in filter(None, {monster.hp_dice, *damages}):
        Dice.parse(str(dice))


def check_encounter(encounter: format.Encounter) -> None:
    for group in (*encounter.groups, *(encounter.stocked or ())):
        require(group.monster.name, "A monster has no name.")
        require(1 <= group.count.high <= limits.COMBATANTS, f"{group.count} is out of range.")
        validation.check_routines(group.monster.routines)
    for thing in encounter.treasure:
        check_thing(thing)
        inventory.check_amount(thing)
    for left in encounter.left_behind:
        check_item(left.thing)


def check_ledger(file: format.CampaignFile) -> None:
    totals: Counter[int] = Counter()
    reversed_already = set()
    for position, award in enumerate(file.ledger):
        check_moment(award.created)
        shares = {share.character: share.amount for share in award.shares}
        require(len(shares) == len(award.shares), "An award pays someone twice.")
        check_points_into(file.characters, max(shares, default=None), "a character")
        totals.update(shares)
        if award.reverses is not None:
            require(
                award.reverses < position and award.reverses not in reversed_already,
                "An award reverses a later one, or one that is reversed already.",
            )
            reversed_already.add(award.reverses)
    for position, character in enumerate(file.characters):
        require(
            character.xp == totals[position],
            f"It adds up to {totals[position]:,} XP for {character.name}, unlike the sheet.",
        )


def check_log(file: format.CampaignFile) -> None:
    for entry in file.log:
        check_moment(entry.created)
        for wound in entry.wounds:
            check_body(file, wound)
            require((wound.character, wound.hireling) != (None, None), "A wound is nobody's.")


def check_fight(file: format.CampaignFile, fight: format.Fight) -> None:
    check_moment(fight.started)
    check_points_into(file.encounters, fight.encounter, "an encounter")
    check_points_into(file.encounters, fight.kept, "an encounter")
    check_points_into(file.ledger, fight.award, "an award")
    check_points_into(fight.steps, fight.head, "a step")
    require(fight.steps[fight.head].snapshot, "Its present step has no snapshot.")
    for step in fight.steps:
        if step.snapshot:
            give_way()
            require(1 <= step.snapshot.version <= snapshot.VERSION, "Its version is unknown.")
            validation.check(step.snapshot.fight)


def snapshots(fight: format.Fight) -> Iterator[str]:
    """Of the latest fight, after each of its steps."""
    steps = fight.steps
    undoable = all(
        step.change or (step.snapshot and earlier.snapshot) for earlier, step in pairwise(steps)
    )
    require(undoable, "A step has no snapshot to undo to.")
    return history.snapshots(steps[fight.head].state, fight.head, steps)


def check_latest_fight(file: format.CampaignFile, fight: format.Fight, ruleset: Ruleset) -> None:
    """Checks that it can be played, undone or reopened, each of which writes to the sheets.

    Each step's change is worked out afresh, so that undo reaches only the states checked here.
    """
    last: state.Fight | None = None
    now, earlier = None, ""
    progress.stage("Checking the latest fight", len(fight.steps))
    for number, stored in enumerate(snapshots(fight)):
        before, last = last, snapshot.load(stored)
        validation.check(last)
        validation.check_follows(before or last, last)
        whole = snapshot.dump(last)
        fight.steps[number].change = changes.between(earlier, whole) if number else ""
        earlier = whole
        now = last if number == fight.head else now
        progress.advance()
        give_way()
    assert now
    assert last
    require(not fight.running or last.is_under(ruleset), "Its rules are not the campaign's.")
    names = {fighter.name for fighter in fight.fighters}
    bodies = [(fighter.character, fighter.hireling) for fighter in fight.fighters]
    bodies = [body for body in bodies if body != (None, None)]
    require(
        len(names) == len(fight.fighters) and len(set(bodies)) == len(bodies),
        "Someone is in it twice.",
    )
    for fighter in fight.fighters:
        check_fighter(file, fight, fighter, now=now, last=last)

    characters = {fighter.name for fighter in fight.fighters if fighter.character is not None}
    require(
        characters == {combatant.name for combatant in last.combatants if combatant.is_pc},
        "Its characters are not those that have a sheet.",
    )
    for step in fight.steps:
        if step.spent:
            require(step.spent.by in characters, "A step spends from nobody's pack.")
            check_item(step.spent.thing)


def check_fighter(
    file: format.CampaignFile,
    fight: format.Fight,
    fighter: format.Fighter,
    *,
    now: state.Fight,
    last: state.Fight,
) -> None:
    check_body(file, fighter)
    combatant = last.named(fighter.name)
    require(combatant and combatant.side == "party", "A fighter is not one of the party in it.")
    body: format.Character | format.Hireling | None = None
    if fighter.character is not None:
        body = file.characters[fighter.character]
    elif fighter.hireling is not None:
        body = file.hirelings[fighter.hireling]
    present = now.named(fighter.name)
    # A lasting drain lowers a sheet's maximum as the fight ends, and Reopen puts it back.
    if body and present and (fight.running or not (fighter.changed_since or present.drained)):
        require(
            body.max_hp == present.max_hp and (body.hp == present.hp or not fight.running),
            f"{body.name}'s hit points are not the same in it as on the sheet.",
        )
    elif combatant and isinstance(body, format.Hireling):
        require(
            body.max_hp == combatant.max_hp, f"{body.name}'s hit points are not the same in it."
        )
