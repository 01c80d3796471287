"""Figures about tic-tac-toe. Each draws on an `ax` and returns it.

A value here is always from Dark's side: +1 if Dark wins, 0 for a draw, -1 if Light wins.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace
from math import ceil
from typing import TYPE_CHECKING, TypeAlias

from boxgames_core.games.tictactoe import advice
from boxgames_core.games.tictactoe.plotting.little_boards import Little, draw_boards
from boxgames_core.games.tictactoe.plotting.tree import WIDTH, Node, Path, Tree
from boxgames_core.games.tictactoe.rules import TicTacToe
from boxgames_core.scene import plot
from boxgames_core.scene.axes import canvas, discs, title, write
from boxgames_core.text import Text, number

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Value: TypeAlias = Callable[[TicTacToe], float]

MOST_MOVES_AHEAD = 4
"""From the empty board, one more would mean 15,120 branches."""

_SEATS = (Text("ttt.dark"), Text("ttt.light"))


def _perfect(position: TicTacToe) -> int:
    return -advice.value(position) if position.turn else advice.value(position)


def _signed(value: float, language: str) -> str:
    return number(value, language, "+.2g").replace("-", "−") if value else "0"


def _badge(ax: "Axes", at: tuple[float, float], value: float, language: str, size: int) -> None:
    fill = plot.BLUE if value > 0 else plot.ORANGE if value < 0 else plot.PALE
    ink = "white" if value > 0 else plot.INK
    badge = {"boxstyle": "round,pad=0.18", "facecolor": fill, "edgecolor": "white"}
    words = _signed(value, language)
    write(ax, at, words, size=size, weight="bold", color=ink, zorder=5, bbox=badge)


def _badges(ax: "Axes", tree: Tree, nodes: Sequence[Node], value: Value, language: str) -> None:
    for node in nodes:
        board = tree.little(node)
        corner = (min(board.x + board.size / 2 + 0.12, WIDTH - 0.3), board.y + board.size / 2 + 0.1)
        _badge(ax, corner, value(node.position), language, 13)


def _who_chooses(tree: Tree, language: str) -> Callable[[int], str]:
    def row_name(row: int) -> str:
        if row == len(tree.rows) - 1:
            return Text("ttt.figure.end").say(language)
        is_light = tree.rows[row][0].position.turn
        return Text("ttt.figure.min" if is_light else "ttt.figure.max").say(language)

    return row_name


def _small_tree(position: TicTacToe, narrow: bool = False) -> Tree:
    if len(position.legal_moves()) > MOST_MOVES_AHEAD:
        raise ValueError(f"Only the tree of a position with up to {MOST_MOVES_AHEAD} moves fits.")
    return Tree(position, narrow=narrow)


def game_tree(ax: "Axes", position: TicTacToe, depth: int = 2, language: str = "en") -> "Axes":
    """Every way of making the next moves. A row too full for boards gets dots."""
    tree = Tree(position, min(depth, MOST_MOVES_AHEAD), plot.is_narrow(ax))

    def row_name(row: int) -> str:
        words = (
            Text("ttt.figure.nodes", count=len(tree.rows[row])) if row else Text("ttt.figure.now")
        )
        return words.say(language)

    tree.draw(ax, row_name)
    ahead, ways = len(tree.rows) - 1, sum(not node.children for node in tree.root.walk())
    finding = Text("ttt.figure.tree", count=ahead, ways=Text("ttt.figure.ways", count=ways))
    return title(ax, finding if ahead else Text("ttt.figure.over"), language)


def minimax_steps(position: TicTacToe) -> int:
    """The last step of `minimax`."""
    return 1 + sum(bool(node.children) for node in _small_tree(position).root.walk())


def minimax(
    ax: "Axes", position: TicTacToe, step: int, value: Value = _perfect, language: str = "en"
) -> "Axes":
    """Values climb the tree: step 1 scores the finished games, and each later step one choice."""
    tree = _small_tree(position, plot.is_narrow(ax))
    ends = [node for node in tree.root.walk() if not node.children] if step else []
    choices = [node for row in reversed(tree.rows) for node in row if node.children]
    made = choices[: max(step - 1, 0)]
    best = {c.path for n in made for c in n.children if value(c.position) == value(n.position)}
    tree.draw(ax, _who_chooses(tree, language), bold=best)
    _badges(ax, tree, ends + made, value, language)

    finding = Text("ttt.figure.step.ends" if step else "ttt.figure.step.none")
    if made:
        node, board = made[-1], tree.little(made[-1])
        discs(ax, [(board.x, board.y)], 1.6 * board.size, color="#ffe9a8", zorder=0, clip_on=False)
        finding = Text(
            "ttt.figure.step.min" if node.position.turn else "ttt.figure.step.max",
            count=len(node.children),
            values=[_signed(value(child.position), language) for child in node.children],
            value=_signed(value(node.position), language),
        )
    return title(ax, finding, language)


def tree_to_finish(ax: "Axes", position: TicTacToe, language: str = "en") -> "Axes":
    """Two moves of a tree, to work on by hand: the last row's newest stones are left to draw."""
    tree = Tree(position, 2, plot.is_narrow(ax))
    if len(tree.rows) > 2:
        tree.rows[2] = [replace(c, position=n.position) for n in tree.rows[1] for c in n.children]
    tree.draw(ax, _who_chooses(_small_tree(position), language))
    return title(ax, Text("ttt.figure.step.none"), language)


def move_values(
    ax: "Axes", position: TicTacToe, value: Value = _perfect, language: str = "en"
) -> "Axes":
    """The board, with the value of each move on its field."""
    is_narrow = plot.is_narrow(ax)  # then the key goes below the board
    canvas(ax, (0, 9.2 if is_narrow else 16), (-3.8 if is_narrow else 0, 8))
    left, middle, gap, size = (1.6, -1.9, 1.25, 14) if is_narrow else (10, 4, 1.5, 17)
    board = Little(position, 4.6, 4, 7.6)
    draw_boards(ax, [board])
    for move in position.legal_moves():
        _badge(ax, board.middle(move), value(position.play(move)), language, 26)
    meanings = (Text("ttt.answer.dark"), Text("ttt.answer.draw"), Text("ttt.answer.light"))
    for worth, meaning in zip((1, 0, -1), meanings, strict=True):
        _badge(ax, (left, middle + gap * worth), worth, language, size + 1)
        ax.text(left + 1, middle + gap * worth, meaning.say(language), size=size, va="center")
    result = value(position)
    finding = (
        Text("ttt.figure.forced", name=_SEATS[result < 0]) if result else Text("ttt.figure.drawn")
    )
    return title(ax, Text("ttt.figure.over") if position.outcome() else finding, language)


def pruned_tree(
    ax: "Axes", position: TicTacToe, visited: Collection[Path], language: str = "en"
) -> "Axes":
    """The whole tree, with the nodes that a search did not visit faded out."""
    tree = _small_tree(position, plot.is_narrow(ax))
    nodes = list(tree.root.walk())
    skipped = {node.path for node in nodes} - set(visited)
    tree.draw(ax, _who_chooses(tree, language), faded=skipped)
    _badges(
        ax, tree, [n for n in nodes if n.path not in skipped and not n.children], _perfect, language
    )
    finding = Text("ttt.figure.pruned", seen=len(nodes) - len(skipped), all=len(nodes))
    return title(ax, finding, language)


def counts(ax: "Axes", amounts: Mapping[str, int], language: str = "en") -> "Axes":
    """Named amounts as bars. The title compares the first with the last."""
    sizes = list(amounts.values())
    colours = [plot.GREY] * (len(sizes) - 1) + [plot.BLUE]
    ax.barh(range(len(sizes)), sizes, height=0.42, color=colours)
    for row, (name, amount) in enumerate(amounts.items()):
        ax.text(0, row - 0.27, name, size=15, va="bottom")
        plot.label(ax, number(amount, language, ","), (amount, row), colours[row], size=16)
    ax.set(xlim=(0, 1.2 * max(sizes)), ylim=(len(sizes) - 0.6, -0.7))
    ax.set_axis_off()
    finding = Text("ttt.figure.counts", first=sizes[0], last=sizes[-1], share=sizes[-1] / sizes[0])
    return title(ax, finding, language)


def matchbox(
    ax: "Axes", position: TicTacToe, beads: Mapping[int, int], language: str = "en"
) -> "Axes":
    """One box of a matchbox learner: a heap of beads above each move."""
    width = 11 if plot.is_narrow(ax) else 16
    canvas(ax, (0, width), (0, 7.4))
    total, step = sum(beads.values()), min(4, width / len(beads))
    per_row = max(2, ceil((max(beads.values()) * step / 4) ** 0.5))
    pitch, size = min(1, 0.8 * step / per_row), min(2.6, 0.85 * step)
    boards = []
    for index, (move, amount) in enumerate(beads.items()):
        x = width / 2 + (index - (len(beads) - 1) / 2) * step
        boards.append(Little(position.play(move), x, size / 2 + 0.1, size, move))
        heap = [divmod(bead, per_row) for bead in range(amount)]
        across = [x + (column - (min(per_row, amount) - 1) / 2) * pitch for _, column in heap]
        up = [size + 0.3 + (row + 0.5) * pitch for row, _ in heap]
        places = list(zip(across, up, strict=True))
        discs(ax, places, 0.8 * pitch, color=plot.BLUE, lw=0, clip_on=False)
        share = number(amount / total, language, ".1%")
        top = max(up, default=size) + pitch / 2
        plot.label(ax, f"{amount}\n{share}", (x, top), offset=(0, 4), size=13)
    draw_boards(ax, boards)
    most = max(beads.values())
    tied = list(beads.values()).count(most)
    if tied == 1:
        finding = Text("ttt.figure.box", most=most, all=total)
    elif tied < len(beads):
        finding = Text("ttt.figure.box.tied", tied=tied, most=most, all=total)
    else:
        finding = Text("ttt.figure.box.even")
    return title(ax, finding, language)


def learning_curve(
    ax: "Axes", results: Sequence[int], batch: int = 100, length: int = 0, language: str = "en"
) -> "Axes":
    """The shares of games won (+1), drawn (0) and lost (-1), a batch at a time."""
    ends = range(batch, len(results) + 1, batch)
    ax.set(xlim=(0, 1.3 * max(length, len(results), batch)), ylim=(-0.02, 1.02))
    ax.set_xticks([max(length, len(results), batch) * fifth // 5 for fifth in range(6)])
    ax.set_yticks([0, 0.5, 1])
    ax.set_xlabel(Text("ttt.figure.games").say(language))
    ax.set_ylabel(Text("ttt.figure.share", batch=batch).say(language))
    plot.percent_axis(ax.yaxis, language)
    if not ends:
        return title(ax, Text("ttt.figure.untrained"), language)
    lines = {
        1: (Text("ttt.figure.won"), plot.BLUE, "-"),
        0: (Text("ttt.figure.drew"), plot.GREEN, "-."),
        -1: (Text("ttt.figure.lost"), plot.ORANGE, "--"),
    }
    shares = {r: [results[end - batch : end].count(r) / batch for end in ends] for r in lines}
    height = -0.05
    for result in sorted(lines, key=lambda result: shares[result][-1]):
        name, colour, dashes = lines[result]
        ax.plot(ends, shares[result], dashes, color=colour, marker="o", markevery=[-1])
        height = max(shares[result][-1], height + 0.09)  # labels keep out of each other's way
        plot.label(ax, name.say(language), (ends[-1], height), colour, (10, 0))
    first, last = (round(shares[-1][index] * batch) for index in (0, -1))
    finding = Text("ttt.figure.curve", first=first, last=last, batch=batch, games=ends[-1])
    return title(ax, finding, language)
