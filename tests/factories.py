from dataclasses import replace

import factory
from factory.django import DjangoModelFactory

from campaigns.models import Campaign, Membership, User
from characters.items import inventory
from characters.models import Character, Item
from characters.sheets import party
from rules.items import wielding
from rules.items.gear import Weapon
from rules.items.wielding import Outfit


class UserFactory(DjangoModelFactory):
    """A player: no password."""

    class Meta:
        model = User

    username = factory.Sequence(lambda n: f"user{n}")
    password = factory.django.Password(None)


class GmUserFactory(UserFactory):
    password = factory.django.Password("correct horse")
    runs_campaigns = True


class CampaignFactory(DjangoModelFactory):
    class Meta:
        model = Campaign

    name = "The Sunken Keep"


class SeatFactory(DjangoModelFactory):
    class Meta:
        model = Membership

    campaign = factory.SubFactory(CampaignFactory)
    user = factory.SubFactory(UserFactory)
    name = factory.Sequence(lambda n: f"Player {n}")


class GmSeatFactory(SeatFactory):
    user = factory.SubFactory(GmUserFactory)
    role = "gm"
    name = "GM"


class CharacterFactory(DjangoModelFactory):
    class Meta:
        model = Character

    campaign = factory.SubFactory(CampaignFactory)
    name = factory.Sequence(lambda n: f"Searcher {n}")
    max_hp = 8
    hp = factory.SelfAttribute("max_hp")
    armour = "leather"
    weapons = (Weapon("sword", "melee"), Weapon("bow", "ranged"))

    @classmethod
    def _create(cls, model_class, **columns):
        """Takes a sheet's armour, shield and weapons, and makes items of them."""
        gear = {name: columns.pop(name) for name in Outfit.__annotations__ if name in columns}
        character = super()._create(model_class, **columns)
        dress(character, **gear)
        return character


def dress(character, **gear):
    """Replaces what is worn, leaving nothing in the pack."""
    pieces = wielding.pieces_of(replace(character.sheet, **gear))
    Item.objects.filter(wearer=character).delete()
    inventory.put([party.free(piece) for piece in pieces], inventory.worn(character))
    character.forget_items()


class ItemFactory(DjangoModelFactory):
    """In a pack. For the pile or stash, pass `character=None`, `holder` and `campaign`."""

    class Meta:
        model = Item

    character = factory.SubFactory(CharacterFactory)
    campaign = factory.SelfAttribute("character.campaign")
    holder = "pack"
    name = "rope"
