"""The main job, through the installed host and the real extension."""

import re

from tests.support.chain import wait_until
from tests.support.site import Reply, article, redirect

LOGIN = "<title>Sign in</title><form><input name=user><input type=password><button>Sign in</button></form>"


def test_the_console_shows_three_lines_in_order(chain):
    assert re.findall(r'"\[Web2MD\] ([^"]*)"', chain.browser.console())[:3] == [
        "Service worker started",
        "Connected to native host",
        f"Native host TCP relay ready on port {chain.port}",
    ]


def test_a_page_behind_a_login(chain):
    site = chain.site
    site.page("https://intranet.test/login", LOGIN)
    cookie = {"Set-Cookie": "session=s3; HttpOnly; Secure; SameSite=Strict"}
    site.page("https://intranet.test/signed-in", article("Welcome"), headers=cookie)
    url = site.route(
        "https://intranet.test/plan",
        lambda seen: Reply(article("The plan")) if seen.headers.get("cookie") else redirect("/login?next=1"),
    )
    refused = chain.convert(url)
    assert refused.is_error
    assert refused.text.startswith(
        "Login required: the site shows a sign-in page at https://intranet.test/login."
    )

    tab = chain.browser.open_tab("https://intranet.test/signed-in")
    wait_until(lambda: any(tab["title"] == "Welcome" for tab in chain.tabs()))
    chain.browser.close_tab(tab)
    assert chain.convert(url).text.startswith(
        f"# The plan\n\nSource: {url}\nWords: 38 · Reading time: 1 min · Via: tab"
    )


def test_a_page_drawn_by_a_script_at_a_pasted_url(chain):
    chain.site.page("https://xn--r8jz45g.test/api", {"text": "Drawn after the page had loaded."})
    script = "fetch('/api').then(r => r.json()).then(j => app.textContent = j.text)"
    chain.site.page("https://xn--r8jz45g.test/%E6%97%A5", f"<p id=app></p><script>{script}</script>")
    assert "Drawn after the page had loaded." in chain.convert(" <例え.TEST/日> ").text


def test_four_megabytes_of_japanese_arrive_whole(chain):
    paragraphs = [f"第{n}段。" + "果樹園の木は、冬の終わりに枝を切りそろえる。" * 10 for n in range(6200)]
    html = "<title>長い</title><main>" + "".join(f"<p>{text}</p>" for text in paragraphs)
    assert len(html.encode()) > 4_000_000
    (record,) = chain.read(chain.site.page("https://long.test/", html))
    assert record["markdown"].split() == paragraphs


def test_a_batch_of_fifty_with_one_failure(chain):
    urls = [chain.site.page(f"https://batch{n % 7}.test/{n}", article(f"Page {n}")) for n in range(50)]
    urls[20] = "https://batch0.test/gone"
    chain.mcp.progress()
    result = chain.mcp.call("agent_batch_convert", urls=urls)
    assert re.findall(r"^# Page (\d+)$", result.text, re.MULTILINE) == [str(n) for n in range(50) if n != 20]
    assert "answered 404 Not Found" in result.text
    assert "49 of 50 converted" in result.text
    assert [note["progress"] for note in chain.mcp.progress()] == list(range(1, 51))
    wait_until(lambda: len(chain.tabs()) == 1, what="closing of idle tabs")


def test_cancelling_a_call_closes_its_tab(chain):
    url = chain.site.page("https://stuck.test/cancelled", article("Late"), delay=60)
    wait_until(lambda: len(chain.tabs()) == 1)
    call = chain.mcp.start_call("agent_convert", url=url)
    wait_until(lambda: chain.site.seen(url))
    assert len(chain.tabs()) > 1
    chain.mcp.cancel(call)
    wait_until(lambda: len(chain.tabs()) == 1, 8, "closing of the tab")


def test_a_closed_browser_is_an_error_and_the_server_lives(own_chain):
    own_chain.browser.stop()
    result = own_chain.convert("https://any.test/")
    assert result.is_error
    assert result.text.startswith("Agent connection error")
    own_chain.start_browser()
    assert not own_chain.convert(own_chain.site.page("https://any.test/", article("Back"))).is_error
