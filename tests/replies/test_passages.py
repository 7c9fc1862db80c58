import pytest

from tests.support.replies import page
from web2md.replies.compose import page_reply
from web2md.text.words import count_words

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
    shown = "Clean the saws. A ladder helps. Oil each Saw and each ladder with this: ```sh oil --all"
    left_out = count_words(GUIDE.document.markdown) - len(shown.split())
    assert f"2 of 2 matching passages, best first; {left_out} words left out" in text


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
    assert f" of {count} matching" in text


def test_a_heading_over_the_whole_page_does_not_make_it_all_match():
    sections = "\n\n".join(f"## Step {n}\n\nDo this." for n in range(9))
    assert "1 of 1 matching" in page_reply(page(f"# Plum guide\n\n{sections} Pick a plum."), 30000, "plum")
