"""A worker process from the inside: it holds one object, and calls its methods as workers.py asks."""

from __future__ import annotations

import faulthandler
import os
import pickle
import queue
import sys
import threading
import time
from typing import Any, BinaryIO

from ..config.log import log_fault
from ..core.background import claim_standard_streams
from ..core.deadline import set_seconds_left
from ..core.errors import BridgeError
from . import bounds
from .bounds import OUT_OF_MEMORY

_MEMORY_CHECK_SECONDS = 0.02


def serve() -> None:
    requests, replies = claim_standard_streams()
    _limit_memory(int(sys.argv[2]))
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(requests, inbox), daemon=True).start()
    held = None
    while True:
        what, arguments, seconds = inbox.get()
        set_seconds_left(seconds)
        # The parent stops slow work. If it was killed, this timer does, even inside a regular expression.
        faulthandler.dump_traceback_later(2 * float(sys.argv[3]), exit=True)
        try:
            if isinstance(what, str):
                reply = pickle.dumps((getattr(held, what)(*arguments), None))
            else:
                held = None  # the last job's object must not outlive a failure to make this one
                held, reply = what(*arguments), pickle.dumps((None, None))
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
        except BridgeError as error:
            reply = pickle.dumps((None, error))
        except Exception as error:
            log_fault("a conversion failed", error)
            reply = pickle.dumps((None, BridgeError("internal_error", repr(error)[:200])))
        faulthandler.cancel_dump_traceback_later()
        replies.write(reply)
        replies.flush()


def _receive(requests: BinaryIO, inbox: queue.SimpleQueue[Any]) -> None:
    """Runs in a thread, so that the worker exits with its parent even in the middle of work."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    finally:
        os._exit(1)


def _limit_memory(most_bytes: int) -> None:
    """Linux refuses an allocation past the limit. Elsewhere a thread watches, a little behind."""
    if sys.platform == "linux":
        bounds.cap_memory(most_bytes)
    else:
        threading.Thread(target=_watch_memory, args=(most_bytes,), daemon=True).start()


def _watch_memory(most_bytes: int) -> None:
    while _peak_bytes() <= most_bytes:
        time.sleep(_MEMORY_CHECK_SECONDS)
    os._exit(OUT_OF_MEMORY)


if sys.platform == "win32":
    import ctypes
    import struct

    def _peak_bytes() -> int:
        layout = struct.Struct("2I8N")  # PROCESS_MEMORY_COUNTERS, whose third field is the peak working set
        counters, this_process = ctypes.create_string_buffer(layout.size), ctypes.c_void_p(-1)
        ctypes.windll.kernel32.K32GetProcessMemoryInfo(this_process, counters, layout.size)
        return int(layout.unpack(counters.raw)[2])

else:
    import resource

    def _peak_bytes() -> int:
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss  # macOS counts in bytes
