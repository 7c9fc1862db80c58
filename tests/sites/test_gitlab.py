import pytest

from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply, article
from web2md.sites.gitlab import SITE
from web2md.sites.kit.site import Address

ISSUE = "https://gitlab.com/farm/gate/-/issues/7"
API = "https://gitlab.com/api/v4/projects/farm%2Fgate/issues/7"


def note(n, **fields):
    return {"id": n, "author": {"username": f"user{n}"}, "body": f"Remark {n}.", **fields}


def serve(web, api=API):
    def pages(seen):
        if "page" in seen.query:
            return Reply([note(3, position={"new_path": "gate.py", "new_line": 4})])
        notes = [
            note(1, system=True),
            note(2, position={"new_path": "gate.py", "new_line": 4}, resolved=True),
        ]
        return Reply(notes, headers={"X-Next-Page": "2"})

    web.page(api, {"title": "Gate sticks", "description": "In rain.", "user_notes_count": 2})
    web.route(f"{api}/notes", pages)
    return web


def serve_discussions(web, url):
    notes = [{"author": {"username": name}, "note_html": f"<p><b>{name}</b> agrees</p>"} for name in "ab"]
    web.page(f"{url}/discussions.json", [{"id": "d1", "notes": notes}])


@pytest.mark.parametrize(
    ("item", "notes"), [("issue", "issue-notes"), ("merge-request", "merge-request-notes-page1")]
)
def test_samples(item, notes):
    web, names = Replay(), [f"gitlab/{item}.json", f"gitlab/{notes}.json"]
    for name in names:
        url = sample_entry(name)["request_url"].replace("14233409", "packit-service%2Fogr-tests")
        web.page(url, sample(name))
    text = web.text(sample_entry(names[0])["page_url"])
    for name in names:
        assert_sample_holds(name, text)


def test_only_issues_on_the_true_host_are_owned():
    assert SITE.owns(Address("https://gitlab.com/a/b/c/-/work_items/7#note_1"))
    assert not SITE.owns(Address("https://gitlab.com.evil.test/a/b/-/issues/7"))
    assert not SITE.owns(Address("https://gitlab.com/a/b/-/issues"))


def test_pages_are_joined_into_threads_without_events():
    document = serve(Replay()).read(ISSUE)
    assert document.markdown.endswith("user2 · gate.py:4 · resolved\n\nRemark 2.\n\n- **user3**\n  Remark 3.")
    assert "Remark 1." not in document.markdown
    assert document.notes == []


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        (1500, "Not read: 500 of 1,500 comments; reading stopped after 2,000 notes."),
        (None, "Not read: the rest, as reading stopped after 2,000 notes."),
    ],
)
def test_a_thread_past_the_bound_gets_one_note(stated, expected):
    def pages(seen):
        page = int(seen.query.get("page", [1])[0])
        notes = [note(page * 100 + n, system=n % 2 == 0) for n in range(100)]
        return Reply(notes, headers={"X-Next-Page": str(page + 1)})

    web = Replay()
    web.page(API, {"title": "Gate sticks", "description": "In rain.", "user_notes_count": stated})
    web.route(f"{API}/notes", pages)
    assert web.read(ISSUE).notes == [expected]


def test_a_company_server_under_a_prefix_needs_no_tab_and_no_other_host():
    web = serve(Replay(), "https://corp.test/git/api/v4/projects/farm%2Fgate/issues/7")
    assert "Remark 3." in web.text("https://corp.test/git/farm/gate/-/issues/7")
    assert (web.tabs, {seen.host for seen in web.requests}) == ([], {"corp.test"})


def test_logged_out_the_discussions_are_used_or_the_loss_is_told():
    web = serve(Replay(is_browser=False))
    web.page(f"{API}/notes", {"message": "401 Unauthorized"}, status=401)
    assert "Not read: 2 of 2 comments" in web.text(ISSUE)
    serve_discussions(web, ISSUE)
    text = web.text(ISSUE)
    assert "**b** agrees" in text
    assert "of 2" not in text


def test_a_closed_api_leaves_the_page_and_its_discussions():
    web, url = Replay(), "https://corp.test/farm/gate/-/issues/7"
    page = '<body data-page="projects:issues:show"><h1 class="title">Gate</h1><div class="description">'
    web.page(url, page + '<div class="md">In rain.')
    serve_discussions(web, url)
    document = web.read(url)
    assert document.via == "GitLab page"
    assert "**a** agrees" in document.markdown


def test_a_page_that_only_resembles_gitlab_is_read_with_no_remark():
    web = Replay()
    document = web.read(web.page("https://other.test/a/b/-/issues/7", article("Orchard")))
    assert (document.via, document.notes) == ("tab", [])


def test_through_chromium(chain):
    serve(chain.site)
    record, tabs = chain.read_counting_tabs(ISSUE)
    assert (record["via"], tabs) == ("GitLab API", 0)
    assert "Remark 3." in record["markdown"]
