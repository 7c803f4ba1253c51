"""Small dungeons, as generators export them and as a module prints one."""

import json

from bench import printing


def watabou(**changes):
    """A hall, then a passage and a rotunda to its east, and a vault behind its south wall."""
    rects = [(0, 0, 5, 3), (6, 1, 2, 1), (9, -2, 7, 7), (1, 4, 4, 6), (10, 6, 6, 2)]
    doors = [(-1, 1, 1, 0, 3), (5, 1, 1, 0, 1), (8, 1, 1, 0, 2), (2, 3, 0, 1, 6), (12, 5, 0, 1, 4)]
    notes = [
        ("Q2", 12.5, 1.5, "3 goblins squabble over a kettle."),
        ("Q1", 2.5, 1.5, "A dented chest holds a brass horn and 40 gp."),
        ("Q3", 3, 7, "A marzipan idol hidden under a flagstone."),
        ("Q4", 13, 7, "A fresco of a quince tree."),
    ]
    file = {
        "title": "Cellars of the Tin Duke",
        "story": "Nobody has swept here in years.",
        "rects": [{"x": x, "y": y, "w": w, "h": h, "rotunda": w == 7} for x, y, w, h in rects]
        + [{"x": x, "y": y, "w": 1, "h": 1} for x, y, *_ in doors],
        "doors": [{"x": x, "y": y, "dir": {"x": a, "y": b}, "type": t} for x, y, a, b, t in doors],
        "notes": [{"ref": ref, "pos": {"x": x, "y": y}, "text": said} for ref, x, y, said in notes],
        "columns": [{"x": 11.5, "y": 0.2}],
        "water": [{"x": 1, "y": 1}],
    }
    return json.dumps(file | changes)


_CELLS = """
111 22222
111D22222
111 22222
  S 22222
  . 22222
  .   A
  .......
  .     .
  L     v
333
333
"""
_BITS = {".": 4, "D": 0x20004, "A": 0x10004, "L": 0x40004, "S": 0x100004, "v": 0x400004, " ": 0}


def donjon(detail=None, **changes):
    rows = [f" {row:10}" for row in _CELLS.split("\n")]
    secret = {"type": "secret", "desc": "Secret Oak Door", "secret": "It is behind a mirror"}
    file = {
        "settings": {"name": "The Damp Vaults", "bleed": 1},
        "cells": [[int(c) << 6 | 2 if c.isdigit() else _BITS[c] for c in row] for row in rows],
        "rooms": [
            None,
            {"id": 1, "doors": {"south": [secret]}, "contents": {"detail": detail or {}}},
            {"id": "2", "shape": "circle", "contents": {"summary": "Empty"}},
            {"id": 3},
        ],
        "details": {"walls": "Wet brick", "special": None},
        "stairs": [{"row": 8, "col": 8, "dir": "north", "key": "down"}],
        "corridor_features": {"a": {"detail": "A tripwire", "marks": [{"row": 7, "col": 5}]}},
        "wandering_monsters": {"2": "1 x Ogre, hunting goblins", "1": "4 x Orc, lost"},
    }
    return json.dumps(file | changes)


# Left, foot, width and height, in points.
PRINTED_ROOMS = {"Z1": (100, 150, 90, 70), "Z2": (230, 130, 120, 110), "Z3": (390, 160, 60, 50)}


def printed_module():
    """One page, whose map has white rooms in black rock, joined by a passage."""
    entries = [
        "Z1. PORCH: Wet cloaks hang from a row of pegs here.",
        "Z2. REFECTORY: Long tables are laid for a supper.",
        "Z3. OSSUARY: Skulls are stacked up to the ceiling.",
    ]
    page = [printing.placed(54, 700 - 24 * at, entry) for at, entry in enumerate(entries)]
    page += ["0 g 70 100 420 170 re f 1 g 150 175 280 16 re f"]
    for key, (left, foot, width, height) in PRINTED_ROOMS.items():
        page += [f"1 g {left} {foot} {width} {height} re f 0 g"]
        page += [printing.placed(left + width / 2, foot + height / 2, key, size=7)]
    return printing.pdf([page])
