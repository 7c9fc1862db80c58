import random
import re

import pytest

from tests.support.replies import page
from web2md.core.errors import BridgeError
from web2md.replies.compose import page_reply
from web2md.text.markdown import with_fences
from web2md.text.size import size_of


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
    assert len(parts) > 1
    assert all(0.77 * 9000 < size_of(part) <= 9000 for part in parts[:-1])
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


@pytest.mark.parametrize("line", ["| 7 | 3 | 9 | 1 |", "- 9F3A-77C1-0B2E", "🌳🚀"])
def test_text_that_is_dense_in_tokens_comes_in_smaller_parts(line):
    """A digit, capital or mark is near one token, and an emoji two."""
    parts = all_parts(page("\n".join([line] * 4000)), 30000)
    tokens = [len(re.findall(r"[^a-z\s]", part)) + len(re.findall("[🌳🚀]", part)) for part in parts]
    assert 6500 < max(tokens) <= 30000 // 3


def test_a_part_that_starts_deep_in_a_thread_reopens_the_list():
    replies = "\n\n".join(f"    - **user{n}**\n\n      {'word ' * 50}" for n in range(60))
    parts = all_parts(page(f"- **ann**\n\n  - **bob**\n\n{replies}"), 5000)
    assert len(parts) > 2
    assert all(re.search(r"\n\n(- ){2,3}\(continued\)\n\n    ", part) for part in parts[1:])
    code = "\n\n".join(f"    call({n})" for n in range(900))
    assert "(continued)" not in "".join(all_parts(page(f"Run:\n\n{code}"), 5000))
