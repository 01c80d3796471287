"""Big tables, read straight from the package a few kilobytes at a time.

A table is a file of separately compressed blocks, and the only cache is the handful of blocks
last used, in memory. Nothing is ever written to disk. So there is no file that could go missing,
be cut off or be fought over by 30 kernels, and no need for locks, which a browser lacks.
"""

import mmap
import struct
import sys
import zlib
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

fetch: Callable[[Path], None] | None = None
"""Puts a missing data file in its place. The static site sets this, to download on demand."""

_MAGIC = b"BXT1"
_HEADER = struct.Struct("<4sII")  # the magic, a checksum of the rest, the number of blocks
_SPAN = struct.Struct("<II")  # where a block starts, and where the next one does
_BLOCKS_KEPT = 64


class DamagedTable(OSError):
    """A data file of the package is missing or not as it was shipped."""

    def __init__(self, path: Path, fault: str) -> None:
        super().__init__(f"{path} is {fault}. Install Boxgames again to restore it.")


def shipped(path: Path) -> Path:
    """A data file of the package, ready to open. Call this only when the file is needed."""
    if fetch and not path.exists():
        fetch(path)
    if not path.exists():
        raise DamagedTable(path, "missing")
    return path


def _contents(path: Path) -> bytes | mmap.mmap:
    """Mapped into memory where that works, so that all kernels share one copy."""
    if sys.platform != "emscripten":
        with suppress(OSError, ValueError), path.open("rb") as file:
            return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    return path.read_bytes()


class Blocks:
    """A table that `write_blocks` made. `block(number)` unpacks one block."""

    def __init__(self, path: Path) -> None:
        self._data = data = _contents(shipped(path))
        magic, checksum, self._count = _HEADER.unpack(data[: _HEADER.size].ljust(_HEADER.size))
        if magic != _MAGIC or checksum != zlib.crc32(memoryview(data)[8:]):
            raise DamagedTable(path, "damaged")
        self._body = _HEADER.size + 4 * (self._count + 1)
        self.block = lru_cache(_BLOCKS_KEPT)(self._unpack)

    def _unpack(self, number: int) -> bytes:
        if not 0 <= number < self._count:
            raise IndexError(f"The table has blocks 0 to {self._count - 1}, not {number}.")
        start, end = _SPAN.unpack_from(self._data, _HEADER.size + 4 * number)
        packed = self._data[self._body + start : self._body + end]
        return packed and zlib.decompress(packed, wbits=-15)


def write_blocks(path: Path, blocks: Iterable[bytes]) -> None:
    """Store a table. The old file stays whole until the new one is complete."""
    packed = [block and zlib.compress(block, 9, wbits=-15) for block in blocks]
    starts = [0, *accumulate(map(len, packed))]
    rest = struct.pack(f"<{len(starts) + 1}I", len(packed), *starts) + b"".join(packed)
    draft = path.with_suffix(".draft")
    draft.write_bytes(_MAGIC + struct.pack("<I", zlib.crc32(rest)) + rest)
    draft.replace(path)
