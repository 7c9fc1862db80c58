"""GFM round trip: convert each example, render the Markdown, and compare with the example.

python -m tests.bench.roundtrip [--failures]
Needs cmarkgfm. The peers html-to-markdown and markdownify are measured too, if installed.
"""

import json
import re
import sys
from html.parser import HTMLParser
from urllib.parse import unquote

from tests.support.shared import SHARED
from web2md.convert.html import convert_html
from web2md.convert.html.tree import BLOCKS

EXAMPLES = "data/gfm-examples.json"


def render(markdown):
    import cmarkgfm

    return cmarkgfm.markdown_to_html_with_extensions(
        markdown, extensions=["table", "strikethrough", "tasklist"]
    )


class _Structure(HTMLParser):
    """Tags and text, less attribute order, percent-encoding and the white space that is not displayed."""

    def __init__(self):
        super().__init__()
        self.events = []

    def handle_starttag(self, tag, attrs):
        values = sorted(
            (name, unquote(value or "") if name in ("href", "src") else value or "") for name, value in attrs
        )
        self.events.append(("start", tag, values))

    def handle_startendtag(self, tag, attrs):
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag):
        self.events.append(("end", tag, []))

    def handle_data(self, data):
        self.events.append(("text", data, []))


def structure(html):
    parser = _Structure()
    parser.feed(html)
    parser.close()
    edge = ("start", "div", [])
    events = [edge, *parser.events, edge]
    result, in_code = [], False
    for before, (kind, value, attrs), after in zip(events, events[1:], events[2:]):
        if kind != "text":
            in_code = kind == "start" if value == "code" else in_code
        elif not in_code:
            value = re.sub(r"[ \t\n]+", " ", value)
            value = value.lstrip(" ") if before[1] in BLOCKS or before[1] == "br" else value
            value = value.rstrip(" ") if after[1] in BLOCKS or after[1] == "br" else value
        if value:
            result.append((kind, value, attrs))
    return result


def ours(html):
    return convert_html(html, full=True).markdown


def failures(convert, examples):
    return [each for each in examples if structure(render(convert(each["html"]))) != structure(each["html"])]


def _html_to_markdown(html):
    from html_to_markdown import ConversionOptions, convert

    options = ConversionOptions(
        escape_asterisks=True,
        escape_underscores=True,
        escape_misc=True,
        escape_ascii=True,
        extract_metadata=False,
    )
    return convert(html, options).content or ""


def _markdownify(html):
    from markdownify import markdownify

    def language(pre):
        classes = pre.code.get("class", []) if pre.code else []
        return classes[0].removeprefix("language-") if classes else ""

    return markdownify(html, heading_style="atx", escape_misc=True, code_language_callback=language)


def main():
    examples = json.loads((SHARED / EXAMPLES).read_text(encoding="utf-8"))
    for name, convert in (
        ("Web2MD Bridge", ours),
        ("html-to-markdown", _html_to_markdown),
        ("markdownify", _markdownify),
    ):
        try:
            passed = len(examples) - len(failures(convert, examples))
        except ImportError as error:
            print(f"{name:18} not measured: {error}")
        else:
            print(f"{name:18} {passed} of {len(examples)}  {passed / len(examples):.1%}")
    if "--failures" in sys.argv:
        for example in failures(ours, examples):
            print(f"{example['example']}: {example['html']!r}\n  {ours(example['html'])!r}")


if __name__ == "__main__":
    main()
