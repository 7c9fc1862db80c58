"""The graphics state: what `q` saves and `Q` restores."""

from __future__ import annotations

from functools import lru_cache

from .geometry import Matrix
from .operators import numbers
from .page import Box
from .typeface import Typeface

UNKNOWN_COLOUR = -1  # a pattern, a picture, an ink or a blend


class State:
    # Defaults live on the class, so that a copy holds only what the page has set.
    is_clip_exact = True  # false once `clip` is only the box around another shape
    fill = 0
    stroke = 0
    has_plain_fill = True  # whether the colour space is grey, RGB or CMYK
    has_plain_stroke = True
    fill_alpha = 1.0
    stroke_alpha = 1.0
    group_alpha = 1.0  # that of the forms around
    is_blended = False
    is_masked = False
    is_group_mixed = False  # whether a form around is blended or masked
    line_width = 1.0
    typeface: Typeface | None = None
    font_size = 0.0
    char_spacing = 0.0
    word_spacing = 0.0
    stretch = 1.0
    leading = 0.0
    rise = 0.0
    render_mode = 0

    def __init__(self, matrix: Matrix, clip: Box) -> None:
        self.matrix, self.clip = matrix, clip

    def copy(self) -> State:
        twin = State.__new__(State)
        twin.__dict__ = self.__dict__.copy()
        return twin

    @property
    def is_mixed(self) -> bool:
        """Whether what lies beneath may show through, whatever the alpha."""
        return self.is_blended or self.is_masked or self.is_group_mixed


@lru_cache(maxsize=256)
def colour_of(operands: bytes) -> int:
    """0xRRGGBB from a grey, RGB or CMYK colour."""
    parts = numbers(operands)
    if len(parts) == 1:
        parts = parts * 3
    elif len(parts) == 4:
        parts = [(1 - ink) * (1 - parts[3]) for ink in parts[:3]]
    red, green, blue = [round(255 * min(1.0, max(0.0, part))) for part in parts]
    return red << 16 | green << 8 | blue
