"""A board's page: a still of the board, its styles and its script, all in one answer."""

from functools import lru_cache

from boxgames_core import browser
from boxgames_core.app.address import Address
from boxgames_core.app.box import browser_words, first_look
from boxgames_core.games import GAMES
from boxgames_core.scene.markup import Markup, json_script, tag
from boxgames_core.site import Site
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text


@lru_cache(maxsize=128)
def board_page(site: Site, address: Address, beat: float) -> Document:
    """The same for everyone. A page alone costs no Box, so crawlers and previews take no place."""
    frame = Frame(site, address.language, str(address))
    title = frame.say(GAMES[address.game].title)
    setup = {
        "base": site.base,
        "beat": beat * 1000,
        "words": browser_words(address.language),
    }
    head = frame.head(
        title,
        tag("meta", property="og:title", content=title),
        tag("style", Markup(browser.stylesheet("app.css"))),
    )
    body = tag(
        "body",
        tag("main", first_look(frame.path), id="board"),
        tag("noscript", tag("p", frame.say(Text("server.needs_script")))),
        json_script(setup, id="setup"),
        tag("script", Markup(browser.module("served.js")), type="module"),
    )
    return frame.document(head, body)
