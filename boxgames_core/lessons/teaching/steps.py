"""Cuts a lesson's pieces into steps, as a typesetter breaks lines: where it costs least in all."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from math import inf

from boxgames_core.classroom.deck import Block, Step
from boxgames_core.lessons.teaching.measuring import LINES
from boxgames_core.lessons.teaching.pieces import Piece, html_of

_MOST_PIECES = 30
_RUNNING_HEAD = 1.0
"""Lines for the section's heading above a step that has none of its own."""


def steps_of(pieces: Sequence[Piece], *, by_slides: bool = False) -> tuple[Step, ...]:
    """A slide, or else a section, stays in one step where that fits and asks one question."""
    steps: list[Step] = []
    heading, ids = "", Counter[str]()
    on_screen: Sequence[Piece] = ()
    for section in _sections(pieces, by_slides):
        for new in _cut(section, by_slides):
            heading = next((it.words for it in reversed(new) if it.role == "heading"), heading)
            grown = [*on_screen, *new]
            builds_on = new[0].slide == "fragment" and _is_allowed(grown) and _fill(grown) <= 1
            on_screen = grown if builds_on else new if by_slides else _illustrated(new, on_screen)
            id = f"at-{next((it for it in new if isinstance(it.content, Block)), new[0]).id}"
            ids[id] += 1
            id += f"-{ids[id]}" * (ids[id] > 1)
            notes = "".join(piece.notes for piece in new)
            steps.append(Step(id, heading, tuple(_blocks(on_screen)), notes))
    return tuple(steps)


def _illustrated(new: Sequence[Piece], before: Sequence[Piece]) -> Sequence[Piece]:
    """Words that follow a figure are mostly about it, so it stays beside them if they fit."""
    both = [*(piece for piece in before if piece.is_live_picture), *new]
    is_remark = all(piece.role == "words" for piece in new)
    return both if is_remark and _fill(both) <= 1 else new


def _sections(pieces: Sequence[Piece], by_slides: bool) -> Iterator[Sequence[Piece]]:
    def begins(before: Piece, piece: Piece) -> bool:
        return bool(piece.slide) if by_slides else piece.role == "heading" != before.role

    starts = (n for n, pair in enumerate(pairwise(pieces), 1) if begins(*pair))
    for start, end in pairwise([0, *starts, len(pieces)]):
        section = pieces[start:end]
        if any(by_slides or piece.role != "heading" for piece in section):
            yield section


def _cut(pieces: Sequence[Piece], by_slides: bool) -> list[Sequence[Piece]]:
    best = [(0.0, 0)]  # For the first n pieces: the least cost, and where their last step starts.
    for end in range(1, len(pieces) + 1):
        parting = _parting(pieces[end - 1], pieces[end]) if end < len(pieces) else 0
        ways = (
            (best[start][0] + _cost(pieces[start:end], by_slides) + parting, start)
            for start in range(max(0, end - _MOST_PIECES), end)
        )
        best.append(min(ways))
    cuts = [len(pieces)]
    while cuts[0]:
        cuts.insert(0, best[cuts[0]][1])
    return [pieces[start:end] for start, end in pairwise(cuts)]


def _is_allowed(step: Sequence[Piece]) -> bool:
    things = {piece.widget or piece.id for piece in step if piece.role in ("card", "figure")}
    if len(things) > 1 or sum(piece.role == "card" for piece in step) > 1:
        return False
    return not any(piece.is_card("guess") for piece in step[:-1])


def _fill(step: Sequence[Piece]) -> float:
    """The share of the screen's height that its words and its card take."""
    roles = Counter(piece.role for piece in step)
    is_beside = any(piece.role == "figure" and not piece.is_row for piece in step)
    lines = sum(piece.narrow if is_beside else piece.wide for piece in step)
    if roles["card"] + roles["figure"] > 1 or any(piece.needs_width for piece in step):
        lines = 2 * LINES * roles["words"]
    return lines / (LINES - _RUNNING_HEAD * (not roles["heading"]))


def _cost(step: Sequence[Piece], by_slides: bool) -> float:
    if not _is_allowed(step):
        return inf
    fill = _fill(step)
    cost = 1 + 60 * max(0, fill - (1.2 if by_slides else 1))
    if by_slides:
        return cost + 4 + fill**2
    shown = [n for n, piece in enumerate(step) if piece.role in ("card", "figure")]
    if not shown:
        return cost + 3 * max(0, 0.75 - fill) ** 2 + (fill < 0.22)
    if shown[-1] < len(step) - 1:  # Words below a task may well give its answer away.
        cost += inf if any(piece.is_task for piece in step) else 0.5
    return cost


def _parting(before: Piece, after: Piece) -> float:
    """What it costs to end a step between these two."""
    if before.role == "heading" or (before.widget and before.widget == after.widget):
        return 40
    if before.role == "controls" and after.role == "figure":
        return 20
    if before.role != "words":
        return 0.5 * (before.cell == after.cell)
    if before.words.endswith(":"):
        return 5
    if after.is_formula or (before.whole and before.whole is after.whole):
        return 3
    if after.role in ("card", "figure", "controls") and not after.is_card("verdict"):
        return 2
    return 0.4 * (before.cell == after.cell)


def _blocks(step: Sequence[Piece]) -> Iterator[Block]:
    for is_words, group in groupby(step, lambda piece: piece.role in ("heading", "words")):
        run = list(group)
        for pieces in [run] if is_words else [[piece] for piece in run]:
            if isinstance(block := pieces[0].content, Block):
                yield block
            else:
                yield Block(pieces[0].id, "html", {"html": html_of(pieces)})
