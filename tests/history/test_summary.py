from tests.support.history import save, titles
from web2md.core.document import Document
from web2md.history import History
from web2md.history.summary import summary_and_tags


def test_the_summary_of_a_table_has_no_markup():
    save("|Fruit|Price|\n|---|--:|\n|Plum \\| damson|3|", "Prices")
    assert History().search()[0].summary == "Fruit Price Plum | damson 3"


def test_summaries_and_tags_say_who_wrote_them():
    text = "## A\n\nThe [orchard](https://x.test) is pruned in late winter, while trees rest. It is old."
    page_id = save(text, "Pruning").document.id
    (entry,) = History().search()
    assert entry.summary == "The orchard is pruned in late winter, while trees rest."
    assert (entry.tags[0], entry.summary_by, entry.tags_by) == ("pruning", "extracted", "extracted")
    entry = History().annotate(page_id, None, ["#Fruit Trees", "fruit trees", '"q"'])
    assert (entry.tags, entry.summary_by, entry.tags_by) == (
        ["fruit trees", '"q"'],
        "extracted",
        "AI-written",
    )
    assert titles(tag="Fruit Trees") == titles("fruit") == titles("winter", '"q"') == ["Pruning"]
    assert titles(tag="fruit") == []


def test_a_snippet_shows_the_word_itself():
    save("Start at [the shop](https://a.test/art).\n\nWomen in the arts.\n\n設定でパスワードを変更します。")
    assert [History().search(query)[0].snippet for query in ("art", "woman")] == ["Women in the arts."] * 2
    assert titles("パスワードを変更するには？") == ["Title"]


def test_a_summary_keeps_figures_and_drops_markup():
    text = "<!-- page 1 -->\n\nWidget\n======\n\nSee [the docs][d]: 2*3 [sic].\n\n[d]: https://d.test/"
    assert summary_and_tags(Document(text))[0] == "Widget See the docs: 2*3 [sic]."
