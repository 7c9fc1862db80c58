"""The parser splits a page a window at a time, and where a window ends must not matter."""

import random

from web2md.convert.html import parse, parser, text_of

PARTS = ["<", ">", "</", "<!--", "-->", "<?", '"', " ", "x", "&amp;", "<p>", "</p>", "<b>", "</b>", "<pre>"]
PARTS += ['<a title="', '<a title="1<2>0">', "</a>", "<script>", "</script>", "<svg>", "</svg>", "<title>"]


def outline(node):
    return (
        node if isinstance(node, str) else (node.tag, node.attrs, [outline(each) for each in node.children])
    )


def test_the_tree_does_not_depend_on_the_size_of_a_window(monkeypatch):
    chance = random.Random(1)
    pages = ["".join(chance.choices(PARTS, k=20)) for _ in range(500)]
    expected = [outline(parse(page)) for page in pages]
    monkeypatch.setattr(parser, "_WINDOW", 3)
    assert [outline(parse(page)) for page in pages] == expected


def test_a_reference_of_thousands_of_digits_is_read_wherever_it_stands():
    huge = "&#" + "9" * 5000 + ";"
    head, body = parse(f"<title>{huge}</title><p id=\"{huge}\" lang='{huge}'>{huge}").children
    assert text_of(head) == text_of(body) == "\ufffd"
    assert body.children[0].attrs == {"id": "\ufffd", "lang": "\ufffd"}
