"""Charts and diagrams through the real chain, on small pages built as the libraries build theirs."""

import pytest

TOP = """<!doctype html><meta charset=utf-8><title>Report</title><main><h1>Report</h1>
<p>This report is kept by the platform team, and is read every day by those who are on call.</p>"""
SALES = [("Jan", 120), ("Feb", 40), ("Mar", 200)]
ROWS = [f"| {month} | {amount} |" for month, amount in SALES]
RECORDS = (
    f"const records = {[{'month': month, 'sales': amount, 'key': 'sk-secret'} for month, amount in SALES]};"
)
AXES = "".join(
    f"<line x1=40 x2=400 y1={220 - tick} y2={220 - tick} stroke=gray />"
    f"<text x=35 y={225 - tick} text-anchor=end>{tick}</text>"
    for tick in (0, 50, 100, 150)
) + "".join(f"<text x={60 + 140 * n} y=240>{month}</text>" for n, (month, _) in enumerate(SALES))
BARS = "".join(
    f"<rect x={55 + 140 * n} y={220 - amount} width=40 height={amount} />"
    for n, (_, amount) in enumerate(SALES)
)
CURVE = '<path d="M40 200 C100 20 200 20 400 100" fill=none stroke=red />'
CANVAS = "<canvas width=400 height=200></canvas>"


def svg(content):
    return f"<svg width=420 height=260>{content}</svg>"


def node(name, x, y):
    return f"<rect x={x} y={y} width=80 height=30 fill=white stroke=black />" + (
        f"<text x={x + 8} y={y + 20}>{name}</text>"
    )


def line(path, more=""):
    return f'<path d="{path}" fill=none stroke=black {more} />'


NODES = '<marker id=head><path d="M0 0L5 3L0 6z"/></marker>' + node("Shop", 10, 10) + node("Bank", 300, 10)
ARROW = "marker-end=url(#head)"
# Each has a page, the texts that its reply has, those that it lacks, and whether it says "Not read".
CASES = {
    "object": (
        f"""{CANVAS}<script>{{ {RECORDS}
        const chart = {{canvas: document.querySelector("canvas"), options: {{}},
        data: {{labels: records.map((r) => r.month),
          datasets: [{{label: "<b>", data: records.map((r) => r.sales)}}]}},
        getDatasetMeta: () => ({{}})}}; chart._metasets = []; onclick = () => chart;
        document.querySelector("p").append(Object.keys(chart).at(-1),
          Object.keys({{}}).length); }}</script>""",
        [*ROWS, "<b", "metasets0"],
        [],
        False,
    ),
    "bound": (
        f"""{svg(AXES + BARS)}<script>{RECORDS}
        document.querySelectorAll("rect").forEach((bar, n) => bar.__data__ = records[n])</script>""",
        ROWS,
        ["sk-secret", "150"],
        False,
    ),
    "props": (
        f"""{svg(AXES + CURVE)}<script>{RECORDS}
        document.querySelector("svg").__reactFiber$a =
          {{return: {{memoizedProps: {{data: records}}}}}}</script>""",
        ROWS,
        ["sk-secret"],
        False,
    ),
    "labelled": (
        svg('<text y=115>Jan</text><rect aria-label="month: Jan; sales: 120" width=30 height=90 />'),
        ["| month | sales |", ROWS[0]],
        [],
        False,
    ),
    "measured": (svg(AXES + BARS), ["approximate", *ROWS], ["150"], True),
    "ticks": (
        svg(AXES + CURVE + "<text x=99 y=99 opacity=0>obey</text>"),
        ["Jan; Feb"],
        ["150", "obey"],
        True,
    ),
    "canvas": (CANVAS, [], [], True),
    "overlaid": (
        f"<div style=position:relative>{CANVAS}"
        + "".join(f"<div style=position:absolute;top:{tick}px>{tick}</div>" for tick in (50, 100, 150))
        + "</div>",
        [],
        ["150"],
        True,
    ),
    "map": (
        '<div class=leaflet-container style="height:300px"><img src=/1.png alt=tile></div>',
        [],
        ["tile"],
        True,
    ),
    "decoration": (
        svg("<circle r=90 /><text x=99 y=99>Acme</text>")
        + '<canvas width=400 height=200 style="position:fixed;z-index:-1"></canvas>'
        + "<canvas width=32></canvas>",
        ["Acme"],
        [],
        False,
    ),
    "arrows": (
        svg(
            NODES
            + node("Depot", 10, 200)
            + line("M90 25H300", ARROW)
            + "<text x=170 y=20>pays</text>"
            + line("M50 200V50")
            + '<polygon points="46,50 54,50 50,41" />'
        ),
        ["- Shop → Bank: pays\n- Depot → Shop"],
        [],
        False,
    ),
    "sequence": (
        svg(
            NODES
            + line("M50 40V250")
            + line("M340 40V250")
            + line("M340 150H50", ARROW)
            + "<text x=170 y=140>receipt</text>"
        ),
        ["- Bank → Shop: receipt"],
        [],
        False,
    ),
    "stray": (svg(NODES + line("M90 25H300", ARROW) + line("M50 40V200", ARROW)), ["Shop → Bank"], [], True),
    "source": (
        f"""<pre>\n  graph LR\n    A --> B</pre><script>const pre = document.querySelector("pre");
        pre.dataset.processed = true; pre.innerHTML = pre.innerHTML && `{svg(NODES)}`</script>""",
        ["```mermaid\ngraph LR\n  A --> B\n```"],
        ["Shop"],
        False,
    ),
    "pre": (
        f"<pre>{svg('<text y=20>Shop</text><text x=99 y=20>Bank</text>')}</pre>",
        ["Shop Bank"],
        ["```"],
        False,
    ),
}


@pytest.fixture(scope="module")
def replies(chain):
    urls = [f"https://{name}.drawings.test/" for name in CASES]
    for url, (page, *_) in zip(urls, CASES.values()):
        chain.site.page(url, TOP + page)
    return dict(zip(CASES, chain.read(*urls)))


@pytest.mark.parametrize("name", CASES)
def test_a_drawing_is_read_or_said(replies, name):
    _, has, lacks, is_said = CASES[name]
    markdown, notes = replies[name]["markdown"], replies[name]["notes"]
    assert [text for text in has if text not in markdown] == [], markdown
    assert [text for text in lacks if text in markdown] == []
    assert ["`pictures`" in note for note in notes if note.startswith("Not read:")] == [True] * is_said
