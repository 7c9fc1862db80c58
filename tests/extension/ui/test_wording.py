"""Notes, faults and addresses, as a person reads them."""

import json
import random
import re

import pytest

from tests.extension.ui import source_notes
from tests.support.devtools import Page
from web2md.config.settings import load_settings, settings_path
from web2md.core.errors import BridgeError

AGENTS_WORDS = re.compile(
    r"`|\b[Pp]ass\b|\bexpand\b|read_page|agent_|[Aa]sk (again|the user)|\bcall\b|its URL"
)
ENGLISH = re.compile(r"\b[a-z]{2,}\b")
NAMES = re.compile(r"(Load|Show) more|config\.json|#page|example\.com|@\w+|ar5iv|https:[\w./]+|true か false")


@pytest.fixture(scope="module")
def run(chain):
    with Page.dashboard(chain.browser) as page:

        def each(module, function, values, *more):
            call = f"value => module.{function}(value, ...{json.dumps(more)})"
            return [
                page.js(f"import('./{module}.js').then(module => ({call})({json.dumps(value)}))")
                for value in values
            ]

        yield each


def english_in(texts):
    return [text for text in texts if ENGLISH.search(NAMES.sub("", text))]


def test_every_note_in_the_source_has_words_for_a_person(run):
    notes = sorted({*source_notes.python_notes(), *source_notes.extension_notes()})
    assert len(notes) > 100
    japanese, english = (run("wording", "wordNote", notes, language) for language in ("ja", "en"))
    assert english_in(japanese) == [], "add rows to extension/ui/wording/notes.js"
    assert list(filter(AGENTS_WORDS.search, english)) == []
    lacks = [text for text in japanese if text.startswith("未取得: ")]
    assert [text for text in lacks if not text.endswith(("ください。", "計算されます。"))] == []


def test_every_phrase_that_fills_a_note_has_japanese(run):
    phrases = set(source_notes.python_phrases()) - {"missing 7s"}  # footnotes, endnotes or comments
    assert len(phrases) > 40
    notes = [f"Not read: the document's {phrase}." for phrase in sorted(phrases)]
    assert english_in(run("wording", "wordNote", notes, "ja")) == [], "add rows to wording/terms.js"


def test_every_fault_in_the_settings_has_japanese(run):
    causes = list(source_notes.settings_faults())
    assert len(causes) > 4 and english_in(run("wording", "wordFault", causes, "ja")) == []


@pytest.mark.parametrize(
    "content",
    [
        b"{",
        b"",
        b"[]",
        b'{"X": 1}',
        b'{"X": 1, "X": 2}',
        b'{"X": "\x93\xfa"}',
        b"[" * 100_000,
        b'{"deny": ["/"]}',
    ]
    + [json.dumps({name: 0.5}).encode() for name in ("parallel", "history", "deny", "profile")],
    ids=lambda content: ascii(content[:20]),
)
def test_a_real_fault_in_the_settings_is_wholly_japanese(run, content, tmp_path, monkeypatch):
    monkeypatch.setenv("WEB2MD_HOME", str(tmp_path))
    settings_path().write_bytes(content)
    with pytest.raises(BridgeError) as caught:
        load_settings()
    (words,) = run("wording", "wordFault", [caught.value.cause], "ja")
    assert str(settings_path()) in words and "読み書き" not in words
    assert not english_in(
        [re.sub("parallel|history|deny|profile", "", words.replace(str(settings_path()), ""))]
    )


@pytest.mark.parametrize(
    ("note", "language", "opening"),
    [
        (
            "about 300 words of comments and 4 pictures. Pass full to",
            "ja",
            "コメント 300 語、画像 4 点（概数）。ポップ",
        ),
        (
            "about 300 words of comments. Pass full to",
            "en",
            "about 300 words of comments. Choose “Whole page”",
        ),
        (
            "the pictures on pages 1-3, 7 and 2 more. Open the file",
            "ja",
            "1-3, 7 ページとほか 2 ページの画像。",
        ),
        (
            "the document's pictures (2), ink drawings and models (1). Open",
            "ja",
            "文書内の画像（2）、手書きと 3D モデル（1）。",
        ),
        (
            'hidden or filtered rows (2, 5) and columns (B) of sheet "Q1. $1". Pass `full`',
            "ja",
            'シート "Q1. $1" で',
        ),
        (
            "videos and sounds (2) on slides 1, 4. Open the file to see them.",
            "ja",
            "スライド 1, 4 の動画と音声（2）。",
        ),
        (
            'content that loads on a click (2 tabs, 1 "show more" button). Pass',
            "ja",
            "クリックすると読み込まれる内容（タブ 2 個、「",
        ),
        (
            "whatever was still to come. The page was still changing, so it may be incomplete.",
            "ja",
            "読み込み途中の内容（ページが",
        ),
        ("3 of 1,200 comments; the page folds the rest.", "ja", "コメント 1,200 件のうち 3 件（残りは"),
        ("all but 1 rows of a grid. Read the page by its URL", "en", "all but 1 row of a grid. Scroll"),
        ("a frame. Try its own URL: https://a.test/%E6%97%A5", "en", "a frame (https://a.test/日). Open it"),
        ("something of an older release.", "ja", "（英語の原文）something of an older release."),
    ],
)
def test_a_note_keeps_its_facts(run, note, language, opening):
    (words,) = run("wording", "wordNote", [f"Not read: {note}"], language)
    assert words.split(": ", 1)[1].startswith(opening)


def test_a_name_made_to_look_like_nested_phrases_does_not_hang_the_page(run):
    notes = [f"Not read: {words * 200}(x)." for words in ("some the ", "some a, the b and ", "the page (1) ")]
    assert all(words.startswith("未取得") for words in run("wording", "wordNote", notes, "ja"))


def test_an_address_is_decoded_unless_it_could_mislead(run):
    decoded = {"https://u:p@xn--wgv71a119e.jp/%E6%97%A5%E6%9C%AC?q=%C3%A9": "https://日本語.jp/日本?q=é"}
    kept = [
        "https://xn--80ak6aa92e.com/",  # "apple" in Cyrillic
        f"https://bank.{'comノlogin'.encode('idna').decode()}.test/",
        f"https://bank.com.{'ノ日本'.encode('idna').decode()}.test/",
        "https://a.test/%E2%80%AEfdp.exe%E2%80%8B%E3%85%A4%D7%90%E3%80%80%EF%BC%8F%2F%0A%93%FA%E6%97",
        "javascript:%E6%97%A5",
    ]
    assert run("addresses", "readableAddress", [*decoded, *kept]) == [*decoded.values(), *kept]


def test_any_japanese_host_is_decoded(run):
    choose = random.Random(1)
    names = [
        "".join(choose.choices("日本語東京例えばテスト한국123", k=choose.randint(1, 9))) + "店"
        for _ in range(50)
    ]
    addresses = [f"https://{name.encode('idna').decode()}.jp/" for name in names]
    assert run("addresses", "readableAddress", addresses) == [f"https://{name}.jp/" for name in names]


def test_shortened_addresses_stay_distinct(run):
    long = "shared-words-" * 6
    addresses = [f"https://a.test/{long}{a}/{long}{b}/{long}" for a in ("east", "west") for b in "12"]
    (short,) = run("addresses", "shortAddresses", [addresses], 44)
    assert len(set(short)) == 4 and all(each.startswith("a.test/…") and len(each) < 50 for each in short)
