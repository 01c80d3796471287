"""The page that the whole room sees. The server's `Projector` fills it."""

from functools import lru_cache

from boxgames_core.scene.markup import tag
from boxgames_core.site.classes.shell import shell, step_styles
from boxgames_core.site.frame import Frame
from boxgames_core.site.settings import Document
from boxgames_core.text import Text


@lru_cache(maxsize=32)
def projector_page(frame: Frame, code: str) -> Document:
    return shell(
        frame,
        Text("class.tablet.title", code=code),
        "class-projector",
        tag("div", id="screen"),
        script="class_projector.js",
        styles=(*step_styles(), "class_projector.css"),
        setup={"code": code},
    )
