"""Files that gain nothing from workers, on Linux: this process takes a worker's limits itself.

An event loop and a second process would take longer to start than most files take to convert.
"""

from __future__ import annotations

import gc
import signal
import sys
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..convert.converters import Unconverted, convert
from ..convert.options import Options
from ..convert.saved import saved_content
from ..core.deadline import set_seconds_left
from ..core.document import Document, Kept
from ..core.errors import BridgeError
from ..core.http import Redirect
from . import bounds
from .forks import map_in_forks
from .keeping import keep_page

assert sys.platform == "linux"

T = TypeVar("T")


class _TimeUp(BaseException):
    """Not an Exception, which a converter might catch."""


def read_quick_files(
    names: Sequence[str], read: Callable[[str], bytes], url: str, options: Options, folder: Path | None
) -> Generator[Kept | BridgeError, None, None]:
    """The cap on memory stays for the rest of the process."""

    def page_of(name: str) -> Document | Unconverted | BridgeError:
        return _outcome(lambda: _convert_in_time(read(name), name, url, options))

    bounds.cap_memory(bounds.WORK_BYTES)
    with closing(map_in_forks(page_of, names)) as pages:
        for page in pages:
            # Forks write no files: one that is stopped would leave half a page.
            if isinstance(page, BridgeError):
                yield page
            else:
                yield _outcome(partial(keep_page, page, "", False, folder))


def _outcome(work: Callable[[], T]) -> T | BridgeError:
    try:
        return work()
    except BridgeError as error:
        return error
    except _TimeUp:
        return bounds.too_slow()
    except MemoryError:
        pass  # leaving this clause lets go of what the work held
    except Exception as error:
        return BridgeError("internal_error", repr(error)[:200])
    gc.collect()  # a tree has cycles, and would take the next file's room
    return bounds.too_large()


def _convert_in_time(data: bytes, name: str, url: str, options: Options) -> Document | Unconverted:
    def stop(*_: object) -> None:
        raise _TimeUp

    set_seconds_left(bounds.WORK_SECONDS)
    signal.signal(signal.SIGVTALRM, stop)  # it counts CPU time, and reaches into a regular expression
    signal.setitimer(signal.ITIMER_VIRTUAL, bounds.WORK_SECONDS)
    try:
        page = convert(saved_content(data, name, url), options)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    assert not isinstance(page, Redirect)
    return page
