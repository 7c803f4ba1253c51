from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from characters.models import Spell
from characters.spells.forms import SpellForm


@admin.register(Spell)
class SpellAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SpellForm
    list_display = ["name", "level", "cast_by", "summary"]
    list_filter = ["level", "fighting"]
    search_fields = ["name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Spell]:
        """A campaign's own spells are its GM's."""
        return super().get_queryset(request).filter(campaign=None)

    def cast_by(self, spell: Spell) -> str:
        return ", ".join(spell.lists)

    def summary(self, spell: Spell) -> str:
        return spell.rules().summary
