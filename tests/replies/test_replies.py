import random
import re

import pytest

from web2md.core.document import Document, Kept
from web2md.core.errors import BridgeError
from web2md.history.page_files import write_page
from web2md.replies.compose import batch_reply, page_reply
from web2md.text.markdown import plain_text, with_fences
from web2md.text.size import size_of
from web2md.text.words import count_words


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
    assert all(len(part.encode()) <= size_of(part) <= budget for part in parts)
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
        page_reply(page("word " * 14000), 30000, part=4)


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
    assert size_of(text) <= budget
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


@pytest.mark.parametrize("line", ["| 7 | 3 | 9 | 1 |", "- 9F3A-77C1-0B2E", "🌳🚀"])
def test_text_that_is_dense_in_tokens_comes_in_smaller_parts(line):
    """A digit, capital or mark is near one token, and an emoji two."""
    for part in all_parts(page("\n".join([line] * 4000)), 30000):
        assert len(re.findall(r"[^a-z\s]", part)) + len(re.findall("[🌳🚀]", part)) < 11000


def test_plain_prose_gets_the_whole_budget():
    assert size_of(prose := "The orchard is pruned in late winter, while it rests. " * 99) == len(prose)


def test_a_part_that_starts_deep_in_a_thread_reopens_the_list():
    replies = "\n\n".join(f"    - **user{n}**\n\n      {'word ' * 50}" for n in range(60))
    parts = all_parts(page(f"- **ann**\n\n  - **bob**\n\n{replies}"), 5000)
    assert len(parts) > 2
    assert all(re.search(r"\n\n(- ){2,3}\(continued\)\n\n    ", part) for part in parts[1:])
    code = "\n\n".join(f"    call({n})" for n in range(900))
    assert "(continued)" not in "".join(all_parts(page(f"Run:\n\n{code}"), 5000))


MANUAL = page(
    "## Billing\n\n### Cards\n\nWe take Visa.\n\n## Red kettle\n\n## Garden\n\nPruning is for winter.\n\n"
    "Children stopped caring.\n\nIt's Ann's.\n\n"
    "パスワードは設定画面で変更できます。\n\nりんごは寒さに強い。"
    "\n\nこれはどうすればいいですか。\n\n用户可以修改密码。\n\n"
    "- **ann**\n\n  First.\n\n    - **bob**\n\n      Mulch helps.\n\n| Model | Voltage |\n| --- | --- |\n"
    + "\n".join(f"| m{n} | {n} |" for n in range(99))
)


@pytest.mark.parametrize(
    ("query", "wanted", "count"),
    [
        ("billing", "## Billing > Cards\n\nWe take Visa.", 1),
        ("kettles", "## Red kettle", 1),
        ("When's the time to prune?", "Pruning is", 1),
        ("child", "Children", 1),
        ("stop", "stopped", 1),
        ("car visa", "Visa", 1),
        ("voltage of m7", "| --- | --- |\n| m7 | 7 |", 99),
        ("mulch", "\n\n- **bob**\n\n  Mulch helps.", 1),
        ("bob", "Mulch helps.", 2),
        ("パスワードを変更するにはどうすればいいですか", "設定画面", 1),
        ("青森のりんごはいくらですか", "寒さ", 1),
        ("りんごの育て方を教えて", "寒さ", 1),
        ("忘记密码怎么办", "修改密码", 1),
    ],
)
def test_a_question_in_natural_words_finds_its_passage(query, wanted, count):
    text = page_reply(MANUAL, 30000, query)
    assert wanted in text
    assert f"{count} of {count} matching" in text


def batch_of(kept, budget=30000, query=None):
    text = batch_reply([kept.document.url] * 50, [kept] * 50, budget, query)
    assert size_of(text) <= budget
    return text


@pytest.mark.parametrize("query", [None, "word"])
def test_notes_on_what_is_missing_survive_a_full_batch(query):
    notes = ["200 of 950 comments were read; the site would not send more.", "One frame could not be read."]
    kept = page("word " * 9000, title="Long title " * 30, url="https://a.test/" + "x/" * 200, notes=notes)
    assert [batch_of(kept, query=query).count(f"Note: {note}\n") for note in notes] == [50, 50]
    assert batch_of(kept, 5000, query).count("has notes") == 50
    kept.document.notes = notes * 20
    assert batch_of(kept, query=query).count("Note: more are left out") == 50


def test_a_small_share_shows_the_match_and_not_the_start_of_its_passage():
    kept = page("Other things are said first. " * 45 + "The quince is ripe. Then more.")
    assert batch_of(kept, query="quince").count("The quince is ripe.") == 50


def test_a_share_is_filled_and_leaves_no_code_open():
    assert batch_of(page("## A\n\n" + "word " * 80)).count("word word") > 50 * 20
    for budget in range(12000, 24000, 1000):
        text = batch_of(page("```" + "language" * 4 + "\n" + "call()\n" * 500 + "```"), budget)
        assert not any(opening for line, opening in with_fences(text.split("\n")) if line.startswith("More"))


def test_a_links_address_and_title_are_not_words():
    link = '[Home](https://a.test/x_(y) "The \\"start\\" page") now'
    assert (plain_text(link), count_words(link)) == ("Home now", 2)
    assert count_words("](a" * 300_000) == 1  # takes minutes if each bracket is scanned to the end


def test_front_matter_holds_only_what_yaml_allows(tmp_path):
    path = write_page(Document("Text", 'a\uffff\x7f: "b"\n---\u2028c', id="abcdefgh"), tmp_path)
    assert path.read_text("utf-8").startswith('---\ntitle: "a: \\"b\\" --- c"\nid: "abcdefgh"\n')


def test_a_heading_over_the_whole_page_does_not_make_it_all_match():
    sections = "\n\n".join(f"## Step {n}\n\nDo this." for n in range(9))
    assert "1 of 1 matching" in page_reply(page(f"# Plum guide\n\n{sections} Pick a plum."), 30000, "plum")
