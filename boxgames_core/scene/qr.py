"""A link as a QR code."""

from functools import lru_cache

from boxgames_core.scene.markup import Markup, tag

MAX_LENGTH = 1_200
"""A longer link gives a code too fine for a tablet to read off a screen."""


@lru_cache(maxsize=64)
def qr_code(link: str, label: str) -> Markup | None:
    if len(link.encode()) > MAX_LENGTH:
        return None
    import segno  # loads with the first code, like numpy with the first advice

    rows = segno.make_qr(link, error="l", mask=2).matrix
    dots = (f"M{x} {y}h1" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    size = len(rows) + 8
    return tag(
        "svg",
        tag("rect", x=-4, y=-4.5, width=size, height=size, fill="#fff"),
        tag("path", d="".join(dots), stroke="#000", shape_rendering="crispEdges"),
        viewBox=f"-4 -4.5 {size} {size}",
        role="img",
        aria_label=label,
        class_="bx-qr",
    )
