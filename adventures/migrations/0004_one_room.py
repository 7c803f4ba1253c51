"""Gives what rooms are stocked with an origin, ties it to its reading, and makes doubts values.

It works on plain JSON and reads no text, so that it does the same in every later release. Campaign
files and adventure files are upgraded by the same functions.
"""

from collections import Counter
from collections.abc import Iterable
from hashlib import blake2s
from typing import Any

from django.db import migrations, models

Plain = dict[str, Any]


def _name(stocked: Plain) -> str:
    name: str = stocked.get("monster", stocked)["name"]
    return name.casefold()


def _numbered(some: list[Plain]) -> list[tuple[str, int]]:
    """Releases matched a correction to its reading by name, and then by order."""
    seen: Counter[str] = Counter()
    keys = []
    for stocked in some:
        seen[_name(stocked)] += 1
        keys.append((_name(stocked), seen[_name(stocked)]))
    return keys


def _tied(prefix: str, stock: list[Plain], read: list[Plain]) -> list[Plain]:
    for at, stocked in enumerate(stock):
        stocked["origin"] = f"{prefix}{at}"
    spare = dict(zip(_numbered(stock), stock, strict=True))
    same = [spare.pop(key, None) for key in _numbered(read)]
    ties = []
    for at, (was, now) in enumerate(zip(read, same, strict=True)):
        source = was.get("monster", {}).get("source")
        renamed = [k for k, g in spare.items() if source and g["monster"].get("source") == source]
        now = now or (spare.pop(renamed[0]) if renamed else {"origin": f"{prefix}x{at}"})
        ties.append({"read": was | {"origin": now["origin"]}})
    return ties


def _doubt(question: str) -> Plain:
    name = blake2s(question.encode(errors="replace"), digest_size=6).hexdigest()
    answers = [{"key": "y", "label": "Checked"}]
    return {"id": name, "kind": "contents", "question": question, "answers": answers}


def upgrade_room(number: int, room: Plain, monsters: list[Plain], treasure: list[Plain]) -> None:
    """Changes the room and its stock in place. `number` is its own among the rooms."""
    read = room.pop("read_as", None) or {}
    room["ties"] = {
        "monsters": _tied(f"{number}m", monsters, read.get("monsters", [])),
        "treasure": _tied(f"{number}t", treasure, read.get("treasure", [])),
    }
    room["doubts"] = [_doubt(question) for question in room.get("doubts", [])]


def _same_name(group: Plain, stocked: Plain) -> bool:
    """A fight names its survivors in the singular, so the ends of the names may differ."""
    first, second = _name(group), _name(stocked)
    stem = max(3, len(first) - 3, len(second) - 3)
    return first[:stem] == second[:stem]


def _same_source(group: Plain, stocked: Plain) -> bool:
    return bool(group["monster"].get("source") == stocked["monster"].get("source"))


def _lift_corrections(group: Plain, stocked: Plain) -> None:
    """Releases corrected only the survivors, once there had been a fight."""
    own = {field: value for field, value in stocked["monster"].items() if field in ("name", "hp")}
    stocked["monster"] = {f: value for f, value in group["monster"].items() if f != "hp"} | own


def _unmarked(group: Plain) -> Plain:
    return {field: value for field, value in group.items() if field != "origin"}


class Homes:
    """The stock of an adventure's rooms, to tell where each monster in play came from."""

    def __init__(self, encounters: list[Plain], fought_in: list[Plain | None]) -> None:
        self.played = [e for e in encounters if e.get("stocked") is not None]
        self.fought_in = fought_in

    def mark(self, groups: list[Plain], here: Plain | None = None) -> None:
        for group in groups:
            number = group.get("left_by_fight", 0)
            fought = self.fought_in[number - 1] if 0 < number <= len(self.fought_in) else None
            near = _stock_of([fought] if number else [here])
            # A wanderer that was fought in no room is no room's, however like one it is.
            stock = [*near, *_stock_of(self.played)] if fought or not number else []
            same = [g for g in stock if _unmarked(g) == _unmarked(group)]
            alike = [g for g in stock if _same_source(group, g) and _same_name(group, g)]
            # Its text or its name may have been corrected since.
            changed = [g for g in near if _same_name(group, g)]
            changed += [g for g in near if _same_source(group, g) and "source" in g["monster"]]
            if found := same or alike or changed:
                group["origin"] = found[0]["origin"]
            if alike and not same and any(g is alike[0] for g in near):
                _lift_corrections(group, alike[0])


def _stock_of(encounters: Iterable[Plain | None]) -> list[Plain]:
    return [group for encounter in filter(None, encounters) for group in _stock(encounter)]


def _stock(encounter: Plain) -> list[Plain]:
    stock: list[Plain] = encounter["monsters" if encounter.get("stocked") is None else "stocked"]
    return stock


def set_aside(encounter: Plain) -> None:
    """Those in its running fight are no longer in the room as well."""
    if encounter.get("stocked") is None:
        encounter["stocked"] = encounter["monsters"]
    encounter["monsters"] = [group for group in encounter["monsters"] if group.get("bystander")]


def upgrade_campaign(
    rooms: list[tuple[Plain, Plain, int]],
    sections: list[Plain],
    fought_in: list[Plain | None],
    running: Plain | None,
) -> None:
    """Each room comes with its encounter and its adventure, and each fight as its encounter."""
    for number, (room, encounter, _) in enumerate(rooms):
        upgrade_room(number, room, _stock(encounter), encounter.get("treasure", []))
    homes = {
        adventure: Homes([e for _, e, within in rooms if within == adventure], fought_in)
        for adventure in {section["adventure"] for section in sections}
    }
    for section in sections:
        homes[section["adventure"]].mark(section.get("at_large", []))
    for _, encounter, adventure in rooms:
        if encounter.get("stocked") is not None:
            homes[adventure].mark(encounter["monsters"], encounter)
    if running and not running.get("listed", True):
        set_aside(running)


def tie_rooms(apps: Any, schema_editor: Any) -> None:
    def rows(label: str) -> Any:
        return apps.get_model(label).objects.using(schema_editor.connection.alias).order_by("pk")

    stored, columns = rows("encounters.Encounter"), ("monsters", "stocked", "treasure")
    for campaign in set(rows("adventures.Adventure").values_list("campaign", flat=True)):
        own = stored.filter(campaign=campaign, room__isnull=False).values("pk", "listed", *columns)
        encounters = {encounter["pk"]: encounter for encounter in own}
        keyed = rows("adventures.KeyedRoom").filter(encounter__campaign=campaign)
        rooms = [
            (room, encounters[room["encounter"]], room["section__adventure"])
            for room in keyed.values("pk", "encounter", "section__adventure", "read_as", "doubts")
        ]
        parts = rows("adventures.Section").filter(adventure__campaign=campaign)
        sections = list(parts.values("pk", "adventure", "at_large"))
        fights = list(
            rows("encounters.Fight").filter(campaign=campaign).values_list("encounter", "running")
        )
        running = next((encounters.get(pk) for pk, runs in fights if runs), None)
        upgrade_campaign(rooms, sections, [encounters.get(pk) for pk, _ in fights], running)
        for room, encounter, _ in rooms:
            keyed.filter(pk=room["pk"]).update(ties=room["ties"], doubts=room["doubts"])
            changes = {name: encounter[name] for name in columns if encounter[name] is not None}
            stored.filter(pk=encounter["pk"]).update(**changes)
        for section in sections:
            parts.filter(pk=section["pk"]).update(at_large=section["at_large"])

    for fight in rows("encounters.Fight").filter(ending__has_key="room_held").only("ending"):
        del fight.ending["room_held"]
        fight.save(update_fields=["ending"])
    # PostgreSQL alters no table while checks of its rows are pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("adventures", "0003_after_a_fight"), ("encounters", "0008_one_item")]

    operations = [
        migrations.AddField("keyedroom", "ties", models.JSONField(default=dict)),
        migrations.AddField("keyedroom", "answers", models.JSONField(default=dict)),
        migrations.AddField("keyedroom", "line", models.JSONField(null=True)),
        migrations.AddField("keyedroom", "frames", models.JSONField(default=list)),
        migrations.AddField("keyedroom", "seam", models.JSONField(null=True)),
        migrations.RunPython(tie_rooms, migrations.RunPython.noop),
        migrations.RemoveField("keyedroom", "read_as"),
    ]
