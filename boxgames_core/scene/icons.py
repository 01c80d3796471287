"""Line drawings for buttons, each in the square from (-12, -12) to (12, 12)."""

from boxgames_core.scene.markup import Markup, tag


def _drawn(path: str) -> Markup:
    line = {"stroke_width": 2.2, "stroke_linecap": "round", "stroke_linejoin": "round"}
    return tag("path", d=path, fill="none", stroke="currentColor", **line)


AGAIN = _drawn("M8 2A8 8 0 1 1 5.5-6L8-3.5M8-9v5.5H2.5")
BIN = _drawn("M-9-6H9M-3-6v-4h6v4M-7-6l1 16H6L7-6M-2-1v6M2-1v6")
BOOK = _drawn("M0-6v15M0-6c-2-2-6-2.5-10-2V7c4-.5 8 0 10 2 2-2 6-2.5 10-2V-8C6-8.5 2-8 0-6")
CALL = _drawn("M-9-9H9V5H0l-5 5V5h-4zM0-6v4M0 1.5v.1")
CLOSE = _drawn("M-7-7 7 7M7-7-7 7")
COPY = _drawn("M-3-4H9V10H-3zM-8 5V-9H4")
DOWNLOAD = _drawn("M0-9V4M-5-1 0 4 5-1M-9 9H9")
ERASE = _drawn("M-3 9-10 2 2-10l9 9L1 9zM-5-3l9 9M1 9h9")
EYE = _drawn("M-10 0Q0-13 10 0 0 13-10 0M-3 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0")
FLAG = _drawn("M-7 10V-9M-7-8H8L4-3l4 5H-7")
GRAPH = _drawn("M-9-9V9H9M-5 3l4-6 4 3 6-7")
HINT = _drawn("M-3 10h6M-3.5 6C-3.5 2-7 1-7-3a7 7 0 0 1 14 0c0 4-3.5 5-3.5 9z")
HOME = _drawn("M-10 0 0-9.5 10 0M-7-2V9h4.5V2.5h5V9H7V-2")
INVITE = _drawn("M-8.5-5a4 4 0 1 0 8 0 4 4 0 1 0-8 0M-11.5 10c0-9 14-9 14 0M7.5-5v8M3.5-1h8")
MENU = _drawn("M-8-6H8M-8 0H8M-8 6H8")
NEW = _drawn("M0-8V8M-8 0H8")
NEXT = _drawn("M-8 0H8M2-6l6 6-6 6")
PENCIL = _drawn("M-9 9l1.5-6L5-9.5 9.5-5-3 7.5zM2-6.5 6.5-2")
PEOPLE = _drawn(
    "M-8-4a3.5 3.5 0 1 0 7 0 3.5 3.5 0 1 0-7 0"
    "M-11 9c0-8 13-8 13 0M4-7.5a3.5 3.5 0 0 1 0 7M6 3.5q5 1 5 5.5"
)
PERSON = _drawn("M-4.5-5a4.5 4.5 0 1 0 9 0 4.5 4.5 0 1 0-9 0M-9 10c0-9 18-9 18 0")
PLAY = _drawn("M-5-8 8 0-5 8z")
PREVIOUS = _drawn("M8 0H-8M-2-6l-6 6 6 6")
QUIET = _drawn("M-10-3.5h4L0-8.5v17l-6-5h-4zM4-3.5l7 7M11-3.5l-7 7")
REDO = _drawn("M3-8l5 5-5 5M8-3H-2.5a5.5 5.5 0 0 0 0 11H2")
ROBOT = _drawn("M-8-5H8V9H-8zM0-5v-5M-3.5-.5v1M3.5-.5v1M-3 5h6M-11 0v4M11 0v4")
SHARE = _drawn("M0 3V-10M-4-6l4-4 4 4M-5-1h-3V9H8V-1H5")
SPEAK = _drawn("M-10-3.5h4L0-8.5v17l-6-5h-4zM4-3.5q3 3.5 0 7M7-7q6 7 0 14")
STAR = _drawn("M0-10l3 6.5 7 1-5 5 1.2 7L0 6l-6.2 3.5L-5 2.5l-5-5 7-1z")
TICK = _drawn("M-8 1l5 5L8-6")
TABLET = _drawn("M-10-7H10V7H-10zM6.5 0v.1")
UNDO = _drawn("M-3-8l-5 5 5 5M-8-3H2.5a5.5 5.5 0 0 1 0 11H-2")
