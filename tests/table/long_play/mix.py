"""How to send each action that writes. To add one, give its URL's name a line in `MIX`.

A line is a function of the `Table`, and returns the form's fields. The URL's ids are picked at
random unless the fields name them, and so is a sender whom `tests/subjects` allows. `SHOWN` starts
from the form as it is drawn. One that makes or destroys things says so in `properties.py`.
"""

import re

from django.core.files.uploadedfile import SimpleUploadedFile

from adventures.importing import uploads
from rules import rulesets
from tests.battle import GOBLINS, everyone
from tests.characters.holdings import ordered
from tests.searchers.storage.evening import GEAR
from tests.subjects.adventures import CELLAR, CELLS, png

NO_PLAY = {
    "accounts belong to no campaign": """link signup signin signout password delete-account
    invite-gm set-signup""",
    "the table keeps its three seats": """join come-back come-back-by-name answer-return new-phone
    sign-out-phones own-seat set-role remove-player invitation display-link""",
    "they begin or end a whole campaign": "new-campaign load-campaign archive delete-campaign",
}
SHOWN = {"as_shown": True}
FOES = [
    GOBLINS,
    "Drake: AC 9, HD 2, hp 30, #AT 1 bite (1d2) or breath (1d2), ML 12",
    "Witch: AC 9, HD 2, hp 20; Spells: magic missile",
]
FINDS = ["100 gp", "35 sp, 3 gems worth 50 gp each", "idol worth 300 gp", "sword +1", "shield"]
SENTENCES = ["It is damp.", "2 wolves (AC 7, HD 2, D 1-6) guard 40 gp.", "A chest holds 15 sp."]


def plain(t):
    return {}


def added_item(t):
    book = {"kind": "book", "spell": "other", "spell_name": "Light"}
    return t.pick([{"kind": "potion"}, book, {"finds": t.pick(FINDS)}, {"finds": "100 gp"}])


def some_of(t, *holders):
    item = t.pick(t.campaign.items.filter(holder__in=holders))
    return {"item_id": item, "count": t.pick([1, item.count, t.random.randint(1, item.count + 1)])}


def used(t, kind):
    item = t.pick(t.campaign.items.filter(kind=kind, holder="pack"))
    return {"item_id": item, "who": f"c{item.character_id}"}


def to_learn(t):
    wizard = t.row("character_id")
    t.play("change-class", character_id=wizard, class_name="wizard")
    return {
        "character_id": wizard,
        "spell": t.pick(t.offered("learn-spell", wizard, field="spell")),
    }


def with_spell(t):
    if not any(row.learned for row in t.campaign.characters.all()):
        t.play("learn-spell", **to_learn(t))
    caster = t.pick(row for row in t.campaign.characters.all() if row.learned)
    return {"character_id": caster, "spell": t.pick(caster.learned).spell.name, "who": t.body()}


def levelled(t):
    character = t.row("character_id")
    t.play("award", **SHOWN, amount=4000, mode="each")
    return {"character_id": character}


def edited_room(t):
    room = t.row("room_id")
    text = t.pick(
        [
            f"{room.text}\n\n{t.pick(SENTENCES)}",
            re.sub(r"\d+(?= [gs]p)", str(t.random.randint(2, 200)), room.text),
            room.text.rpartition("\n\n")[0] or CELLS,
        ]
    )
    return SHOWN | {"room_id": room, "text": text}


def split(t):
    room = t.pick(room for room in t.rows("room_id") if "\n\n" in room.text)
    starts = t.offered("split-room", room, field="start")
    return SHOWN | {"room_id": room, "start": t.pick(starts)}


def removed_treasure(t):
    lair = t.pick(lair for lair in t.rows("encounter_id") if lair.treasure)
    return {"encounter_id": lair, "thing": t.pick(t.offered("encounter", lair, field="thing"))}


def brought_in(t):
    t.row("fight_id")
    return t.pick(t.forms("bring-in", "nearby")) | {"side": "monsters"}


def own_turn(t):
    acting = t.campaign.characters.filter(name=t.actor().name)
    return {"character_id": t.pick(acting)}


def foes_turn(t, name, **fields):
    """Plays on until it is that monster's turn."""
    fight = t.row("fight_id")
    if name not in [other.name for other in fight.state().combatants]:
        t.play("join-fight", paste=next(foe for foe in FOES if foe.startswith(name)))
    for _ in range(10):
        if t.actor().name == name:
            break
        t.play("turn", do="skip")
    return fields | {"targets": t.row("character_id").name}


def lifted(t):
    body = t.pick(row for row in t.campaign.characters.all() if row.conditions)
    return {"who": f"c{body.pk}", "condition": body.conditions[0].name}


def moved_monsters(t):
    room = t.pick(room for room in t.rows("room_id") if room.encounter.monsters)
    return {"room_id": room, "which": 0, "to": t.row("room_id").pk}


def by_status(t, status):
    return {"character_id": t.pick(t.campaign.characters.filter(status=status))}


EXPLORING = {
    "begin-adventure": lambda t: {"with": "starter"},
    "explore": plain,
    "pass-time": lambda t: {"span": "turn"},
    "come-out": plain,
    "travel": lambda t: {"to": t.row("room_id").pk, t.pick(["hours", "days"]): 2},
    "travel-on": plain,
    "rumour": lambda t: {"tell": t.pick([1, 2])},
    "name-someone": lambda t: {"who": "The shepherd", "called": t.name()},
    "play-alone": lambda t: {"alone": t.pick(["yes", "", ""])},
    "in-room": lambda t: {"do": "enter"},
    "in-room fight": lambda t: {"do": "fight"},
    "in-room found": lambda t: {"do": "found", "room_id": t.here()},
    "in-room restock": lambda t: {"do": "restock"},
    "in-room pick-up": lambda t: {"do": "pick-up", "room_id": t.here()},
    "in-room other": lambda t: {"do": t.pick(["react", "defeated", "show-title"])},
    "light": lambda t: {"who": t.row("character_id").pk, "kind": "torch", "even_without": "on"},
    "own-light": lambda t: {t.pick(["light", "out", "out"]): "torch"},
    "roll-text": lambda t: {"roll": "1d6 2"},
    "roll-table": lambda t: t.pick([{}, {"meet": 1}, {"meet": 2}]),
    "change-meeting": lambda t: {"reaction": "wary", "feet": 10},
    "meeting": lambda t: {"do": t.pick(["fight", "pass", "defeated"])},
    "show-players": lambda t: {"text": "A door."},
    "move-monsters": moved_monsters,
    "stat-line": lambda t: {
        "react": t.pick(t.offered("adventure", field="react", room=t.row("room_id").pk))
    },
    "at-large": lambda t: t.pick(t.forms("at-large", "adventure")) | {"do": "gone"},
    "players-map": lambda t: t.pick([{"on": 1}, {"on": 1}, {}]),
    "map-part": lambda t: {"do": "reveal", "room": t.row("room_id").pk},
    "draw-map": lambda t: {"tool": "corridor", "points": "0 0 40 0 40 90 0 90"},
}
EDITING = {
    "review-adventure": lambda t: {
        "upload": uploads.receive(t.campaign, f"{CELLAR} {t.name()}.".encode(), ""),
        "title": "Cellars",
    },
    "edit-adventure": lambda t: SHOWN | {"title": t.name()},
    "delete-adventure": plain,
    "add-section": lambda t: {"title": t.name()},
    "edit-section": lambda t: SHOWN | {"title": t.name()},
    "arrange-section": lambda t: {"do": t.pick(["up", "down", "merge"])},
    "add-room": lambda t: SHOWN | {"text": f"{CELLS}\n\n{t.pick(SENTENCES)}"},
    "edit-room": edited_room,
    "split-room": split,
    "arrange-room": lambda t: {"do": t.pick(["up", "down", "merge"])},
    "arrange-room delete": lambda t: {"do": "delete"},
    "room-treasure": lambda t: {"lines": t.pick(FINDS)},
    "room-place": lambda t: {"name": t.name(), "kind": t.pick(["dungeon", "town", "wilds"])},
    "room-note": lambda t: {"note": t.name()},
    "add-table": lambda t: {"title": t.name(), "rows": "1-6. A drip"},
    "edit-table": lambda t: SHOWN | {"title": t.name()},
    "delete-table": plain,
    "add-picture": lambda t: {"file": SimpleUploadedFile("I.png", png())},
    "pick-map": lambda t: {"kept": t.row("picture_id").pk},
    "pin-room": lambda t: {"room": t.row("room_id").pk, "x": "0.5", "y": "0.5"},
    "delete-picture": plain,
}
FIGHTS = {
    "new-encounter": lambda t: {"name": t.name(), "paste": t.pick(FOES)},
    "edit-encounter": lambda t: {"name": t.name(), "paste": t.pick(FOES)},
    "add-treasure": lambda t: {"finds": t.pick(FINDS)},
    "remove-treasure": removed_treasure,
    "drop-treasure": plain,
    "arrange-encounter": lambda t: {"do": "duplicate"},
    "delete-encounter": plain,
    "add-monster": lambda t: {"paste": f"{t.name()}: AC 5, HD 2"},
    "edit-monster": lambda t: {"paste": f"{t.name()}: AC 4, HD 3"},
    "delete-monster": plain,
    "start-encounter": lambda t: {"picked": "", "who": everyone(t.campaign)},
    "start-fight": lambda t: {"paste": t.pick(FOES), "who": everyone(t.campaign)},
    "join-fight": lambda t: {"paste": t.pick(FOES)},
    "bring-in": brought_in,
    "initiative": lambda t: {"reroll": "on"},
    "turn": lambda t: {"do": t.pick(["attack", "attack", "skip", "round", "monsters", "flee"])},
    "turn back": lambda t: {"do": t.pick(["undo", "undo", "redo"])},
    "own-turn": own_turn,
    "unleash": lambda t: foes_turn(t, "Drake", routine=1),
    "aim-spell": lambda t: foes_turn(t, "Witch", spell="Magic Missile"),
    "rule": lambda t: {
        "do": t.pick(["hurt", "withdrew"]),
        "name": t.pick(t.row("fight_id").state().combatants).name,
        "amount": t.pick([1, 99]),
    },
    "end-fight": lambda t: SHOWN,
    "reopen": lambda t: {"fight_id": t.pick(t.campaign.fights.all()[:1])},
    "hire": lambda t: {"paste": f"{t.name()}: AC 9, HD 1"},
    "dismiss": plain,
}
SHEETS = {
    "new-character": lambda t: GEAR | {"name": t.name(), "hp": 20},
    "random-character": plain,
    "random-party": plain,
    "stat-line-character": lambda t: {"line": f"{t.name()} (AC 7 MV 9 HD 1 hp 6 D 1d8 sword)"},
    "claim": plain,
    "assign": lambda t: {
        "player": t.pick(t.offered("assign", t.row("character_id"), field="player"))
    },
    "details": lambda t: SHOWN | {"description": t.name()},
    "character-notes": lambda t: SHOWN | {"text": t.name()},
    "correct": lambda t: SHOWN | {"hp": 20, "max_hp": 20},
    "status": lambda t: {"status": t.pick(["dead", "dead", "retired", "prisoner"])},
    "status restored": lambda t: {
        "character_id": t.pick(t.campaign.characters.exclude(status="active")),
        "status": "active",
    },
    "award": lambda t: SHOWN | {"amount": t.pick([7, 2500]), "mode": "each"},
    "reverse-award": plain,
    "level-up": levelled,
    "roll": lambda t: {"kind": "save"},
    "group-roll": lambda t: {"who": t.body(), "kind": "save", "how": t.pick(["open", "ask"])},
    "check": lambda t: {"who": t.body(), "kind": t.pick(["listen", "search"]), "how": "usual"},
    "withdraw-roll": plain,
    "danger": lambda t: {"who": t.body(), "size": "person"},
    "condition": lambda t: {"who": t.body(), "typed": "poisoned 1 day"},
    "lift": lifted,
    "drink": lambda t: used(t, "potion"),
    "read": lambda t: used(t, "book"),
    "change-class": lambda t: {"class_name": "wizard"},
    "learn-spell": to_learn,
    "cast": with_spell,
    "forget-spell": with_spell,
}
THINGS = {
    "add-loot": lambda t: {"finds": t.pick(FINDS)},
    "random-loot": plain,
    "add-item": added_item,
    "take": lambda t: some_of(t, "pile", "stash") | {"to": t.row("character_id").pk},
    "give": lambda t: (
        some_of(t, "pack", "worn") | {"to": t.pick(["pile", "stash", t.row("character_id").pk])}
    ),
    "drop": lambda t: some_of(t, "pack", "worn", "pile", "stash"),
    "change-item": lambda t: SHOWN | {"name": t.name()},
    "identify": lambda t: {"item_id": t.pick(row for row in t.rows("item_id") if row.truth)},
    "equip": lambda t: {"item_id": some_of(t, "pack", "worn")["item_id"]},
    "roll-money": plain,
    "gear": lambda t: (
        SHOWN | {"armour": t.pick(["none", "leather"]), "weapon2": t.pick(["", "axe"])}
    ),
    "split-coins": plain,
    "leave-pile": plain,
    "strip": lambda t: by_status(t, "dead"),
    "purse": lambda t: {"amount": "3", "to": "stash"},
    "purse spent": lambda t: {"amount": "3", "to": "nobody"},
    "stashed-coins": lambda t: {"amount": "1", "to": "nobody"},
    "open-shop": plain,
    "close-shop": plain,
    "buy": lambda t: ordered(t.pick(["Torch", "Dagger"])),
    "back-to-town": lambda t: SHOWN,
}
CAMPAIGN = {
    "settings": lambda t: SHOWN | {"ruleset_key": t.pick([rulesets.DEFAULT] * 2 + t.rulesets())},
    "edit-kit": lambda t: {"part": "price", "name": t.name(), "price": "30"},
    "edit-kit switch": lambda t: {
        "part": "switch",
        "kit_key": t.pick(["fantasy"] * 9 + t.offered("edit-kit", "switch", field="kit_key")),
    },
    "new-spell": lambda t: SHOWN | {"name": t.name()},
    "edit-spell": lambda t: SHOWN | {"text": t.name()},
    "remove-spell": plain,
    "edit-notes": lambda t: SHOWN | {"kind": "shared", "text": t.name()},
    "dice": lambda t: {"dice": "3d6"},
    "add-line": lambda t: {"text": "Buy rope."},
    "open-evening": lambda t: SHOWN | {"here": [t.row("character_id").pk for _ in range(6)]},
    "arrive": plain,
    "end-evening": lambda t: SHOWN,
    "edit-recap": lambda t: SHOWN | {"title": t.name()},
    "reopen-evening": plain,
    "undo": plain,
    "redo": plain,
}
# After a space comes which of a URL's several actions it is.
MIX = EXPLORING | EDITING | FIGHTS | SHEETS | THINGS | CAMPAIGN
# A run of steps keeps mostly to one of these, so that each finds something to work on.
SUBJECTS = [EXPLORING, EXPLORING, EDITING, FIGHTS, FIGHTS, SHEETS, THINGS, THINGS, CAMPAIGN]
# Once it has worked. The others weigh 1.
WEIGHTS = {
    **dict.fromkeys(["take", "give", "turn", "end-fight", "undo"], 6),
    **dict.fromkeys(["in-room", "in-room found", "add-item", "status restored", "redo"], 3),
    **dict.fromkeys(["random-party", "delete-adventure", "begin-adventure"], 0.2),
}
