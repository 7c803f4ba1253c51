import re

from django.conf import settings


def test_no_script_nests_template_strings_since_minifying_would_drop_their_spaces():
    scripts = list((settings.ASSETS / "static").glob("*.js"))

    assert scripts
    assert [path.name for path in scripts if re.search(r"\$\{[^}`]*`", path.read_text())] == []
