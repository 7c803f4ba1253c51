from functools import lru_cache

import segno
from django.utils.safestring import SafeString, mark_safe


@lru_cache(maxsize=256)
def svg(url: str) -> SafeString:
    """Dark on white in either theme, since not every camera reads the reverse."""
    code = segno.make(url, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))
