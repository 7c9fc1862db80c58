import pytest

from tests.support.forums.stackexchange import API, URL, item, items, serve
from tests.support.replay import Replay, assert_sample_holds, sample, sample_entry
from tests.support.site import Reply
from web2md.sites.kit.site import Address
from web2md.sites.stackexchange import SITE, api


@pytest.fixture(autouse=True)
def no_earlier_calls(monkeypatch):
    monkeypatch.setattr(api, "_filters", {})
    monkeypatch.setattr(api, "_not_before", {})


def page(answer_id=2, following=""):
    return (
        '<div id="question-header"><h1>Cut</h1></div><div id="question"><div class="js-post-body">When?</div>'
        '<ul data-remaining-comments-count="4"></ul></div><div id="answers">'
        '<h2 data-answercount="2">2 Answers</h2>'
        f'<div class="answer accepted-answer" data-answerid="{answer_id}" data-score="-2"'
        ' data-author-username="bo">'
        f'<div class="js-post-body">Answer {answer_id}.</div></div>'
        f'<a rel="next" href="{following}">Next</a></div>'
    )


@pytest.mark.parametrize(("name", "comments"), [("stackoverflow", 22), ("math", 10)])
def test_recorded_pages(name, comments):
    web, entry = Replay(), sample_entry(f"stackexchange/{name}-question-page.html")
    web.page(entry["page_url"], sample(entry["file"]))
    text = web.text(entry["page_url"])
    assert_sample_holds(entry["file"], text)
    assert sum(line.startswith("- **") and "** · 20" in line for line in text.split("\n")) == comments
    assert "begingroup" not in text


def test_recorded_api_item():
    web, entry = Replay(), sample_entry("stackexchange/api-question-item.json")
    web.page(f"{API}/questions/2919", items(sample(entry["file"])))
    assert_sample_holds(entry["file"], web.text(entry["page_url"]))


def test_question_answers_and_comments():
    web = serve(Replay(is_browser=False))
    document = web.read(URL)
    assert document.markdown == (
        "- Score: 3\n- Tags: trees\n\nWhen?\n\n## Comments on the question\n\n- **René**\n  Which tree?\n\n"
        "## 1 answer\n\n### René · 3 points · accepted\n\nIn March.\n\n- **René** · 3 points\n  It worked."
    )
    assert (document.title, document.notes) == ("Cut & graft", [])
    assert not any(request.cookies for request in web.sent)


@pytest.mark.parametrize(
    ("url", "site", "is_linked"),
    [
        ("https://superuser.com/q/1/99", "superuser", False),
        ("https://ru.stackoverflow.com/a/2/99", "ru.stackoverflow", True),
        ("https://math.meta.stackexchange.com/questions/1/slug/2#2", "math.meta", True),
        ("https://mathoverflow.net/questions/1", "mathoverflow.net", False),
    ],
)
def test_forms_of_address(url, site, is_linked):
    web = serve(Replay())
    web.page(f"{API}/answers/2", items({"question_id": 1}))
    assert ("accepted · linked" in web.read(url).markdown) == is_linked
    assert {seen.query["site"][0] for seen in web.requests[1:]} == {site}


def serve_nested(web, answer_count=2, comment_count=1):
    """Like the API, nests answers and comments only for a filter that was made to include them."""

    def create(seen):
        wanted = {"question.answers", "question.comments", "answer.comments", "answer.body", "comment.body"}
        is_sound = "site" not in seen.query and wanted <= set(seen.query["include"][0].split(";"))
        return items({"filter": "!a*(b"}) if is_sound else Reply({}, 400)

    def question(seen):
        comments = [item("It worked.", comment_id=8)]
        answers = [
            item("In May.", answer_id=3, score=1, comment_count=0),
            item("In March.", answer_id=2, comment_count=comment_count, comments=comments),
        ]
        nested = {"answers": answers, "comment_count": 1, "comments": [item("Which tree?")]}
        fields = nested if seen.query["filter"] == ["!a*(b"] else {}
        return items(item("When?", title="Cut", answer_count=answer_count, **fields))

    web.route(f"{API}/filters/create", create)
    web.route(f"{API}/questions/1", question)
    return web


def test_a_question_costs_one_call_once_the_filter_is_made():
    web = serve_nested(Replay())
    for _ in range(2):
        document = web.read(URL)
        order = [
            document.markdown.index(words) for words in ("Which tree?", "In March.", "It worked.", "In May.")
        ]
        assert (order, document.notes) == (sorted(order), [])
    assert [seen.path for seen in web.requests] == ["/2.3/filters/create", *["/2.3/questions/1"] * 2]


def test_comments_that_were_not_nested_are_asked_for():
    web = serve_nested(Replay(), comment_count=2)
    comments = [item(text, comment_id=n, post_id=2) for n, text in enumerate(("It worked.", "Here too."), 8)]
    web.page(f"{API}/answers/2/comments", items(*comments))
    document = web.read(URL)
    assert document.markdown.count("It worked.") == document.markdown.count("Here too.") == 1
    assert document.notes == []


def test_what_was_nested_is_kept_when_the_rest_is_refused():
    document = serve_nested(Replay(), answer_count=3, comment_count=4).read(URL)
    assert "It worked." in document.markdown and "In May." in document.markdown
    assert document.notes[-2:] == ["Not read: 3 of 5 comments.", "Not read: 1 of 3 answers."]


def test_pages_are_followed_after_the_backoff():
    def answers(seen):
        number = int(seen.query["page"][0])
        return items(item(f"Answer {number}.", answer_id=number), has_more=number == 1, backoff=0.1)

    web = serve(Replay(), answer_count=2)
    url = web.route(f"{API}/questions/1/answers", answers)
    assert "Answer 2." in web.text(URL)
    first, second = web.seen(url)
    assert second.time - first.time >= 0.09


@pytest.mark.parametrize("backoff", [0, 600])
def test_a_repeated_page_or_a_long_backoff_keeps_what_was_read(backoff):
    web = serve(Replay(), answer_count=5)
    web.page(
        f"{API}/questions/1/answers", items(item("In March.", answer_id=2), has_more=True, backoff=backoff)
    )
    text = web.text(URL)
    assert "In March." in text and "Not read: some answers" in text and "4 of 5 answers" in text


def test_tex_is_kept_and_prices_are_not_tex():
    body = r'<span class="math-container">$$a_1 \{b\}$$</span> and $x_1 * y_2 \, z$ <code>$a $b</code>'
    text = serve(Replay(), body).text("https://math.stackexchange.com/q/1")
    assert "$$a_1 \\{b\\}$$\n\nand $x_1 * y_2 \\, z$ `$a $b`" in text
    prices = serve(Replay(), "From $5 to $6, or $7").read("https://math.stackexchange.com/q/1").markdown
    assert "From $5 to $6, or $7" in prices.replace("\\", "")


@pytest.mark.parametrize(
    ("path", "reply", "why"),
    [
        (
            "questions/1",
            Reply({"error_id": 502, "error_message": "too many requests"}, 400),
            "too many requests",
        ),
        ("questions/1", items(), "it has no such post"),
        ("questions/1/answers", Reply("", 500), "it gave no answers"),
    ],
)
def test_the_page_follows_a_failed_api(path, reply, why):
    web = serve(Replay())
    web.page(f"{API}/{path}", reply)
    web.route(URL, lambda seen: Reply(page(3 if seen.query else 2, "?page=2")))
    document = web.read(URL)
    assert (
        "### bo · -2 points · accepted\n\nAnswer 2." in document.markdown and "Answer 3." in document.markdown
    )
    assert document.notes == [
        f"Stack Exchange API failed: {why}.",
        'Not read: comments behind "Show more" (4).',
    ]
    assert web.tabs == [URL]


@pytest.mark.parametrize(
    "url",
    [
        "https://notstackoverflow.com/questions/1",
        "https://stackoverflow.example.com/questions/1",
        "https://stackoverflow.com/c/team/questions/1",
        "https://stackoverflow.com/questions/tagged/python",
    ],
)
def test_other_addresses_are_not_claimed(url):
    assert not SITE.owns(Address(url))


def test_through_chromium(chain):
    serve_nested(chain.site)
    record, tabs = chain.read_counting_tabs(URL)
    assert (record["via"], tabs) == ("Stack Exchange API", 0)
    assert "It worked." in record["markdown"]
