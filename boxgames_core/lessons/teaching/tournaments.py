"""The kernel's end of what `classroom.tournament.line` describes."""

import logging
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from queue import SimpleQueue
from typing import Any

from boxgames_core.cards.card import fingerprint
from boxgames_core.lessons.bot_design import Design
from boxgames_core.lessons.teaching import entries
from boxgames_core.lessons.teaching.link import Message
from boxgames_core.lessons.teaching.tournament_widget import Bots, ClassTournament
from boxgames_core.lessons.workshop import Workshop
from boxgames_core.players.bot_game import Forfeit
from boxgames_core.players.tournament.single_moves import MoveWorker, Written
from boxgames_core.records.record import Record
from boxgames_core.text import Text

_log = logging.getLogger(__name__)


class Tournaments:
    """Bots have a thread of their own, so that no figure or cell holds up a game."""

    def __init__(
        self,
        language: str,
        send: Callable[[Message], None],
        benches: Callable[[], Mapping[str, Workshop]],
    ) -> None:
        self._language, self._send, self._benches = language, send, benches
        self.known: dict[str, Message] = {}
        """Each tournament's latest news, with all its games. The newest is last."""
        self.games: dict[str, str] = {}
        """Each one's game, as soon as it is asked for."""
        self._widgets: dict[ClassTournament, Message | None] = {}
        self._files = defaultdict[str, dict[str, Written]](dict)
        self._announced: Message | None = None
        self._worker = MoveWorker()
        self._questions = SimpleQueue[Message | None]()
        threading.Thread(target=self._answer_all, name="boxgames-bots", daemon=True).start()

    def hear(self, message: Message) -> None:
        """On the link's thread: once a request is answered, all earlier news is `known`."""
        match message:
            case {"tournament": "hello"}:
                self._announced = None
            case {"tournament": "news", "id": str(id), "games": dict(news), "numbers": numbers}:
                games = self.known.get(id, {}).get("games", {}) | news
                self.games[id] = message["game"]
                self.known = self.known | {id: message | {"games": {n: games[n] for n in numbers}}}
            case {"tournament": "ask"}:
                self._questions.put(message)

    def follow(self, widget: ClassTournament) -> None:
        self._widgets[widget] = None
        self.look_after()

    def look_after(self) -> None:
        """For whoever has the presenter's turn."""
        self.announce()
        for widget, shown in list(self._widgets.items()):
            if (news := self.known.get(widget.id)) and news is not shown:
                self._widgets[widget] = news
                widget.pool(list(news["games"].values()), news["standings"])

    def announce(self) -> None:
        files = {
            id: {name: fingerprint(bot.text) for name, bot in list(bots.items())}
            for id, bots in list(self._files.items())
        }
        benches = {id: each._bench.games for id, each in self._benches().items()}
        if (has := {"tournament": "has", "files": files, "benches": benches}) != self._announced:
            self._announced = has
            self._send(has)

    # Bots

    def enter(self, id: str, bots: Bots, name: str) -> list[Text]:
        """What to tell the teacher."""
        game, left_out = self.games[id], list[Text]()
        if isinstance(bots, Design | Workshop):
            entered = [self._own(bots, game, name)]
        else:
            entered, left_out = entries.from_folder(bots, game, self._worker, self._language)
        self._files[id] |= {bot.name: bot for bot in entered}
        self.announce()
        names = [bot.name for bot in entered]
        return [Text("cup.bots.entered" if names else "cup.bots.none", names=names), *left_out]

    def _own(self, built: Design | Workshop, game: str, name: str) -> Written:
        designs = [built] if isinstance(built, Design) else built._bench.built()[0]
        try:
            if not (design := next((d for d in designs if d.start.game == game), None)):
                raise Forfeit(Text("cup.file.other_game", game=designs[0].game))
            unnamed = Text("cup.bot.random").say(self._language)
            return entries.from_design(design, name or design.name or unnamed)
        except Forfeit as forfeit:
            raise ValueError(forfeit.args[0].say(self._language)) from None

    def _answer_all(self) -> None:
        while question := self._questions.get():
            answer: Message = {"tournament": "answer", "to": question["question"]}
            try:
                position = Record.from_text(question["record"]).position
                bot = self._entrant(question["question"][0], question["bot"], position.game)
                self._send(answer | {"move": self._worker.move(bot, position)})
            except Forfeit as forfeit:
                self._send(answer | {"fault": forfeit.args[0].say(self._language)})
            except Exception:  # The game's clock runs on.
                _log.exception("A bot could not be asked for its move")

    def _entrant(self, id: str, bot: Mapping[str, Any], game: str) -> Written:
        if "file" in bot:
            return self._files[id][bot["file"]]
        bench = self._benches()[bot["bench"]]._bench.after(bot["events"])
        return entries.from_design(bench.built()[0][bench.games.index(game)])

    def close(self) -> None:
        self._questions.put(None)
        self._worker.close()
