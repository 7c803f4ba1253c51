"""A GM and two players, who send the actions of the mix at random."""

import random
from collections import Counter

from django.urls import get_resolver, resolve, reverse

from adventures.models import KeyedRoom, Picture, RollTable, Section
from adventures.play import whereabouts
from campaigns.models import Campaign
from rules.fight import order
from tests.searchers.access import expected
from tests.table.long_play import properties
from tests.table.long_play.mix import FIGHTS, MIX, WEIGHTS
from tests.table.long_play.trail import Trail
from tests.visitor import form_values, soup, text

ROWS = {
    "character_id": lambda at: at.characters.all(),
    "item_id": lambda at: at.items.filter(floor=None),
    "award_id": lambda at: at.awards.all(),
    "spell_id": lambda at: at.own_spells.all(),
    "monster_id": lambda at: at.monsters.all(),
    "hireling_id": lambda at: at.hirelings.all(),
    "encounter_id": lambda at: at.encounters.filter(listed=True),
    "fight_id": lambda at: at.fights.filter(running=True),
    "evening_id": lambda at: at.evenings.all(),
    "adventure_id": lambda at: at.adventures.all(),
    "section_id": lambda at: Section.objects.filter(adventure__campaign=at),
    "picture_id": lambda at: Picture.objects.filter(adventure__campaign=at).defer("data"),
    "room_id": lambda at: KeyedRoom.objects.filter(section__adventure__campaign=at),
    "table_id": lambda at: RollTable.objects.filter(section__adventure__campaign=at),
}


class NothingToPickError(Exception):
    pass


class Table:
    def __init__(self, gm, players, seed):
        self.gm, self.players, self.random = gm, players, random.Random(seed)
        self.allowed = expected.stated()
        self.sent, self.worked, self.checked = Counter(), Counter(), Counter()
        self.story, self.names, self.only_gm = [], 0, False
        self.refresh()
        self.trail = Trail(self)

    def refresh(self):
        self.campaign = Campaign.objects.get(pk=self.gm.campaign.pk)

    def pick(self, options):
        if not (options := list(options)):
            raise NothingToPickError
        return self.random.choice(options)

    def rows(self, parameter):
        return ROWS[parameter](self.campaign).order_by("pk")

    def row(self, parameter):
        return self.pick(self.rows(parameter))

    def body(self):
        character = self.row("character_id")
        return f"f{character.name}" if self.campaign.fighting else f"c{character.pk}"

    def here(self):
        return self.pick(filter(None, [whereabouts.of(self.campaign).here]))

    def actor(self):
        return self.pick(filter(None, [order.current(self.row("fight_id").state())])).actor

    def name(self):
        self.names += 1
        return "Zo" + "".join("bdfgklmnpr"[int(digit)] + "a" for digit in str(self.names))

    def rulesets(self):
        return self.offered("settings", field="ruleset_key")

    def offered(self, page, *ids, field, **query):
        found = soup(self.gm.get(page, *ids, **query)).select(
            f"[name={field}][value], [name={field}] option"
        )
        return [element["value"] for element in found]

    def forms(self, name, page):
        """The ids and fields of the page's forms that post to that URL."""
        for form in soup(self.gm.get(page))("form"):
            path = form.get("hx-post") or form.get("action")
            if path and (match := resolve(path.partition("?")[0])).url_name == name:
                for which in form.select("[name=which]"):
                    yield match.kwargs | {"which": which["value"]}

    def sender(self, name, ids):
        who = self.allowed[name][0]
        if self.only_gm or expected.OWNER not in who or self.random.random() < 0.3:
            return self.gm
        if expected.FELLOW in who:
            return self.pick(self.players)
        sheet = ids.get("character_id") or ids["item_id"].owner
        owners = [player for player in self.players if sheet and sheet.player_id == player.seat.pk]
        return owners[0] if owners else self.gm

    def step(self, subject):
        """What has not worked yet is tried more often."""
        actions = list(subject if self.random.random() < 0.7 else MIX)
        weights = [WEIGHTS.get(action, 1) + 3 * (not self.worked[action]) for action in actions]
        [action] = self.random.choices(actions, weights)
        if self.random.random() < 0.3:
            if self.campaign.fighting and subject is not FIGHTS:
                action = "end-fight"
            elif not self.campaign.fighting and whereabouts.of(self.campaign).meeting:
                action = self.pick(["meeting", "meeting", "change-meeting"])
            elif not self.campaign.fighting and subject is FIGHTS:
                action = self.pick(["start-fight", "start-encounter", "in-room fight", "reopen"])
        try:
            self.play(action, **MIX[action](self))
        except NothingToPickError:
            return

    def play(self, action, /, *, as_shown=False, **fields):
        """Sends it, and holds it to what it may change. Returns whether it worked."""
        name = action.split()[0]
        [(_, parameters)] = get_resolver().reverse_dict[name][0]
        fields["campaign_id"] = self.campaign
        ids = {key: fields.pop(key) if key in fields else self.row(key) for key in parameters}
        path = reverse(name, kwargs={key: getattr(row, "pk", row) for key, row in ids.items()})
        sender = self.sender(name, ids)
        if as_shown:
            form = soup(sender.client.get(path)).select_one("main form")
            fields = form_values(self.pick(filter(None, [form]))) | fields
        if "fight_id" in ids:
            fields["revision"] = self.row("fight_id").revision if self.campaign.fighting else 0
        self.story.append(f"{sender.seat}: {action} {path} {str(fields)[:200]}")
        with properties.held(self, action, ids, fields):
            answer = sender.client.post(path, fields, headers={"HX-Request": "true"})
            if name == "undo" and answer.status_code == 422 and b'"agreed"' in answer.content:
                answer = sender.post(name, **form_values(soup(answer).form))
            assert answer.status_code in (200, 204, 302, 403, 409, 422), text(answer)
            self.worked_last = answer.status_code < 400
            self.story[-1] += " -> " + ("done" if self.worked_last else text(answer)[:120])
            self.refresh()
        self.sent[action] += 1
        self.worked[action] += self.worked_last
        self.trail.note(action)
        return self.worked_last
