"""The addresses that need neither a Box nor a kernel."""

from tornado.web import HTTPError

from boxgames_core.app.address import Address
from boxgames_core.server.boards.page import board_page
from boxgames_core.server.replies import Reply


class Page(Reply):
    def get(self, path: str) -> None:
        if (address := Address.read(path)) and not address.base:
            page = board_page(self.site, address, self.chosen.beat)
            self.send(page.body, page.media_type)
        elif document := self.site.get(path):
            self.send(document.body, document.media_type)
        else:
            raise HTTPError(404)

    head = get


class Robots(Reply):
    def get(self) -> None:
        self.send(f"User-agent: *\nDisallow: {self.chosen.base}api/\n".encode(), "text/plain")

    head = get


class Health(Reply):
    def get(self) -> None:
        pool = self.settings["pool"]
        self.finish(
            {
                "seated": len(pool.taken),
                "warm": sum(run.html is not None for run in pool.warm),
                "limit": self.chosen.limit,
                "playing": len(self.settings["players"]),
                "tables": len(self.settings["dealers"]),
                "class_pages": self.settings["office"].lines(),
                "class_kernels": len(self.settings["office"].leaders),
                "ready": pool.warmed.is_set(),
            }
        )

    head = get
