import re

from rules import limits
from tests.server import MANAGE


def test_the_manual_states_every_limit_once_with_its_value():
    page = (MANAGE.parent / "docs" / "limits.md").read_text(encoding="utf-8")

    stated = re.findall(r"^\|.+\| (\S+) \| `(\w+)` \|$", page, re.MULTILINE)

    actual = [(f"{value:,}", name) for name, value in vars(limits).items() if name.isupper()]
    assert sorted(stated) == sorted(actual)
