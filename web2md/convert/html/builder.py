"""Tags to a tree, with the repairs that browsers make: implied end tags, misnesting, any depth."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable

from .tree import BLOCKS, HEADINGS, Attributes, Element, append, names

_VOID = names("area br col embed frame hr img input keygen param source track wbr")
_FORMATTING = names("a b code em i s strike strong")
_CELLS = ("td", "th", "caption")
_ROW_GROUPS = ("tbody", "thead", "tfoot")
_TABLE_PARTS = frozenset({"table", "tr", *_CELLS, *_ROW_GROUPS})
# An end tag inside one of these cannot close an element outside it.
_SCOPES = frozenset({"table", "template", "object", *_CELLS})
_SPECIAL = BLOCKS | _SCOPES | {"button", "select", "noscript"}
_ITEM_SCOPES = ("ul", "ol", "menu", "dl", "blockquote", "section", "article", "nav", "aside", "details")
# Bounds that keep the repair of misnested tags linear.
_MAX_REOPENED = 6
_MAX_MISNESTED_DEPTH = 24


class TreeBuilder:
    """Builds html > head + body. Metadata and JSON-LD go to the head, wherever they stand."""

    def __init__(self) -> None:
        self.root = Element("html", {})
        self.head = Element("head", {}, self.root)
        self.current = self.body = Element("body", {}, self.root)
        self.root.children = (self.head, self.body)
        self.in_head = False
        self.stack = [self.body]
        # The current element's children. It must keep this very list until it is closed.
        self.content = self.body.child_list()
        self._outer_contents: list[list[Element | str]] = []
        # Where each tag is open in the stack, so that no rule has to search it.
        self.open_at: defaultdict[str, list[int]] = defaultdict(list)
        # Formatting, such as <b>, that another end tag closed early. It is reopened at the next text.
        self.interrupted: list[Element] = []
        self.copies: list[Element] = []  # elements made by a repair, with no start tag of their own
        self._special_at = [0]
        self._scope_at = [0]

    def start(self, tag: str, attrs: Attributes) -> Element:
        rule = _START_RULES.get(tag)
        if rule:
            return rule(self, tag, attrs)
        if self.interrupted:
            self._resume_formatting()
        return self.open(tag, attrs)

    def text(self, text: str) -> None:
        if self.interrupted and not text.isspace():
            self._resume_formatting()
        self.content.append(text)

    def end(self, tag: str) -> None:
        if self.interrupted and self._forget_interrupted(tag):
            return
        if tag == "head":
            self.in_head = False
        elif tag == "br":
            self.start("br", {})
        elif tag in _TABLE_PARTS:
            self._close_within(self._innermost((tag,)), self._innermost(("table", "template")))
        elif tag in HEADINGS:
            self._close_within(self._innermost(HEADINGS), self._scope_at[-1])
        elif tag == "p":
            if not self._close_paragraph():
                self._append("p", {})
        elif tag == "li":
            self._close_within(self._innermost(("li",)), self._innermost(("ul", "ol", "table")))
        elif positions := self.open_at.get(tag):
            position = positions[-1]
            if position >= self._special_at[-1] or tag in ("template", "svg", "noscript"):
                self._close_from(position)
            elif tag in _SPECIAL:
                self._close_within(position, self._scope_at[-1])
            elif tag in _FORMATTING and position > self._scope_at[-1]:
                self._end_across_blocks(position)

    def pop(self) -> Element:
        """Close the current element."""
        stack = self.stack
        element = stack.pop()
        element.children = tuple(self.content)
        self.content = self._outer_contents.pop()
        tag = element.tag
        self.open_at[tag].pop()
        if tag in _SPECIAL:
            self._special_at.pop()
            if tag in _SCOPES:
                self._scope_at.pop()
                self.interrupted.clear()
        self.current = stack[-1]
        return element

    def add_raw_text(self, tag: str, attrs: Attributes, text: str) -> Element:
        """Add an element whose content is not markup."""
        is_metadata = tag == "title" or "ld+json" in attrs.get("type", "")
        if is_metadata or (self.in_head and tag == "script" and self.current is self.body):
            element = self._append_to_head(tag, attrs)
        else:
            element = self._append(tag, attrs)
        if text:
            element.children = (text,)
        return element

    def _append(self, tag: str, attrs: Attributes) -> Element:
        element = Element(tag, attrs, self.current)
        self.content.append(element)
        return element

    def _append_to_head(self, tag: str, attrs: Attributes) -> Element:
        element = Element(tag, attrs, self.head)
        self.head.child_list().append(element)
        return element

    def open(self, tag: str, attrs: Attributes) -> Element:
        outer = self.content
        self._outer_contents.append(outer)
        self.content = []
        self.current = element = Element(tag, attrs, self.current, self.content)
        outer.append(element)
        position = len(self.stack)
        self.stack.append(element)
        self.open_at[tag].append(position)
        if tag in _SPECIAL:
            self._special_at.append(position)
            if tag in _SCOPES:
                self._scope_at.append(position)
        return element

    def _innermost(self, tags: Iterable[str]) -> int:
        """The stack position of the innermost open element among these, or 0."""
        innermost = 0
        for tag in tags:
            positions = self.open_at.get(tag)
            if positions and positions[-1] > innermost:
                innermost = positions[-1]
        return innermost

    def _close_from(self, position: int) -> None:
        while len(self.stack) > position:
            element = self.pop()
            if element.tag in _FORMATTING and len(self.stack) > position:
                self.interrupted.insert(0, element)
                del self.interrupted[_MAX_REOPENED:]

    def _close_within(self, position: int, boundary: int) -> bool:
        if position and position >= boundary:
            self._close_from(position)
            return True
        return False

    def _close_paragraph(self) -> bool:
        boundary = max(self._scope_at[-1], self._innermost(("button", "noscript")))
        return self._close_within(self._innermost(("p",)), boundary)

    def _resume_formatting(self) -> None:
        for element in self.interrupted:
            self.copies.append(self.open(element.tag, element.attrs))
        self.interrupted.clear()

    def _forget_interrupted(self, tag: str) -> bool:
        for element in reversed(self.interrupted):
            if element.tag == tag:
                self.interrupted.remove(element)
                return True
        return False

    def _end_across_blocks(self, position: int) -> None:
        """<b>1<p>2</b>3 becomes <b>1</b><p><b>2</b>3: the blocks move out, and stay open."""
        if len(self.stack) - position > _MAX_MISNESTED_DEPTH:
            return
        formatting, *inside = self.stack[position:]
        while len(self.stack) > position:
            self.pop()
        for outer, element in zip([formatting, *inside], inside):
            if element.tag in _SPECIAL:
                outer.child_list().pop()  # an open element is its parent's last child
        for element in inside:
            if element.tag in _SPECIAL:
                block = self.open(element.tag, element.attrs)
                element.tag, element.attrs = formatting.tag, formatting.attrs
                append(block, element)
                self.copies += (element, block)
            elif element.tag in _FORMATTING:
                self.copies.append(self.open(element.tag, element.attrs))

    def _start_document_part(self, tag: str, attrs: Attributes) -> Element:
        element = {"html": self.root, "head": self.head, "body": self.body}[tag]
        element.attrs = {**attrs, **element.attrs}
        self.in_head = tag == "head"
        if tag == "body":
            self.end("noscript")
        return element

    def _start_metadata(self, tag: str, attrs: Attributes) -> Element:
        if "itemprop" in attrs and not self.in_head:
            return self._append(tag, attrs)
        if "http-equiv" in attrs and self.open_at["noscript"]:
            attrs = {**attrs, "data-noscript": ""}  # in the head, nothing else would show where it stood
        return self._append_to_head(tag, attrs)

    def _start_void(self, tag: str, attrs: Attributes) -> Element:
        if tag == "hr":
            self._close_paragraph()
        elif self.interrupted:
            self._resume_formatting()
        return self._append(tag, attrs)

    def _start_block(self, tag: str, attrs: Attributes) -> Element:
        if self.open_at["p"]:
            self._close_paragraph()
        return self.open(tag, attrs)

    def _start_heading(self, tag: str, attrs: Attributes) -> Element:
        if self.current.tag in HEADINGS:
            self.pop()
        return self._start_block(tag, attrs)

    def _start_item(self, tag: str, attrs: Attributes) -> Element:
        if self.current.tag not in _ITEM_SCOPES:
            item = self._innermost(("li",) if tag == "li" else ("dd", "dt"))
            self._close_within(item, max(self._scope_at[-1], self._innermost(_ITEM_SCOPES)))
        return self._start_block(tag, attrs)

    def _start_unnestable(self, tag: str, attrs: Attributes) -> Element:
        if self.open_at[tag] or self.interrupted:
            self.end(tag)
            self._resume_formatting()
        return self.open(tag, attrs)

    def _start_noscript(self, tag: str, attrs: Attributes) -> Element:
        self._close_within(self._innermost((tag,)), 0)
        return self.open(tag, attrs)

    def _start_annotation(self, tag: str, attrs: Attributes) -> Element:
        if self.current.tag in ("rb", "rt", "rp"):
            self.pop()
        return self.open(tag, attrs)

    def _start_option(self, tag: str, attrs: Attributes) -> Element:
        self.end("option")
        if tag == "optgroup":
            self.end(tag)
        return self.open(tag, attrs)

    def _start_table(self, tag: str, attrs: Attributes) -> Element:
        if self.stack[self._scope_at[-1]].tag == "table":
            self._close_from(self._scope_at[-1])
        return self._start_block(tag, attrs)

    def _start_table_part(self, tag: str, attrs: Attributes) -> Element:
        table = self._innermost(("table", "template"))
        if not table:
            self._close_within(self._innermost((tag,)), 0)
            return self.open(tag, attrs)
        parents = [_ROW_GROUPS, ("tr",)] if tag in ("td", "th") else [_ROW_GROUPS] if tag == "tr" else []
        position = table + 1
        for allowed in parents:
            if position == len(self.stack) or self.stack[position].tag not in allowed:
                self._close_from(position)
                self.open(allowed[0], {})
            position += 1
        self._close_from(position)
        self.interrupted.clear()
        return self.open(tag, attrs)


_START_RULES: dict[str, Callable[[TreeBuilder, str, Attributes], Element]] = {
    **dict.fromkeys(BLOCKS, TreeBuilder._start_block),
    **dict.fromkeys(_VOID, TreeBuilder._start_void),
    **dict.fromkeys(HEADINGS, TreeBuilder._start_heading),
    **dict.fromkeys(_TABLE_PARTS | {"colgroup"}, TreeBuilder._start_table_part),
    **dict.fromkeys(("html", "head", "body"), TreeBuilder._start_document_part),
    **dict.fromkeys(("meta", "link", "base"), TreeBuilder._start_metadata),
    **dict.fromkeys(("li", "dd", "dt"), TreeBuilder._start_item),
    **dict.fromkeys(("a", "button", "select"), TreeBuilder._start_unnestable),
    **dict.fromkeys(("rb", "rt", "rp"), TreeBuilder._start_annotation),
    **dict.fromkeys(("option", "optgroup"), TreeBuilder._start_option),
    "noscript": TreeBuilder._start_noscript,
    "table": TreeBuilder._start_table,
}
# Other start tags need no repair, so long as no paragraph, formatting or element of their name is left open.
MAY_NEED_REPAIR = frozenset(
    tag
    for tag, rule in _START_RULES.items()
    if rule not in (TreeBuilder._start_block, TreeBuilder._start_unnestable)
)
# Nor do these, directly inside their usual parent.
USUAL_PARENTS = {"td": "tr", "th": "tr", "tr": "tbody", "li": "ul", "dt": "dl", "dd": "dl"}
