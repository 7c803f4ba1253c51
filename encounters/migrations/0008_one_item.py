"""What is worn, and what was left in rooms, become items. Treasure takes one shape.

The upgrade of campaign files calls the functions of plain JSON here, so that the two agree.
"""

import itertools
import json
import re
import unicodedata
import uuid
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

Plain = dict[str, Any]

GEAR = ("armour", "armour_bonus", "shield", "shield_bonus", "weapons")
NAME = 80
SILVER = re.compile(r"\bsilver(?:ed)?(?![\w-])", re.I)
DICE = re.compile(r"(\d*)d(\d+|%)([+-]\d+)?(?:[×x*](\d+))?|(-?\d+)(?:-(\d+))?(?:[×x*](\d+))?")
# As much of the default kit, which is stored as nothing, as is needed here.
SEARCHERS: Plain = {
    "armours": [{"name": "no armour"}],
    "shield": {"name": "shield"},
    "weapon_kinds": [{"name": "small", "damage": "1d4"}],
}


def _dice(text: str) -> list[int] | None:
    """Count, sides, bonus and multiplier. A range counts as one die."""
    plain = re.sub(r"[\s,]", "", unicodedata.normalize("NFKC", text).lower())
    found = DICE.fullmatch(re.sub("[\u2010-\u2015\u2212]", "-", plain))
    if not found:
        return None
    count, sides, bonus, times, low, high, fixed_times = found.groups()
    if sides:
        return [int(count or 1), int(sides.replace("%", "100")), int(bonus or 0), int(times or 1)]
    if high:
        return [1, int(high) - int(low) + 1, int(low) - 1, int(fixed_times or 1)]
    return [0, 0, int(low), int(fixed_times or 1)]


def _fist(kit: Plain) -> Plain:
    def mean(kind: Plain) -> float:
        count, sides, bonus, times = _dice(kind["damage"]) or (1, 4, 0, 1)
        return (count * (sides + 1) / 2 + bonus) * times

    return {"name": "fist", "kind": min(kit["weapon_kinds"], key=mean)["name"]}


def _weapons(stored: list[Plain], kit: Plain) -> list[Plain]:
    """Without fists, and with silver in the name."""
    weapons = []
    for weapon in stored:
        name = weapon["name"]
        if weapon.get("silver") and not SILVER.search(name):
            name = f"silver {name}"[:NAME]
        bonus = {"bonus": weapon["bonus"]} if weapon.get("bonus") else {}
        weapons.append({"name": name, "kind": weapon["kind"], **bonus})
    return [weapon for weapon in weapons if weapon != _fist(kit)]


def worn_items(gear: Plain, kit: Plain | None, remembered: list[Plain], number: int) -> list[Plain]:
    """`remembered` has the name, worth and claim to XP of what was found and then put on.

    `number` is the character's place in its campaign, so that a file and a database get one uid.
    """
    kit, remembered, pieces = kit or SEARCHERS, list(remembered), []
    armour = "no armour" if gear["armour"] == "none" else gear["armour"]
    if armour != kit["armours"][0]["name"] or gear.get("armour_bonus"):
        pieces.append((armour, f"armour:{gear['armour']}", gear.get("armour_bonus", 0)))
    if gear.get("shield"):
        pieces.append((kit["shield"]["name"], "shield", gear.get("shield_bonus", 0)))
    for weapon in _weapons(gear["weapons"], kit):
        pieces.append((weapon["name"], f"weapon:{weapon['kind']}", weapon.get("bonus", 0)))

    items: list[Plain] = []
    for plain, key, bonus in pieces:
        name = f"{plain} {bonus:+}" if bonus else plain
        item = {"name": name if len(name) <= NAME else plain, "earns_xp": False}
        if was := next((worn for worn in remembered if worn["known_as"] == name[:NAME]), None):
            remembered.remove(was)
            item = {
                column: was[column] for column in ("name", "value", "earns_xp") if column in was
            }
        uid = uuid.uuid5(uuid.NAMESPACE_OID, f"worn {number} {len(items)}")
        items.append({**item, "uid": str(uid), "kit_key": key, "bonus": bonus})
    return items


def _keyed(thing: Plain) -> Plain:
    thing = dict(thing)
    if kind := thing.pop("weapon_kind", ""):
        thing["kit_key"] = f"weapon:{kind}"
    return thing


def left_item(left: Plain) -> Plain:
    """An item's columns, from its `uid`, its `ready_at` and the `thing` that it is."""
    return {key: value for key, value in left.items() if key != "thing"} | _keyed(left["thing"])


def find(thing: Plain, found: bool = False) -> Plain:
    new = _keyed(thing)
    name = new.pop("spell_name", "")
    if spell := new.pop("spell", None):
        new["magic"], name = spell, spell["name"]
    if name:
        new["spell"] = name
    if healing := new.pop("healing", ""):
        new["healing"] = _dice(healing) or healing
    if dice := new.pop("dice", None):
        new["count"] = dice
    return new | {"found": True} if found else new


def spent(old: Plain) -> Plain:
    return {"by": old["by"], "uid": old["uid"], "item": find(old["thing"])}


def _reprinted(left_as: str, kit: Plain | None) -> str:
    """A sheet's fingerprint, as the items that its gear becomes will give it."""
    if not left_as.startswith("["):
        return left_as
    printed, kit = json.loads(left_as), kit or SEARCHERS
    shield, shield_bonus, weapons = printed[7:10]
    printed[8:10] = [shield_bonus if shield else 0, _weapons(weapons, kit) or [_fist(kit)]]
    return json.dumps(printed, sort_keys=True)


def make_items(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(schema_editor.connection.alias)

    items, kits = rows("characters.Item"), dict(rows("campaigns.Campaign").values_list("pk", "kit"))
    for kind in set(items.exclude(weapon_kind="").values_list("weapon_kind", flat=True)):
        items.filter(weapon_kind=kind).update(kit_key=f"weapon:{kind}")

    numbers: defaultdict[int, Iterator[int]] = defaultdict(itertools.count)
    for gear in rows("characters.Character").order_by("pk").values("pk", "campaign_id", *GEAR):
        remembered = rows("characters.Worn").filter(character_id=gear["pk"]).values()
        place = {"campaign_id": gear["campaign_id"], "holder": "worn", "wearer_id": gear["pk"]}
        number = next(numbers[gear["campaign_id"]])
        worn = worn_items(gear, kits[gear["campaign_id"]], remembered, number)
        items.bulk_create(items.model(position=at, **place, **item) for at, item in enumerate(worn))

    for encounter in rows("encounters.Encounter").exclude(treasure=[], left_behind=[]):
        encounter.treasure = [find(old, encounter.treasure_dropped) for old in encounter.treasure]
        if encounter.left_behind:
            encounter.floor = rows("characters.Floor").create(campaign_id=encounter.campaign_id)
        for left in encounter.left_behind:
            place = {"campaign_id": encounter.campaign_id, "floor": encounter.floor}
            items.create(holder="floor", **place, **left_item(left))
        encounter.save(update_fields=["treasure", "floor"])

    steps = rows("encounters.Step")
    for pk, old in list(steps.filter(spent__isnull=False).values_list("pk", "spent")):
        if old:
            steps.filter(pk=pk).update(spent=spent(old))

    fighters = rows("encounters.Fighter").filter(character__isnull=False).exclude(left_as="")
    for pk, left_as, campaign_id in list(fighters.values_list("pk", "left_as", "fight__campaign")):
        if (reprinted := _reprinted(left_as, kits[campaign_id])) != left_as:
            fighters.filter(pk=pk).update(left_as=reprinted)

    # PostgreSQL alters no table while checks of its rows are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("characters", "0007_item_places"), ("encounters", "0007_mend_readings")]

    operations = [
        migrations.AddField(
            "encounter",
            "floor",
            models.OneToOneField(
                "characters.floor", django.db.models.deletion.SET_NULL, blank=True, null=True
            ),
        ),
        migrations.RunPython(make_items, migrations.RunPython.noop),
        migrations.RemoveField("encounter", "left_behind"),
        migrations.RemoveField("encounter", "treasure_dropped"),
    ]
