import random

import pytest

from web2md.core.errors import BridgeError
from web2md.core.urls import label, normalize_url


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        ("example.com", "https://example.com/"),
        ("  <https://Example.COM/Path?Q=1#Top>\n", "https://example.com/Path?Q=1#Top"),
        ("HTTPS://EXAMPLE.COM:443", "https://example.com/"),
        ("“https://example.com/a b”", "https://example.com/a%20b"),
        ("[docs](https://example.com/a_(b))", "https://example.com/a_(b)"),
        ("\ufeffexample.com?x=1", "https://example.com/?x=1"),
        ("//example.com/a%2Fb", "https://example.com/a%2Fb"),
        ("https:\\\\example.com\\a?b=\\", "https://example.com/a?b=%5C"),
        ("https://例え。テスト/日本", "https://xn--r8jz45g.xn--zckzah/%E6%97%A5%E6%9C%AC"),
        ("faß.de", "https://xn--fa-hia.de/"),
        ("localhost:3000/app", "http://localhost:3000/app"),
        ("wiki:8080", "http://wiki:8080/"),
        ("example.com:8443/x", "https://example.com:8443/x"),
        ("http://wiki/page", "http://wiki/page"),
        ("127.0.0.1:8000", "http://127.0.0.1:8000/"),
        ("http://0x7f.1/", "http://127.0.0.1/"),
        ("http://2130706433/", "http://127.0.0.1/"),
        ("http://[0:0::1]:81/", "http://[::1]:81/"),
        ("https://me:p@ss@example.com/", "https://me:p%40ss@example.com/"),
        ("example.com/go?to=https://other.example/", "https://example.com/go?to=https://other.example/"),
    ],
)
def test_urls_as_people_paste_them(pasted, url):
    assert normalize_url(pasted) == url


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("  ", "empty"),
        ("not a url", "not a web address"),
        ("hello", "Begin it with http"),
        ("me@example.com", "not a web address"),
        ("file:///etc/hosts", "not file:"),
        ("JavaScript:alert(1)", "not javascript:"),
        ("chrome://settings", "not chrome:"),
        ("https://", "not a web address"),
        ("/just/a/path", "names no host"),
        ("https://example.com:99999/", "not a web address"),
        ("https://1.2.3.999/", "not a web address"),
        ("https://a.example https://b.example", "more than one"),
        pytest.param("https://example.com/" + "a" * 40_000, "longer than", id="long"),
    ],
)
def test_what_is_not_a_url_is_refused_with_its_cause(pasted, cause):
    with pytest.raises(BridgeError, match=cause) as caught:
        normalize_url(pasted)
    assert caught.value.code == "invalid_url"


@pytest.mark.parametrize(
    "pasted", ["https://me:hunter2@bad host/", "me:hunter2@host.example", "ftp://me:hunter2@h"]
)
def test_a_password_is_never_shown(pasted):
    with pytest.raises(BridgeError) as caught:
        normalize_url(pasted)
    assert "hunter2" not in str(caught.value) + label(pasted)


def test_any_text_gives_a_stable_url_or_a_refusal():
    generator = random.Random(1)
    pieces = [
        "http://",
        "a",
        "b.c",
        "1",
        "0x",
        ".",
        ":",
        "/",
        "\\",
        "@",
        "[",
        "]",
        "::1",
        "%",
        "?",
        "#",
        " ",
        "é",
    ]
    pieces += ["\ud800", "\0", "<", ">", "／", "%2f"]
    accepted = 0
    for _ in range(5000):
        try:
            url = normalize_url("".join(generator.choices(pieces, k=generator.randint(1, 7))))
        except BridgeError:
            continue
        accepted += 1
        assert url.isascii()
        assert normalize_url(url) == url
    assert accepted > 100
