"""The browser reports each kind of work. How long each is waited for is in decision.test.js."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import time

import pytest

from tests.support.rendering import (
    INTRO,
    LATE,
    MENUS,
    NEVER,
    PROSE,
    SHOW,
    render,
    render_cases,
    script,
    serve,
)
from tests.support.site import Reply

GET = "<script>const get = path => fetch(path).then(reply => reply.text())</script>"
START = INTRO + SHOW + GET


def trickle(chunks, gap, **options):
    def body():
        for chunk in chunks:
            yield chunk
            time.sleep(gap)

    return lambda seen: Reply(body(), **options)


def after_intro(source, **files):
    pages = {f"/{name.replace('_', '.')}": body for name, body in files.items()}
    return {"/": f"{START}<script>{source}</script>", **pages}


def ready_on_third_poll():
    answers = iter(["", "", LATE])
    return lambda seen: Reply(next(answers, LATE))


ARRIVING = {
    "slow section behind a spinner": {
        "/": f"{START}<p id=wait>Loading comments…</p><script>get('/a').then(show).then(() => wait.remove())"
        "</script>",
        "/a": Reply(LATE, delay=3.2),
    },
    "timer behind a skeleton": f"{MENUS}<div id=bars class=skeleton style='height:9em'></div>{SHOW}"
    "<script>setTimeout(() => { bars.remove(); show() }, 3200)</script>",
    "figures that replace zeros one by one": f"{INTRO}<p>Open: <b id=a>0</b> Owed: <b id=b>$0.00</b></p>{SHOW}<script>"
    "setTimeout(() => { a.textContent = 12; setTimeout(() => { b.textContent = '$7.50'; show() }, 1800) }, 1800)</script>",
    "figure that counts up": after_intro(
        "show('4711 sold'); const end = Date.now() + 3200; function f(n) {"
        "out.textContent = `${n} sold`; Date.now() < end ? requestAnimationFrame(() => f(n + 1)) : show() }"
        "onload = () => f(0)"
    ),
    "streamed document": {"/": trickle([INTRO + " " * 2000, f"<p>{LATE}</p>"], 3.5)},
    "slow document that is parsed after its last byte": {
        "/": trickle([INTRO + " " * 2000, *" " * 6, f"<script src=/a.js></script><p>{LATE}</p>"], 0.5),
        "/a.js": script("", delay=1.2),
    },
    "one request": {"/": f"{SHOW}{GET}<script>get('/a').then(show)</script>", "/a": Reply(LATE, delay=0.2)},
    "chain": after_intro(
        "get('/a').then(get).then(get).then(show)",
        a=Reply("/b", delay=1.2),
        b=Reply("/c", delay=1.2),
        c=Reply(LATE, delay=1.2),
    ),
    "xhr": after_intro(
        "const x = new XMLHttpRequest(); x.open('GET', '/a'); x.onload = () => show(x.response); x.send()",
        a=Reply(LATE, delay=0.5),
    ),
    "request to another site": {
        **after_intro("get('https://api.elsewhere.test/a').then(show)"),
        "https://api.elsewhere.test/a": Reply(LATE, delay=0.5, headers={"Access-Control-Allow-Origin": "*"}),
    },
    "lazy module": after_intro(
        "import('/a.js').then(module => show(module.text))",
        a_js=script("export { text } from '/b.js'", delay=0.4),
        b_js=script(f"export const text = '{LATE}'", delay=0.4),
    ),
    "widget of another site": {
        "/": f"{START}<script async src=https://widgets.test/w.js></script>",
        "https://widgets.test/w.js": script("show()", delay=0.6),
    },
    "timer": after_intro("setTimeout(show, 1200)"),
    "chained timers": after_intro(
        "let n = 0; (function step() { ++n < 40 ? setTimeout(step, 10) : show() })()"
    ),
    "equal pauses": after_intro(
        "const pause = () => new Promise(go => setTimeout(go, 500)); pause().then(pause).then(pause).then(() => show())"
    ),
    "countdown": after_intro(
        "let n = 4; const t = setInterval(() => { out.textContent = `In ${--n} `; if (!n) clearInterval(t), show() }, 500)"
    ),
    "slow section named like a long poll": {
        "/": f"{INTRO}{GET}<script>(function poll() {{ get('/apollo/watch/7?wait=1').then(t => document.body.append(t)) }})()</script>",
        "/apollo/watch/7": Reply(LATE, delay=4),
    },
    "slow module": after_intro("import('/a.js')", a_js=script("show()", delay=3.2)),
    "slow section once in view": {
        "/": f"{INTRO}<div style='height:9000px'></div>{SHOW}{GET}<script>new IntersectionObserver(([e], o) =>"
        "{ if (e.isIntersecting) { o.disconnect(); get('/a').then(show) } }).observe(out)</script>",
        "/a": Reply(LATE, delay=4),
    },
    "polling": {
        "/": f"{START}<p id=wait>Please wait…</p><script>const poll = setInterval(async () => {{"
        "const text = await get('/a'); if (text) { clearInterval(poll); wait.remove(); show(text) } }, 500)"
        "</script>",
        "/a": ready_on_third_poll(),
    },
    "load event": {
        "/": f"{START}<img src=/big.png><script async src=/slow.js></script>"
        "<script>addEventListener('load', () => show())</script>",
        "/big.png": Reply(delay=NEVER),
        "/slow.js": script("", delay=0.6),
    },
    "image load": after_intro("const image = new Image(); image.onload = () => show(); image.src = '/a.png'"),
    "server-sent events": after_intro(
        "new EventSource('/a').onmessage = event => show(event.data)",
        a=trickle(
            [f"data: {text}\n\n" for text in ("One. ", "Two. ", "Three. ", "Four. ", LATE)],
            0.8,
            type="text/event-stream",
        ),
    ),
    "streamed reply": after_intro(
        "fetch('/a').then(async r => { for await (const t of r.body.pipeThrough(new TextDecoderStream())) show(t) })",
        a=trickle(["First part. ", "Second part. ", LATE], 0.6, type="application/x-ndjson"),
    ),
    "worker": after_intro(
        "const worker = new Worker('/w.js'); worker.onmessage = event => show(event.data); worker.postMessage(0)",
        w_js=script(f"onmessage = () => setTimeout(() => postMessage('{LATE}'), 900)"),
    ),
    "sliced render": after_intro(
        "const { port1, port2 } = new MessageChannel(), end = Date.now() + 500;"
        "port1.onmessage = () => Date.now() < end ? port2.postMessage(0) : show(); port2.postMessage(0)"
    ),
    "database": after_intro("indexedDB.open('notes').onsuccess = () => show()"),
    "message from a frame that is slow to run": {
        "/": f"{START}<iframe hidden src=https://busy.test/></iframe><script>onmessage = e => show(e.data)</script>",
        "https://busy.test/": "<script>for (const end = Date.now() + 350; Date.now() < end; );"
        f"parent.postMessage('{LATE}', '*')</script>",
    },
    "message from a frame": {
        "/": f"{START}<iframe hidden src=https://auth.test/></iframe><script>onmessage = e => show(e.data)</script>",
        "https://auth.test/": Reply(f"<script>parent.postMessage('{LATE}', '*')</script>", delay=0.3),
    },
    "focus": after_intro("addEventListener('focus', () => show())"),
    "deep nesting": after_intro(
        f"let e = out; for (let n = 0; n < 1500; n++) e = e.appendChild(document.createElement('b')); e.append('{LATE}')"
    ),
    "idle callback": after_intro("requestIdleCallback(() => show())"),
    "animation frames": after_intro(
        "let n = 0; (function f() { ++n < 20 ? requestAnimationFrame(f) : show() })()"
    ),
    "visibility state": after_intro("if (document.visibilityState === 'visible' && !document.hidden) show()"),
    "visibilitychange": after_intro("document.addEventListener('visibilitychange', () => show())"),
    "resize observer": after_intro(
        "new ResizeObserver(([e], o) => { if (e.contentRect.width) { o.disconnect(); show() } }).observe(out)"
    ),
    "placeholder until in view": f"<div style='height:3000px'></div><p id=wait>Loading…</p>{SHOW}<script>"
    "new IntersectionObserver(([e]) => { if (e.isIntersecting && !out.textContent) { wait.remove(); show() } })"
    ".observe(out)</script>",
    "scroll position": f"{INTRO}<div style='height:4000px'></div>{SHOW}<div style='height:4000px'></div>"
    "<script>addEventListener('scroll', () => { const { top } = out.getBoundingClientRect();"
    "if (top > 0 && top < innerHeight && !out.textContent) show() })</script>",
    "fade in on view": f"{INTRO}<style>.f {{ opacity: 0; transition: opacity 2s }} .on {{ opacity: 1 }}</style>"
    f"<div style='height:3000px'></div><p class=f id=f>{LATE}</p><script>new IntersectionObserver(([e]) =>"
    "f.classList.toggle('on', e.isIntersecting)).observe(f)</script>",
    "fade in by keyframes": f"{INTRO}<style>@keyframes in {{ to {{ opacity: 1 }} }}</style>"
    f"<p style='opacity:0; animation: in 1s 2s forwards'>{LATE}</p>",
    "end of an animation": f"{START}<style>@keyframes go {{ to {{ opacity: 0 }} }}</style>"
    "<p style='animation: go 1s' onanimationend='show()'>Splash</p>",
    "content visibility": f"{INTRO}<div style='height:9000px'></div>"
    f"<section style='content-visibility:auto'><p style='position:relative;overflow:hidden'>{LATE}</p></section>",
    "late shadow content": after_intro(
        "const root = out.attachShadow({ mode: 'closed' });get('/a').then(text => root.append(text))",
        a=Reply(LATE, delay=0.3),
    ),
    "strict policy": {
        "/": Reply(
            "<div id=out></div><script src=/a.js></script>",
            headers={
                "Content-Security-Policy": "default-src 'none'; script-src 'self'; trusted-types 'none';"
                " require-trusted-types-for 'script'",
                "Cross-Origin-Opener-Policy": "same-origin",
            },
        ),
        "/a.js": script(f"requestAnimationFrame(() => out.append('{LATE}'))"),
    },
    "dialogs": after_intro(
        "onbeforeunload = event => event.preventDefault(); alert(1); confirm(2); prompt(3); print(); show()"
    ),
}

RESTLESS = {
    "stuck image": {"/": f"{INTRO}<img src=/a.png>", "/a.png": Reply(delay=NEVER)},
    "stuck async script": {"/": f"{INTRO}<script async src=/a.js></script>", "/a.js": Reply(delay=NEVER)},
    "stuck blocking script": {"/": f"{INTRO}<script src=/a.js></script>", "/a.js": Reply(delay=NEVER)},
    "stuck frame": {
        "/": f"{INTRO}<iframe src=https://stuck-ad.test/></iframe>",
        "https://stuck-ad.test/": Reply(delay=NEVER),
    },
    "long poll": {
        **after_intro("get('/next/1').then(show)"),
        "/next/1": Reply(delay=NEVER),
        "/second": f"{START}<script>get('/next/2').then(show)</script>",
        "/next/2": Reply(LATE, delay=6),
    },
    "stuck request to another site": {
        "/": f"{INTRO}{GET}<script>get('https://stuck-api.test/a')</script>",
        "https://stuck-api.test/a": Reply(delay=NEVER),
    },
    "stuck body": after_intro(
        "fetch('/a').then(async r => { for await (const part of r.body); })",
        a=trickle([" " * 2000, " "], 9, type="application/x-ndjson"),
    ),
    "request that nothing awaits": {
        "/": f"{INTRO}<script>fetch('/a').catch(() => {{}})</script>",
        "/a": Reply(delay=NEVER),
    },
    "silent stream": after_intro(
        "new EventSource('/a')", a=trickle([":\n\n"] * 40, 0.5, type="text/event-stream")
    ),
    "heartbeat": after_intro("setInterval(() => get('/a?' + Date.now()), 200)", a="ok"),
    "numbered heartbeat": after_intro(
        "let n = 0; (function beat() { get('/beat/' + n++).then(() => setTimeout(beat, 100)) })()"
    ),
    "clock": after_intro("setInterval(() => out.textContent = new Date().toISOString(), 100)"),
    "counter": after_intro("let n = 1; setInterval(() => out.textContent = `${n++} people online`, 5)"),
    "age": after_intro(
        "let n = 0; show('0 s ago'); setInterval(() => out.textContent = `${++n} s ago`, 500)"
    ),
    "monitor whose cells leave zero": after_intro(
        "out.innerHTML = '<b>0</b> '.repeat(99); let n = 0; setInterval(() => out.children[n++].textContent = 3, 400)"
    ),
    "endless count from zero": after_intro(
        "let n = 0; onload = function f() { out.textContent = `${n++} sold`; requestAnimationFrame(f) }"
    ),
    "growing log": after_intro("let n = 0; setInterval(() => show(`tick ${n++} `), 100)"),
    "endless animation": after_intro(
        "(function f(t) { out.style.width = t % 99 + 'px'; requestAnimationFrame(f) })(0)"
    ),
    "ticker": after_intro(
        "const news = ['Rain is due', 'Markets are calm today', 'The bridge is shut']; let n = 0;"
        "setInterval(() => out.textContent = news[n++ % 3], 300)"
    ),
    "reloads to stay current": f"<meta http-equiv=refresh content=5>{INTRO}",
}
EMPTY_FRAME = {
    "empty frame": {
        "/": f"{INTRO}<iframe src=https://stuck-widget.test/></iframe>",
        "https://stuck-widget.test/": f"{SHOW}{GET}<script>get('/a').then(show)</script>",
        "https://stuck-widget.test/a": Reply(delay=NEVER),
    },
}
TO_COME = "Not read: whatever was still to come."
NO_ANSWER = f"{TO_COME} One of the page's requests had no answer yet, so it may be incomplete."
CHANGING = f"{TO_COME} The page was still changing, so it may be incomplete."
NOTES = {
    "stuck async script": [f"{TO_COME} One of the page's scripts had not arrived, so it may be incomplete."],
    "stuck blocking script": [f"{TO_COME} The page never finished loading, so it may be incomplete."],
    "stuck frame": ["Not read: a frame. Try its own URL: https://stuck-ad.test/"],
    "long poll": [NO_ANSWER],
    "stuck request to another site": [NO_ANSWER],
    "stuck body": [NO_ANSWER],
    "growing log": [CHANGING],
    "endless count from zero": [CHANGING],
}


@pytest.fixture(scope="module")
def outcomes(chain):
    return render_cases(chain, {**ARRIVING, **RESTLESS, **EMPTY_FRAME})


@pytest.mark.parametrize("name", ARRIVING)
def test_late_content_is_read(outcomes, name):
    assert LATE in outcomes[name].text
    assert outcomes[name].notes == []


@pytest.mark.parametrize("name", RESTLESS)
def test_a_restless_page_is_read_before_the_deadline_and_says_what_it_lacks(outcomes, name):
    assert "shades the middle of the crown" in outcomes[name].text
    assert outcomes[name].notes == NOTES.get(name, [])  # at the deadline, a note would say so


def test_a_frame_left_empty_by_a_stuck_request_is_reported(outcomes):
    # The frame says so itself, or its parent does if a busy machine makes it late.
    [note] = outcomes["empty frame"].notes
    assert note.startswith((f"{TO_COME} The page was still loading", "Not read: a frame"))


def test_a_long_poll_costs_its_site_one_full_wait(chain, outcomes):
    # A full wait would outlast this page's request.
    second = render(chain, outcomes["long poll"].url + "second")
    assert (LATE in second.text, second.notes) == (False, [NO_ANSWER])


def test_a_script_once_seen_idle_is_still_awaited_by_an_empty_page(chain):
    chain.site.page("https://shared-cdn.test/kit.js", script("if (window.out) show()", delay=0.3))
    tag = "<script async src=https://shared-cdn.test/kit.js></script>"
    assert "orchard" in render(chain, serve(chain, "kit unused", INTRO + tag)).text
    assert LATE in render(chain, serve(chain, "kit used", SHOW + tag)).text


def test_a_script_once_seen_idle_is_still_awaited_where_it_has_a_place_to_fill(chain):
    source = f"document.querySelector('.reviews')?.append('{LATE}')"
    chain.site.page("https://reviews-cdn.test/kit.js", script(source, delay=0.4))
    tag = "<script async src=https://reviews-cdn.test/kit.js></script>"
    assert "orchard" in render(chain, serve(chain, "no reviews", INTRO + tag)).text
    assert LATE in render(chain, serve(chain, "reviews", f"{INTRO}<div class=reviews></div>{tag}")).text


def test_a_page_served_by_its_own_service_worker(chain):
    page = f"{PROSE}{SHOW}<script>name = ''; requestAnimationFrame(() => import('/m.js'))</script>"
    headers = "{ 'content-type': 'text/html', 'cross-origin-opener-policy': 'same-origin' }"
    installer = serve(
        chain,
        "offline app",
        {
            "/": f"{INTRO}<p id=wait>Loading…</p><script>navigator.serviceWorker.register('/sw.js');"
            "navigator.serviceWorker.ready.then(() => wait.remove())</script>",
            "/sw.js": script(
                "onfetch = event => event.respondWith(event.request.mode === 'navigate'"
                f" ? new Response(`{page}`, {{ headers: {headers} }}) : fetch(event.request))"
            ),
            "/m.js": script("fetch('/a').then(reply => reply.text()).then(show)", delay=0.5),
            "/a": Reply(LATE, delay=0.5),
        },
    )
    render(chain, installer)
    outcome = render(chain, installer + "only-offline")
    assert (outcome.status, LATE in outcome.text) == (200, True)


def test_a_selector_is_waited_for_but_not_for_ever(chain):
    late = "const end = Date.now() + 1100; const t = setInterval(() => { if (Date.now() > end) {"
    late += "clearInterval(t); out.className = 'done'; show() } }, 20)"
    assert LATE in render(chain, serve(chain, "selector", after_intro(late)), ".done").text
    unmatched = render(chain, serve(chain, "no selector", START), ".absent")
    assert "orchard" in unmatched.text
    assert unmatched.notes == []
