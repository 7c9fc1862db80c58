import pytest

from tests.support.replay import Replay

HUB, LAB = "https://github.com/o/r", "https://git.test/sub/group/r/-"
DIFF = "diff --git a/p b/p\n-old\n+new\n"


@pytest.mark.parametrize(
    ("url", "raw"),
    [
        (f"{HUB}/commit/abc1234", f"{HUB}/commit/abc1234.patch"),
        (f"{HUB}/compare/v1...v2", f"{HUB}/compare/v1...v2.diff"),
        (f"{HUB}/pull/7/files", f"{HUB}/pull/7.diff"),
        (f"{LAB}/commit/abc1234", f"{LAB}/commit/abc1234.patch"),
        (f"{LAB}/merge_requests/7/diffs", f"{LAB}/merge_requests/7.diff"),
    ],
)
def test_a_change_is_read_raw(url, raw):
    web = Replay()
    web.page(raw, DIFF, type="text/plain")
    assert (web.read(url).markdown, web.tabs) == (f"```diff\n{DIFF}```", [])


@pytest.mark.parametrize("repo", [HUB, LAB])
@pytest.mark.parametrize(
    ("name", "text", "markdown"),
    [
        ("a.html", "<p>\n  b", "```html\n<p>\n  b\n```"),
        ("a.md", "# A\n", "# A"),
        ("a.ipynb", '{"cells": [{"cell_type": "markdown", "source": "Pears."}]}', "Pears."),
    ],
)
def test_a_file_is_read_raw(repo, name, text, markdown):
    web = Replay()
    web.page(f"{repo}/raw/main/{name}", text, type="text/plain")
    assert web.read(f"{repo}/blob/main/{name}").markdown == markdown


def test_a_page_in_place_of_the_file_is_not_taken_for_it():
    web = Replay()
    web.page(f"{HUB}/raw/main/a.py", "<p>Sign in")
    document = web.read(web.page(f"{HUB}/blob/main/a.py", "<p>The page of the file."))
    assert document.notes == ["GitHub raw failed: a web page came in place of the file."]
