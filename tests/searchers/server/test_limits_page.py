import re

from adventures import limits as of_adventures
from readers.modules import limits as of_texts
from readers.pdf import limits as of_files
from rules import limits
from rules.kits import values as of_kits
from tests.server import MANAGE


def test_the_manual_states_every_limit_once_with_its_value():
    page = (MANAGE.parent / "docs" / "limits.md").read_text(encoding="utf-8")

    stated = re.findall(r"^\|.+\| (\S+) \| `(\w+)` \|$", page, re.MULTILINE)

    modules = (limits, of_adventures, of_files, of_texts, of_kits)
    actual = {
        (f"{value:,}", name)
        for module in modules
        for name, value in vars(module).items()
        if name.isupper() and isinstance(value, int) and name not in ("PAGE_PIXELS", "ROOMS")
    }

    assert sorted(stated) == sorted(actual)
