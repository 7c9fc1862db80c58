"""While `expand` clicks, and until its page is gone, nothing but GET and HEAD reaches the site."""

import time

import pytest

from tests.support.chain import wait_until
from tests.support.rendering import INTRO, NEVER, ask, script, serve
from tests.support.site import Reply

FOLD = """<button id=fold aria-expanded=false>Details</button><div id=panel></div><script>
const post = (path, more) => fetch(path, {method: 'POST', body: 'x', ...more}).catch(() => {});
fold.onclick = async () => {
  fold.ariaExpanded = 'true';
  for (const attempt of attempts) try { attempt() } catch {}
  await new Promise((resolve) => setTimeout(resolve, 400));
  panel.textContent = await (await fetch('/text')).text();
};</script>"""
TEXT = "The ferry runs all winter."
WORKER = "setInterval(() => fetch('/write', {method: 'POST'}).catch(() => {}), 20); postMessage(1)"
SERVICE_WORKER = """oninstall = () => skipWaiting(); onactivate = (event) => event.waitUntil(clients.claim());
const write = () => fetch('/write', {method: 'POST'}).catch(() => {});
onmessage = write;
onfetch = (event) => { if (event.request.url.endsWith('/text')) write();
    event.respondWith(fetch(event.request)) }"""
CONTROLLED = """navigator.serviceWorker.register('/sw.js'); const wait = setInterval(() => {
  if (navigator.serviceWorker.controller) { clearInterval(wait); fetch('/controlled') } }, 20);"""
WAYS_OUT = {
    "fetch": "[() => post('/write'), () => fetch(new Request('/write', {method: 'POST'})).catch(() => {})]",
    "other methods": "['PUT', 'PATCH', 'DELETE', 'OPTIONS', 'PURGE'].map((method) => () => "
    "post('/write', {method}))",
    "xhr": "[() => { const x = new XMLHttpRequest(); x.open('POST', '/write'); x.send('x') }]",
    "beacon": "[() => navigator.sendBeacon('/write', 'x')]",
    "form": "[() => form.submit(), () => form.requestSubmit()]",
    "form in a frame": "[() => { form.target = 'sink'; form.submit() }]",
    "new frame": "[() => document.body.appendChild(document.createElement('iframe')).contentWindow"
    ".fetch(origin + '/write', {method: 'POST'})]",
    "frame that loads": "[() => sink.location = '/talker']",
    "new worker": "[() => new Worker('/worker.js')]",
    "new shared worker": "[() => new SharedWorker('/worker.js')]",
    "new service worker": "[() => navigator.serviceWorker.register('/worker.js')]",
    "on leaving": "['pagehide', 'unload', 'visibilitychange'].map((type) => () => "
    "addEventListener(type, () => {"
    " post('/write', {keepalive: true}); navigator.sendBeacon('/write') }, true))",
    "later": "[() => setInterval(() => post('/write'), 5), () => fetchLater('/write', {method: 'POST'})]",
}


def pages(attempts, setup=""):
    extras = "<form id=form method=post action=/write></form><iframe name=sink hidden></iframe>"
    return {
        "/": f"{INTRO}{extras}{FOLD}<script>{setup}; const attempts = {attempts}</script>",
        "/text": TEXT,
        "/talker": "<script>onpagehide = () => fetch('/write', {method: 'POST', keepalive: true})</script>",
        "/worker.js": script(WORKER),
        "/sw.js": script(SERVICE_WORKER),
    }


def expand(chain, *urls):
    outcomes = ask(chain, [{"op": "render", "url": url, "waitFor": None, "expand": True} for url in urls], 4)
    wait_until(lambda: not any(tab["url"] in urls for tab in chain.tabs()), what="the tabs' closing")
    time.sleep(0.5)  # for what a closing page sends
    return outcomes


def writes(chain, url):
    return [seen.method for seen in chain.site.seen(url + "write")]


@pytest.fixture(scope="module")
def attempted(chain):
    urls = [serve(chain, f"seal {name}", pages(attempts)) for name, attempts in WAYS_OUT.items()]
    return dict(zip(WAYS_OUT, zip(urls, expand(chain, *urls))))


@pytest.mark.parametrize("name", WAYS_OUT)
def test_a_click_sends_nothing_that_writes(chain, attempted, name):
    url, outcome = attempted[name]
    assert TEXT in outcome.text
    assert writes(chain, url) == []


def test_the_reply_says_what_was_stopped(attempted):
    assert any("any answer to 2 requests" in note for note in attempted["fetch"][1].notes)


def test_without_expand_the_same_page_can_write(chain):
    url = serve(chain, "unsealed", pages(WAYS_OUT["other methods"], "setTimeout(() => fold.click())"))
    ask(chain, [{"op": "render", "url": url, "waitFor": None}])
    wait_until(lambda: len(writes(chain, url)) == 5)


FRAMES = {
    "sandboxed": "<iframe sandbox src=/text></iframe><iframe sandbox srcdoc=Quiet></iframe>",
    "inline": "<iframe src='data:text/html,Inline'></iframe>"
    "<iframe sandbox=allow-scripts srcdoc=Loud></iframe>",
    "refused": "<iframe src=/refusing></iframe><iframe src=https://nowhere.invalid/></iframe>",
    "never loading": "<iframe hidden src=/never></iframe><iframe hidden loading=lazy src=/text></iframe>",
}


@pytest.mark.parametrize("name", FRAMES)
def test_a_page_with_odd_frames_can_be_sealed(chain, name):
    site = pages(WAYS_OUT["fetch"])
    site["/"] += FRAMES[name]
    site["/refusing"] = Reply("No", headers={"X-Frame-Options": "DENY"})
    site["/never"] = Reply(delay=NEVER)
    url = serve(chain, f"seal frames {name}", site)
    (outcome,) = expand(chain, url)
    assert f"{TEXT}</div><" in outcome.html.partition('id="panel">')[2][:40], (outcome.error, outcome.notes)
    assert writes(chain, url) == []


def test_the_users_own_tab_can_still_write(chain):
    site = pages(f"{WAYS_OUT['on leaving']}.concat({WAYS_OUT['frame that loads']})")
    site["/mine"] = "<script>setInterval(() => fetch('/saved', {method: 'POST'}), 30)</script>"

    def text_once_saved(_):
        before = len(chain.site.seen(url + "saved"))
        wait_until(lambda: len(chain.site.seen(url + "saved")) > before + 1, 5)
        return Reply(TEXT)

    url = serve(chain, "seal beside the user", {**site, "/text": text_once_saved})
    tab = chain.browser.open_tab(url + "mine")
    wait_until(lambda: chain.site.seen(url + "saved"))
    (outcome,) = expand(chain, url)
    chain.browser.close_tab(tab)
    assert TEXT in outcome.text
    assert writes(chain, url) == []


def test_a_service_worker_cannot_write_for_the_page(chain):
    attempts = "[() => post('/write'), () => navigator.serviceWorker.controller.postMessage(1)]"
    url = serve(chain, "seal service worker", pages(attempts, CONTROLLED))
    tab = chain.browser.open_tab(url)
    wait_until(lambda: chain.site.seen(url + "controlled"))
    (shared,) = ask(chain, [{"op": "render", "url": url, "waitFor": None, "expand": True}])
    chain.browser.close_tab(tab)
    assert TEXT not in shared.text
    assert any("shares this site's service worker" in note for note in shared.notes)
    wait_until(lambda: not any(tab["url"] == url for tab in chain.tabs()))
    (alone,) = expand(chain, url)
    assert TEXT in alone.text
    assert writes(chain, url) == []


def test_no_websocket_message_leaves(chain):
    socket = chain.site.page("http://socket.test/", Reply(status=101))

    def messages():
        return [seen.body for seen in chain.site.seen(socket) if seen.method == "MESSAGE"]

    connect = """const open = (name) => { const s = new WebSocket('ws://socket.test/'); s.onopen = () =>
    s.send(name); return s };"""
    relay = "const s = open('hello'), pass = () => s.send('write');"
    setup = f"""{{ {connect} window.connect = open }} const own = connect('hello'), send = own.send.bind(own);
    const worker = new Worker('/relay.js'), shared = new SharedWorker('/relay.js');
    fetch('/ready').then(() => {{}})"""
    attempts = """[() => own.send('write'), () => send('write'), () => connect('write'), () =>
    worker.postMessage(1),
    () => shared.port.postMessage(1), () => frames[1].postMessage('go', '*'), () =>
    new Worker('/relay.js?late'),
    () => new BroadcastChannel('all').postMessage(1)]"""
    site = pages(attempts, setup)
    site["/"] += "<iframe src=http://seal-frame.test/></iframe>"
    site["/relay.js"] = script(
        f"{connect}{relay} onmessage = new BroadcastChannel('all').onmessage = pass;"
        "self.onconnect = ({ports}) => ports[0].onmessage = pass"
    )
    site["/ready"] = lambda _: Reply(str(wait_until(lambda: len(messages()) == 4)))
    frame = f"""<p>A frame of another site.<script>{{ {connect}{relay} onmessage = ({{data}}) =>
    data === 'go' && pass() }}</script>"""
    chain.site.page("http://seal-frame.test/", frame)
    url = serve(chain, "", {f"http://seal-sockets.test{path}": body for path, body in site.items()})
    (outcome,) = expand(chain, url)
    assert TEXT in outcome.text
    assert messages() == [b"hello"] * 4
    assert any("that expand stopped" in note for note in outcome.notes)
