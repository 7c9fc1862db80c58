"""Whether a page's opening heading says only what its title does."""

from __future__ import annotations

from ..text.markdown import plain_text
from ..text.patterns import lazy_pattern

_SEPARATOR = lazy_pattern(r"\s+(?:[-|–—·•»:/]|::)\s+|\s*｜\s*")
_MARKUP = lazy_pattern(r"[\s\[\]*`\\]")
_OTHER_PAGE = lazy_pattern(r"(?<!\\)\]\((https?://(?:[^\s()]|\([^\s()]*\))+)")


def without_title(markdown: str, title: str) -> str:
    """The title may add the site's name. The heading may add markup; its links to other pages stay."""
    if not markdown.startswith("# "):
        return markdown
    first, _, rest = markdown.partition("\n")
    forms = [title]
    for separator in _SEPARATOR.finditer(title):
        forms += title[: separator.start()], title[separator.end() :]
    # Struck words mean something else.
    if _bare(plain_text(first)) not in map(_bare, forms) or first.count("~~") > title.count("~~"):
        return markdown
    links = [f"The title links to <{url}>" for url in _OTHER_PAGE.findall(first)]
    return "\n\n".join([*links, rest.lstrip("\n")])


def _bare(text: str) -> str:
    return _MARKUP.sub("", text)
