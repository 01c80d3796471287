"""Where a step's blocks go on the projector: words and cards to the left of what is drawn."""

import re

from boxgames_core.classroom import activities
from boxgames_core.classroom.deck import Block, Step
from boxgames_core.classroom.screens.pooled_cards import PooledCard
from boxgames_core.classroom.screens.stage import Stage, has_pair, section
from boxgames_core.scene.markup import Markup, tag

_CAPTION_LETTERS = 200
_BRIEF_LETTERS = 520
_LINE_LETTERS = 60
"""What a new line or paragraph counts for."""
_MOST_STILLS_BESIDE = 4

_PICTURE = re.compile(r"<(img|svg)\b")
_BREAK = re.compile(r"<(p|li|tr|br|h\d|blockquote)\b|\n")
_TAG = re.compile(r"<svg\b.*?</svg>|<[^>]*>", re.DOTALL)


def laid_out(step: Step, stage: Stage, language: str, leaf: int) -> Markup:
    words: list[Markup] = []
    drawn: list[Markup] = []
    for block in step.blocks:
        if block.kind == "card":
            words.append(PooledCard(stage.room, block, language, leaf).html())
        else:
            (drawn if _is_drawn(block) else words).append(stage.show(block))
        is_lone_board = block.kind == "board" and not has_pair(step)
        if is_lone_board and (pooled := activities.pooled(stage.room, block)):
            words.append(tag("div", pooled, class_="class-boards", data_key="pooled"))
    columns = (
        tag("div", parts, class_=f"class-{name}", data_key=name)
        for name, parts in (("words", words), ("drawn", drawn))
        if parts
    )
    is_long_row = "".join(drawn).count("<figure") > _MOST_STILLS_BESIDE
    how = {"data_stacked" if is_long_row else "data_beside": bool(words and drawn)}
    both = tag("div", columns, class_="class-columns", **how)
    return tag("div", section(step), both, class_="class-step", data_brief=_is_brief(step))


def _is_drawn(block: Block) -> bool:
    """A figure, a board, or a picture with hardly more than its caption."""
    if block.kind != "html":
        return block.data.get("shape") != "controls"
    html = str(block.data.get("html", ""))
    return bool(_PICTURE.search(html)) and len(_TAG.sub("", html)) < _CAPTION_LETTERS


def _is_brief(step: Step) -> bool:
    """A few sentences alone get larger type."""
    if any(block.kind != "html" for block in step.blocks):
        return False
    html = "".join(str(block.data.get("html", "")) for block in step.blocks)
    letters = len(_TAG.sub("", html)) + _LINE_LETTERS * len(_BREAK.findall(html))
    return letters < _BRIEF_LETTERS and not _PICTURE.search(html)
