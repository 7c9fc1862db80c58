"""Adobe's character tables, each unpacked when a font first needs it. See data/NOTICE.md."""

from __future__ import annotations

import json
import os
import zlib
from functools import cache
from typing import Any

FOLDER = os.path.join(os.path.dirname(__file__), "data")


@cache
def table(name: str) -> Any:
    with open(os.path.join(FOLDER, f"{name}.json.zlib"), "rb") as packed:
        return json.loads(zlib.decompress(packed.read()))
