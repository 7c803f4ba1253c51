from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import UserChangeForm
from django.http import HttpRequest

from campaigns.accounts import accounts
from campaigns.models import User
from rules.errors import Refusal

admin.site.site_header = admin.site.site_title = "Searchers admin"


class AccountChangeForm(UserChangeForm):  # type: ignore[type-arg]
    class Meta:
        labels = {"is_superuser": "Owner"}
        help_texts = {
            "is_superuser": "May invite GMs, and change any account and the shared roster.",
            "is_active": "Untick to suspend the account. Its campaigns stay.",
        }

    def clean_username(self) -> str:
        username: str = self.cleaned_data["username"]
        if User.objects.filter(username__iexact=username).exclude(pk=self.instance.pk).exists():
            raise forms.ValidationError("Another account has that username.")
        return username

    def clean(self) -> dict[str, Any]:
        super().clean()
        data = self.cleaned_data
        if self.instance.demo and (data.get("is_superuser") or data.get("groups")):
            raise forms.ValidationError("A demo account cannot be an owner or join a group.")
        if not (data.get("is_superuser") and data.get("is_active")):
            try:
                accounts.check_not_only_owner(self.instance)
            except Refusal as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        return data


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    form = AccountChangeForm
    actions = None
    list_display = ["username", "runs_campaigns", "is_staff", "is_superuser", "last_login"]
    list_filter = ["runs_campaigns", "groups"]
    search_fields = ["username"]
    fieldsets = [
        (None, {"fields": ["username", "password"]}),
        ("What they may do", {"fields": ["is_active", "runs_campaigns", "groups", "is_superuser"]}),
    ]

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        """Being in a group is enough to open the admin."""
        super().save_related(request, form, formsets, change)
        user = form.instance
        user.is_staff = user.is_superuser or user.groups.exists()
        user.save(update_fields=["is_staff"])

    def log_change(self, request: HttpRequest, obj: User, message: Any) -> Any:
        """The one step that a suspension and a new password both pass through."""
        accounts.end_streams(obj)
        return super().log_change(request, obj, message)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """An account that a campaign or the server depends on can only be suspended."""
        needed = obj and (accounts.is_only_owner(obj) or accounts.is_needed_at_a_table(obj))
        return not needed and super().has_delete_permission(request, obj)

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        accounts.delete(obj, along_with=set())
