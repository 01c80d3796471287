"""Replays the games of a .mat file by our rules."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import Outcome
from boxgames_core.core.transcript import MAX_MOVES, RESIGNED, SCORED, Transcript
from boxgames_core.core.typed import excerpt, tidy
from boxgames_core.games.backgammon.formats.mat_lines import (
    ENDINGS,
    LEFT,
    RIGHT,
    Entry,
    Page,
    pages,
)
from boxgames_core.games.backgammon.formats.mat_write import plain_name
from boxgames_core.games.backgammon.moves.kinds import Move
from boxgames_core.games.backgammon.position.checks import MAX_STAKE
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.text import Text

_NEW_STAKE = re.compile(r"(?:[-=>→ ]*|to ?)[0-9]*")
_SET_UP = re.compile(r"([-a-pA-P]{26})(?: ?/ ?(-?[0-9]{1,2}))?")
_NO_PLAY = re.compile(r"(?<!\S)(?:0/0|[?.…]+)(?!\S)")  # `0/0` is a die with nothing left to move
_TOO_SHORT = ("bg.use_all", "bg.larger")


def read(lines: Sequence[str]) -> list[Transcript]:
    games = pages(lines)
    return list(map(_game, [None, *games], games, [*games[1:], None]))


def _game(earlier: Page | None, page: Page, following: Page | None) -> Transcript:
    """Other programs count gammons, so these games do, unless we wrote the file and say not."""
    cube, gammons = (page.tags.get(switch, "").lower() != "off" for switch in ("cube", "gammons"))
    replay = _Replay(page, [Backgammon(cube and not _is_crawford(earlier, page), gammons)])
    if page.match_length:
        replay.remarks.append(Text("mat.remark.match", length=page.match_length))
    replay.run()
    result = _result(replay, following)
    game = Transcript(replay.positions, replay.moves, _names(page), result, replay.remarks)
    return replace(game, damage=replay.damage, in_match=page.match_length > 0)


def _is_crawford(earlier: Page | None, page: Page) -> bool:
    """The first game in which just one player lacks a single point is played without the cube."""

    def at_match_point(page: Page | None) -> int:
        return page.score.count(page.match_length - 1) if page else 0

    in_force = page.tags.get("crawford", "").lower() != "off"
    doubled = any(entry.kind == "double" for entry in page.turns)
    return in_force and not doubled and (at_match_point(earlier), at_match_point(page)) == (0, 1)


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
    page: Page
    positions: list[Backgammon]
    moves: list[Move] = field(default_factory=list)
    remarks: list[Text] = field(default_factory=list)
    damage: InvalidText | None = None
    cut_short: bool = False
    """Whether the game went on beyond the last position."""

    @property
    def position(self) -> Backgammon:
        return self.positions[-1]

    def run(self) -> None:
        """Follow the turns as far as they can be followed."""
        turns = self.page.turns
        for entry, following in zip(turns, [*turns[1:], None], strict=False):
            if entry.kind == "beaver":
                self.remarks.append(Text("mat.remark.beaver"))
                self.cut_short = True
                return
            sound = len(self.moves)
            try:
                self._enter(entry, following)
            except InvalidText as error:
                del self.moves[sound:], self.positions[sound + 1 :]
                self.damage, self.cut_short = error.at_line(entry.line), True
                return
            if len(self.moves) > MAX_MOVES:
                raise InvalidText("file.too_many_moves", limit=MAX_MOVES).at_line(entry.line)
        if self.page.overrun:
            self.damage = InvalidText("mat.after_end").at_line(self.page.overrun)

    def _enter(self, entry: Entry, following: Entry | None) -> None:
        position = self.position
        due = position.turn if position.phase is Phase.DOUBLED else position.on_roll
        under_way = self.moves and not position.outcome()
        if under_way and entry.sure and entry.column != due:
            raise InvalidText("mat.out_of_turn", text=excerpt(f"{entry.word} {entry.rest}".strip()))
        if entry.kind == "set_up":
            self._set_up(entry.rest, following)
        elif entry.kind == "dice":
            play = _NO_PLAY.sub("", entry.rest).strip()
            if play or not position.outcome():
                self._roll(entry)
                self._move(play, is_last=following is None)
        elif entry.kind != "unreadable" and _NEW_STAKE.fullmatch(tidy(entry.rest).lower()):
            self._play(entry.kind)
        else:
            raise InvalidText("mat.unreadable", text=excerpt(entry.rest))

    def _set_up(self, text: str, first: Entry | None) -> None:
        """XG's `Set Pos`: an XGID's board from the left player's side, and the cube's doublings.

        These count up if the right player owns the cube, and down if the left one does.
        """
        if not (found := _SET_UP.fullmatch(text)):
            raise InvalidText("mat.set_up", text=excerpt(text))
        board, cube = found[1][::-1].swapcase(), int(found[2] or 0)
        owner, turn = (cube > 0) - (cube < 0), 1 if first and self._starter(first) == RIGHT else -1
        given = Backgammon.from_text(f"XGID={board}:{abs(cube)}:{owner}:{turn}:00:0:0:0:0")
        same = given.checkers == self.position.checkers
        if self.moves and not same:
            raise InvalidText("mat.jump")
        opens = not first or (first.kind == "dice" and first.word[0] != first.word[-1])
        if not self.moves and not (same and opens and not cube):
            has_cube = self.position.cube or bool(cube)
            self.positions = [replace(given, cube=has_cube, gammons=self.position.gammons)]

    def _starter(self, entry: Entry) -> int:
        """Whatever its indentation, a turn alone on its line with more to come is on the right."""
        return entry.column if entry.sure or entry is self.page.turns[-1] else RIGHT

    def _roll(self, entry: Entry) -> None:
        low, high = sorted(entry.word.replace("-", ""))
        if not "1" <= low <= high <= "6":
            raise InvalidText("mat.dice", text=entry.word)
        if self.position.phase is Phase.MAY_DOUBLE:
            self._play("roll")
        self._play(f"{high}-{low}" if self._starter(entry) == LEFT else f"{low}-{high}")

    def _move(self, play: str, is_last: bool) -> None:
        """A play that is left out was the only one, or the player resigned instead."""
        if play.lower().startswith("illegal"):
            raise InvalidText("mat.illegal_play")
        if play and is_last and self.page.endings and self._stops_short(play):
            self.remarks.append(Text("mat.remark.mid_play", play=excerpt(play)))
        elif play:
            self._play(play)
        else:
            only, *others = map(str, self.position.legal_moves())
            if only == "no move" or not (others or is_last):
                self._play(only)
            elif not is_last:
                raise InvalidText("mat.no_play", dice=str(self.position.dice))

    def _stops_short(self, play: str) -> bool:
        try:
            self.position.read_move(play)
        except IllegalMove as error:
            return error.rule in _TOO_SHORT
        return False

    def _play(self, notation: str) -> None:
        try:
            move = self.position.read_move(notation)
            self.positions.append(self.position.play(move))
        except IllegalMove as error:
            raise InvalidText("file.illegal", move=excerpt(notation), cause=error.text) from None
        self.moves.append(move)


def _result(replay: _Replay, following: Page | None) -> Outcome | None:
    """The file's result, where the last position does not say the same."""
    page, position, remarks = replay.page, replay.position, replay.remarks
    outcome = position.outcome()
    if not page.endings:
        if not (outcome or replay.damage):
            remarks.append(Text("mat.remark.unfinished"))
        return None
    points = _points(page, position.stake)
    most = 3 * (MAX_STAKE if replay.cut_short else position.stake)
    if points is not None and not 1 <= points <= most:
        remarks.append(Text("mat.remark.points", points=points))
        points = None
    if not outcome:
        rule = SCORED if replay.cut_short else RESIGNED
        return Outcome((_winner(page, following, remarks),), points or position.stake, rule)
    if points is None or points == outcome.points:
        return None
    remarks.append(Text("mat.remark.scored", theirs=points, ours=outcome.points))
    return Outcome(outcome.winners, points, SCORED)


def _by_weight(page: Page) -> list[Entry]:
    """`Wins` first: programs put `Losses` and `Resigned` into either player's column."""
    return sorted(page.endings, key=lambda ending: ENDINGS.index(ending.kind))


def _points(page: Page, stake: int) -> int | None:
    for ending in _by_weight(page):
        if given := re.match("[0-9]{1,9}", ending.rest):
            return int(given[0])
        if given := re.search(r"\b(back)?gammon", ending.rest.lower()):
            return stake * (3 if given[1] else 2)
    return None


def _winner(page: Page, following: Page | None, remarks: list[Text]) -> int:
    """By the next game's score if there is one, since an editor may have moved the columns."""
    if following and page.score and following.names == page.names:
        gains = [after - before for before, after in zip(page.score, following.score, strict=True)]
        if min(gains) == 0 < max(gains):
            return gains.index(max(gains))
    ending, *others = _by_weight(page)
    if ending.flush:
        ending = next((other for other in others if other.sure and other.kind == "loses"), ending)
    if ending.flush:
        remarks.append(Text("mat.remark.winner"))
    return ending.column if ending.kind == "wins" else 1 - ending.column
