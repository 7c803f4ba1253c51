"""Undoing any run of steps gives the state before it, and redoing it the state after."""

import json
from typing import NamedTuple

from campaigns.history import steps, tables
from campaigns.models import Campaign
from tests.visitor import text

# They move through the history themselves, so a run begins anew after them.
REWINDING = ("undo", "redo", "turn back")
# A fight keeps its undone moves, for Redo, until the next fight's start prunes it for good.
KEPT_FOR_REDO = {"encounters_step": None, "encounters_fight": {"last", "pruned"}}


class Mark(NamedTuple):
    place: tuple[int, int]
    state: dict


def state(campaign):
    """Every recorded value in sight, and XP by its totals."""
    hidden = set(Campaign.objects.exclude(pk=campaign.pk).values_list("pk", flat=True))
    found = {}
    for name, table in tables.recorded().items():
        skipped = KEPT_FOR_REDO.get(name, set())
        if name == tables.AWARDS or skipped is None:
            continue
        kept = [column for column in table.columns if column not in table.left_alone | skipped]
        rows = table.model._base_manager.all()
        if name == tables.CAMPAIGNS:
            rows = rows.filter(pk=campaign.pk)
        elif "campaign_id" in kept:
            rows = rows.exclude(campaign__in=hidden)
        elif owner := OWNERS.get(name):
            rows = rows.filter(**{owner: campaign})
        if name == tables.LOG:
            kept = []
        found |= {(name, row["pk"]): row for row in rows.values("pk", *kept)}
    for (name, _), row in found.items():
        # Undo may leave a snapshot's keys in another order.
        if name == "encounters_fight" and row["present"]:
            row["present"] = json.loads(row["present"])
    return found | {("xp", row["pk"]): row for row in campaign.characters.values("pk", "xp")}


OWNERS = {
    "adventures_picture": "adventure__campaign",
    "adventures_floorplan": "picture__adventure__campaign",
    "adventures_playersmap": "picture__adventure__campaign",
    "adventures_section": "adventure__campaign",
    "adventures_rolltable": "section__adventure__campaign",
    "adventures_keyedroom": "section__adventure__campaign",
}


def differences(wanted, found):
    told = {}
    for key in wanted.keys() | found.keys():
        old, new = wanted.get(key), found.get(key)
        if old and new and old != new:
            told[key] = {name: (old[name], new[name]) for name in old if old[name] != new[name]}
        elif old != new:
            told[key] = (old, new)
    return told


class Trail:
    """The states that a run has passed through."""

    def __init__(self, table):
        self.table, self.marks = table, []

    def top(self):
        return self.table.campaign.history.filter(undone=0, move=0).first()

    def place(self):
        top = self.top()
        return (top.pk if top else 0, steps.fight_place(self.table.campaign).present)

    def begin(self):
        self.marks = [Mark(self.place(), state(self.table.campaign))]
        self.loose = set()

    def note(self, action):
        if not self.marks:
            return
        # A fight's start drops the history up to the end of the fight before.
        tops = {mark.place[0] for mark in self.marks} - {0}
        dropped = self.table.campaign.history.filter(pk__in=tops).count() < len(tops)
        if action in REWINDING or dropped:
            self.begin()
            return
        last, now = self.marks[-1], Mark(self.place(), state(self.table.campaign))
        if now.place != last.place:
            self.marks.append(now)
            return
        # What is no step may add lines to the log, such as a roll, and nothing else.
        self.loose |= {key for key in now.state.keys() - last.state if key[0] == tables.LOG}
        self.expect(last, now.state)

    def expect(self, mark, now=None):
        changed = differences(mark.state, now or state(self.table.campaign))
        changed = {key: told for key, told in changed.items() if key not in self.loose}
        assert not changed, changed

    def press(self, name, **fields):
        answer = self.table.gm.post(name, **fields)
        self.table.story.append(f"checking: {name} {fields} -> {answer.status_code}")
        self.table.refresh()
        # A player's step is offered back only for a while.
        assert answer.status_code < 400 or fields, text(answer)
        return answer.status_code < 400

    def rewind(self):
        """A player's steps have no redo, so a run that has any stays undone."""
        marks, self.marks, presses = self.marks, [], []
        for mark in marks[-2::-1]:
            presses.append(0)
            while (place := self.place()) != mark.place:
                top = self.top()
                assert presses[-1] < 5, (place, mark.place)
                presses[-1] += 1
                if place[0] > mark.place[0] and top.player and place[1] <= top.after_move:
                    marks = None
                    if not self.press("undo", of_player="", step=top.pk):
                        return
                else:
                    self.press("undo")
            self.expect(mark)
            self.table.checked["undo"] += 1
        for mark, count in zip(marks[1:], presses[::-1], strict=True) if marks else ():
            for _ in range(count):
                self.press("redo")
            self.expect(mark)
            self.table.checked["redo"] += 1
