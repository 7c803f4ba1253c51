"""Rolls that the GM makes for others, or asks of them."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Campaign, Membership
from characters.models import Character
from characters.sheets import rolls
from readers import dice_box
from rules import dice
from rules.errors import Illegal
from rules.events import Event, Rolled, Tried
from rules.events.table import OracleAnswered, RolledFor
from rules.exploring import oracle
from table.actions.targets import Target


def attempt(campaign: Campaign, someone: Target, kind: str, modifier: int) -> Tried:
    if isinstance(someone.body, Character):
        return rolls.attempt(someone.body, kind, modifier)
    if kind != "save":
        raise Illegal(f"{someone.name} can only save. Untick them, or roll a save.")
    rolled = campaign.ruleset.save.check(
        someone.level, modifier=modifier + someone.save_bonus
    ).roll(dice.fair())
    return Tried(someone.name, "save", rolled, modifier, of_monster=True)


@transaction.atomic
def roll_for(
    campaign: Campaign,
    who: Sequence[Target],
    kind: str,
    modifier: int,
    *,
    secret: bool,
    purpose: str = "",
) -> list[Tried]:
    """A hidden monster's roll is always secret."""
    tried = []
    for unseen in (False, True):
        some = [target for target in who if (secret or target.hidden) == unseen]
        if happened := [attempt(campaign, combatant, kind, modifier) for combatant in some]:
            happened = [replace(roll, what=f"{roll.what} {purpose}".strip()) for roll in happened]
            log.write(campaign, "", happened, secret=unseen)
            tried += happened
    return tried


@transaction.atomic
def ask(
    campaign: Campaign,
    who: Sequence[Target],
    kind: str,
    modifier: int,
    purpose: str = "",
    *,
    secret: bool = False,
) -> None:
    """Those with no player to ask are rolled for at once."""
    unplayed = []
    for target in who:
        if isinstance(target.body, Character) and target.body.player_id:
            rolls.ask(target.body, kind, modifier, purpose, secret=secret)
        else:
            unplayed.append(target)
    roll_for(campaign, unplayed, kind, modifier, secret=secret, purpose=purpose)


def from_the_box(
    seat: Membership, asked: dice_box.Throw | dice_box.Question, *, secret: bool
) -> str:
    event: Event
    if isinstance(asked, dice_box.Question):
        face = dice.fair().roll(oracle.SIDES)
        answer = oracle.answer(asked.odds, face)
        event = OracleAnswered(seat.name, asked.text, asked.odds, face, answer)
        told = f"{asked.text} {answer.capitalize()}."
    else:
        roll = asked.dice.roll(dice.fair())
        event = RolledFor(seat.name, roll, asked.label) if asked.label else Rolled(seat.name, roll)
        told = f"{asked.label or roll.dice}: {roll.total:,}"
    log.write(seat.campaign, "", [event], secret=secret)
    return told
