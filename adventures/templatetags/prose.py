from django import template

from adventures import prose

register = template.Library()
register.filter("markdown", prose.unmarked)
