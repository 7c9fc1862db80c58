import json

import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, article, redirect
from web2md.sites.confluence import SITE
from web2md.sites.confluence.macros import body_to_markdown
from web2md.sites.kit.site import Address

CLOUD, SERVER = "https://farm.atlassian.net/wiki", "https://corp.test/docs"
PAGE = f"{CLOUD}/spaces/F/pages/7/Gate"
CONTENT = {"id": "7", "title": "Gate care", "body": {"view": {"value": "<p>Oil it yearly.</p>"}}}


def comment(n, *ancestors):
    return {
        "id": n,
        "body": {"view": {"value": f"Remark {n}."}},
        "history": {"createdBy": {"displayName": f"User {n}"}},
        "ancestors": [{"id": each} for each in ancestors],
    }


def serve(web, base=CLOUD):
    def pages(seen):
        if "start" in seen.query:
            return Reply({"results": [comment(3, 2, 1)]})
        links = {"next": "/rest/api/content/7/child/comment?start=2"}
        return Reply({"results": [comment(1), comment(2, 1)], "_links": links})

    def search(seen):
        return Reply({"results": [CONTENT] if seen.query["title"] == ["Gate care"] else []})

    web.page(f"{base}/rest/api/content/7", CONTENT)
    web.route(f"{base}/rest/api/content", search)
    web.route(f"{base}/rest/api/content/7/child/comment", pages)
    return web


@pytest.mark.parametrize(
    "file", ["cloud-view-task-list.html", "cloud-view-macros.html", "server-content-storage.json"]
)
def test_samples(file):
    web, name = Replay(), f"confluence/{file}"
    reply, entry = sample(name), sample_entry(name)
    envelope = {"title": "Sample", "body": {"view": {"value": reply}}}
    web.page(entry["request_url"], envelope if isinstance(reply, str) else reply)
    assert_sample_holds(name, web.text(entry["page_url"]))


@pytest.mark.parametrize(
    ("base", "path"),
    [
        (CLOUD, "/spaces/F/pages/7/Gate+care"),
        (CLOUD, "/spaces/F/blog/2024/01/02/7/Gate"),
        (CLOUD, "/x/Bw"),
        (SERVER, "/x/Bw"),
        (SERVER, "/pages/viewpage.action?pageId=7"),
        (SERVER, "/display/F/Gate+care"),
    ],
)
def test_url_forms_give_the_page_and_its_nested_comments(base, path):
    web = serve(Replay(), base)
    web.page(f"{base}/x/Bw", redirect(web.page(f"{base}/spaces/F/pages/7", "<p>Shell")))
    document = web.read(base + path)
    assert document.markdown == (
        "Oil it yearly.\n\n## Comments\n\n### User 1\n\nRemark 1.\n\n"
        "- **User 2**\n  Remark 2.\n\n  - **User 3**\n    Remark 3."
    )
    assert (document.notes, web.tabs) == ([], [])


def test_a_space_home_is_known_by_its_markup():
    web = serve(Replay(), SERVER)
    metas = '<meta name="ajs-page-id" content="7"><meta name="ajs-context-path" content="/docs">'
    assert web.read(web.page(f"{SERVER}/display/F", metas + article("Home"))).via == "Confluence API"
    assert web.read(web.page(f"{SERVER}/pages/diffpages.action", metas + article("Diff"))).via == "tab"


def test_other_urls_are_not_owned():
    assert not SITE.owns(Address("https://atlassian.net.evil.test/wiki/spaces/F/pages/7"))
    assert not SITE.owns(Address(f"{CLOUD}/spaces/F/pages/edit-v2/7"))
    assert not SITE.owns(Address(f"{CLOUD}/pages/viewpage.action?pageId=7&pageVersion=2"))


@pytest.mark.parametrize("reply", ["<h1>Log in</h1>", {"title": "Gate", "body": {}}])
def test_a_reply_with_no_body_leads_to_the_generic_page(reply):
    web = serve(Replay())
    web.page(f"{CLOUD}/rest/api/content/7", reply)
    web.page(f"{CLOUD}/api/v2/pages/7", reply)
    document = web.read(web.page(PAGE, article("Gate")))
    assert document.via == "tab"
    assert document.notes[0].startswith("Confluence API failed")


def test_failed_comments_keep_the_page():
    web = serve(Replay())
    web.page(f"{CLOUD}/rest/api/content/7/child/comment", {}, status=500)
    web.page(f"{CLOUD}/api/v2/pages/7/footer-comments", {}, status=500)
    document = web.read(PAGE)
    assert (document.markdown, document.notes) == (
        "Oil it yearly.",
        ["Not read: the comments (HTTP 500)."],
    )


@pytest.mark.parametrize(
    ("form", "html", "markdown"),
    [
        (
            "view",
            '<pre data-syntaxhighlighter-params="brush: py; gutter: false">a()</pre>',
            "```py\na()\n```",
        ),
        ("view", '<ul class="inline-task-list"><li class="checked">a<li>b</ul>', "- [x] a\n- [ ] b"),
        (
            "view",
            '<div class="confluence-information-macro confluence-information-macro-warning"><p>Hot</div>',
            "> **Warning:**\n>\n> Hot",
        ),
        ("view", '<a class="user-mention" href="/u">Ann</a> <b class="status-macro">OK</b>', "@Ann **[OK]**"),
        (
            "view",
            '<div class="expand-content expand-hidden" style="display:none">Inside',
            "Inside",
        ),
        (
            "storage",
            '<ac:structured-macro ac:name="code"><ac:parameter ac:name="language">c</ac:parameter>'
            "<ac:plain-text-body><![CDATA[a <b> c]]></ac:plain-text-body></ac:structured-macro>"
            '<p>See <ac:link><ri:page ri:content-title="Hinges" /></ac:link> too</p>',
            "```c\na <b> c\n```\n\nSee Hinges too",
        ),
    ],
)
def test_macros(form, html, markdown):
    assert body_to_markdown({form: {"value": html}}, PAGE, []) == markdown


V2 = f"{CLOUD}/api/v2"


def new_comment(n, text="", **fields):
    body = {"storage": {"value": f"<p>Remark {n}.{text}</p>"}}
    return {"id": str(n), "body": body, "version": {"authorId": f"id{n}"}, **fields}


def serve_version_2(web, kind="pages"):
    """A site on which version 1 is gone."""

    def results(*items, **fields):
        return Reply({"results": list(items), **fields})

    def footer(seen):
        if seen.query["body-format"] != ["storage"]:
            return Reply({}, 400)
        if "cursor" in seen.query:
            return results(new_comment(2))
        link = f"/wiki/api/v2/{kind}/7/footer-comments?body-format=storage&cursor=c"
        return results(new_comment(1), _links={"next": link})

    def users(seen):
        ids = json.loads(seen.body)["accountIds"]
        return results(*({"accountId": each, "displayName": f"User {each[2:]}"} for each in ids))

    def search(seen):
        return results(
            *[{"id": "7", "body": {}}] * (seen.query == {"space-id": ["5"], "title": ["Gate care"]})
        )

    inline = new_comment(3, resolutionStatus="resolved", properties={"inlineOriginalSelection": "yearly"})
    mention = ' <ac:link><ri:user ri:account-id="id8" /></ac:link>'
    web.page(f"{V2}/{kind}/7", {**CONTENT, "authorId": "id9", "createdAt": "2026-01-02T03:04:05Z"})
    web.route(f"{V2}/{kind}/7/footer-comments", footer)
    web.page(f"{V2}/{kind}/7/inline-comments", results(inline))
    replies = {"footer-comments/1": [new_comment(4)], "footer-comments/4": [new_comment(5, mention)]}
    for path in (*replies, "footer-comments/2", "footer-comments/5", "inline-comments/3"):
        web.page(f"{V2}/{path}/children", results(*replies.get(path, ())))
    web.route(f"{V2}/users-bulk", users)
    web.route(f"{V2}/spaces", lambda seen: results(*[{"id": "5"}] * (seen.query["keys"] == ["F"])))
    web.route(f"{V2}/pages", search)
    return web


@pytest.mark.parametrize(
    ("kind", "path"),
    [
        ("pages", "/spaces/F/pages/7/Gate"),
        ("pages", "/display/F/Gate+care"),
        ("blogposts", "/spaces/F/blog/2024/01/02/7/Gate"),
        ("blogposts", "/pages/viewpage.action?pageId=7"),
    ],
)
def test_version_2_gives_pages_and_blog_posts_with_their_comments(kind, path):
    document = serve_version_2(Replay(), kind).read(CLOUD + path)
    assert document.markdown == (
        "Oil it yearly.\n\n## Comments\n\n### User 1\n\nRemark 1.\n\n"
        "- **User 4**\n  Remark 4.\n\n  - **User 5**\n    Remark 5. @User 8\n\n"
        '### User 2\n\nRemark 2.\n\n### User 3 · on "yearly" · resolved\n\nRemark 3.'
    )
    assert (document.title, document.author, document.date) == ("Gate care", "User 9", "2026-01-02 03:04")
    assert document.notes == []


@pytest.mark.parametrize(
    ("path", "what"),
    [
        ("users-bulk", "People's names"),
        ("pages/7/inline-comments", "Inline comments"),
        ("footer-comments/1/children", "Some replies"),
    ],
)
def test_version_2_says_what_it_could_not_read(path, what):
    web = serve_version_2(Replay())
    web.page(f"{V2}/{path}", {}, status=500)
    document = web.read(PAGE)
    assert "Remark 2." in document.markdown
    assert document.notes == [f"Not read: {what.lower()} (HTTP 500)."]


def test_version_2_bounds_the_search_for_replies():
    web = serve_version_2(Replay())
    web.page(f"{V2}/pages/7/footer-comments", {"results": [new_comment(n) for n in range(10, 259)]})
    assert "Not read: replies under all but 200 of 250 comments." in web.read(PAGE).notes
    assert sum(seen.path.endswith("/children") for seen in web.requests) == 200


def test_an_empty_macro_is_named():
    notes = []
    body_to_markdown({"view": {"value": '<p>Plan</p><div data-macro-name="drawio"></div>'}}, PAGE, notes)
    assert "drawio" in notes[0]


def test_version_2_through_chromium(chain):
    serve_version_2(chain.site)
    record, tabs = chain.read_counting_tabs(PAGE)
    assert "Remark 5. @User 8" in record["markdown"] and tabs == 0


def test_through_chromium(chain):
    serve(chain.site)
    record, tabs = chain.read_counting_tabs(PAGE)
    assert (record["via"], tabs) == ("Confluence API", 0)
    assert "Remark 3." in record["markdown"]
