"""`iexact` and `icontains` for every alphabet, alike on both databases.

SQLite knows the capitals of ASCII only, and PostgreSQL those of its locale. So each letter is
spelt out in all its cases, in a regular expression.
"""

import re
from typing import Any

from django.db.models import CharField, TextField
from django.db.models.lookups import Regex


def _in_any_case(letter: str) -> str:
    capital = letter.upper()
    # After another letter, Σ has a second small form.
    forms = {letter, capital, letter.lower(), capital.lower(), f"a{capital}".lower()[1:]}
    letters = sorted(form for form in forms if len(form) == 1)
    return f"[{''.join(letters)}]" if len(letters) > 1 else re.escape(letter)


class _Contains(Regex):
    frame = "{}"

    def __init__(self, column: Any, text: object) -> None:
        super().__init__(column, self.frame.format("".join(map(_in_any_case, str(text)))))


class _Equals(_Contains):
    frame = r"\A{}\Z"


def register() -> None:
    """Replaces Django's lookups, so that its own forms and admin searches gain too."""
    for field in (CharField, TextField):
        field.register_lookup(_Contains, "icontains")
        field.register_lookup(_Equals, "iexact")
