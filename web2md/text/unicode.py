"""Text that can be encoded."""

import re

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def valid_unicode(text: str) -> str:
    """JavaScript strings and JSON escapes can hold half a character, which breaks strict clients."""
    return _LONE_SURROGATE.sub("\ufffd", text)
