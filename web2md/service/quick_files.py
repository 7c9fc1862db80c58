"""Files that gain nothing from workers, on Linux: this process takes a worker's limits itself.

An event loop and a second process would take longer to start than most files take to convert.
"""

from __future__ import annotations

import signal
import sys
from pathlib import Path

from ..convert.converters import Unconverted, convert
from ..convert.options import Options
from ..convert.saved import saved_content
from ..core.deadline import set_seconds_left
from ..core.document import Document, Kept
from ..core.errors import BridgeError
from ..core.http import Redirect
from . import bounds
from .keeping import keep_page_now

assert sys.platform == "linux"


class _TimeUp(BaseException):
    """Not an Exception, which a converter might catch."""


def read_quick_file(data: bytes, name: str, url: str, options: Options, folder: Path | None) -> Kept:
    """The cap on memory stays for the rest of the process."""
    bounds.cap_memory(bounds.WORK_BYTES)
    try:
        return keep_page_now(_convert_in_time(data, name, url, options), "", False, folder)
    except BridgeError:
        raise
    except _TimeUp:
        raise bounds.too_slow() from None
    except MemoryError:
        pass  # leaving this clause frees what the conversion held
    except Exception as error:
        raise BridgeError("internal_error", repr(error)[:200]) from None
    raise bounds.too_large()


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
