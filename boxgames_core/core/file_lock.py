"""A lock on an open file. It ends with its process, however that ends."""

import sys


def lock(file: int) -> bool:
    """False if another has it. Some network drives know no locks, and there everybody gets it."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    except OSError:
        pass
    return True
