"""What makes the site an app: its manifest and icons, and the service worker that keeps it."""

import io
import json

from PIL import Image, ImageDraw

from boxgames_core.export.bundle import LATER, OLDER, START
from boxgames_core.export.files import STATIC, Files, fingerprint
from boxgames_core.scene import materials
from boxgames_core.site import emblem
from boxgames_core.site.frame import NAME

_ICON_SIZES = (180, 192, 512)


def home_screen() -> Files:
    icons = [
        {"src": f"assets/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
        for size in _ICON_SIZES
    ]
    manifest = {
        "name": NAME,
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": materials.PAPER,
        "theme_color": emblem.GREEN,
        "icons": icons,
    }
    return {
        "manifest.json": json.dumps(manifest, indent=1).encode(),
        "assets/offline.js": (STATIC / "offline.js").read_bytes(),
        **{f"assets/icon-{size}.png": _icon(size) for size in _ICON_SIZES},
    }


def _icon(size: int) -> bytes:
    """The emblem up to the edges, as a tablet rounds the corners itself."""
    scale = 16
    image = Image.new("RGB", (100 * scale, 100 * scale), emblem.GREEN)
    for x, y, colour in emblem.EMBLEM:
        ImageDraw.Draw(image).circle((x * scale, y * scale), emblem.STONE * scale, colour)
    buffer = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).save(buffer, "PNG")
    return buffer.getvalue()


def service_worker(files: Files) -> Files:
    """Any change to any file changes this one, which is how browsers notice a new export."""
    order = sorted(
        files, key=lambda path: (path.startswith(LATER), not path.startswith((START, OLDER)))
    )
    listed = json.dumps({path: fingerprint(files[path]) for path in order}, indent=0)
    script = (STATIC / "service-worker.js").read_text(encoding="utf-8")
    return {"service-worker.js": f"const FILES = {listed};\n{script}".encode()}
