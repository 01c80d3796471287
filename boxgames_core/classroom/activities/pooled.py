"""What the projector shows of everybody's work on a board. It has no names."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from boxgames_core.app.notebook.opening import CourseOpening, Opening
from boxgames_core.classroom import progress
from boxgames_core.classroom.activities import kinds, standing, votes
from boxgames_core.classroom.activities.chooser import command_button, position_buttons
from boxgames_core.classroom.activities.vote_marks import colours_of
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.results import results
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import Text


def pooled(room: Classroom, block: Block) -> Markup:
    """Empty for a board that the class cannot play."""
    language, use = room.plan.language, kinds.use(block)
    with suppress(Refused):
        opening = kinds.opening_of(block, language)
        if use == kinds.BLACKBOARD:
            how = "edit" if block.data.get(kinds.EDITOR) else "set_up"
            invitation = tag("p", Text(f"class.board.{how}").say(language))
            shown = [invitation, position_buttons(block, language)]
        elif use == kinds.QUESTION:
            shown = [*_of_question(room, block)]
        else:
            shown = [*_of_board(room, block, opening)]
        return tag("div", shown, class_="activity-pooled", data_use=use)
    return Markup()


def next_press(room: Classroom, block: Block) -> dict[str, object] | None:
    """The command that takes a question one stage on: first the moves, and then the advice."""
    if kinds.use(block) != kinds.QUESTION:
        return None
    if not votes.is_revealed(room, block):
        return {"do": "reveal", "block": block.id, "on": True}
    return None if room.state(TEACHER, block.id) else {"do": "advise", "block": block.id}


def _headline(room: Classroom, key: str, count: int, total: int = 0) -> Markup:
    language, total = room.plan.language, total or len(room.pupils)
    figure = Text("class.board.of", count=count, total=total).say(language)
    words = Text(key, count=count).say(language)
    return tag("p", tag("b", figure), " ", words, class_="activity-count")


def _asked(room: Classroom, block: Block) -> int:
    """While anybody is here, a question does not wait for those who have left."""
    here = {who for who in room.pupils if room.present[who]}
    answered = {who for who in room.pupils if progress.standing(room, who, block).rows}
    return len(here | answered if here else room.pupils)


def _bar(label: Child, count: int, most: int, colour: str, *, is_best: bool = False) -> Markup:
    style = f"--share:{count / max(most, 1):.3f};--colour:{colour}"
    words = tag("span", label), tag("b", count)
    return tag("li", words, style=style, data_best=is_best, data_none=not count)


def _of_board(room: Classroom, block: Block, opening: Opening) -> Iterator[Markup]:
    language, total = room.plan.language, len(room.pupils)
    counts, rows = progress.counts(room, block), results(room, block)
    if not isinstance(opening, CourseOpening) and opening.record.position.players > 1:
        yield _headline(room, "class.board.have_played", counts["done"])
        if not standing.wins_matter(opening):
            return
        games = Counter(row["value"] for row in rows)
        colours = ("var(--bx-go)", "var(--bx-soft)", "var(--bx-wrong)")
        bars = (
            _bar(Text(f"class.board.{each}").say(language), games[each], len(rows), colour)
            for each, colour in zip(standing.OUTCOMES, colours, strict=True)
            if games[each] or each != "drawn"
        )
        yield tag("ul", bars if rows else None, class_="activity-bars")
        return
    yield _headline(room, "class.board.are_done", counts["done"])
    if isinstance(opening, CourseOpening) and not opening.level:
        solved = Counter(row["level"] for row in rows)
        cells = (
            tag(
                "li",
                tag("small", number),
                tag("b", solved[level.name]),
                title=level.text("title").say(language),
                style=f"--share:{solved[level.name] / max(total, 1):.3f}",
            )
            for number, level in enumerate(standing.levels_of(opening), 1)
        )
        yield tag("p", Text("class.board.by_level").say(language))
        yield tag("ol", cells, class_="activity-levels")
        return
    trying = total - counts["done"] - counts[""]
    stages = {"solved": counts["done"], "trying": trying, "not_begun": counts[""]}
    colours = ("var(--bx-go)", "var(--bx-gold)", "var(--bx-soft)")
    bars = (
        _bar(Text(f"class.board.{stage}").say(language), count, total, colour)
        for (stage, count), colour in zip(stages.items(), colours, strict=True)
    )
    yield tag("ul", bars, class_="activity-bars")


def _named(vote: votes.Vote, language: str) -> Child:
    if not vote.is_mistake:
        return vote.words
    return join(vote.words, " ", tag("small", Text("class.question.mistake").say(language)))


def _of_question(room: Classroom, block: Block) -> Iterator[Markup]:
    language, counted = room.plan.language, votes.counted(room, block)
    advice, given = votes.advice(room, block), sum(vote.pupils for vote in counted)
    if not advice:
        yield _headline(room, "class.question.have_moved", given, _asked(room, block))
    if votes.is_revealed(room, block):
        listed = votes.listed(counted, advice)
        most = max([0, *(vote.pupils for vote in listed)])
        bars = [
            _bar(_named(vote, language), vote.pupils, most, colour, is_best=vote.is_best)
            for vote, colour in zip(listed, colours_of(listed), strict=True)
        ]
        if others := given - sum(vote.pupils for vote in listed):
            label = Text("class.question.others").say(language)
            bars.append(_bar(label, others, max(most, others), "var(--bx-line)"))
        yield tag("ul", bars, class_="activity-bars")
    if command := next_press(room, block):
        label = Text(f"class.question.{command['do']}").say(language)
        yield tag("div", command_button(label, command, is_main=True), class_="activity-row")
    elif advice:
        lines = join(tag("p", line) for line in advice["lines"])
        yield tag("div", lines, class_="activity-advice")
    else:
        yield tag("p", Text("class.question.thinking").say(language), role="status")
