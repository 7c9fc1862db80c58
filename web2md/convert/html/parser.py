"""Stage one: HTML to a tree that holds no hidden text.

It follows the HTML standard. html.parser would read tags, comments and unfinished input differently
from one Python release to the next, and some releases take quadratic time.
"""

from __future__ import annotations

import gc
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

from ...core.errors import BridgeError
from ...core.limits import MAX_PAGE_BYTES, MIB
from .builder import MAY_NEED_REPAIR, USUAL_PARENTS, TreeBuilder
from .tags import WHOLE_TAG, read_tag, read_usual_tag, unescape_text
from .tree import BLOCKS, Attributes, Element, child_elements
from .visibility import drop_unseen, may_be_unseen

_TAG_START = re.compile(r"/?[a-zA-Z]")
_COMMENT_END = re.compile(r"--!?>")
_RAW_TEXT_END = {
    tag: re.compile(rf"</{tag}(?=[\s/>])[^>]*>?", re.IGNORECASE | re.ASCII)
    for tag in ("script", "style", "title", "textarea", "iframe", "xmp", "noembed", "noframes")
}
# The end of an SVG with no text, or the first sign that it holds text or was never closed.
_SVG_LANDMARK = re.compile(r"<(?:(/svg\s*>)|svg|text|foreignObject|/?div|/?p[\s>]|/?span|/a>|/button)")
_SVG_SYMBOL = re.compile(r"<use\s[^>#]*#([\w-]+)")
_SVG_TITLE = re.compile(r"<title[^>]*>([^<]*)<")

_UNUSUAL_TAGS = frozenset({"svg", "pre", *_RAW_TEXT_END})

_END, _PLAIN_START, _START, _UNUSUAL = range(4)
_MAX_KNOWN_TAGS = 20_000
_WINDOW = 1 << 14  # characters that are split at once
_Tag = tuple[int, str, Attributes, bool]  # kind, name, attributes, and whether it is a block
_COLLECTOR_LOCK = threading.Lock()


def parse(html: str) -> Element:
    """The page as html > head + body. Hidden elements stay, with their attributes, but emptied."""
    if len(html) > MAX_PAGE_BYTES // 4 and len(html.encode("utf-8", "replace")) > MAX_PAGE_BYTES:
        raise BridgeError("too_large", f"the page has more than {MAX_PAGE_BYTES // MIB} MB of HTML")
    with collector_paused():
        return _parse(html, read_frames=True)


def _parse(html: str, read_frames: bool) -> Element:
    if "\r" in html:
        html = html.replace("\r\n", "\n").replace("\r", "\n")
    parser = _Parser(html.replace("\0", "").removeprefix("\ufeff"))
    parser.read()
    tree = parser.tree
    for frame in parser.inline_frames if read_frames else ():
        body = child_elements(_parse(frame.attrs["srcdoc"], read_frames=False))[-1]
        frame.tag = "div"
        frame.adopt(body.children)
    copies = [element for element in tree.copies if may_be_unseen(element.tag, element.attrs)]
    drop_unseen(tree.body, parser.suspects + copies)
    return tree.root


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause the garbage collector, which would scan a growing tree again and again, and free nothing.

    The setting is shared by all threads, so only the thread that turned it off turns it on.
    """
    with _COLLECTOR_LOCK:
        was_enabled = gc.isenabled()
        gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            with _COLLECTOR_LOCK:
                gc.enable()


def _split_at_tags(html: str, start: int) -> Iterator[list[str]]:
    """What follows each < from the one at `start`, a window at a time to save memory."""
    while start < len(html):
        stop = _find(html, "<", start + _WINDOW)
        yield html[start + 1 : stop].split("<")
        start = stop


def _find(html: str, sign: str, start: int) -> int:
    """The sign's position, or else the end."""
    return html.find(sign, start) % (len(html) + 1)


class _Parser:
    """Reads one whole document. A method that is given a position returns the one at which to go on."""

    def __init__(self, html: str) -> None:
        self.html = html
        self.tree = TreeBuilder()
        self.suspects: list[Element] = []
        self.inline_frames: list[Element] = []
        self._title_is_unclosed = False

    def read(self) -> None:
        """One loop does the usual work: a call for each tag would double the time."""
        html, tree, interrupted = self.html, self.tree, self.tree.interrupted
        open_at = tree.open_at
        open_pre, open_paragraphs = open_at["pre"], open_at["p"]
        known_tags: dict[str, _Tag] = {}  # most tags of a page are exact repeats
        end = _find(html, "<", 0)  # of the piece in hand
        text = html[:end]  # it waits for the next tag, which decides whether it counts
        resume = 0  # a comment, a script or an odd tag may run on through later pieces, up to here
        for piece in chain.from_iterable(_split_at_tags(html, end)):
            start = end
            end += len(piece) + 1
            if start < resume:
                text = html[resume:end]
                continue
            source, closed, after = piece.partition(">")
            known = known_tags.get(source) if closed else None
            if not known:
                read = read_usual_tag(source) if closed else None
                if not read:
                    whole = _TAG_START.match(piece) and WHOLE_TAG.match(html, start + 1)
                    if not whole:
                        self._add_text(text)
                        resume = self._read_other(start)
                        text = html[resume:end]
                        continue
                    source, resume = whole[1], whole.end()
                    read, after = read_tag(source), html[resume:end]
                if len(known_tags) > _MAX_KNOWN_TAGS:
                    known_tags.clear()
                known = known_tags[source] = _classify(source, read[0], read[1])
            kind, tag, attrs, is_block = known
            # Indentation before a block is never displayed, and would slow every later walk.
            if text and not (is_block and text.isspace() and not open_pre):
                if interrupted or "&" in text:
                    self._add_text(text)
                else:
                    tree.content.append(text)
            text = after
            if kind == _END:
                if tag == tree.current.tag and not interrupted and tag != "body":
                    tree.pop()
                else:
                    tree.end(tag)
            elif kind == _UNUSUAL:
                resume = self._start_unusual(tag, attrs, source.endswith("/"), start + len(source) + 2)
                text = html[resume:end]
            elif (  # a repair may be needed
                interrupted
                or (kind == _START and not (is_block and USUAL_PARENTS.get(tag) == tree.current.tag))
                or (open_paragraphs if is_block else open_at[tag])
            ):
                tree.start(tag, attrs)
            elif text.strip() and html[end : (closed_at := end + len(tag) + 3)] == f"</{tag}>":
                # Many elements hold only text, and need not be opened.
                children = (unescape_text(text) if "&" in text else text,)
                tree.content.append(Element(tag, attrs, tree.current, children))
                resume = closed_at
            else:
                tree.open(tag, attrs)
        self._add_text(text)

    def _add_text(self, text: str) -> None:
        if text:
            self.tree.text(unescape_text(text))

    def _read_other(self, i: int) -> int:
        """What a < starts, if not a whole tag."""
        html = self.html
        if _TAG_START.match(html, i + 1):
            return len(html)  # the input ends inside this tag
        if html.startswith("<!--", i) and not html.startswith((">", "->"), i + 4):
            end = _COMMENT_END.search(html, i + 4)
            return end.end() if end else len(html)
        if html.startswith(("!", "?", "/"), i + 1):
            return _find(html, ">", i) + 1
        self.tree.text("<")
        return i + 1

    def _start_unusual(self, tag: str, attrs: Attributes, closed: bool, i: int) -> int:
        tree = self.tree
        if tag in _RAW_TEXT_END:
            return i if closed else self._read_raw_text(tag, attrs, i)
        element = tree.start(tag, attrs)
        if may_be_unseen(tag, attrs):
            self.suspects.append(element)
        if closed and element is tree.current and element is not tree.body:
            if tree.open_at["svg"] or tree.open_at["math"]:
                tree.pop()
        elif tag == "svg":
            landmark = _SVG_LANDMARK.search(self.html, i)
            if landmark and landmark[1]:
                _name_icon(element, self.html[i : min(landmark.start(), i + 400)])
                tree.pop()
                return landmark.end()
        elif tag == "pre" and self.html.startswith("\n", i):
            return i + 1
        return i

    def _read_raw_text(self, tag: str, attrs: Attributes, i: int) -> int:
        html = self.html
        end = None if tag == "title" and self._title_is_unclosed else _RAW_TEXT_END[tag].search(html, i)
        stop, resume = end.span() if end else (len(html), len(html))
        if tag == "title" and not end:  # a browser would show an empty page
            self._title_is_unclosed = True
            stop = resume = _find(html, "<", i)
        if tag in ("style", "noembed", "noframes") or (tag == "title" and self.tree.open_at["svg"]):
            return resume
        text = "" if tag == "iframe" else html[i:stop]
        if tag in ("title", "textarea"):
            text = unescape_text(text)
        element = self.tree.add_raw_text("pre" if tag == "xmp" else tag, attrs, text)
        if tag == "iframe" and attrs.get("srcdoc"):
            self.inline_frames.append(element)
        if tag != "script" and may_be_unseen(tag, attrs):
            self.suspects.append(element)
        return resume


def _name_icon(svg: Element, content: str) -> None:
    """A drawing's content is not parsed, so what names it moves to its attributes."""
    if "data-icon" not in svg.attrs and (symbol := _SVG_SYMBOL.search(content)):
        svg.set("data-icon", symbol[1])
    if "title" not in svg.attrs and (title := _SVG_TITLE.search(content)):
        svg.set("title", unescape_text(title[1]).strip())


def _classify(source: str, tag: str, attrs: Attributes) -> _Tag:
    if source[0] == "/":
        return _END, tag, attrs, False
    if tag in _UNUSUAL_TAGS or source[-1] == "/" or may_be_unseen(tag, attrs):
        return _UNUSUAL, tag, attrs, False
    if "style" in attrs and tag in BLOCKS:  # it may be laid out inline
        return _START, tag, attrs, False
    return _START if tag in MAY_NEED_REPAIR else _PLAIN_START, tag, attrs, tag in BLOCKS
