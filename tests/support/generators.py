"""Random HTML for property tests."""

import html

INLINE_TAGS = ["b", "i", "em", "strong", "del", "code", "span", "sup", "a href='/x'", "kbd", "label", "q"]
BLOCK_TAGS = ["p", "div", "ul", "ol", "li", "blockquote", "h2", "pre", "table", "tr", "td", "th", "caption"]
BLOCK_TAGS += ["dl", "dt", "dd", "details", "summary", "figure", "thead", "td colspan=2", "td rowspan=3"]
BLOCK_TAGS += ["div role=grid", "div role=row", "div role=gridcell", "div style='white-space:pre-wrap'"]
BLOCK_TAGS += ["span style='display:block'", "b style='display:block'", "div role=heading", "li value=7"]
PUNCTUATION = [
    *"*_~`[]()<>!#&-+=|\\.:\"'「」。",
    "**",
    "__",
    "~~",
    "```",
    "1.",
    "2)",
    "&amp;",
    "<b>",
    "](",
    "---",
]
FRAGMENTS = [
    "<",
    ">",
    "</",
    "<!--",
    "-->",
    "--!>",
    "<!-->",
    "<![x]>",
    "<![CDATA[",
    "<?",
    "&#",
    "&#x",
    "&copy",
    "=",
]
FRAGMENTS += [
    '"',
    "'",
    "<a ",
    "<script>",
    "</script x>",
    "<title>",
    "</title>",
    "<textarea>",
    "<svg>",
    "</svg>",
]
FRAGMENTS += [
    "<math>",
    "<mfrac>",
    "<mover>",
    "<template shadowrootmode=open>",
    "<slot>",
    "<noscript>",
    "\0",
    "\r",
]
FRAGMENTS += [
    "<img src=//[ srcset=', ,1x'>",
    "<a href=http://[>",
    "<base href=//[>",
    "<select>",
    "<option>",
    "\ud800",
]
FRAGMENTS += [
    "<p hidden>",
    "<sup><a href=#n>1</a></sup>",
    "<li id=n>",
    "<input type=checkbox>",
    "<ol start=²>",
    "$$",
]
FRAGMENTS += [
    "<div role=tablist>",
    "<div role=tab>",
    "<div role=tabpanel>",
    "<body>",
    "</body>",
    "<head>",
    "\\(",
]
FRAGMENTS += [
    "<span class=katex>",
    "<td class=gutter>",
    "<td class=code>",
    "<iframe srcdoc='<p>x'>",
    "<html hidden>",
]


def prose(rng):
    """Text that is full of what Markdown gives a meaning to."""
    choices = [*PUNCTUATION, *["a", "word", "語", "7", " ", " "] * 5]
    return "".join(rng.choices(choices, k=rng.randint(1, 6)))


def paragraph(rng, depth=0):
    """Well-nested inline markup, as (HTML, the text that it shows)."""
    markup = text = ""
    for _ in range(rng.randint(1, 4)):
        if depth < 3 and rng.random() < 0.45:
            tag = rng.choice(["b", "em", "del", "span", "code", "a href='/x'"])
            inner, shown = paragraph(rng, depth + 1)
            markup += f"<{tag}>{inner}</{tag.split()[0]}>"
        elif rng.random() < 0.08:
            markup, shown = markup + "<br>", " "
        else:
            shown = prose(rng)
            markup += html.escape(shown)
        text += shown
    return markup, text


def tag_soup(rng, extra=()):
    """Tags in any order, as (HTML, the unique words among them)."""
    pieces, words = [], []
    for number in range(rng.randint(1, 50)):
        roll, tag = rng.random(), rng.choice(INLINE_TAGS + BLOCK_TAGS)
        if roll < 0.35:
            pieces.append(f"<{tag}>")
        elif roll < 0.55:
            pieces.append(f"</{tag.split()[0]}>")
        elif roll < 0.75:
            pieces.append(rng.choice(extra or ["<br>", "<hr>", " ", "\n", html.escape(prose(rng))]))
        else:
            words.append(f"w{number}x")
            pieces.append(words[-1])
    return "".join(pieces), words
