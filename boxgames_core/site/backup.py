"""The front page's offer to save a reader's games and progress as a file. backup.js does it."""

from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.site.frame import Frame
from boxgames_core.text import Text

_RESULTS = ("saved", "restored", "known", "empty")
_REFUSALS = ("large", "unreadable", "foreign", "damaged", "newer", "full", "blocked")


def backup_section(frame: Frame) -> Markup:
    def button(label: Text, drawing: Markup, **job: bool) -> Markup:
        return tag("button", icon(drawing), frame.say(label), type="button", class_="button", **job)

    sentences = {
        f"data_{name}": frame.say(Text(f"backup.{name}", games="#games", levels="#levels"))
        for name in _RESULTS + _REFUSALS
    }
    sentences["data_saved_work"] = frame.say(Text("site.backup.saved"))
    sentences["data_restored_work"] = frame.say(Text("site.backup.restored"))
    return tag(
        "section",
        tag(
            "div",
            tag("h2", frame.say(Text("backup.title")), id="backup-title"),
            tag("p", frame.say(Text("backup.why"))),
        ),
        tag(
            "div",
            button(Text("backup.save"), icons.DOWNLOAD, data_save=True),
            button(Text("backup.restore"), icons.SHARE, data_restore=True),
            tag("input", type="file", hidden=True),
            class_="row",
        ),
        tag("p", role="status", **sentences),
        tag("script", src=frame.file("assets/backup.js"), defer=True),
        class_="card backup",
        id="backup",
        aria_labelledby="backup-title",
    )
