import json

import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, article
from web2md.sites.github import SITE
from web2md.sites.kit.site import Address

ISSUE, PULL = "https://github.com/o/r/issues/7", "https://github.com/o/r/pull/7"
API = "https://api.github.com/repos/o/r"


def comment(n, **fields):
    return {"id": n + 1, "user": {"login": f"user{n}"}, "body": f"Remark {n}.", **fields}


def serve_issue(web, total, page_of=None):
    def pages(seen):
        page, last = int(seen.query.get("page", [1])[0]), -(-total // 100)
        url = f"{API}/issues/7/comments?per_page=100&page="
        link = f'<{url}{page + 1}>; rel="next", <{url}{last}>; rel="last"' if page < last else ""
        reply = Reply(
            [comment(n) for n in range(total)[page * 100 - 100 : page * 100]], headers={"Link": link}
        )
        return page_of(page, reply) if page_of else reply

    web.page(f"{API}/issues/7", {"title": "Gate sticks", "body": None, "state": "open", "comments": total})
    web.route(f"{API}/issues/7/comments", pages)
    return web


@pytest.mark.parametrize(
    "names",
    [
        ["issue.json", "issue-comments.json"],
        ["pull.json", "pull-review-comments.json", "pull-issue-comments.json"],
        ["issue-page.html"],
    ],
)
def test_samples(names):
    web, names = Replay(), [f"github/{name}" for name in names]
    for name in names:
        web.page(sample_entry(name)["request_url"], sample(name))
    text = web.text(sample_entry(names[0])["page_url"])
    assert "Via: GitHub" in text
    for name in names:
        assert_sample_holds(name, text)


@pytest.mark.parametrize(
    "url",
    [
        "https://github.com.evil.test/o/r/issues/7",
        "https://notgithub.com/o/r/issues/7",
        "https://github.com/o/r/issues",
        "https://github.com/o/r/pull/7/checks",
    ],
)
def test_other_urls_are_left_alone(url):
    assert not SITE.owns(Address(url))


def test_every_page_is_read_in_order_without_cookies():
    web = serve_issue(Replay(is_browser=False), 250)
    document = web.read(ISSUE)
    assert [line for line in document.markdown.split("\n") if "Remark" in line] == [
        f"Remark {n}." for n in range(250)
    ]
    assert (document.notes, len(web.sent)) == ([], 4)
    assert not any(request.cookies for request in web.sent)


def test_a_failed_page_costs_only_itself():
    web = serve_issue(Replay(), 250, lambda page, reply: Reply({}, 403) if page == 2 else reply)
    text = web.text(ISSUE)
    assert "Remark 249." in text
    assert "Not read: 100 of 250 comments" in text
    assert "HTTP 403" in text


def test_the_page_is_used_when_the_rate_limit_falls_between_requests():
    web = serve_issue(Replay(), 1, lambda page, reply: Reply({}, 403))
    assert web.read(ISSUE).notes[-1] == "Not read: 1 of 1 comments."
    box = '<div class="timeline-comment"><a class="author">{}</a><div class="comment-body">{}</div></div>'
    posts = box.format("ann", "It sticks.") + box.format("bob", "Oil the hinge, then plane the lower edge.")
    web.page(ISSUE, f'<h1 class="js-issue-title">Gate sticks</h1>{posts}')
    document = web.read(ISSUE)
    assert (document.via, document.notes) == ("GitHub page", ["GitHub API failed: it gave no comments."])
    assert "Oil the hinge" in document.markdown


def test_reading_is_bounded():
    (note,) = serve_issue(Replay(), 9000).read(ISSUE).notes
    assert note.endswith(" of 9,000 comments; reading stops at about 2,000.")
    web = serve_issue(Replay(), 9000, lambda page, reply: Reply([comment(0)], headers=reply.headers))
    assert web.text(ISSUE).count("Remark 0.") == 1
    assert len(web.sent) < 10


def test_a_next_link_to_another_host_is_not_followed():
    link = {"Link": '<https://other.test/more>; rel="next"'}
    web = serve_issue(Replay(), 2, lambda page, reply: Reply([comment(0)], headers=link))
    assert "another site" in web.text(ISSUE)
    assert {seen.host for seen in web.requests} == {"api.github.com"}


def test_an_issue_number_that_is_a_pull_request_gets_reviews_and_threads():
    web = Replay()
    web.page(f"{API}/issues/7", {"title": "Oil it", "pull_request": {}})
    web.page(f"{API}/pulls/7", {"title": "Oil it", "state": "closed", "merged": True, "comments": 0})
    line = comment(0, path="gate.py", line=None, original_line=4, diff_hunk="@@ -1 +1 @@\n+oil()")
    web.page(f"{API}/pulls/7/comments", [line, comment(1, in_reply_to_id=1)])
    web.page(f"{API}/pulls/7/reviews", [comment(2, state="APPROVED"), comment(3, state="COMMENTED", body="")])
    web.page(f"{API}/pulls/7/files", [{"filename": "gate.py", "patch": "-squeak()"}])
    text = web.text(ISSUE)
    assert "State: merged" in text
    assert "gate.py:4 · outdated\n\n```diff\n+oil()\n```\n\nRemark 0.\n\n- **user1**\n  Remark 1." in text
    assert "user2 · review: approved" in text
    assert "user3" not in text
    assert "squeak" not in text
    assert "```diff\n-squeak()" in web.text(f"{PULL}/files")


def test_old_line_comments_on_one_place_are_a_thread():
    web, place = Replay(), {"path": "gate.py", "original_commit_id": "abc", "original_position": 3}
    web.page(f"{API}/pulls/7", {"title": "Oil it"})
    web.page(f"{API}/pulls/7/comments", [comment(0, **place), comment(1, **place)])
    assert "Remark 0.\n\n- **user1**" in web.text(PULL)


def test_past_the_rate_limit_the_page_is_read():
    def box(kind, author, text):
        return (
            f'<div class="{kind}"><a class="author">{author}</a><div class="comment-body">{text}</div></div>'
        )

    web = Replay()
    web.page(f"{API}/pulls/7", {}, status=403, headers={"x-ratelimit-remaining": "0"})
    web.page(
        PULL,
        '<h1><bdi class="js-issue-title">Oil it</bdi></h1>'
        + box("timeline-comment", "ann", "It squeaks.")
        + '<form class="ajax-pagination-form"><button>12 hidden items</button></form>'
        + '<details class="review-thread-component"><summary><a>gate.py</a></summary>'
        + box("review-comment", "bob", "Which oil?")
        + box("review-comment", "ann", "Linseed."),
    )
    text = web.text(PULL)
    for wanted in (
        "Via: GitHub page",
        "rate limit",
        "12 comments",
        "### bob · gate.py",
        "**ann**\n  Linseed.",
    ):
        assert wanted in text


def test_fetched_html_gives_its_embedded_comments():
    node = {"__typename": "IssueComment", "id": "a", "author": {"login": "bob"}, "body": "Same here."}
    timeline = {"edges": [{"node": node}], "totalCount": 3}
    issue = {"title": "Gate", "body": "It sticks.", "frontTimelineItems": timeline}
    data = {"payload": {"preloadedQueries": [{"result": {"data": {"repository": {"issue": issue}}}}]}}
    web = Replay(is_browser=False)
    web.page(ISSUE, f'<script data-target="react-app.embeddedData">{json.dumps(data)}</script>')
    text = web.text(ISSUE)
    assert "### bob\n\nSame here." in text
    assert "Not read: 2 of 3" in text


def test_unknown_markup_ends_at_the_generic_page():
    web = Replay()
    web.page(f"{API}/issues/7", {"message": "changed"})
    web.page(ISSUE, article("Gate"))
    document = web.read(ISSUE)
    assert (document.via, len(document.notes), len(web.tabs)) == ("tab", 2, 1)


def test_through_chromium(chain):
    serve_issue(chain.site, 120)
    record, tabs = chain.read_counting_tabs(ISSUE)
    assert (record["via"], tabs) == ("GitHub API", 0)
    assert "Remark 119." in record["markdown"]
