"""Making characters, and the changes to a sheet that are more than a field."""

from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.history import offers
from campaigns.models import Campaign, Membership
from characters.items import inventory
from characters.models import Character, Item
from characters.xp import ledger
from rules import dice, events, limits
from rules.characters import experience, sheets
from rules.characters.sheets import Sheet
from rules.errors import Illegal
from rules.events.party import (
    ClassChanged,
    Died,
    Levelled,
    Recruited,
    SheetCorrected,
    StandingChanged,
)
from rules.items import wielding
from web import speed
from web.speed import built_once

Status = Character.Status
# Offered and logged beside the statuses, though someone who is away stays with the party.
AWAY = "away"


@built_once
def _members(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id, status=Status.ACTIVE)


def members(campaign: Campaign) -> list[Character]:
    """Everyone with the party, whether or not they are away."""
    found = _members(campaign.pk)
    for member in found:
        member.campaign = campaign
    return found


def active(campaign: Campaign) -> list[Character]:
    """Those who take part in fights, shares, wages and rations."""
    return [member for member in members(campaign) if not member.away]


def away(campaign: Campaign) -> list[Character]:
    return [member for member in members(campaign) if member.away]


def check_not_fighting(character: Character) -> None:
    if character.fighting:
        raise Illegal(
            f"{character} is in a fight. Hit points change on the board; the rest has to wait."
        )


def check_standing(character: Character) -> None:
    character.check_with_party()
    if not character.hp:
        raise Illegal(f"{character} is {character.state}.")


def free(piece: wielding.Piece) -> Item:
    """Starting gear, or what the GM writes on a sheet. It earns no XP."""
    return Item(name=piece.name, kit_key=piece.kit_key, bonus=piece.bonus, earns_xp=False)


@transaction.atomic
def recruit(
    campaign: Campaign,
    sheet: Sheet,
    description: str = "",
    player: Membership | None = None,
    xp: int | None = None,
) -> Character:
    """A sheet with no hit points has them rolled. Without `xp` it has the least for its level."""
    if campaign.characters.count() >= limits.CHARACTERS:
        raise Illegal(f"A campaign holds at most {limits.CHARACTERS} characters.")
    ruleset, class_name = campaign.ruleset, sheet.class_shown
    sheets.check_picks(
        sheet.weapons, shield=sheet.shield, picks=max(ruleset.kit.picks, sheet.picks)
    )
    hp = sheet.max_hp or sheets.starting_hp(ruleset, sheet.level, dice.fair(), class_name)
    character = Character(
        campaign=campaign,
        player=player,
        name=sheet.name,
        description=description,
        class_name=class_name,
        level=sheet.level,
        hp=hp,
        max_hp=hp,
        may_roll_money=True,
    )
    speed.store(character)
    inventory.put([free(piece) for piece in wielding.pieces_of(sheet)], inventory.worn(character))
    if opening := experience.xp_for_level(ruleset, sheet.level, class_name) if xp is None else xp:
        ledger.award(campaign, f"Starts at level {sheet.level}", {character: opening})
    log.write(campaign, happened=[Recruited(character.name, hp)])
    return character


@transaction.atomic
def change_class(character: Character, class_name: str) -> None:
    check_not_fighting(character)
    if class_name and class_name != character.sheet.character_class.name:
        character.class_name = class_name
        character.save(update_fields=["class_name"])
        log.write(character.campaign, happened=[ClassChanged(character.name, class_name)])


@transaction.atomic
def correct(character: Character, *, level: int, hp: int, max_hp: int) -> None:
    if (level, hp, max_hp) == (character.level, character.hp, character.max_hp):
        return
    check_not_fighting(character)
    if hp and character.status == Status.DEAD:
        raise Illegal(f"{character} is dead. Restore them first.")
    if hp > max_hp:
        raise Illegal(f"Hit points cannot be above the maximum of {max_hp}.")
    character.level, character.max_hp = level, max_hp
    character.set_hp(hp)
    character.save()
    log.write(character.campaign, happened=[SheetCorrected(character.name, level, hp, max_hp)])


@transaction.atomic
def level_up(character: Character, typed: int | None = None) -> experience.NewLevel:
    if character.campaign.fighting:
        raise Illegal("Levels are taken outside fights. End the fight first.")
    character.check_with_party()
    if character.level >= limits.LEVEL:
        raise Illegal(f"Level {limits.LEVEL} is the highest that a sheet holds.")
    if character.progress.at_top:
        raise Illegal(f"{character} is at the top level of their class.")
    if not character.progress.can_level:
        raise Illegal(f"{character} needs {character.progress.missing:,} more XP.")
    new = experience.next_level(character.sheet, dice.fair(), typed)
    if typed is None:
        offers.rolled()
    character.level, character.max_hp, character.hp = new.level, new.max_hp, new.hp
    character.save()
    levelled = Levelled(character.name, new.level, new.old_max_hp, new.max_hp)
    log.write(character.campaign, happened=[levelled, events.Rolled(character.name, new.roll)])
    return new


def mark(character: Character, status: str) -> None:
    """Change the status and what goes with it, without saving."""
    character.status, character.away = status, False
    character.last_stat_line, character.stripped, character.died_at = "", False, None
    if status != Status.ACTIVE:
        character.asked_roll, character.asked_modifier = "", 0
    if status == Status.DEAD:
        character.died_at = character.campaign.clock
        character.last_stat_line = character.sheet.stat_line
        character.set_hp(0)
    elif character.back_at is not None and character.back_at <= character.campaign.clock:
        character.set_hp(character.max_hp)


@transaction.atomic
def set_status(character: Character, status: str, how: str = "") -> str:
    check_not_fighting(character)
    if status == character.status == Status.DEAD and how != character.how_fell:
        character.how_fell = how
        character.save(update_fields=["how_fell"])
        return f"{character}'s gravestone is corrected."
    if status == AWAY or (character.away and status == Status.ACTIVE):
        return set_away(character, away=status == AWAY)
    if status == character.status:
        raise Illegal(f"{character} is marked as {Status(status).label} already.")
    was = str(character.status)
    mark(character, status)
    if how and status == Status.DEAD:
        character.how_fell = how
    character.save()
    if status == Status.DEAD:
        return log.tell(character.campaign, Died(character.name))
    return log.tell(character.campaign, StandingChanged(character.name, str(status), was))


def set_away(character: Character, *, away: bool) -> str:
    character.check_with_party()
    if character.away == away:
        raise Illegal(f"{character} is {'away' if away else 'here'} already.")
    if away and character.fighting:
        raise Illegal(f"{character} is in a fight. Mark them as away once it has ended.")
    character.away, character.asked_roll, character.asked_modifier = away, "", 0
    character.save(update_fields=["away", "asked_roll", "asked_modifier"])
    now, was = (AWAY, "active") if away else ("active", AWAY)
    return log.tell(character.campaign, StandingChanged(character.name, now, was))


def claim(character: Character, seat: Membership) -> None:
    if character.player_id or not character.offered or not character.active:
        raise Illegal(f"{character} is not on offer any more. Pick or make another.")
    character.player = seat
    character.save(update_fields=["player"])
