"""How much of the projector's screen something takes, in lines of its large type.

`benchmarks/steps.py` holds these guesses against a browser.
"""

from textwrap import wrap

from boxgames_core.classroom.deck import Block
from boxgames_core.lessons.teaching.elements import Element, parsed

LINES = 15.0
WIDE, NARROW = 78, 30
"""Letters in a line: across the screen, and beside a figure."""
ROW_OF_BOARDS = 7

_GAP = 0.5
_ROW = 1.3
_HEADINGS = {"h1": 1.9, "h2": 1.5}


def block_height(block: Block) -> float:
    """What it takes of the words' column. A board has the class's progress there."""
    if block.kind == "card":
        return _card(block)
    if block.kind == "tournament":
        return 2 * LINES
    if block.data.get("shape") == "controls":
        return 1.6 * len(block.data["controls"])
    return 3 * (block.kind == "board")


def _card(block: Block) -> float:
    """With the class's results revealed, which is when it is tallest."""
    data = block.data.get("wager") or block.data
    frame = 2.4 + 1.1 * _lines(str(data.get("question", "")), 0.8 * WIDE)
    bars = sum(_lines(label, WIDE / 2) for label in data.get("choices", ()))
    solution = 0.8 + height(parsed(block.solution), WIDE - 8)
    match block.data["kind"]:
        case "guess":
            return frame + max(3, 1.1 * bars)
        case "verdict":
            return frame + 1.1 * bars + solution
        case "exercise":
            return frame + (6.5 if data["picture"] else 3.3) + solution
        case "bet":
            return frame + 1.8 + 1.4 * bars
        case "quiz":
            return frame + 2 + 1.1 * len(data["wagers"])
    return frame + 5


def needs_width(shown: Block) -> bool:
    """Whether a figure would be too small with words beside it."""
    html = parsed(shown.data.get("html", "") if shown.data.get("shape") == "words" else "")
    pictures, tables = len(list(html.all("img"))), any(html.all("table"))
    has_home = any(control["kind"] == "home" for control in shown.data.get("controls", ()))
    return has_home or shown.data.get("shape") == "bench" or pictures + 4 * tables > 4


def height(element: Element, letters: int) -> float:
    match element.name:
        case _ if element.is_heading:
            size = _HEADINGS.get(element.name, 1.2)
            return size * _lines(element.text(), letters / size / 1.08) + _GAP
        case "ul" | "ol":
            items = element.all("li")
            return sum(_flow(item, letters - 3) + 0.25 for item in items) + _GAP
        case "table":
            return _table(element, letters) + _GAP
        case "pre":
            rows = element.text().strip("\n").split("\n")
            return sum(1 + len(row) // letters for row in rows) + 1 + _GAP
        case "math":
            count = max(1, len(list(element.all("mtr"))))
            return 2 * count * (1 if len(element.text()) < 0.8 * letters else 4) + _GAP
        case "blockquote":
            return _flow(element, letters - 4) + 2 * _GAP
    return _flow(element, letters) + _GAP


def _flow(element: Element, letters: int) -> float:
    words, blocks, extra = "", [], 0.0
    for child in element.children:
        if isinstance(child, str):
            words += child.replace("\n", " ")
        elif child.is_block:
            blocks.append(height(child, letters))
        elif child.name == "math":
            words += "x" * round(1.5 * len(child.text()))
            extra += 0.3 * any(child.all("mfrac"))
            extra += LINES * (letters <= NARROW and len(child.text()) > letters)  # It cannot wrap.
        else:
            words += "\n" if child.name == "br" else child.text()
    lines = sum(_lines(line, letters) for line in words.split("\n") if line.strip())
    return lines + extra + sum(blocks) - _GAP * bool(blocks)


def _table(table: Element, letters: int) -> float:
    rows = [[cell.text() for cell in row.all("td", "th")] for row in table.all("tr")]
    count = max(map(len, rows), default=0)
    columns = [[row[n] for row in rows if n < len(row)] for n in range(count)]
    widths = [max(map(len, column)) + 3 for column in columns]
    least = sum(max(map(len, " ".join(column).split() or [""])) + 3 for column in columns)
    if least > letters:
        return len(rows) * _ROW + (LINES if letters == NARROW else 0)
    share = min(1, letters / max(1, sum(widths)))
    lines = (max(map(_lines, row, (share * width for width in widths)), default=1) for row in rows)
    return sum(each + _ROW - 1 for each in lines)


def _lines(words: str, letters: float) -> int:
    return max(1, len(wrap(" ".join(words.split()), max(1, round(letters)))))
