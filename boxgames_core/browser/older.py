"""Scripts for a page's head that look after older browsers, down to Safari 15.4."""

from functools import cache

from boxgames_core.browser import STATIC
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text


@cache
def too_old_notice(language: str) -> Markup:
    """Shows a notice in a browser that is too old, and nothing in any other."""
    return _script("too-old.es5.js", data_too_old=Text("browser.too_old").say(language))


@cache
def polyfills() -> Markup:
    """For a page with widgets."""
    return _script("polyfills.js")


def _script(name: str, **attributes: str) -> Markup:
    return tag("script", Markup((STATIC / name).read_text(encoding="utf-8")), **attributes)
