import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import redirect
from web2md.sites.arxiv import SITE
from web2md.sites.kit.site import Address

ABS, HTML = "https://arxiv.org/abs/2401.00001", "https://arxiv.org/html/2401.00001"
AR5IV = "https://ar5iv.labs.arxiv.org/html/2401.00001"
ABSTRACT = """<meta name=citation_title content="On Pears"><meta name=citation_author content="Bosc, Ann">
<blockquote class=abstract><span class=descriptor>Abstract:</span> We bound $x_i*y_i$.</blockquote>"""


def paper(body="<p class=ltx_p>Pears ripen.</p>"):
    return f"""<base href="/html/2401.00001v2/"><nav>Report issue</nav>
    <div id=watermark-tr>arXiv:2401.00001v2 [cs.DL] 14 Feb 2024</div><article class=ltx_document>
    <h1 class=ltx_title_document>On <math alttext="n"><mi>n</mi></math> Pears</h1>
    <span class=ltx_personname>Ann Bosc<sup>1</sup><br>Orchard Institute</span>{body}</article>"""


def markdown_of(body):
    replay = Replay()
    replay.page(HTML, paper(f"<p>Text.</p>{body}"))
    return replay.read(ABS).markdown


@pytest.mark.parametrize(
    "name", ["abs-2512.16245.html", "abs-1706.03762.html", "html-latexml-paper.html", "api-1605.08386.xml"]
)
def test_recorded_replies(name):
    entry, replay = sample_entry(f"arxiv/{name}"), Replay()
    replay.page(entry["request_url"], sample(entry["file"]))
    text = replay.text(entry["page_url"])
    assert_sample_holds(entry["file"], text)
    assert ("Not read: all but the abstract" in text) != name.startswith("html")
    assert not replay.tabs


@pytest.mark.parametrize("has_browser", [True, False])
@pytest.mark.parametrize(
    ("path", "paper_id"),
    [
        ("abs/2401.00001?context=cs", "2401.00001"),
        ("pdf/2401.00001v2.pdf", "2401.00001v2"),
        ("html/2401.00001v2/#S1", "2401.00001v2"),
        ("pdf/hep-th/0601001v3", "hep-th/0601001v3"),
    ],
)
def test_every_address_gives_the_paper_in_one_request(path, paper_id, has_browser):
    replay = Replay(has_browser)
    replay.page(f"https://arxiv.org/html/{paper_id}", paper())
    read = replay.read(f"https://arxiv.org/{path}")
    assert (read.title, read.author, read.date) == ("On $n$ Pears", "Ann Bosc", "14 Feb 2024")
    assert [request.cookies for request in replay.sent] == [False]


@pytest.mark.parametrize(
    "url",
    [
        "https://notarxiv.org/abs/2401.00001",
        "https://arxiv.org.example.com/abs/2401.00001",
        "https://arxiv.org/list/cs.AI/recent",
    ],
)
def test_other_pages_are_left_alone(url):
    assert not SITE.owns(Address(url))


def test_aligned_equations_are_joined_and_numbered():
    markdown = markdown_of(r"""<table class="ltx_equationgroup ltx_eqn_table"><tr>
    <td><math alttext="\displaystyle a"></math><td><math alttext="\displaystyle=\al%
pha"></math><td>if <math alttext="b"></math><td><span class=ltx_tag_equation>(1)</span>
    <tr><td><td><math alttext="=c"></math></table>""")
    assert r"$$a =\alpha \text{ if } b$$" in markdown
    assert markdown.index("(1)") < markdown.index("$$=c$$")
    assert "|" not in markdown


def test_footnotes_leave_the_sentence():
    markdown = markdown_of("""<p>Ripe<span class=ltx_note><sup class=ltx_note_mark>1</sup>
    <span class=ltx_note_content><sup class=ltx_note_mark>1</sup><span class=ltx_tag_note>1</span>Or
    nearly.</span></span> pears [<a class=ltx_ref href="#bib.bib3">3</a>].</p>""")
    assert markdown.endswith("Ripe[^1] pears [3].\n\n[^1]: Or nearly.")


def test_lists_listings_tables_and_figures():
    markdown = markdown_of("""<ul class=ltx_itemize><li><span class=ltx_tag_item>•</span><p>Bosc</ul>
    <div class=ltx_listing><div class=ltx_listingline>if ripe:</div><div class=ltx_listingline>  eat()</div>
    </div><div><span class=ltx_tabular><span class=ltx_tr><span class=ltx_td>a</span>
    <span class=ltx_td>b</span></span><span class=ltx_tr><span class=ltx_td>1</span>
    <span class=ltx_td>2</span></span></span></div><img src=x1.png alt="Refer to caption">""")
    for part in ("- Bosc", "```\nif ripe:\n  eat()\n```", "| 1 | 2 |", f"![]({HTML}v2/x1.png)"):
        assert part in markdown


def test_ar5iv_is_the_second_try():
    replay = Replay()
    replay.page(AR5IV, paper())
    document = replay.read(ABS)
    assert document.via == "arXiv ar5iv"
    assert document.notes[0] == "arXiv HTML failed: HTTP 404."


@pytest.mark.parametrize("html", ["<p>No HTML</p>", paper(""), paper("<p>See pages 1-last of main.pdf</p>")])
def test_no_conversion_gives_the_abstract_and_says_so(html):
    replay = Replay()
    replay.page(HTML, html)
    replay.page(AR5IV, redirect(ABS))
    replay.page(ABS, ABSTRACT)
    document = replay.read(ABS)
    assert (document.author, document.markdown) == ("Ann Bosc", "## Abstract\n\nWe bound $x_i*y_i$.")
    assert "Not read: all but the abstract" in document.notes[-1]


def test_through_chromium(chain):
    chain.site.page(HTML, paper())
    record, tabs = chain.read_counting_tabs("https://arxiv.org/pdf/2401.00001")
    assert (record["via"], tabs) == ("arXiv HTML", 0)
    assert "Pears ripen." in record["markdown"]
