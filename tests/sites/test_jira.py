import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, article
from web2md.convert.html import fragment_to_markdown
from web2md.sites.jira import SITE
from web2md.sites.jira.wiki import Wiki
from web2md.sites.kit.site import Address

CLOUD = "https://farm.atlassian.net"
ISSUE, API = f"{CLOUD}/browse/GATE-7", "/rest/api/2/issue/GATE-7"


def serve(web, base=CLOUD, total=120):
    comments = [
        {"id": str(n), "author": {"displayName": "Ann"}, "body": f"Remark {n}."} for n in range(total)
    ]

    def pages(seen):
        return Reply({"comments": comments[int(seen.query["startAt"][0]) :][:50], "total": total})

    fields = {
        "summary": "Gate sticks",
        "description": "Unrendered",
        "assignee": None,
        "customfield_1": 5.0,
        "customfield_2": "0|i0001b:",
        "customfield_3": "{color:red}Opens{color}\nShuts {{softly}}",
        "issuelinks": [{"type": {"inward": "is blocked by"}, "inwardIssue": {"key": "GATE-2"}}],
        "comment": {"comments": comments[-100:], "total": total},
    }
    rendered = {"description": '<pre class="code-java">oil();</pre>'}
    names = {"customfield_1": "Story points", "customfield_2": "Rank", "customfield_3": "Criteria"}
    web.page(base + API, {"key": "GATE-7", "fields": fields, "renderedFields": rendered, "names": names})
    web.route(f"{base}{API}/comment", pages)
    return web


@pytest.mark.parametrize("name", ["jira/cloud-issue-v2.json", "jira/cloud-issue-many-comments.json"])
def test_samples(name):
    web, url = Replay(), sample_entry(name)["page_url"]
    web.page(url.replace("/browse/", "/rest/api/2/issue/"), sample(name))
    assert_sample_holds(name, web.text(url))


def test_sample_page_of_comments():
    web = serve(Replay())
    web.page(f"{CLOUD}{API}/comment", sample("jira/comments-page.json"))
    assert_sample_holds("jira/comments-page.json", web.text(ISSUE))


def test_fields_and_every_comment_in_order():
    document = serve(Replay()).read(ISSUE)
    assert document.markdown.startswith("- Story points: 5\n\n## Description\n\n```java\noil();\n```")
    assert "## Criteria\n\nOpens  \nShuts `softly`" in document.markdown
    assert "- is blocked by: GATE-2" in document.markdown
    remarks = [line for line in document.markdown.split("\n") if "Remark" in line]
    assert (remarks, document.notes) == ([f"Remark {n}." for n in range(120)], [])


def test_a_thread_past_the_bound_gets_one_note():
    (note,) = serve(Replay(), total=2500).read(ISSUE).notes
    assert note.endswith(" of 2,500 comments; reading stops at about 2,000.")


def test_failed_paging_keeps_the_embedded_comments():
    web = serve(Replay())
    web.page(f"{CLOUD}{API}/comment", {}, status=500)
    assert "Not read: 20 of 120 comments" in web.text(ISSUE)


@pytest.mark.parametrize(
    ("base", "path"),
    [
        (CLOUD, "/jira/software/c/projects/GATE/boards/1?selectedIssue=GATE-7"),
        (CLOUD, "/jira/software/c/projects/GATE/issues/GATE-7"),
        ("https://corp.test/jira", "/browse/gate-7"),
        ("https://corp.test/jira", "/secure/RapidBoard.jspa?rapidView=1&selectedIssue=GATE-7"),
        ("https://corp.test:8443", "/projects/GATE/issues/GATE-7?filter=all"),
    ],
)
def test_url_forms(base, path):
    web = serve(Replay(), base, 1)
    assert (web.read(base + path).title, web.tabs) == ("GATE-7: Gate sticks", [])


def test_other_urls_are_not_owned():
    assert not SITE.owns(Address("https://evilatlassian.net/browse/GATE-7"))
    assert not SITE.owns(Address(f"{CLOUD}/issues?selectedIssue=../../x"))


def test_a_login_page_in_place_of_data_leads_to_the_generic_page():
    web = Replay()
    web.page(CLOUD + API, "<h1>Log in</h1>")
    document = web.read(web.page(ISSUE, article("Gate")))
    assert (document.via, document.notes) == ("tab", ["Jira API failed: a web page came in place of data."])


@pytest.mark.parametrize(
    ("markup", "markdown"),
    [
        ("h2. Steps\n# one\n#* sub\n# two", "## Steps\n\n1. one\n   - sub\n2. two"),
        ("*bold* _slant_ -gone- {{a_b}} {color:red}red{color}", "**bold** *slant* ~~gone~~ `a_b` red"),
        ("a well-known snake_case_name - 2 - 1 [INFO] x", "a well-known snake_case_name - 2 - 1 [INFO] x"),
        ("{code:java|title=A}\nif (*a* < b) {}\n{code}", "```java\nif (*a* < b) {}\n```"),
        ("{noformat}\nh1. open", "```\nh1. open\n```"),
        ("{quote}said{quote}\nreply", "> said\n\nreply"),
        ("||A||B||\n|[x|https://a.test/]|2|", "| A | B |\n| --- | --- |\n| [x](https://a.test/) | 2 |"),
        ("[~accountid:1] [~bob] !a.png|thumbnail!", "@Ann @bob ![a.png](https://a.test/a.png)"),
        ("Done! See x.txt! <b>", "Done! See x.txt! \\<b>"),
    ],
)
def test_wiki_markup(markup, markdown):
    wiki = Wiki({"a.png": "https://a.test/a.png"}, {"1": "Ann"})
    assert fragment_to_markdown(wiki.to_html(markup)) == markdown


def test_through_chromium(chain):
    serve(chain.site, "https://corp.test/jira")
    record, tabs = chain.read_counting_tabs("https://corp.test/jira/browse/GATE-7")
    assert (record["via"], tabs) == ("Jira API", 0)
    assert "Remark 0." in record["markdown"]
