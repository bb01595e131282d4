"""A progress bar that appears only when work turns out to be slow, and leaves nothing behind."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

PATIENCE = 1.5  # seconds
_WIDTH = 20


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with (done, total) as the work goes on."""
    show = _notebook_line() or _terminal_line
    start, shown = time.monotonic(), ""

    def report(done: int, total: int) -> None:
        nonlocal shown
        filled = _WIDTH * done // total
        line = f"{title} [{'#' * filled:.<{_WIDTH}}] {done} of {total}"
        if line != shown and time.monotonic() - start >= PATIENCE:
            show(shown := line)

    try:
        yield report
    finally:
        if shown:
            show("")


def _notebook_line() -> Callable[[str], None] | None:
    ipython = sys.modules.get("IPython")
    if not (ipython and hasattr(ipython.get_ipython(), "kernel")):
        return None
    # The place is reserved on every run and ends empty, so a notebook's stored outputs are the
    # same on a slow machine and a fast one.
    place = ipython.display.display({}, raw=True, display_id=True)
    return lambda line: place.update({"text/plain": line} if line else {}, raw=True)


def _terminal_line(line: str) -> None:
    print(f"\r{line:79}\r", end="", file=sys.stderr, flush=True)
