"""Text in the colour of what lies behind it, which no reader sees."""

from __future__ import annotations

import re

WHITE = "FFFFFF"
UNKNOWN = "?"  # a picture, a pattern or an automatic colour: any text may be legible
BLENDED = "passages in the colour of their background"
_HEX = re.compile(r"#?([0-9a-fA-F]{6})")
_LEAST_VISIBLE_STEP = 8  # of 255, in red, green or blue


def blends(ink: str, ground: str) -> bool:
    if not ((first := _HEX.fullmatch(ink)) and (second := _HEX.fullmatch(ground))):
        return False
    channels = zip(bytes.fromhex(first[1]), bytes.fromhex(second[1]))
    return all(abs(one - other) < _LEAST_VISIBLE_STEP for one, other in channels)
