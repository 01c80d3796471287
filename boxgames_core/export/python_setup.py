"""What a page needs to start Python: the addresses of its files, and a panel for the wait."""

from collections.abc import Mapping

from boxgames_core.export.bundle import FOR_LESSONS, LATER, OLDER, START
from boxgames_core.export.files import STATIC, Files, fingerprint
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.site.frame import Frame
from boxgames_core.text import Text

WORKER = {"assets/worker.js": (STATIC / "worker.js").read_bytes()}


class Versioned:
    """Files whose addresses change with their content."""

    def __init__(self, files: Files) -> None:
        self._files = files | WORKER
        self._versions = {path: fingerprint(content) for path, content in self._files.items()}

    def url(self, frame: Frame, path: str) -> str:
        return f"{frame.file(path)}?v={self._versions[path]}"

    def setup(self, frame: Frame, words: Mapping[str, Text], *, lesson: bool) -> dict[str, object]:
        """For browser/static/python.js."""

        def within(folder: str) -> dict[str, dict[str, object]]:
            return {
                path.removeprefix(folder): {"url": self.url(frame, path), "size": len(content)}
                for path, content in self._files.items()
                if path.startswith(folder)
                and (lesson or not path.startswith(f"{folder}{FOR_LESSONS}."))
            }

        said = {**words, "needsNewer": Text("browser.needs_newer")}
        return {
            "start": within(START),
            "later": within(LATER),
            "older": within(OLDER),
            "worker": self.url(frame, "assets/worker.js"),
            "words": {step: frame.say(text) for step, text in said.items()},
        }


def loading_panel(frame: Frame, first: Text, without_script: Text) -> Markup:
    words = frame.say(first)
    return tag(
        "aside",
        tag("p", words, role="status"),
        tag("progress", value=0, aria_label=words),
        tag("small"),
        tag("button", frame.say(Text("site.loading.again")), type="button"),
        tag("noscript", frame.say(without_script)),
        id="loading",
    )
