import pytest

from tests.support.replay import Replay

REPO = "https://git.test/code/ann/shop"
DIFF = "diff --git a/p.py b/p.py\n@@ -1 +1 @@\n-old\n+new\n"


def comment(author, text, kind="timeline-item comment"):
    return f"""<div class="{kind}"><div class=comment-header-left><a class=author>{author}</a>
        <relative-time datetime=2026-03-01T09:00:00Z>now</relative-time></div>
        <div class=menu>Quote Reply</div>
        <div class=render-content><p>{text}</div><div class="raw-content tw-hidden">{text}</div></div>"""


def check(name, icon):
    return f"""<div class=commit-status-item><svg class="commit-status svg {icon}"><path/></svg>
        <div class=status-context>{name}</div></div>"""


def page(body):
    return f'<div class="page-content repository">{body}</div>'


THREAD = page(f"""<div class=issue-title><h1>Round #2</h1></div>
    <div class=issue-title-meta><div class=issue-state-label>Open</div></div>
    <div class=comment-list>{comment("ann", "Fixes it.")}
    <div class="timeline-item event"><a class=author>bob</a> requested changes</div>
    <div class="timeline-item event"><div class=conversation-holder><a class=file-comment>p.py</a>
    <table class=code-diff><tr data-line-type=del><td data-line-num=30><td><span data-type-marker=-></span>
    <td class=lines-code><code>    <span>old</span></code></table><div class="comment-code-cloud tw-hidden">
    {comment("bob", "Why?", "comment")}{comment("ann", "Cents.", "comment")}</div></div></div>
    <div class="timeline-item pull-merge-box">
    {check("test", "octicon-x")}{check("lint", "octicon-check")}</div>
    </div>""")


@pytest.mark.parametrize("tail", ["", "/files"])
def test_a_pull_request_under_a_sub_path(tail):
    web = Replay()
    web.page(f"{REPO}/pulls/2", THREAD)
    web.page(f"{REPO}/pulls/2.diff", DIFF, type="text/plain")
    document = web.read(f"{REPO}/pulls/2{tail}")
    for text in (
        "- State: Open\n\nFixes it.",
        "- test: **failure**\n- lint: **success**",
        f"```diff\n{DIFF}```",
        "bob requested changes",
        "p.py:30 · resolved\n\n```diff\n-    old\n```\n\nWhy?\n\n- **ann** · 2026-03-01 09:00\n  Cents.",
    ):
        assert text in document.markdown
    assert "Quote Reply" not in document.markdown
    assert (document.author, document.notes, web.tabs) == ("ann", [], [])


def test_a_diff_that_fails_is_said():
    web = Replay()
    web.page(f"{REPO}/pulls/2", THREAD)
    assert web.read(f"{REPO}/pulls/2").notes == ["Not read: the diff (HTTP 404)."]


def test_a_commit():
    web = Replay()
    header = "<span class=commit-summary>Round</span><pre class=commit-body>One.\n\nTwo.</pre>"
    web.page(f"{REPO}/commit/abc1234", page(f"<div class=commit-header>{header}</div><div>ann</div>"))
    web.page(f"{REPO}/commit/abc1234.diff", DIFF, type="text/plain")
    assert web.read(f"{REPO}/commit/abc1234").markdown.endswith(f"One.\n\nTwo.\n```\n\n```diff\n{DIFF}```")


def test_a_file_is_read_raw_and_a_folder_as_a_page():
    web = Replay()
    web.page(f"{REPO}/src/branch/main/p.py", page("<p>1 if a:"))
    web.page(f"{REPO}/media/branch/main/p.py", "if a:\n\tb\n", type="text/plain")
    web.page(f"{REPO}/src/branch/main/docs", page("<p id=repo-files-table>The guide and its pictures."))
    assert web.read(f"{REPO}/src/branch/main/p.py").markdown == "```py\nif a:\n\tb\n```"
    folder = web.read(f"{REPO}/src/branch/main/docs")
    assert (folder.via, folder.notes) == ("tab", [])


def test_another_site_with_such_an_address_is_left_alone():
    web = Replay()
    document = web.read(web.page("https://news.test/a/b/issues/7", "<p>The spring issue is out."))
    assert (document.via, document.notes) == ("tab", [])
