"""Tags and filters that every template has."""

import secrets
from decimal import Decimal
from typing import Any

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.template.context import Context
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from rules import clock
from rules.kits import Words
from web import speed

register = template.Library()


@register.simple_tag(takes_context=True)
def post_fields(context: Context) -> SafeString:
    """The CSRF token, and the key that stops this form from being applied twice."""
    request = context["request"]
    if not hasattr(request, "post_fields"):
        request.post_fields = format_html(
            '<input type="hidden" name="csrfmiddlewaretoken" value="{}">'
            '<input type="hidden" name="key" value="{}">',
            context["csrf_token"],
            secrets.token_urlsafe(12),
        )
    fields: SafeString = request.post_fields
    return fields


@register.simple_block_tag(takes_context=True)
def form(context: Context, content: str, name: str, *args: int | str, **attrs: str) -> SafeString:
    """A form that posts to the named URL without leaving the page."""
    opening = speed.form_tag(name, *args, **attrs)
    return mark_safe(f"{opening}{post_fields(context)}{content}</form>")


class _RememberedURL(defaulttags.URLNode):
    def render(self, context: Context) -> str:
        args = [arg.resolve(context) for arg in self.args]
        return escape(speed.url(self.view_name.resolve(context), *map(str, args)))


@register.tag
def url(parser: Parser, token: Token) -> defaulttags.URLNode:
    """Django's tag of that name, remembered in its simplest form."""
    node = defaulttags.url(parser, token)
    return (
        node if node.kwargs or node.asvar else _RememberedURL(node.view_name, node.args, {}, None)
    )


@register.filter
def money(amount: Decimal | int, words: Words) -> str:
    return words.money(amount)


@register.filter
def number(value: Any) -> str:
    if isinstance(value, Decimal):
        return f"{value.normalize():,f}"
    return f"{value:,}"


@register.filter
def half(value: int) -> str:
    """Where a <meter> turns red: it counts as low only what is under this."""
    return f"{value // 2}.5"


@register.filter
def signed(value: int) -> str:
    return f"{value:+,}".replace("-", "−")


@register.filter
def percent(share: float) -> str:
    """Never rounds a doubt into a certainty."""
    if 0 < share < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


register.simple_tag(speed.static, name="static")
register.filter("show", speed.show)
register.filter("game_time", clock.text)
register.filter("game_day", clock.day)
