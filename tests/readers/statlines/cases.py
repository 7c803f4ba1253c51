"""Reads the .txt files beside this one: texts, each followed by a "=" line per monster.

    = name | count | descending/ascending AC | HD | hp | damage of the first routine | doubts

A dash is "absent" or "none", "!" an attack with only an effect, and "¶" a blank line in the text.
"""

from pathlib import Path


def cases(filename):
    for block in (Path(__file__).parent / filename).read_text("utf-8").strip().split("\n\n"):
        lines = block.split("\n")
        text = "\n".join("" if line == "¶" else line for line in lines if line[:2] != "= ")
        yield text, [line[2:] for line in lines if line[:2] == "= "]


def summary(reading):
    monster, absent = reading.monster, reading.absent
    blows = monster.routines[0] if monster.routines and "attacks" not in absent else ()
    parts = [
        "" if "name" in absent else monster.name,
        "" if "count" in absent else str(reading.count),
        "" if "ac" in absent else f"{monster.ac_descending}/{monster.ac_ascending}",
        "" if "hd" in absent else str(monster.hit_dice),
        " ".join(map(str, monster.hp)),
        " ".join(str(blow.damage or "!") for blow in blows),
        " ".join(sorted({doubt.field for doubt in reading.doubts})),
    ]
    return " | ".join(part or "-" for part in parts)
