import factory
from factory.django import DjangoModelFactory

from campaigns.models import Campaign, Membership, User
from characters.models import Character, Item
from rules.items.gear import Weapon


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


class ItemFactory(DjangoModelFactory):
    """In a pack. For the pile or stash, pass `character=None`, `holder` and `campaign`."""

    class Meta:
        model = Item

    character = factory.SubFactory(CharacterFactory)
    campaign = factory.SelfAttribute("character.campaign")
    holder = "pack"
    name = "rope"
