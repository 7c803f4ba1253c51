from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from msgspec.structs import replace

from encounters.admin import pages
from encounters.admin.forms import AttackForm, AttackFormSet, MonsterForm
from encounters.models import Monster, MonsterAttack
from encounters.roster import imports, roster
from readers import statlines
from rules import limits
from rules.errors import Refusal
from web.fields import WHOLE

COPY = " (copy)"


class HitDiceFilter(admin.SimpleListFilter):
    title = "hit dice"
    parameter_name = "hit_dice"
    BANDS = {
        "half": ("½", 0, 0.5),
        **{str(count): (str(count), count, count) for count in range(1, 5)},
        "5-6": ("5 to 6", 5, 6),
        "7-8": ("7 to 8", 7, 8),
        "9-11": ("9 to 11", 9, 11),
        "12": ("12 or more", 12, limits.HIT_DICE),
    }

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(key, label) for key, (label, _, _) in self.BANDS.items()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Monster]) -> QuerySet[Monster]:
        band = self.BANDS.get(self.value() or "")
        return queryset.filter(hd__range=band[1:]) if band else queryset


class AttackInline(admin.TabularInline):  # type: ignore[type-arg]
    model = MonsterAttack
    form = AttackForm
    formset = AttackFormSet
    extra = 1


class MonsterAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    form = MonsterForm
    inlines = [AttackInline]
    fields = [
        "stat_line",
        "name",
        "ac_descending",
        "ac_ascending",
        "hit_dice",
        "hit_points",
        "movement",
        "fearless",
        "tags",
        "notes",
        "source",
    ]
    readonly_fields = ["stat_line"]
    list_display = ["monster", "armour", "dice", "routines", "movement"]
    list_filter = [HitDiceFilter, "fearless"]
    search_fields = ["folded_name"]
    search_help_text = "By any words of the name."
    actions = ["duplicate", "export_csv"]
    save_as = True

    class Media:
        css = {"all": ["admin-roster.css"]}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Monster]:
        return imports.shared().prefetch_related("attacks")

    def response_action(self, request: HttpRequest, queryset: QuerySet[Monster]) -> Any:
        """Deleting all spares the monsters that were added after its page was drawn."""
        if WHOLE.fullmatch(newest := request.POST.get("newest", "")):
            queryset = queryset.filter(pk__lte=int(newest))
        return super().response_action(request, queryset)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Monster], search_term: str
    ) -> tuple[QuerySet[Monster], bool]:
        words = search_term[: limits.NAME]
        found = roster.matching(queryset, words)
        ranked = words and "o" not in request.GET
        return found.order_by(roster.rank(words), "folded_name", "pk") if ranked else found, False

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Powers go with attacks, which are saved only now."""
        super().save_related(request, form, formsets, change)
        row = Monster.objects.get(pk=form.instance.pk)
        saved = typed = row.stats()
        if "tags" in form.data:
            typed = replace(saved, powers=form.cleaned_data["tags"])
        try:
            typed = statlines.corrected(form.before, typed)
        except Refusal as refusal:
            self.message_user(request, str(refusal), messages.WARNING)
        if typed != saved:
            roster.rewrite(row, typed)

    def get_urls(self) -> list[URLPattern]:
        def page(route: str, view: Callable[..., HttpResponse], name: str) -> URLPattern:
            guarded = self.admin_site.admin_view(view)
            return path(route, guarded, {"roster_admin": self}, f"encounters_monster_{name}")

        return [
            page("import/", pages.import_file, "import"),
            page("export.<str:suffix>", pages.export_file, "export"),
            page("paste/", pages.paste, "paste"),
            page("paste/preview/", pages.preview_paste, "lineup"),
            *super().get_urls(),
        ]

    @admin.display(description="name", ordering="folded_name")
    def monster(self, monster: Monster) -> str:
        return monster.name

    @admin.display(description="AC", ordering="ac_descending")
    def armour(self, monster: Monster) -> str:
        return f"{monster.ac_descending} [{monster.ac_ascending}]"

    @admin.display(description="HD", ordering="hd")
    def dice(self, monster: Monster) -> str:
        return statlines.format_hit_dice(monster.stats())

    @admin.display(description="attacks")
    def routines(self, monster: Monster) -> str:
        return statlines.format_routines(monster.stats().routines)

    @admin.display(description="Stat line, as saved")
    def stat_line(self, monster: Monster) -> str:
        # A form that failed has already written on the instance that it was given.
        saved = imports.shared().filter(pk=monster.pk).first() if monster.pk else None
        return statlines.format_monster(replace(saved.stats(), notes="")) if saved else "-"

    @admin.action(description="Duplicate selected monsters", permissions=["add"])
    def duplicate(self, request: HttpRequest, queryset: QuerySet[Monster]) -> None:
        originals = [stats for _, stats in imports.stats_of(queryset)]
        room = limits.NAME - len(COPY)
        copies = roster.add(
            [replace(monster, name=monster.name[:room] + COPY) for monster in originals]
        )
        self.message_user(request, f"Duplicated {len(copies):,} of the monsters.")

    @admin.action(description="Export selected monsters as CSV", permissions=["view"])
    def export_csv(self, request: HttpRequest, queryset: QuerySet[Monster]) -> HttpResponse:
        return pages.download(queryset, "csv")
