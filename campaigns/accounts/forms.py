from typing import Any

from django import forms
from django.contrib.auth import authenticate
from django.contrib.auth.forms import AuthenticationForm, SetPasswordMixin, UserCreationForm
from django.http import HttpRequest

from campaigns import access
from campaigns.models import User
from web import fields


def word_passwords(first: forms.Field, second: forms.Field, label: str) -> None:
    first.label, first.help_text = label, "At least 8 characters."
    second.label, second.help_text = f"{label} again", ""


class SignInForm(AuthenticationForm):
    template_name = "web/forms/fields.html"
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": "That username and password do not match an account."
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)

    def clean_username(self) -> str:
        """Phones add capitals, so only an account named exactly so comes before the others."""
        typed: str = self.cleaned_data["username"]
        alike = User.objects.filter(username__iexact=typed).order_by("pk")
        names = list(alike.values_list("username", flat=True))
        return typed if typed in names else next(iter(names), typed.lower())


class AccountForm(UserCreationForm):  # type: ignore[type-arg]
    template_name = "web/forms/fields.html"

    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": ""}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", initial={"username": ""}, **kwargs)
        word_passwords(self.fields["password1"], self.fields["password2"], "Password")


class Confirmed(fields.Form):
    """Asks for the present password. A wrong one counts as a failed sign-in."""

    password = forms.CharField(
        label="Current password",
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, request: HttpRequest, *, ask: bool) -> None:
        super().__init__(fields.posted(request))
        self.request = request
        self.user = access.signed_in_user(request)
        if not ask:
            self.drop("password")

    def clean_password(self) -> None:
        typed = self.cleaned_data["password"]
        if not authenticate(self.request, username=self.user.username, password=typed):
            raise forms.ValidationError("That is not your password.")


class NewPasswordForm(SetPasswordMixin, Confirmed):  # type: ignore[type-arg]
    password1, password2 = SetPasswordMixin.create_password_fields()

    def __init__(self, request: HttpRequest, *, ask: bool) -> None:
        super().__init__(request, ask=ask)
        word_passwords(self.fields["password1"], self.fields["password2"], "New password")

    def clean(self) -> None:
        self.validate_passwords()
        self.validate_password_for_user(self.user)


class DeleteAccountForm(Confirmed):
    sure = forms.BooleanField(
        label="I understand that this cannot be undone",
        error_messages={"required": "Tick this to go on."},
    )
