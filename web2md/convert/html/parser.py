"""Stage one: HTML to a tree that holds no hidden text.

html.parser reads tags, comments and unfinished input differently from one Python release to the next,
and some releases take quadratic time. Those steps are overridden here, to follow the HTML standard.
"""

from __future__ import annotations

import gc
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from html import unescape
from html.parser import HTMLParser

from ...core.errors import BridgeError
from ...core.limits import MAX_PAGE_BYTES, MIB
from .builder import MAY_NEED_REPAIR, TreeBuilder
from .tags import WHOLE_TAG, Forms, read_tag, read_usual_tag
from .tree import BLOCKS, Attributes, Element, child_elements
from .visibility import drop_unseen, may_be_unseen

# Text, then a tag up to the first >, which is its end unless that stands in a value.
_TEXT_AND_TAG = re.compile(r"([^<]*)<(/?[a-zA-Z][^>]*)>")
_HUGE_NUMBER = re.compile(r"&#(?=[0-9]{9})0*([0-9]{1,8})[0-9]*")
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
    html = _HUGE_NUMBER.sub(r"&#\1", html.replace("\0", "").removeprefix("\ufeff"))
    parser = _Parser()
    parser.feed(html)
    parser.close()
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


class _Parser(HTMLParser):
    """Fed one whole document. Each parse_* method returns the position at which to go on."""

    def __init__(self) -> None:
        super().__init__()
        self.tree = TreeBuilder()
        self.suspects: list[Element] = []
        self.inline_frames: list[Element] = []
        self._title_is_unclosed = False
        self._known_tags: dict[str, _Tag] = {}  # most tags of a page are exact repeats
        self._forms: Forms = {}

    def updatepos(self, i: int, j: int) -> int:
        return j  # line numbers are not needed

    def handle_data(self, data: str) -> None:
        self.tree.text(data)

    def parse_starttag(self, i: int) -> int:
        """Read on for as long as tags and text alternate: a call for each tag would double the time."""
        html, tree, known_tags = self.rawdata, self.tree, self._known_tags
        next_tag, interrupted = _TEXT_AND_TAG.match, tree.interrupted
        open_pre, open_paragraphs = tree.open_at["pre"], tree.open_at["p"]
        match = next_tag(html, i)
        if not match:
            return len(html)  # the input ends inside this tag
        while match:
            text, source = match.groups()
            i = match.end()
            known = known_tags.get(source)
            if not known:
                read = read_usual_tag(source, self._forms)
                if not read:
                    whole = WHOLE_TAG.match(html, match.start(2))
                    if not whole:
                        if text:
                            tree.text(unescape(text))
                        return len(html)
                    source, i = whole[1], whole.end()
                    read = read_tag(source)
                if len(known_tags) > _MAX_KNOWN_TAGS:
                    known_tags.clear()
                known = known_tags[source] = _classify(source, *read)
            kind, tag, attrs, is_block = known
            # Indentation before a block is never displayed, and would slow every later walk.
            if text and not (is_block and text.isspace() and not open_pre):
                if "&" in text:
                    text = unescape(text)
                if interrupted:
                    tree.text(text)
                elif tree.current.children:
                    tree.current.children.append(text)
                else:
                    tree.current.children = [text]  # appending would reserve room for four
            if kind == _END:
                if tag == tree.current.tag and not interrupted and tag != "body":
                    tree.pop()
                else:
                    tree.end(tag)
            elif kind == _PLAIN_START and not (open_paragraphs if is_block else interrupted):
                tree.open(tag, attrs)
            elif kind != _UNUSUAL:
                tree.start(tag, attrs)
            else:
                i = self._start_unusual(tag, attrs, source.endswith("/"), i)
            match = next_tag(html, i)
        return i

    def parse_endtag(self, i: int) -> int:
        letter = self.rawdata[i + 2 : i + 3]
        return self.parse_starttag(i) if letter.isascii() and letter.isalpha() else self.parse_pi(i)

    def parse_comment(self, i: int, report: bool = True) -> int:
        if self.rawdata.startswith((">", "->"), i + 4):
            return self.parse_pi(i)
        end = _COMMENT_END.search(self.rawdata, i + 4)
        return end.end() if end else len(self.rawdata)

    def parse_pi(self, i: int) -> int:
        return self.rawdata.find(">", i) + 1 or len(self.rawdata)

    def parse_html_declaration(self, i: int) -> int:
        return self.parse_pi(i)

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
            landmark = _SVG_LANDMARK.search(self.rawdata, i)
            if landmark and landmark[1]:
                _name_icon(element, self.rawdata[i : min(landmark.start(), i + 400)])
                tree.pop()
                return landmark.end()
        elif tag == "pre" and self.rawdata.startswith("\n", i):
            return i + 1
        return i

    def _read_raw_text(self, tag: str, attrs: Attributes, i: int) -> int:
        html = self.rawdata
        end = None if tag == "title" and self._title_is_unclosed else _RAW_TEXT_END[tag].search(html, i)
        stop, resume = end.span() if end else (len(html), len(html))
        if tag == "title" and not end:  # a browser would show an empty page
            self._title_is_unclosed = True
            stop = resume = html.find("<", i) % (len(html) + 1)
        if tag in ("style", "noembed", "noframes") or (tag == "title" and self.tree.open_at["svg"]):
            return resume
        text = "" if tag == "iframe" else html[i:stop]
        if tag in ("title", "textarea"):
            text = unescape(text)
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
        svg.set("title", unescape(title[1]).strip())


def _classify(source: str, tag: str, attrs: Attributes) -> _Tag:
    if source[0] == "/":
        return _END, tag, attrs, False
    if tag in _UNUSUAL_TAGS or source[-1] == "/" or may_be_unseen(tag, attrs):
        return _UNUSUAL, tag, attrs, False
    if "style" in attrs and tag in BLOCKS:  # it may be laid out inline
        return _START, tag, attrs, False
    return _START if tag in MAY_NEED_REPAIR else _PLAIN_START, tag, attrs, tag in BLOCKS
