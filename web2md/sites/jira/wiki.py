"""Jira's wiki markup as HTML, for replies that carry no rendered fields."""

from __future__ import annotations

import re
from collections.abc import Mapping
from html import escape

_VERBATIM = re.compile(r"(?<![\\{])\{(code|noformat)(?::([^{}\n]*))?\}(.*?)(?:\{\1\}|\Z)", re.DOTALL)
_BOX = re.compile(r"(?<![\\{])\{(quote|panel|info|note|tip|warning)(?::([^{}\n]*))?\}")
_UNSEEN = re.compile(r"(?<![\\{])\{(?:color|anchor)(?::[^{}\n]*)?\}")
_BLOCK = re.compile(r"(h[1-6]|bq)\.\s+(.*)")
_ITEM = re.compile(r"([*#]{1,10}|-)\s+(.*)")
_CELL = re.compile(r"(\|\|?)((?:\[[^\[\]]*\]|![^\s!|]+\|[^!|]*!|\\.|[^|])*)", re.DOTALL)
_TAGS = {"*": "b", "_": "i", "-": "del", "+": "u", "^": "sup", "~": "sub", "??": "cite"}
# Spans are bounded in length, which keeps the scan linear on a pasted log full of stray marks.
_INLINE = re.compile(
    r"""(?P<newline>(?<!\S)\\\\|\\\\(?!\S))
    |\\(?P<escaped>[-*_+^~?!{}\[\]|\#])
    |\{\{(?P<code>.{1,500}?)\}\}(?!\})
    |\[(?P<link>[^\[\]]{1,2000})\]
    |(?P<url>https?://[^\s<>\[\]|{}]+)
    |(?<!\w)!(?P<image>[^\s!|][^!|]{0,500}\.\w{3,4}|https?://[^\s!|]+)(?:\|[^!]{0,200})?!
    |\{(?P<braced>[-*_+^~])\}(?P<inside>.{1,500}?)\{(?P=braced)\}
    |(?<![^\W_])(?P<mark>[-*_+^~]|\?\?)(?!\s|(?P=mark))(?P<text>.{1,500}?)(?<![\s\\])(?P=mark)(?![^\W_])""",
    re.VERBOSE,
)


class Wiki:
    def __init__(self, files: Mapping[str, str], people: Mapping[str, str]) -> None:
        """`files` maps attachments' names to URLs, and `people` account ids to names."""
        self._files = files
        self._people = people

    def to_html(self, markup: str) -> str:
        pieces = _VERBATIM.split(markup.replace("\r\n", "\n"))
        html: list[str] = []
        boxes: list[str] = []  # those now open; the same mark opens and closes one
        for start in range(0, len(pieces), 4):
            html.append(self._boxes(pieces[start], boxes))
            if verbatim := pieces[start + 1 : start + 4]:
                _, options, code = verbatim
                named = re.search(r"(?:^|\|)(?:language=)?([\w+#-]+)(?:\||$)", options or "")
                code = escape(code.strip("\n"))
                html.append(
                    f'<pre class="language-{named[1]}">{code}</pre>' if named else f"<pre>{code}</pre>"
                )
        return "".join(html)

    def _boxes(self, markup: str, boxes: list[str]) -> str:
        pieces = _BOX.split(_UNSEEN.sub("", markup))
        html = [self._lines(pieces[0])]
        for name, options, text in zip(pieces[1::3], pieces[2::3], pieces[3::3]):
            if boxes[-1:] == [name]:
                boxes.pop()
                html.append("</blockquote>")
            else:
                boxes.append(name)
                titled = re.search(r"title=([^|]*)", options or "")
                title = titled[1] if titled else "" if name in ("quote", "panel") else name.title()
                html.append(f"<blockquote><p><b>{escape(title)}</b></p>")
            html.append(self._lines(text))
        return "".join(html)

    def _lines(self, markup: str) -> str:
        html: list[str] = []
        opened: list[str] = []

        def enter(*tags: str) -> bool:
            """Close and open elements until just these are open. Tells whether they already were."""
            was_open = tuple(opened) == tags
            while tuple(opened) != tags[: len(opened)]:
                html.append(f"</{opened.pop()}>")
            for tag in tags[len(opened) :]:
                opened.append(tag)
                html.append(f"<{tag}>")
            return was_open

        for line in _joined_rows(markup):
            if not line or line in ("----", "-----"):
                enter()
                html.append("<hr>" if line else "")
            elif block := _BLOCK.match(line):
                enter()
                enter("blockquote" if block[1] == "bq" else block[1])
                html.append(self._inline(block[2]))
                enter()
            elif item := _ITEM.match(line):
                tags = [tag for mark in item[1] for tag in ("ol" if mark == "#" else "ul", "li")]
                enter(*tags[:-1])
                enter(*tags)
                html.append(self._inline(item[2]))
            elif line.startswith("|"):
                enter("table")
                html.append("<tr>")
                for bars, cell in _CELL.findall(line.rstrip("|")):
                    tag = "th" if bars == "||" else "td"
                    html.append(
                        f"<{tag}>{self._lines(cell) if _has_lines(cell) else self._inline(cell)}</{tag}>"
                    )
                html.append("</tr>")
            else:
                continues = opened[-1:] == ["li"] or enter("p")
                html.append(("<br>" if continues else "") + self._inline(line))
        enter()
        return "".join(html)

    def _inline(self, text: str) -> str:
        html, position = [], 0
        for span in _INLINE.finditer(text):
            html += [escape(text[position : span.start()]), self._span(span)]
            position = span.end()
        return "".join(html) + escape(text[position:])

    def _span(self, span: re.Match[str]) -> str:
        if span["newline"]:
            return "<br>"
        if span["code"]:
            code = re.sub(r"^\{\}|\{\}$|\\(?=[-*_{}\[\]|])", "", span["code"])
            return f"<code>{escape(code)}</code>"
        if span["link"]:
            return self._link(span["link"])
        if name := span["image"]:
            source = name if "://" in name else self._files.get(name)
            return (
                f'<img src="{escape(source)}" alt="{escape(name)}">' if source else f"(image: {escape(name)})"
            )
        if mark := span["mark"] or span["braced"]:
            return f"<{_TAGS[mark]}>{self._inline(span['text'] or span['inside'])}</{_TAGS[mark]}>"
        return escape(span["escaped"] or span["url"])

    def _link(self, inside: str) -> str:
        label, *rest = inside.split("|")
        target = (rest[0] if rest else label).strip()
        if target.startswith("~"):
            account = target[1:].removeprefix("accountid:")
            return escape("@" + self._people.get(account, account))
        if target.startswith("^"):
            label, target = label.removeprefix("^"), self._files.get(target[1:], "")
        elif not re.match(r"(?:https?|ftp|mailto|file):|[/#]\S+$" if rest else r"https?://|mailto:", target):
            return f"[{self._inline(inside)}]"
        if target in ("", "mailto:"):
            return escape(label)
        return f'<a href="{escape(target)}">{self._inline(label) if rest else escape(label)}</a>'


def _has_lines(cell: str) -> bool:
    return "\n" in cell and "|" not in cell


def _joined_rows(markup: str) -> list[str]:
    """The lines, trimmed, with a table row that runs over several of them as one."""
    lines: list[list[str]] = []
    is_in_row = False
    for line in map(str.strip, markup.split("\n")):
        if is_in_row and line and not line.startswith("|"):
            lines[-1].append(line)
        else:
            lines.append([line])
        is_in_row = lines[-1][0].startswith("|") and not line.endswith("|")
    return ["\n".join(parts) for parts in lines]
