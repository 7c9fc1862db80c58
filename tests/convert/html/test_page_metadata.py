import json

import pytest

from web2md.convert.html import convert_html, decode, parse, read_metadata


def test_json_ld_graph():
    graph = [
        {"@type": "Person", "@id": "#p", "name": "Ada"},
        {"@type": "WebSite", "name": "Orchard"},
        {"@type": ["BlogPosting"], "headline": "Cut &amp; graft", "author": [{"@id": "#p"}, "Bo"]},
    ]
    graph[2]["datePublished"] = "2024-02-03T10:00:00Z"
    html = f"<body><script type=application/ld+json>{json.dumps({'@graph': graph})}</script>"
    assert read_metadata(parse(html)) == ("Cut & graft", "Ada, Bo", "2024-02-03", "Orchard")


def test_meta_tags_when_json_ld_is_broken():
    html = """<script type=application/ld+json>{</script><title>Pruning | Orchard</title>
    <meta property=og:site_name content=Orchard><meta name=author content="By Ada">
    <meta name=date content=2024/2/3>"""
    assert read_metadata(parse(html)) == ("Pruning", "Ada", "2024-02-03", "Orchard")


def test_the_page_itself():
    html = "<title>Pruning - Notes</title><h1>Pruning</h1><a rel=author>Ada</a><time datetime=2024-02-03>"
    assert read_metadata(parse(html)) == ("Pruning", "Ada", "2024-02-03", "")


def test_a_logo_in_the_h1_is_not_the_title():
    assert (
        read_metadata(parse("<title>Pruning old trees</title><h1>Orchard</h1>")).title == "Pruning old trees"
    )


@pytest.mark.parametrize(
    ("head", "url", "target"),
    [
        ("<base href=/docs/>", "https://a.test/x/y", "https://a.test/docs/z"),
        ("<base href=javascript:1>", "https://a.test/x/y", "https://a.test/x/z"),
        ("", "", "z"),
    ],
)
def test_links_follow_the_base(head, url, target):
    assert convert_html(head + "<a href=z>a</a>", url, full=True).markdown == f"[a]({target})"


@pytest.mark.parametrize(
    ("text", "codec", "content_type"),
    [
        ("①語", "cp932", "text/html; charset=Shift_JIS"),
        ("<meta charset=latin1>“é”", "cp1252", "text/html"),
        ("<meta http-equiv=Content-Type content='text/html; charset=gb2312'>镕", "gbk", ""),
        ("<?xml version='1.0' encoding='koi8-r'?>да", "koi8-r", "application/xhtml+xml"),
        ("<meta charset=latin1>語", "utf-8", 'text/html; charset="UTF-8"'),
        ("<meta charset=latin1>語", "utf-8-sig", "text/html; charset=latin1"),
        ("<meta charset=latin1>語", "utf-8", "text/plain"),
        ("<!-- <meta charset=latin1> --><meta name=a content='on charset=latin1'>語", "utf-8", ""),
        ("<meta charset=utf-16>語", "utf-8", "text/html; charset=base64"),
        ("語", "utf-16", ""),
    ],
)
def test_declared_charset(text, codec, content_type):
    assert decode(text.encode(codec), content_type) == text


@pytest.mark.parametrize(
    ("title", "expected"), [("Leave - handbook - Gitea", "Leave"), ("Gitea - handbook - Wiki", "handbook")]
)
def test_tags_that_name_only_the_project_are_not_the_title(title, expected):
    tags = "<meta property=og:title content=handbook><meta property=og:site_name content=Gitea>"
    assert read_metadata(parse(f"<title>{title}</title>{tags}")).title == expected


@pytest.mark.parametrize("home", ["/", "../../index.html", "index.html", "../", "https://orchard.test/"])
def test_a_banner_that_links_home_is_not_the_title(home):
    top = f"<title>Pruning — Orchard manual</title><h1><a href='{home}'>Orchard manual</a></h1>"
    assert read_metadata(parse(f"{top}<h1>Pruning</h1>")).title == "Pruning"
    assert read_metadata(parse(f"{top}<h2>Pruning</h2>")).title == "Pruning — Orchard manual"


@pytest.mark.parametrize(
    "heading", ["<a href=/pruning/>Pruning</a>", "<a href=/></a>Pruning", "<a href=''>Pruning</a>"]
)
def test_a_headline_with_a_link_is_the_title(heading):
    assert read_metadata(parse(f"<title>Pruning — Orchard</title><h1>{heading}</h1>")).title == "Pruning"


def test_a_number_that_leads_the_title_is_not_all_of_it():
    head = """<title>#1 - Totals are off - shop - Forge</title><meta property=og:site_name content=Forge>
    <meta property=og:title content="Totals are off">"""
    assert read_metadata(parse(f"{head}<h1>Totals are off #1</h1>")).title == "Totals are off #1"
