"""A network's file: one line of JSON with the layers' sizes, then 16-bit weights."""

import json
import sys
import zlib
from array import array
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO, NamedTuple

from boxgames_core.core.data_files import DamagedTable, shipped

DATA = Path(__file__).with_name("data")


class Layer(NamedTuple):
    """A row of `width` whole numbers for each input, then one of biases, all times `unit`."""

    width: int
    unit: float
    weights: "array[int]"


def little_endian(numbers: "array[int]") -> "array[int]":
    """Swap between this machine's byte order and the files'."""
    if sys.byteorder == "big":
        numbers = numbers[:]
        numbers.byteswap()
    return numbers


@contextmanager
def reading(path: Path) -> Iterator[BinaryIO]:
    """Open a shipped file. If it cannot be made sense of, the error says which file it is."""
    with shipped(path).open("rb") as file:
        try:
            yield file
        except (ValueError, EOFError, zlib.error) as error:
            raise DamagedTable(path, "damaged") from error


def read_layers(path: Path) -> list[Layer]:
    layers = []
    with reading(path) as file:
        for width, unit, size in json.loads(file.readline()):
            weights = array("h")
            weights.fromfile(file, size)
            layers.append(Layer(width, unit, little_endian(weights)))
    return layers


def write_layers(path: Path, layers: Sequence[Layer]) -> None:
    header = json.dumps([(layer.width, layer.unit, len(layer.weights)) for layer in layers])
    body = b"".join(little_endian(layer.weights).tobytes() for layer in layers)
    path.write_bytes(header.encode() + b"\n" + body)
