"""Where a saved game's dice and tiles come from."""

from hashlib import sha256

_BITS = 53  # as many as a float holds exactly


def luck(seed: int, count: int) -> float:
    """A number from 0 up to 1 for the move of chance that follows `count` earlier ones.

    It depends on nothing else, so neither undo nor a reload rolls again. Saved games rely on
    these very numbers, which is why they come from a hash and not from `random`.

    >>> luck(1, 0) == luck(1, 0) != luck(1, 1)
    True
    """
    digest = sha256(f"{seed} {count}".encode()).digest()
    return (int.from_bytes(digest[:8], "big") >> (64 - _BITS)) / (1 << _BITS)
