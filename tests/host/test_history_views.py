"""The dashboard's list and changes, as the host works them out."""

import pytest

from tests.support.history import save
from web2md.host import history_views


@pytest.mark.parametrize("limit", [1, 2, 3, 40])
def test_each_crawl_is_listed_once_in_its_place(limit):
    names = ["c0", "a", "b", "c1", "c2", "d", "e", "c3"]
    for name in names:
        for number in range(len(name)):
            save(f"Text {number}", name, crawl=name * (len(name) > 1))
    rows, offset = [], 0
    while offset is not None:
        found = history_views.search("", "", "", offset, limit)
        rows, offset = rows + found["rows"], found["next"]
    assert [row.get("title") or row["url"] for row in rows] == names[::-1]


def test_changes_mark_the_words_and_count_what_they_leave_out():
    url = "https://a.test/"
    save("A box costs 10 euros.\n\n価格は百円です。", "Old", url)
    more = "\n\nKept\n\n## More\n\n" + "\n".join(map(str, range(3000)))
    changed = history_views.changes(save("A box costs 12 euros.\n\n価格は千円です。", "New", url).document.id)
    title, top = changed["places"]
    assert (title["kind"], top["kind"], changed["left_out"]) == ("title", "top", 0)
    assert [(sign, pieces[1::2]) for sign, (pieces,) in top["lines"]] == list(
        zip("-+-+", (["10"], ["12"], ["百"], ["千"]))
    )
    assert "".join(top["lines"][1][1][0]) == "A box costs 12 euros."
    longer = save(
        f"A box costs 12 euros.\n\n価格は千円です。{more}", "New", url, notes=["Not read: a frame."]
    )
    changed = history_views.changes(longer.document.id)
    assert (changed["left_out"], changed["doubts"]) == (1002, ["not_read"])


def test_a_changed_row_is_cells_beside_its_counterpart_though_others_came_and_went():
    url, head = "https://a.test/", "| Fruit | Price | Note |\n| --- | --- | --- |\n"
    save(head + "| Damsons of Kent | 7 | sold out |\n| Plums | 10 | a\\|b |", url=url)
    rows = "| Figs | 3 | |\n| Plums | 12 | a\\|b |\n| Pears | 4 | |"
    (place,) = history_views.changes(save(head + rows, url=url).document.id)["places"]
    assert place["columns"] == ["Fruit", "Price", "Note"]
    assert [sign + ",".join(map("*".join, cells)) for sign, cells in place["lines"]] == [
        *["-Damsons of Kent,7,sold out", "+Figs,3,"],
        *["-Plums,*10*,a|b", "+Plums,*12*,a|b", "+Pears,4,"],
    ]


def test_every_version_is_listed():
    ids = [save(f"Price {number}", url="https://a.test/").document.id for number in range(510)]
    assert [version["id"] for version in history_views.read(ids[0])["versions"]] == ids[::-1]
