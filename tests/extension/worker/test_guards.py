"""The guards inside the browser. Link-local and metadata addresses are never loaded."""

import base64
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.chain import Chain, wait_until
from tests.support.devtools import Page
from tests.support.rendering import INTRO, ask, render, serve
from tests.support.site import Reply, article, redirect

OPERATIONS = pytest.mark.parametrize("op", ["render", "fetch"])
ON_THIS_MACHINE = "an address on this machine"


def read(chain, op, url, **fields):
    return ask(chain, [{"op": op, "url": url, "cookies": True, **fields}])[0]


def assert_stopped(chain, outcome, target, reason):
    assert outcome.error.startswith("blocked: ") and reason in outcome.error, outcome
    assert chain.site.seen(target) == []
    assert outcome.seconds < 4


@pytest.fixture(scope="module")
def chain(chromium, tmp_path_factory):
    """A chain of its own, since these tests leave service workers and passwords in the profile."""
    with Chain(tmp_path_factory.mktemp("guards")) as running:
        yield running


@pytest.fixture
def held(chain):
    """Starts a reading that stays under way until the test ends, or calls what this returns."""
    released = threading.Event()

    def hold(op, url):
        chain.site.route(url, lambda seen: Reply(released.wait(14) and article("Held")))
        reading = pool.submit(read, chain, op, url)
        wait_until(lambda: chain.site.seen(url) or reading.done())
        return lambda: (released.set(), reading.result())[1]

    with ThreadPoolExecutor() as pool:
        yield hold
        released.set()


def install_service_worker(chain, name, handler, pages=()):
    page = f"{INTRO}<p id=wait>Loading…</p><script>navigator.serviceWorker.register('/sw.js');"
    page += "navigator.serviceWorker.ready.then(() => wait.remove())</script>"
    worker = Reply(f"onfetch = event => event.respondWith({handler})", type="text/javascript")
    url = serve(chain, name, {"/": page, "/sw.js": worker, **dict(pages)})
    assert "orchard" in render(chain, url).text
    return url


@OPERATIONS
def test_the_host_checks_the_url_itself(chain, op):
    with chain.settings(deny=["denied.test"]):
        target = f"https://denied.test/first-{op}"
        assert_stopped(chain, read(chain, op, target), target, "denied.test is on the deny list")
        target = f"http://localhost/first-{op}"
        assert_stopped(chain, read(chain, op, target, asked="https://a.test/"), target, ON_THIS_MACHINE)


@OPERATIONS
@pytest.mark.parametrize("host", ["denied.test", "a.DENIED.test", "denied.test."])
def test_a_redirect_to_a_denied_host_is_never_requested(chain, op, host):
    target = f"https://{host}/target"
    url = chain.site.page("https://hop.test/", redirect("/again", 307))
    chain.site.page("https://hop.test/again", redirect(target))
    with chain.settings(deny=[*(f"host{n}.test" for n in range(800)), "denied.test"]):
        assert_stopped(chain, read(chain, op, url), target, "denied.test is on the deny list")


@pytest.mark.parametrize("host", ["denied.test", "127.0.0.1"])
def test_credentials_do_not_disguise_a_host(chain, host):
    target = f"http://hop.test:pw@{host}/disguised"
    url = chain.site.page("http://hop.test/", redirect(target))
    with chain.settings(deny=["denied.test"]):
        assert_stopped(chain, render(chain, url), target, host)
        # The browser itself ends a fetch at such a redirect, without saying where it led.
        assert read(chain, "fetch", url).error.startswith("network_error")
    assert chain.site.seen(target) == []


@pytest.mark.parametrize(
    "page",
    [
        redirect("https://outside.test/"),
        Reply(INTRO, headers={"Refresh": "0;url=https://outside.test/"}),
        '<meta http-equiv=refresh content="0;url=https://outside.test/">',
        f"{INTRO}<script>location.replace('https://outside.test/')</script>",
        "<form method=post action=https://outside.test/></form><script>document.forms[0].submit()</script>",
    ],
)
def test_no_kind_of_redirect_leaves_the_allow_list(chain, page):
    with chain.settings(allow=["inside.test"]):
        outcome = render(chain, serve(chain, "inside", page))
    assert_stopped(chain, outcome, "https://outside.test", "outside.test is not on the allow list")


@OPERATIONS
def test_a_cached_redirect_meets_the_lists_of_the_moment(chain, op):
    target = chain.site.page(
        f"http://later-{op}.test/", article("Later"), headers={"Cache-Control": "no-store"}
    )
    url = chain.site.page(
        f"http://moved.test/{op}", redirect(target, 301, **{"Cache-Control": "max-age=600"})
    )
    assert read(chain, op, url).url == target
    with chain.settings(allow=["moved.test"]):
        assert "is not on the allow list" in read(chain, op, url).error
    assert (len(chain.site.seen(url)), len(chain.site.seen(target))) == (1, 1)
    assert read(chain, op, url).url == target


def test_a_page_loads_data_from_outside_the_allow_list_but_nothing_denied(chain):
    loads = """<script src=https://HOST/script></script><link rel=stylesheet href=https://HOST/style>
        <script>fetch('https://HOST/data').catch(() => {}); new WebSocket('wss://HOST/socket');
        new Worker(URL.createObjectURL(new Blob(["fetch('https://HOST/worker')"])))</script>"""
    page = INTRO + loads.replace("HOST", "no-loads.test") + loads.replace("HOST", "cdn.test")
    with chain.settings(allow=["loader.test"], deny=["no-loads.test"]):
        assert "orchard" in render(chain, serve(chain, "loader", page)).text
    wait_until(lambda: len({seen.path for seen in chain.site.seen("https://cdn.test")}) == 5)
    assert chain.site.seen("https://no-loads.test") == []


def test_stopped_frames_are_left_out_and_named(chain):
    targets = ["http://no-frame.test/", "http://stranger.test/", "http://localhost/framed"]
    chain.site.page("http://framer.test/kept", article("Kept frame"))
    chain.site.page("http://framer.test/hop", redirect(targets[1]))
    frames = "".join(f"<iframe src={src}></iframe>" for src in ("/kept", targets[0], "/hop", targets[2]))
    with chain.settings(allow=["framer.test", "localhost"], deny=["no-frame.test"]):
        outcome = render(chain, chain.site.page("http://framer.test/", INTRO + frames))
    assert "Kept frame" in outcome.text
    assert sorted(outcome.notes) == [
        f"Not read: a frame, since framer.test leads to localhost, {ON_THIS_MACHINE}.",
        "Not read: a frame, since no-frame.test is on the deny list.",
        "Not read: a frame, since stranger.test is not on the allow list.",
    ]
    assert not any(map(chain.site.seen, targets))


@pytest.mark.parametrize(
    "reply",
    [
        Reply(status=302, headers={"Location": "https://no-frame.test/"}, delay=0.3),
        Reply(INTRO, headers={"X-Frame-Options": "DENY"}, delay=0.3),
    ],
    ids=["stopped", "refused by its site"],
)
def test_a_frame_that_fails_late_is_not_waited_for_as_if_loading(chain, reply):
    pages = {"/": f"{INTRO}<iframe src=/frame></iframe>", "/frame": reply}
    with chain.settings(deny=["no-frame.test"]):
        outcome = render(chain, serve(chain, f"failing frame {reply.status}", pages))
    assert [note[:17] for note in outcome.notes] == ["Not read: a frame"]
    assert outcome.seconds < 5.6  # what a frame that may still answer is given


@pytest.mark.parametrize("script", ["", "<script>window.app = {}</script>"])
def test_a_page_that_is_only_a_stopped_frame_is_blocked(chain, script):
    with chain.settings(deny=["no-frame.test"]):
        outcome = render(
            chain, serve(chain, "shell", script + "<iframe src=https://no-frame.test/></iframe>")
        )
    assert_stopped(chain, outcome, "https://no-frame.test", "no-frame.test is on the deny list")


@OPERATIONS
@pytest.mark.parametrize("host", ["localhost.", "a.localhost", "127.0.0.1", "[::1]", "[::ffff:127.0.0.1]"])
def test_a_public_page_cannot_lead_to_this_machine(chain, op, host):
    target = f"http://{host}:{chain.site.port}/private"
    outcome = read(chain, op, chain.site.page("http://public.test/", redirect(target)))
    assert outcome.error.startswith("blocked: ") and ON_THIS_MACHINE in outcome.error
    assert not any(seen.path == "/private" for seen in chain.site.requests)


@OPERATIONS
def test_local_and_public_readings_keep_their_own_rules(chain, held, op):
    target = chain.site.page(chain.site.local(f"/local-{op}"), article("Local"))
    public = chain.site.page("http://public.test/", redirect(target))
    local = chain.site.page(chain.site.local("/start"), redirect("/middle?#part"))
    chain.site.page(chain.site.local("/middle"), redirect(target))
    held(op, f"http://public.test/held-{op}")
    finish = held(op, chain.site.local(f"/held-{op}"))
    assert_stopped(chain, read(chain, op, public), target, ON_THIS_MACHINE)
    assert read(chain, op, local).url.removesuffix("#part") == target
    assert ON_THIS_MACHINE in read(chain, op, public).error  # with a local reading's tab idle
    assert len(chain.site.seen(target)) == 1
    assert finish().status == 200


@pytest.mark.parametrize(("status", "sent"), [(303, ("GET", b"")), (307, ("POST", b"{}"))])
def test_a_local_post_follows_its_redirect_as_a_browser_would(chain, status, sent):
    target = chain.site.page(chain.site.local(f"/posted-{status}"), "ok")
    url = chain.site.page(chain.site.local(f"/post-{status}"), redirect(target, status))
    assert read(chain, "fetch", url, method="POST", body="{}").url == target
    assert [(seen.method, seen.body) for seen in chain.site.seen(target)] == [sent]
    assert len(chain.site.seen(url)) == 1


def test_a_sites_service_worker_relays_nothing_to_a_denied_host(chain):
    loads = "".join(f"<script src=https://{host}/relayed></script>" for host in ("no-relay.test", "ok.test"))
    pages = {"/page": INTRO + loads, "/hop": redirect("https://no-relay.test/")}
    with chain.settings(deny=["no-relay.test"]):
        url = install_service_worker(chain, "relay", "fetch(event.request)", pages)
        assert "orchard" in render(chain, url + "page").text
        assert chain.site.seen("https://ok.test/relayed")
        assert_stopped(chain, render(chain, url + "hop"), "https://no-relay.test", "on the deny list")


def test_a_denied_page_that_its_service_worker_supplies_is_not_read(chain):
    reply = "new Response('<p>Offline inbox', {headers: {'content-type': 'text/html'}})"
    target = install_service_worker(chain, "mail-offline", reply) + "inbox"
    with chain.settings(deny=["mail-offline.test"]):
        outcome = render(chain, serve(chain, "to inbox", f"<script>location = '{target}'</script>"))
    assert_stopped(chain, outcome, target, "mail-offline.test is on the deny list")


def test_the_users_tabs_are_left_alone(chain, held):
    url = install_service_worker(chain, "shared", "fetch(event.request)")
    late = "<script>setInterval(() => fetch('https://theirs.test/polled', {mode: 'no-cors'}), 100)</script>"
    chain.site.page(url + "theirs", INTRO + late)
    with chain.settings(allow=["shared.test"], deny=["theirs.test"]):
        finish = held("render", url + "held")
        tabs = [chain.browser.open_tab(each) for each in ("https://theirs.test/", url + "theirs")]
        wait_until(lambda: chain.site.seen("https://theirs.test/"), 6)
        wait_until(lambda: chain.site.seen("https://theirs.test/polled"), 6)
        assert "Held" in finish().text
    for tab in tabs:
        chain.browser.close_tab(tab)


def test_the_rules_match_link_local_and_metadata_hosts(chain, held):
    """Chrome is only asked what its rules would do: testMatchOutcome sends nothing."""
    never = """169.254.169.254 a:b@169.254.0.1:8080 0xa9fea9fe [::ffff:169.254.169.254] [::a9fe:1] [fe80::1]
        [febf::1] [64:ff9b::a9fe:a9fe] [2002:a9fe:a9fe::] [fd00:ec2::254] [fd20:ce::254] 100.100.100.200
        [::ffff:168.63.129.16] metadata metadata. Metadata.Google.Internal."""
    others = "169.254.example.test 169.254.1.1:80@a.test a.test/@169.254.1.1 metadata.test [fec0::1] 10.0.0.1"
    wait_until(lambda: len(chain.tabs()) == 1)  # an idle tab's closing would renumber the rules
    read(chain, "fetch", chain.site.page("https://matched.test/", "ok"))
    with Page.dashboard(chain.browser) as page:
        held("render", "https://matched.test/held")
        matched = page.js(f"""(async () => {{
            const api = chrome.declarativeNetRequest, rules = await api.getSessionRules();
            const theirs = await chrome.tabs.getCurrent();
            const stopped = async request => {{
                const hosts = [];
                for (const host of {json.dumps(never.split() + others.split())}) {{
                    const url = `http://${{host}}/`;
                    const {{matchedRules}} = await api.testMatchOutcome({{url, ...request}});
                    const matches = matchedRules.map(({{ruleId}}) => rules.find(({{id}}) => id == ruleId));
                    if (matches.some(rule => rule.priority >= 10 && rule.action.type == 'block'))
                        hosts.push(host);
                }}
                return hosts;
            }};
            const tabId = rules.map(rule => rule.condition.tabIds[0]).find(id => id > 0);
            return Promise.all([
                ...['main_frame', 'sub_frame', 'script', 'websocket'].map(type => stopped({{tabId, type}})),
                stopped({{tabId: -1, type: 'xmlhttprequest', initiator: location.origin}}),
                stopped({{tabId: -1, type: 'xmlhttprequest', initiator: 'https://matched.test'}}),
                stopped({{tabId: -1, type: 'xmlhttprequest', initiator: 'https://unread.test'}}),
                stopped({{tabId: theirs.id, type: 'main_frame'}}),
            ]);
        }})()""")
    assert matched == [never.split()] * 6 + [[], []]


@pytest.mark.parametrize("password", ["hunter2", "hunter2&;=%40" + "x" * 300], ids=["short", "long"])
def test_credentials_reach_no_reply_progress_history_or_export(chain, password):
    host = f"locked{len(password)}.test"

    def locked(reply):
        challenge = Reply("", 401, headers={"WWW-Authenticate": "Basic realm=x"})
        return lambda seen: reply if "authorization" in seen.headers else challenge

    links = "<p>See <a href=next>the next page</a> and <img src=a.png alt=Chart width=400 height=300>.</p>"
    shown = "<p id=at></p><script>at.append('You are at ' + document.URL)</script>"
    frames = "<iframe src=frame></iframe><iframe src=missing></iframe>"
    chain.site.route(f"https://{host}/", locked(Reply(f"<base href=./>{INTRO}{links}{shown}{frames}")))
    chain.site.route(f"https://{host}/frame", locked(Reply(article("Framed") + links)))
    chain.site.route(f"https://{host}/notes.txt", locked(Reply("Plain notes", type="text/plain")))
    urls = [f"https://annabel:{password}@{host}/{path}" for path in ("", "notes.txt", "missing")]
    page = chain.convert(urls[0], full=True).text
    assert "Framed" in page and f"(https://{host}/next)" in page and "Not read: a frame" in page
    batch = chain.mcp.call("agent_batch_convert", urls=urls).text
    assert "Plain notes" in batch
    sent = base64.b64decode(chain.site.seen(f"https://{host}/")[-1].headers["authorization"].split()[1])
    assert sent.startswith(b"annabel:hunter2")
    saved = chain.mcp.call("agent_batch_convert", urls=urls, save_to=host).text
    progress, found = chain.mcp.progress(), chain.mcp.call("search_history", query="orchard").text
    files = [*chain.home.glob("history.db*"), chain.home / "host.log", *chain.home.glob(f"exports/{host}/*")]
    assert progress and host in found and any(file.suffix == ".md" for file in files)
    texts = [page, batch, saved, str(progress), found, *(f"{file}{file.read_bytes()}" for file in files)]
    assert [text[:2000] for text in texts if "hunter2" in text or "annabel" in text] == []


def test_neither_a_page_nor_a_content_script_can_send_commands(chain):
    target = chain.site.page("https://commanded.test/", article("Commanded"))
    commands = json.dumps(
        [{"name": "pause", "args": {"paused": True}}, {"id": 1, "op": "fetch", "url": target}]
    )
    tab = chain.browser.open_tab(serve(chain, "commander", INTRO))
    attempt = f"""async id => {{
        for (const command of {commands}) postMessage(command, '*');
        if (!globalThis.chrome?.runtime) return 'no runtime';
        const answers = [typeof chrome.runtime.connectNative];
        for (const command of {commands}) {{
            for (const name of ['page', 'blank', ''])
                chrome.runtime.connect(id, {{name}}).postMessage(command);
            answers.push(await chrome.runtime.sendMessage(id, command) ?? 'nothing');
        }}
        return answers;
    }}"""
    with Page.dashboard(chain.browser) as page:
        query = "chrome.tabs.query({url: 'https://commander.test/', status: 'complete'})"
        tab_id = page.wait(f"{query}.then(tabs => tabs[0]?.id)")
        run = f"chrome.scripting.executeScript({{target: {{tabId: {tab_id}}}, args: [chrome.runtime.id]"
        answers = [
            page.js(f"{run}, world: '{world}', func: {attempt}}})")[0]["result"]
            for world in ("MAIN", "ISOLATED")
        ]
        status = page.js("chrome.runtime.sendMessage({name: 'status', args: {}})")["result"]
    chain.browser.close_tab(tab)
    assert answers == ["no runtime", ["undefined", "nothing", "nothing"]]
    assert (status["paused"], chain.site.seen(target)) == (False, [])


@OPERATIONS
def test_one_host_of_a_denied_group_can_be_unblocked(chain, op):
    ours = chain.site.page(f"https://my.1password.com/{op}", article("Ours"))
    target = chain.site.page(f"https://team.1password.com/{op}", article("Theirs"))
    hop = chain.site.page(f"https://my.1password.com/{op}-hop", redirect(target))
    with chain.settings(unblock=["my.1password.com"]):
        assert not read(chain, op, ours).error
        assert_stopped(chain, read(chain, op, hop), target, "team.1password.com is on the deny list")
