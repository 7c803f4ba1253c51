"""The shared roster in Django's admin."""

from django.contrib import admin

from encounters.admin.monsters import MonsterAdmin
from encounters.models import Monster

admin.site.register(Monster, MonsterAdmin)
