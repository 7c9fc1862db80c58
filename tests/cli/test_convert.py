import base64
import gzip
import json
import subprocess
import sys

import pytest

from tests.support.shared import ROOT
from tests.support.site import Reply, Site, article, redirect
from web2md.core.limits import MAX_PAGE_BYTES


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_a_url_is_read_directly_when_nothing_is_installed(cli, site):
    done = cli("convert", site.page(site.local("/a"), article("Orchard")))
    assert done.returncode == 0
    assert done.stdout.startswith(f"# Orchard\n\nSource: {site.local('/a')}\nWords: 37 · Reading time: 1 min")
    assert done.stdout.count("# Orchard") == 1
    assert "Reading directly" in done.stderr


def test_browser_is_never_silently_replaced(cli, site):
    done = cli("convert", "--browser", site.page(site.local("/a"), article("Orchard")))
    assert (done.returncode, done.stdout, site.requests) == (1, "", [])
    assert done.stderr.startswith("Agent connection error")


def test_results_keep_their_order_and_one_failure_costs_no_other(cli, site, tmp_path):
    (tmp_path / "saved.html").write_text(article("Saved"))
    slow = site.page(site.local("/slow"), article("Slow"), delay=0.3)
    done = cli(
        "convert",
        slow,
        "missing.html",
        "--json",
        "saved.html",
        site.local("/gone"),
        "-",
        stdin=b"<p>Piped</p>",
    )
    assert done.returncode == 1
    summary = [record["error"]["code"] if "error" in record else record["via"] for record in records(done)]
    assert summary == ["direct", "file_error", "file", "http_error", "file"]


def test_links_stay_as_written_without_a_base(cli):
    html = b'<p>See <a href="../b">this</a></p>'
    assert "[this](../b)" in cli("convert", "-", stdin=html).stdout
    assert "(https://x.test/b)" in cli("convert", "-", "--url", "x.test/a/", stdin=html).stdout


def test_japanese_is_counted_by_characters(cli):
    (record,) = records(cli("convert", "-", "--json", stdin="<p>今日は晴れ。Python です</p>".encode()))
    assert record["words"] == 8


def test_a_list_as_a_spreadsheet_saves_it(cli, site, tmp_path):
    first, second = (site.page(site.local(f"/{name}"), article(name)) for name in ("one", "two"))
    (tmp_path / "list.txt").write_bytes(
        f'URL\r\n"{first}",\r\n\r\n# later\r\n- {second}\r\n'.encode("utf-16")
    )
    assert [record["title"] for record in records(cli("convert", "--json", "--list", "list.txt"))] == [
        "one",
        "two",
    ]


def test_a_folder_and_a_single_file_archive(cli, tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages" / "a.html").write_text(article("Plain"))
    (tmp_path / "pages" / "b.mhtml").write_text(
        'From: <Saved by Blink>\nContent-Type: multipart/related; boundary="B"\n\n--B\n'
        "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n"
        "Content-Location: https://x.test/\n\n"
        '<p>Caf=C3=A9 <a href=3D"/m">menu</a></p>\n--B--\n'
    )
    plain, archive = records(cli("convert", "--json", "pages"))
    assert (plain["title"], archive["markdown"].strip()) == ("Plain", "Café [menu](https://x.test/m)")


def test_redirects_gzip_and_the_declared_charset(cli, site):
    body = gzip.compress(article("果樹園", "冬に枝を切る。").encode("cp932"))
    site.page(
        site.local("/new"), body, type="text/html; charset=Shift_JIS", headers={"Content-Encoding": "gzip"}
    )
    (record,) = records(cli("convert", "--json", site.page(site.local("/old"), redirect("/new", 308))))
    assert (record["title"], record["url"]) == ("果樹園", site.local("/new"))


def test_credentials_go_to_their_own_origin_and_are_never_shown(cli, site):
    elsewhere = site.page(f"http://localhost:{site.port}/end", article("End"))
    start = site.page(site.local("/start"), redirect(elsewhere))
    done = cli("convert", "--json", start.replace("//", "//me:hunter2@"))
    sent = [request.headers.get("authorization") for request in site.requests]
    assert sent == ["Basic " + base64.b64encode(b"me:hunter2").decode(), None]
    assert "hunter2" not in done.stdout + done.stderr


def test_a_rate_limit_is_waited_out(cli, site):
    replies = iter([Reply(status=429, headers={"Retry-After": "1"}), Reply(article("At last"))])
    assert "At last" in cli("convert", site.route(site.local("/"), lambda seen: next(replies))).stdout
    assert site.requests[1].time - site.requests[0].time >= 0.99


@pytest.mark.parametrize(
    ("reply", "code"),
    [
        (redirect("file:///etc/hosts"), "network_error"),
        (redirect("/page"), "network_error"),
        (Reply("<p>Half", headers={"Content-Length": "999", "Connection": "close"}), "network_error"),
        (Reply(b"\x1f\x8b broken", headers={"Content-Encoding": "gzip"}), "network_error"),
        (Reply(gzip.compress(bytes(MAX_PAGE_BYTES + 1)), headers={"Content-Encoding": "gzip"}), "too_large"),
        (Reply(b"%PDF-1.7", type="application/pdf"), "extraction_failed"),
        (Reply({"error": "no"}, 500), "http_error"),
        (Reply('<title>App</title><div id="root"></div><script src="app.js"></script>'), "extraction_failed"),
    ],
)
def test_each_direct_failure_has_its_code(cli, site, reply, code):
    (record,) = records(cli("convert", "--json", site.page(site.local("/page"), reply)))
    assert record["error"]["code"] == code


def test_an_untrusted_certificate_is_named(cli, tmp_path):
    site = Site(tmp_path)
    done = cli("convert", f"https://127.0.0.1:{site.tls_port}/")
    site.close()
    assert "Certificate error" in done.stderr


@pytest.mark.parametrize(
    ("body", "content_type", "markdown"),
    [
        ("# Notes\n\n*as is*", "text/markdown", "# Notes\n\n*as is*"),
        ('{"a": "\\u65e5\\\\u65e5"}', "application/ld+json", '```json\n{"a": "日\\\\u65e5"}\n```'),
        ("<a><b/></a>", "application/xml", "```xml\n<a><b/></a>\n```"),
    ],
)
def test_text_formats_are_readable(cli, site, body, content_type, markdown):
    (record,) = records(cli("convert", "--json", site.page(site.local("/f"), body, type=content_type)))
    assert record["markdown"].strip() == markdown


def test_an_oversized_file_is_refused(cli, tmp_path):
    with (tmp_path / "huge.html").open("wb") as file:
        file.truncate(MAX_PAGE_BYTES + 1)
    assert cli("convert", "huge.html").stderr.startswith("Too large")


@pytest.mark.parametrize(
    "listing",
    [
        'title,url\nAlpha,{0}\n"Beta, too",{1}',
        "Reading\nURL;Note\n{0};a\n{1};b",
        "Alpha: {0}\n{1} - Beta",
        "{0},{1}",
    ],
)
def test_a_list_with_more_than_urls_in_it(cli, site, listing):
    urls = [site.page(site.local(f"/{name}"), article(name)) for name in ("one", "two")]
    done = cli("convert", "--json", "--list", "-", stdin=listing.format(*urls).encode())
    assert [record["url"] for record in records(done)] == urls


@pytest.mark.parametrize(
    ("body", "expected"),
    [("a;b\n1,5;2,5", "| 1,5 | 2,5 |"), ("sep=|\na|b\n1|2", "| 1 | 2 |"), ('a,b\n1,"5 inch\n2,x', "```csv")],
)
def test_csv_is_a_table_only_where_it_reads_as_one(cli, site, body, expected):
    assert expected in cli("convert", site.page(site.local("/f"), body, type="text/csv")).stdout


def test_a_meta_refresh_is_followed_without_a_browser(cli, site):
    site.page(site.local("/real"), article("Real"))
    stub = site.page(site.local("/stub"), '<meta http-equiv=refresh content="0;url=real"><p>Moved.</p>')
    assert cli("convert", stub).stdout.startswith("# Real")


def test_text_in_an_undeclared_charset_is_flagged(cli):
    assert "Note: 1 characters" in cli("convert", "-", stdin="<p>José</p>".encode("cp1252")).stdout


def test_long_work_shows_progress_on_a_terminal_alone(cli, site):
    pty = pytest.importorskip("pty")
    arguments = ["convert", "--direct", site.page(site.local("/"), article("Slow"), delay=1.5)]
    screen, terminal = pty.openpty()
    with open(screen, "rb", buffering=0) as shown, open(terminal, "wb") as stderr:
        command = [sys.executable, ROOT / "web2md_bridge.py", *arguments]
        assert subprocess.check_output(command, stderr=stderr).startswith(b"# Slow")
        stderr.write(b"end")
        stderr.flush()
        assert b"\rConverting: 0 of 1 done" in shown.read(4096)
    assert cli(*arguments).stderr == ""


def test_converting_a_file_does_not_load_the_history(cli, monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    imports = cli("convert", "-", stdin=article("Orchard").encode()).stderr
    assert "web2md.service.keeping" in imports
    assert "sqlite3" not in imports
