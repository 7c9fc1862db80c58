import random
import re

import pytest

from web2md.document import Document
from web2md.errors import BridgeError
from web2md.fences import with_fences
from web2md.keeping import Kept
from web2md.replies.compose import batch_reply, page_reply


def page(markdown, **fields):
    return Kept(Document(markdown, **{"title": "T", "url": "https://a.test/", "id": "abcdefgh", **fields}))


def all_parts(kept, budget):
    first = page_reply(kept, budget)
    total = int(found[1]) if (found := re.search(r"Part 1 of (\d+)", first)) else 1
    return [first, *(page_reply(kept, budget, part=number) for number in range(2, total + 1))]


def random_markdown(generator):
    """Every word is a numbered token, so that loss and repetition show."""
    tokens = (f"w{number}x" for number in range(10**7))

    def words(most):
        return generator.choice([" ", "。語 "]).join(next(tokens) for _ in range(generator.randint(1, most)))

    def lines(form, most):
        return "\n".join(
            form.format(words(generator.choice([8, 8, 8, 900]))) for _ in range(generator.randint(1, most))
        )

    makers = [
        lambda: f"{'#' * generator.randint(1, 4)} Heading",
        lambda: words(generator.choice([40, 3000])),
        lambda: f"````py\n{lines('  {}' + chr(10), 40)}\n```\n````",
        lambda: f"| Name |\n| --- |\n{lines('| {} |', 40)}",
        lambda: f"- item\n\n  ```\n{lines('  {}', 40)}\n  ```",
        lambda: lines("- {}", 40),
    ]
    return "\n\n".join(generator.choice(makers)() for _ in range(generator.randint(1, 14)))


@pytest.mark.parametrize("seed", range(25))
def test_parts_fit_and_hold_the_page_exactly_once(seed):
    generator = random.Random(seed)
    markdown, budget = random_markdown(generator), generator.choice([5000, 9000, 30000])
    kept = page(
        markdown, title="題" * generator.choice([1, 900]), notes=["note " * 90] * generator.choice([0, 30])
    )
    kept.warnings = ["Not saved. " * 200] * generator.randint(0, 2)
    parts = all_parts(kept, budget)
    assert max(len(part.encode()) for part in parts) <= budget
    assert re.findall(r"w\d+x", " ".join(parts)) == re.findall(r"w\d+x", markdown)
    for number, part in enumerate(parts[:-1], 2):
        assert list(with_fences(part.split("\n")))[-1] == (
            f'Next: read_page(id="abcdefgh", part={number})',
            "",
        )


def test_a_cut_table_repeats_its_header_and_cut_code_is_reopened():
    rows = "\n".join(f"| row {n} | {n} |" for n in range(1500))
    code = "\n".join(f"line({n})" for n in range(1500))
    parts = all_parts(page(f"| A | B |\n| --- | --- |\n{rows}\n\n```js\n{code}\n```"), 9000)
    assert len(parts) > 4
    for part in parts:
        assert ("| A | B |\n| --- | --- |\n| row" in part) == ("| row" in part)
        assert ("```js\nline(" in part) == ("line(" in part)


def test_the_outline_names_each_headings_part():
    parts = all_parts(page("\n\n".join(f"## Topic {n}\n\n{'word ' * 500}" for n in range(30))), 30000)
    outline = re.findall(r"^- Part (\d+): (.*)", parts[0], re.MULTILINE)
    assert sum(len(names.split("; ")) for _, names in outline) == 30
    for number, names in outline:
        assert all(f"## {name}\n\nword" in parts[int(number) - 1] for name in names.split("; "))
    with pytest.raises(BridgeError, match="Ask for 1 to 3"):
        page_reply(page("word " * 15000), 30000, part=4)


GUIDE = page(
    "## Soil\n\nClay holds water.\n\n## Care\n\n### Berries\n\nNet them in June.\n\n### Tools\n\n"
    "Clean the saws. A ladder helps.\n\nOil each Saw and each ladder with this:\n\n```sh\noil --all\n```\n\n"
    "冬に果樹の剪定の方法を学ぶ。\n\n京都の庭。\n\n| Tree | Age |\n| --- | --- |\n"
    + "\n".join(f"| tree{n} | {n} |" for n in range(99))
)


@pytest.mark.parametrize(
    ("query", "wanted", "unwanted"),
    [
        (
            "How do I oil the SAW?",
            "## Care > Tools\n\nOil each Saw and each ladder with this:\n\n```sh",
            "Clay",
        ),
        ("berry", "## Care > Berries\n\nNet them", "saws"),
        ("剪定方法について", "果樹の剪定", "京都"),
        ("tree42", "| Tree | Age |\n| --- | --- |\n| tree42 | 42 |\n\n1 of 1 matching", "tree41"),
        ("東京都 zebra", "Nothing on this page matches", "庭"),
    ],
)
def test_a_query_gives_only_the_passages_that_match(query, wanted, unwanted):
    text = page_reply(GUIDE, 30000, query)
    assert wanted in text
    assert unwanted not in text


def test_passages_are_ranked_and_the_rest_is_counted():
    text = page_reply(GUIDE, 30000, "oil ladders")
    assert text.index("Oil each") < text.index("Clean the")
    assert re.search(r"2 of 2 matching passages, best first; \d{3} words left out", text)


@pytest.mark.parametrize("budget", [5000, 30000])
@pytest.mark.parametrize("query", [None, "word"])
def test_a_batch_gives_every_url_its_status_within_the_budget(budget, query):
    generator = random.Random(budget)
    urls = [f"https://a.test/{n}/" + "x" * generator.choice([0, 3000]) for n in range(50)]
    outcomes = [
        page(
            "word 語 " * generator.choice([2, 9000]),
            id=f"id{n:06}",
            url=url,
            title="題" * generator.choice([2, 500]),
        )
        for n, url in enumerate(urls)
    ]
    outcomes[3], outcomes[4] = BridgeError("http_error", "404 " * 500), None
    text = batch_reply(urls, outcomes, budget, query)
    assert len(text.encode()) <= budget
    assert re.findall(r"Id: id0*(\d+)", text) == [str(n) for n in range(50) if n not in (3, 4)]
    assert "[http_error]" in text
    assert "48 of 50 converted, 1 failed. Time ran out for 1" in text


def test_what_short_pages_leave_goes_equally_to_long_ones():
    long = "\n\n".join(["word " * 40] * 500)
    text = batch_reply(
        ["a", "b", "c", "late.test"], [page(long), page("Short."), page(long), None], 30000, None
    )
    first, short, second, _, summary = text.split("\n\n---\n\n")
    assert short.endswith("Short.")
    assert min(len(first), len(second)) > 14000
    assert first.endswith('More: read_page(id="abcdefgh")')
    assert summary.endswith("ask again for:\nlate.test")
