"""A picture's file as data, for pages that must stand alone."""

import mimetypes
from base64 import b64encode
from pathlib import Path


def is_picture(path: Path) -> bool:
    return _media_type(path).startswith("image/")


def embedded(path: Path) -> tuple[str, str] | None:
    """Its media type and its content in base64, if it can be read."""
    try:
        return _media_type(path), b64encode(path.read_bytes()).decode()
    except (OSError, ValueError):
        return None


def _media_type(path: Path) -> str:
    return "image/webp" if path.suffix == ".webp" else mimetypes.guess_type(path.name)[0] or ""


def encoded(media_type: str, stored: str) -> str:
    """An output's picture in base64. A notebook stores all but SVG that way."""
    is_text = media_type == "image/svg+xml"
    return b64encode(stored.encode()).decode() if is_text else "".join(stored.split())
