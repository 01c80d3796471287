"""Replays the games of a .mat file by our rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import Outcome
from boxgames_core.core.transcript import MAX_MOVES, RESIGNED, SCORED, Transcript
from boxgames_core.core.typed import excerpt
from boxgames_core.games.backgammon.formats.mat_lines import ENDINGS, RIGHT, Entry, Page, pages
from boxgames_core.games.backgammon.formats.mat_write import plain_name
from boxgames_core.games.backgammon.moves.kinds import Move
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.text import Text


def read(lines: Sequence[str]) -> list[Transcript]:
    games = pages(lines)
    return [_game(page, after) for page, after in zip(games, [*games[1:], None], strict=True)]


def _game(page: Page, following: Page | None) -> Transcript:
    """Other programs count gammons, so these games do, unless we wrote the file and say not."""
    cube, gammons = (page.tags.get(switch, "").lower() != "off" for switch in ("cube", "gammons"))
    replay = _Replay([Backgammon(cube, gammons)])
    remarks = [Text("mat.remark.match", length=page.match_length)] if page.match_length else []
    turns = [entry for entry in page.entries if entry.kind not in ENDINGS]
    for entry in turns:
        if entry.kind == "beaver":
            remarks.append(Text("mat.remark.beaver"))
            break
        try:
            replay.enter(entry, is_last=entry is turns[-1])
        except InvalidText as error:
            raise error.at_line(entry.line) from None
    result = _result(page, following, replay.position, remarks)
    return Transcript(replay.positions, replay.moves, _names(page), result, remarks)


def _names(page: Page) -> list[str]:
    """The line above the moves has no room for every name. A tag may have the whole of it."""
    tagged = page.tags.get("player 1"), page.tags.get("player 2")
    if not page.names:
        return [name or "" for name in tagged] if any(tagged) else []
    return [
        whole if whole is not None and plain_name(whole, seat).lower() == name.lower() else name
        for seat, (name, whole) in enumerate(zip(page.names, tagged, strict=True))
    ]


@dataclass
class _Replay:
    positions: list[Backgammon]
    moves: list[Move] = field(default_factory=list)

    @property
    def position(self) -> Backgammon:
        return self.positions[-1]

    def enter(self, entry: Entry, is_last: bool) -> None:
        position = self.position
        due = position.turn if position.phase is Phase.DOUBLED else position.on_roll
        under_way = self.moves and not position.outcome()
        if under_way and entry.sure and entry.column != due:
            raise InvalidText("mat.out_of_turn", text=excerpt(f"{entry.word} {entry.rest}".strip()))
        if entry.kind == "dice":
            self._roll(entry, is_last)
            self._move(entry.rest, is_last)
        elif re.fullmatch(r"(?:=> ?|to )?[0-9]*", " ".join(entry.rest.lower().split())):
            self._play(entry.kind)
        else:
            raise InvalidText("mat.unreadable", text=excerpt(entry.rest))

    def _roll(self, entry: Entry, is_last: bool) -> None:
        low, high = sorted(entry.word.replace("-", ""))
        if not "1" <= low <= high <= "6":
            raise InvalidText("mat.dice", text=entry.word)
        if self.position.phase is Phase.MAY_DOUBLE:
            self._play("roll")
        # Whatever its indentation, a turn alone on its line with more to come is on the right.
        on_right = entry.column == RIGHT or not (entry.sure or is_last)
        self._play(f"{low}-{high}" if on_right and not self.moves else f"{high}-{low}")

    def _move(self, play: str, is_last: bool) -> None:
        """An empty play is no move; or the player could move, but resigned instead."""
        if play.strip("?. "):
            self._play(play)
        elif str(self.position.legal_moves()[0]) == "no move":
            self._play("no move")
        elif not is_last:
            raise InvalidText("mat.no_play", dice=str(self.position.dice))

    def _play(self, notation: str) -> None:
        if len(self.moves) == MAX_MOVES:
            raise InvalidText("file.too_many_moves", limit=MAX_MOVES)
        try:
            move = self.position.read_move(notation)
            self.positions.append(self.position.play(move))
        except IllegalMove as error:
            raise InvalidText("file.illegal", move=excerpt(notation), cause=error.text) from None
        self.moves.append(move)


def _result(
    page: Page, following: Page | None, position: Backgammon, remarks: list[Text]
) -> Outcome | None:
    """The file's result, where the last position does not say the same."""
    outcome = position.outcome()
    if not page.ended:
        if not outcome:
            remarks.append(Text("mat.remark.unfinished"))
        return None
    ending = page.entries[-1]
    given = re.match("[0-9]{1,9}", ending.rest)
    points = int(given[0]) if given else position.stake
    cut_short = any(entry.kind == "beaver" for entry in page.entries)
    if not cut_short and not 1 <= points <= 3 * position.stake:
        remarks.append(Text("mat.remark.points", points=points))
        points = outcome.points if outcome else position.stake
    if not outcome:
        return Outcome((_winner(page, following),), points, SCORED if cut_short else RESIGNED)
    if points == outcome.points or not given:
        return None
    remarks.append(Text("mat.remark.scored", theirs=points, ours=outcome.points))
    return Outcome(outcome.winners, points, SCORED)


def _winner(page: Page, following: Page | None) -> int:
    """By the next game's score if there is one, since an editor may have moved the columns."""
    if following and page.score and following.names == page.names:
        gains = [after - before for before, after in zip(page.score, following.score, strict=True)]
        if min(gains) == 0 < max(gains):
            return gains.index(max(gains))
    ending = page.entries[-1]
    return ending.column if ending.kind == "wins" else 1 - ending.column
