"""A worker process from the inside: it holds one object, and calls its methods as workers.py asks."""

from __future__ import annotations

import os
import pickle
import queue
import sys
import threading
import time
from typing import Any, BinaryIO

from ..config.log import log_fault
from ..core.background import claim_standard_streams
from ..core.errors import BridgeError
from .workers import OUT_OF_MEMORY

_MEMORY_CHECK_SECONDS = 0.02


def serve() -> None:
    requests, replies = claim_standard_streams()
    _limit_memory(int(sys.argv[2]))
    inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
    threading.Thread(target=_receive, args=(requests, inbox), daemon=True).start()
    held = None
    while True:
        what, arguments = inbox.get()
        try:
            if isinstance(what, str):
                reply = pickle.dumps((getattr(held, what)(*arguments), None))
            else:
                held, reply = what(*arguments), pickle.dumps((None, None))
        except MemoryError:
            os._exit(OUT_OF_MEMORY)
        except BridgeError as error:
            reply = pickle.dumps((None, error))
        except Exception as error:
            log_fault("a conversion failed", error)
            reply = pickle.dumps((None, BridgeError("internal_error", repr(error)[:200])))
        replies.write(reply)
        replies.flush()


def _receive(requests: BinaryIO, inbox: queue.SimpleQueue[Any]) -> None:
    """In a thread, so that the parent's end is noticed in the middle of work too."""
    try:
        while True:
            inbox.put(pickle.load(requests))
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    finally:
        os._exit(1)


if sys.platform == "win32":

    def _limit_memory(most_bytes: int) -> None:
        import ctypes
        import struct

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateJobObjectW.restype = ctypes.c_void_p
        job, this_process = ctypes.c_void_p(kernel.CreateJobObjectW(None, None)), ctypes.c_void_p(-1)
        # JOBOBJECT_EXTENDED_LIMIT_INFORMATION, with only LimitFlags and ProcessMemoryLimit set.
        limit_process_memory, extended_limits = 0x100, 9
        limits = struct.pack("2qI2NIP2I6Q4N", 0, 0, limit_process_memory, *[0] * 12, most_bytes, 0, 0, 0)
        kernel.SetInformationJobObject(job, extended_limits, limits, len(limits))
        kernel.AssignProcessToJobObject(job, this_process)

else:
    import resource

    def _limit_memory(most_bytes: int) -> None:
        if sys.platform == "darwin":  # which does not enforce limits on memory
            threading.Thread(target=_watch_memory, args=(most_bytes,), daemon=True).start()
        else:
            present = resource.getrlimit(resource.RLIMIT_DATA)[0]
            limit = most_bytes if present == resource.RLIM_INFINITY else min(most_bytes, present)
            resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))

    def _watch_memory(most_bytes: int) -> None:
        while resource.getrusage(resource.RUSAGE_SELF).ru_maxrss <= most_bytes:
            time.sleep(_MEMORY_CHECK_SECONDS)
        os._exit(OUT_OF_MEMORY)
