"""The worker's own POST speaks as the site that it goes to; nobody else's does."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.chain import wait_until
from tests.support.rendering import ask, serve
from tests.support.site import Reply, redirect


def fetch(chain, url, method="POST"):
    body = "{}" if method == "POST" else None
    request = {"op": "fetch", "url": url, "method": method, "headers": {}, "body": body, "cookies": True}
    return ask(chain, [request])[0]


def source_of(chain, url):
    headers = chain.site.seen(url)[-1].headers
    return headers.get("origin"), headers.get("referer")


def test_a_post_carries_the_targets_origin_and_a_get_does_not(chain):
    url = chain.site.page("https://posted.test/api", "ok")
    assert fetch(chain, url).status == 200
    assert source_of(chain, url) == ("https://posted.test", "https://posted.test/")
    fetch(chain, url, "GET")
    assert source_of(chain, url) == (None, None)


def test_a_redirect_to_another_site_is_not_vouched_for(chain):
    other = chain.site.page("https://second-stop.test/api", "ok")
    fetch(chain, chain.site.page("https://first-stop.test/api", redirect(other, 307)))
    assert "stop.test" not in str(source_of(chain, other))


def test_a_users_tab_keeps_its_own_origin_meanwhile(chain):
    slow = chain.site.page("https://busy-api.test/slow", Reply("ok", delay=3))
    theirs = chain.site.page("https://busy-api.test/theirs", "ok")
    page = f"<script>fetch('{theirs}', {{ method: 'POST', mode: 'no-cors' }})</script>"
    with ThreadPoolExecutor() as pool:
        ours = pool.submit(fetch, chain, slow)
        wait_until(lambda: chain.site.seen(slow))
        tab = chain.browser.open_tab(serve(chain, "bystander", page))
        wait_until(lambda: chain.site.seen(theirs))
        assert not ours.done()
    chain.browser.close_tab(tab)
    assert source_of(chain, theirs) == ("https://bystander.test", "https://bystander.test/")
