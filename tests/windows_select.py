"""Windows' `select`, imitated: any socket numbers, but at least one and at most 512 of them.

Run as a program, this is the `boxgames` command with that `select` and Windows' event loop.
"""

import select
import selectors


def select_as_on_windows(readers, writers, _, timeout=None):
    if max(len(readers), len(writers)) > 512:
        raise ValueError("too many file descriptors in select()")
    if not readers and not writers:
        raise OSError(10022, "An invalid argument was supplied")
    poll = select.poll()
    for fd in {*readers, *writers}:
        poll.register(fd, select.POLLIN * (fd in readers) | select.POLLOUT * (fd in writers))
    ready = poll.poll(None if timeout is None else timeout * 1000)
    return (
        [fd for fd, events in ready if fd in readers and events & ~select.POLLOUT],
        [fd for fd, events in ready if fd in writers and events & ~select.POLLIN],
        [],
    )


def imitate(change):
    change(selectors.SelectSelector, "_select", staticmethod(select_as_on_windows))
    from boxgames_core.server import event_loop

    change(event_loop, "HAS_ONLY_SELECT", True)


if __name__ == "__main__":
    from boxgames_core.cli import main

    imitate(setattr)
    raise SystemExit(main())
