"""Changing a campaign's kit, and its characters with it."""

from typing import NamedTuple

from django.db import transaction

from campaigns import campaign_kit, log
from campaigns.history import steps
from campaigns.models import Campaign
from characters.items import inventory
from characters.models import Item, Spell
from characters.models.characters import with_items
from readers import kit_files
from rules import effects
from rules.characters import classes
from rules.characters.sheets import Sheet
from rules.errors import Illegal
from rules.events.party import KitChanged
from rules.kits import Kit, refitting
from rules.kits.refitting import Becomes, Gap
from rules.rulesets import ruleset_for

_ITEM_COLUMNS = ("name", "kit_key", "ware_key", "bonus")


class Consequence(NamedTuple):
    name: str
    differences: list[str]
    warnings: list[str]


def consequence(before: Sheet, after: Sheet) -> Consequence:
    return Consequence(
        before.name, refitting.differences(before, after), classes.new_objections(before, after)
    )


class Refit:
    """A kit that a campaign might have, and any spells that its file brings."""

    def __init__(
        self,
        campaign: Campaign,
        kit: Kit,
        renamed: Becomes | None = None,
        spells: tuple[effects.Spell, ...] = (),
    ) -> None:
        self.campaign, self.kit, self.renamed = campaign, kit, renamed or {}
        self._own = {row.name.casefold(): row for row in campaign.own_spells.all()}
        unchanged = {row.rules() for row in self._own.values()}
        self._spells = [spell for spell in spells if spell not in unchanged]
        names = [spell.name for spell in self._spells]
        self.spells_added = [name for name in names if name.casefold() not in self._own]
        self.spells_replaced = [name for name in names if name.casefold() in self._own]
        if self.spells_added:
            check_own_spells(len(self._own) + len(self.spells_added))
        self._ruleset = ruleset_for(campaign.ruleset_key, campaign.ruleset.switches, kit)
        self._characters = with_items(campaign.characters.all(), packs=False)
        self._items = list(campaign.items.select_related("character", "wearer"))
        for item in self._items:
            if item.owner:
                item.owner.campaign = campaign

    def gaps(self) -> list[Gap]:
        sheets = (character.sheet for character in self._characters)
        spare = [
            (str(inventory.place_of(item)), piece)
            for item in self._items
            if not item.wearer_id and (piece := item.piece)
        ]
        return refitting.gaps(sheets, self.campaign.ruleset, self._ruleset, self.renamed, spare)

    def _after(self, sheet: Sheet, answers: Becomes) -> Sheet:
        return refitting.refit(sheet, self._ruleset, {**self.renamed, **answers})

    def consequences(self, answers: Becomes) -> list[Consequence]:
        """For those in play whom it changes."""
        sheets = [
            character.sheet
            for character in self._characters
            if character.status in ("active", "prisoner")
        ]
        found = (consequence(sheet, self._after(sheet, answers)) for sheet in sheets)
        return [
            consequence for consequence in found if consequence.differences or consequence.warnings
        ]

    @transaction.atomic
    def apply(self, label: str, answers: Becomes) -> None:
        campaign = self.campaign
        check_between_fights(campaign)
        if self.kit == campaign.ruleset.kit and not self._spells:
            return
        if lacking := [gap.name for gap in self.gaps() if (gap.part, gap.key) not in answers]:
            raise Illegal(f"Say what {classes.either(lacking, 'and')} should become.")
        changed = tuple(consequence.name for consequence in self.consequences(answers))
        steps.label(label)
        for spell in self._spells:
            replaced = self._own.get(spell.name.casefold())
            pk = replaced.pk if replaced else None
            Spell(pk=pk, campaign=campaign, **Spell.columns(spell)).save()
        for character in self._characters:
            class_name = self._after(character.sheet, answers).class_name
            if class_name != character.class_name:
                character.class_name = class_name
                character.save(update_fields=["class_name"])
        for item in self._items:
            self._refit_item(item, answers)
        campaign_kit.store(campaign, self.kit)
        log.write(campaign, happened=[KitChanged(self.kit.name, changed)])

    def _refit_item(self, item: Item, answers: Becomes) -> None:
        """While the campaign still has the old kit, in which the item's name means what it did."""
        old, before = self.campaign.ruleset.kit, [getattr(item, name) for name in _ITEM_COLUMNS]
        item.take_keys()
        if piece := item.piece:
            refitted = refitting.refit_piece(piece, old, self.kit, answers)
            item.name, item.kit_key, item.bonus = refitted
            if refitted.kit_key != piece.kit_key:
                item.ware_key = ""
            if item.wearer and not refitting.stays_on(piece, old, self.kit, answers):
                inventory.put([item], inventory.pack(item.wearer), overfill=True)
        elif not item.kit_key:
            # The price list may only now say what such an item is.
            sold = (ware.kit_key for ware in self.kit.prices if ware.key == item.ware_key)
            item.kit_key = next(sold, "")
        if before != [getattr(item, name) for name in _ITEM_COLUMNS]:
            item.save(update_fields=_ITEM_COLUMNS)


def check_own_spells(count: int) -> None:
    if count > kit_files.MOST_SPELLS:
        raise Illegal(f"A campaign has at most {kit_files.MOST_SPELLS} spells of its own.")


def check_between_fights(campaign: Campaign) -> None:
    if campaign.fighting:
        raise Illegal("A fight keeps the kit that it began with. End it first.")
