from django import forms
from django.contrib import admin

from campaigns.fields import DiceField
from characters.models import Spell


class SpellForm(forms.ModelForm):  # type: ignore[type-arg]
    healing = DiceField(required=False, help_text="Dice, such as 1d8.")

    def clean_healing(self) -> str:
        return str(self.cleaned_data["healing"] or "")


@admin.register(Spell)
class SpellAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = SpellForm
    list_display = ["name", "level", "summary"]
    list_filter = ["level", "fighting"]
    search_fields = ["name"]

    def summary(self, spell: Spell) -> str:
        return spell.rules().summary
