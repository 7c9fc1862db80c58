"""The time and memory that one conversion may take, wherever it runs."""

from __future__ import annotations

import sys

from ..core.errors import BridgeError
from ..core.limits import MIB

WORK_SECONDS = 120.0
WORK_BYTES = 2048 * MIB
OUT_OF_MEMORY = 86  # a worker's exit status
# Only the command line reads files, and it has no pings to answer meanwhile. So a worker is worth its
# start only for a file whose memory must be capped.
LIGHT_FILE_BYTES = 3_000_000

_SMALLER = "Ask for a smaller page, or split the file."


def too_slow() -> BridgeError:
    return BridgeError("timeout", f"converting it took over {WORK_SECONDS:.0f} s", _SMALLER)


def too_large() -> BridgeError:
    return BridgeError("too_large", f"converting it needs over {WORK_BYTES // MIB} MiB of memory", _SMALLER)


if sys.platform == "linux":
    import resource

    def cap_memory(most_bytes: int) -> None:
        """From here on, an allocation past the cap raises MemoryError. Only Linux enforces one."""
        present, hard = resource.getrlimit(resource.RLIMIT_DATA)
        limit = most_bytes if present == resource.RLIM_INFINITY else min(most_bytes, present)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, hard))
