"""Questions about one page, a batch and many pages."""

import random
import re
import tracemalloc
from pathlib import Path

import pytest

from tests.support.replies import page
from web2md.convert.html import convert_html
from web2md.core.errors import BridgeError
from web2md.replies.best_passages import BestPassages
from web2md.replies.compose import batch_reply, page_reply
from web2md.text.excerpts import around_words, marks_in, shortened
from web2md.text.markdown import with_fences
from web2md.text.question import words_of
from web2md.text.relevance import Finder, likelihood
from web2md.text.size import size_of

HANDLERS = Path("/usr/share/doc/python3.11/html/library/logging.handlers.html")


def orders(numbers, **fields):
    rows = "\n".join(f"| ORD-{number:03} | order shipped |" for number in numbers)
    return page(f"## Orders\n\n| Order | Status |\n| --- | --- |\n{rows}", **fields)


@pytest.mark.skipif(not HANDLERS.exists(), reason="needs Debian's python3.11-doc")
def test_a_real_manual_answers_briefly_under_the_signature():
    converted = convert_html(HANDLERS.read_text("utf-8"), "https://a.test/")
    text = page_reply(page(converted.markdown), 30000, "rotate log file at midnight")
    assert len(text) <= 6200
    assert text.index("TimedRotatingFileHandler(filename, when=") < text.index("Roll over at midnight") < 4000
    assert "SMTPHandler" not in text


@pytest.mark.parametrize(
    "query", ["ORD-017", "status of order ord-017", "\uff2f\uff32\uff24\uff0d\uff10\uff11\uff17"]
)
def test_an_id_gives_its_row_or_none(query):
    assert re.findall(r"\| (ORD-\d+)", page_reply(orders(range(100)), 30000, query)) == ["ORD-017"]
    text = page_reply(orders([*range(17), 170, *range(18, 99)]), 30000, query)
    assert "|" not in text
    assert "Nothing on this page matches" in text


@pytest.mark.parametrize(
    ("present", "absent"), [("WEB-7", "is ticket WEB-0 open"), ("#4007", "ticket #9999")]
)
def test_a_short_key_and_a_numbered_ticket_are_ids(present, absent):
    tickets = page("\n".join(f"- WEB-{number}: an open ticket, #{4000 + number}" for number in range(1, 99)))
    assert re.findall(r"- (WEB-\d+)", page_reply(tickets, 30000, f"open ticket {present}")) == ["WEB-7"]
    assert "- WEB" not in page_reply(tickets, 30000, absent)


def test_a_japanese_question_word_is_not_sought():
    assert [word.spelling for word in words_of("担当は誰で、期限は何\uff1f")] == ["担当", "期限"]


@pytest.mark.parametrize(
    ("query", "has", "lacks"),
    [
        ("pathlib.Path.mkdir", "Call `Path.mkdir()`.", "Call `os.mkdir()` on a path."),
        ("UTF-8", "Save it as utf8.", "Save it as UTF-16, in 8 files."),
        ("インタフェース", "インターフェイスかインターフェースです。", "インターンです。"),
        ("v1.2.3", "Fixed in 1.2.3.", "Fixed in 1.2.30, 0.1.2.3 and 1.2, on day 3."),
        ("1.2.3", "Fixed in v1.2.3", "Fixed in 11.2.3"),
        ("os.path.join", "Call `os.path.join()`.", "Join the path, on any OS."),
        ("E1101", "pylint: disable=E1101", "E11010, E 1101"),
        ("log-in", "Please log in.", "A blog."),
        ("login", "The log-in form.", "A log."),
        ("time zone", "The timezone.", "Timber."),
        ("rotating handler", "See TimedRotatingFileHandler.", "A rotor."),
        ("TimedRotatingFileHandler", "A timed rotating file handler.", "A file."),
        ("max_pages", "Set max\\_pages.", "Many pages."),
        ("rotation", "It rotates.", "A rota."),
        ("ログ", "ログファイル", "プログラム"),
        ("サーバー", "サーバの設定", "サービス"),
        ("データベース", "データベースの話", "データとベース"),
    ],
)
def test_what_a_word_meets(query, has, lacks):
    assert has in page_reply(page(has), 30000, query)
    assert "Nothing on this page matches" in page_reply(page(lacks), 30000, query)


def test_words_that_the_page_lacks_are_named_first():
    text = page_reply(page("Prune plums in June."), 30000, "When do I prune Quinces?")
    assert "\n\nNot on this page: Quinces.\n\n" in text


@pytest.mark.parametrize("budget", [5000, 30000])
def test_the_parts_that_a_reply_names_hold_every_match_once(budget):
    kept, rows, part = orders(range(900)), [], 1
    while part:
        text = page_reply(kept, budget, "shipped", part)
        assert size_of(text) <= budget
        assert len(text) <= 6000
        rows += re.findall(r"ORD-(\d+)", text)
        last, more = part, re.search(r'More: read_page\(id="abcdefgh", query="shipped", part=(\d+)\)', text)
        part = more and int(more[1])
    assert sorted(map(int, rows)) == list(range(900))
    with pytest.raises(BridgeError, match=f"1 to {last}"):
        page_reply(kept, budget, "shipped", last + 1)


def test_a_batch_gives_hits_first_and_all_misses_on_one_line():
    outcomes = [orders(range(20 * n, 20 * n + 20), id=f"id{n}", url=f"https://a.test/{n}") for n in range(4)]
    outcomes[1].document.notes = ["Not read: 3 more pages of the table."]
    text = batch_reply(list("abcde"), [BridgeError("http_error", "404"), *outcomes], 30000, "ORD-077 status")
    assert re.findall(r"\| (ORD-\d+)", text) == ["ORD-077"]
    assert text.index("Id: id3") < text.index("# Failed")
    (line,) = [line for line in text.split("\n") if re.search("id[012]", line)]
    assert "(Id: id0); https://a.test/1 (Id: id1, partly not read); https://a.test/2 (Id: id2)" in line
    assert "could be in what was not read" in line


def test_the_best_passages_of_many_pages_come_with_their_source():
    best = BestPassages("How many days of holiday do I get?")
    best.add(page("- [Holiday days](/holiday)\n- [Desks](/desks)", id="contents").document)
    best.add(page("Desks are shared.", id="desks").document)
    best.add(page("## Holiday\n\nStaff have 25 days.", id="holiday", url="https://a.test/h").document)
    text = best.text(5000)
    assert text.startswith("# T\nSource: https://a.test/h · Id: holiday\n\n## Holiday\n\nStaff have 25 days.")
    assert "desks" not in text.replace("/desks", "")
    assert BestPassages("zebra").text(5000).startswith('Nothing on the pages read matches "zebra".')


def test_memory_does_not_grow_with_the_pages():
    best, sizes = BestPassages("plum"), []
    tracemalloc.start()
    for number in range(600):
        best.add(page("\n\n".join(f"A plum, {number % 9}. " * 5 for _ in range(10))).document)
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert max(sizes[300:]) < 1.3 * max(sizes[:300])


def test_a_shortened_passage_keeps_its_word_and_leaves_no_code_open():
    generator, finder = random.Random(1), Finder(words_of("quince"))
    for _ in range(200):
        prose, code = (
            ["Other things are said."] * generator.randrange(30),
            ["call()"] * generator.randint(1, 90),
        )
        where = generator.choice([prose, code])
        where.insert(generator.randint(0, len(where)), "A quince.")
        text = shortened(" ".join(prose) + "\n\n```py\n" + "\n".join(code) + "\n```", finder, 200)
        assert "quince" in text
        assert len(text) < 260
        assert not list(with_fences(text.split("\n")))[-1][1]


def test_a_link_is_likelier_the_more_of_the_question_it_has():
    links = ["Holiday pay /hr/holiday-pay", "/hr/holidays.html", "/hr/vacation", "Desks /desks"]
    scores = [likelihood("holiday pay", link) for link in links]
    assert scores == sorted(set(scores), reverse=True)
    assert likelihood("休暇の申請", "/%E4%BC%91%E6%9A%87") > 0 == scores[-1]


def test_the_passages_of_a_section_keep_their_order_after_the_best():
    steps = "Stop the server, and wait for the rest of the mail.\n\nRestart the mail server.\n\nMail server."
    text = page_reply(page(f"## Steps\n\nFirst.\n\n{steps}"), 30000, "restart mail server")
    assert text.index("Restart the") < text.index("Stop the") < text.index("Mail server.")


def test_an_excerpt_starts_with_its_sentence():
    sentence = "You must never, on any of the machines that serve our customers by day or by night, run zap."
    text = "These are some other words. " * 50 + sentence + " More words." * 50
    assert around_words(text, Finder(words_of("zap")), 300).startswith(f"…{sentence}")


def test_a_compound_finds_its_words_and_is_still_said_to_be_absent():
    text = page_reply(page("バックアップを取る。\n\nバックアタックをする。"), 30000, "バックアップソフト")
    assert "バックアップを取る" in text and "アタック" not in text
    assert "Not on this page: バックアップソフト" in text


def test_a_common_synonym_does_not_make_a_word_common():
    text = "## A\n\nA folder.\n\n" + "## B\n\nA directory.\n\n" * 90 + "## C\n\nA mail.\n\n" * 8
    reply = page_reply(page(text), 30000, "mail folder")
    assert reply.split("## ")[1].startswith("A\n\nA folder.")


def test_a_short_table_comes_with_its_caption():
    text = "Intro.\n\n**Table 6: string tests**\n\n| Test | True if |\n| --- | --- |\n| -z | empty |"
    assert "| -z | empty |" in page_reply(page(text), 30000, "string")


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("ガイドを全部消す", ["ガイド", "全部", "消す"]),
        ("最大何日まで", ["最大", "日"]),
        ("名前ではなく説明で", ["名前", "説明"]),
        ("範囲のふちをぼかす", ["範囲", "ふち", "ぼかす"]),
        ("再起動したい", ["再起動"]),
    ],
)
def test_a_japanese_question_is_cut_into_its_words(query, words):
    assert [word.spelling for word in words_of(query)] == words


def test_a_compound_counts_by_how_much_of_it_a_passage_has():
    texts = ["ワークステーションの設定。", "ログの設定。", "ログをローテーションする設定。"]
    counts = [Finder(words_of("ログローテーション")).find(text).counts.get(0, 0) for text in texts]
    assert 0 == counts[0] < counts[1] < counts[2] < 1


@pytest.mark.parametrize("stub", ["Default: `1209600`", "```c\nint cookie_age(int);\n```"])
def test_a_short_opening_comes_with_the_text_under_it(stub):
    text = f"## Setting\n\n{stub}\n\nHow long it lives.\n\nSomething else."
    reply = page_reply(page(text), 30000, "lives")
    assert f"{stub}\n\nHow long it lives." in reply
    assert "Something else" not in reply


def test_a_one_page_copy_of_a_manual_does_not_repeat_a_passage():
    best = BestPassages("quince")
    for target in ("#pears", "https://a.test/pears"):
        best.add(page(f"A quince is like a [pear]({target}). {'It ripens late. ' * 8}", id=target).document)
    assert best.text(5000).count("A quince") == 1


def test_a_name_with_signs_is_marked_as_it_is_written():
    assert marks_in("C, C# and C++", Finder(words_of("c++"))) == ["C++"]
