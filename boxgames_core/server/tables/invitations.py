"""How a page comes to a shared table: it invites, or it opens an invitation."""

import os
import re

from boxgames_core.classroom.limits import TooOften
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.core.errors import InvalidText
from boxgames_core.server import welcome
from boxgames_core.server.classes.office import Office
from boxgames_core.server.classes.visitor import Visitor
from boxgames_core.server.replies import Reply
from boxgames_core.server.tables.stored_tables import StoredTables
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.state import State
from boxgames_core.text import Text


class VisitorsTables:
    """The server's tables for one page, whose network address counts towards the limits."""

    def __init__(self, tables: StoredTables, office: Office, visitor: Visitor) -> None:
        self._tables, self._office = tables, office
        self._address, self._box_url = visitor.address, visitor.box_url
        self.days = tables.days

    def open(self, state: State) -> SharedTable:
        inviter = next((place.member for place in state.places if place.member), "")
        try:
            self._office.limits.tables.check(inviter, self._address)
        except TooOften as error:
            raise InvalidText("server.tables.too_often") from error
        table = self._tables.open(state)
        self._office.limits.tables.count(inviter, self._address)
        return table

    def find(self, id: str) -> SharedTable | None:
        return self._tables.find(id)

    def link(self, id: str, base: str) -> str:
        return f"{self._office.url_for_others(base)}table/{id}"

    def warning(self) -> Text | None:
        chosen = self._office.chosen
        if "JUPYTERHUB_USER" in os.environ and "/user/" in chosen.base:
            return Text("server.tables.own_server")
        if welcome.is_reachable(self._office.url_for_others(self._box_url)):
            return None
        is_open = welcome.is_open(chosen.host)
        return Text("server.tables.no_network" if is_open else "server.tables.only_here")


class Invitation(Reply):
    def get(self, typed: str) -> None:
        """A chat may have put a full stop or a bracket after the link."""
        id = re.split(r"[^0-9a-z]", typed.lower())[0]
        try:
            if game := self.settings["tables"].game_at(id):
                page = self.site.invitation(self.language, game, id)
            else:
                self.set_status(404)
                advice = Text("server.invitation.gone.advice", span=self.site.keep_span)
                page = self.site.dead_end(self.language, Text("server.invitation.gone"), advice)
        except NotStored:
            self.set_status(503)
            advice = Text("server.invitation.later.advice")
            page = self.site.dead_end(self.language, Text("server.invitation.later"), advice)
        self.send(page.body, page.media_type, once=True)

    head = get
