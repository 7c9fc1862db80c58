"""When the browser itself is in the way, we wait for it, or name the cause and a step that works."""

import json
import shutil
import ssl
import subprocess

import pytest

from tests.support.chain import Chain, wait_until
from tests.support.devtools import Console, extension_origin
from tests.support.rendering import INTRO, ask, render, serve
from tests.support.site import redirect


def test_tab_calls_are_repeated_while_the_user_drags_a_tab(own_chain):
    """A headless browser has no tab to drag, so the worker's API is made to refuse as Chrome's does."""
    chain = own_chain
    (target,) = [each for each in chain.browser.devtools("list") if each["url"].endswith("worker/main.js")]
    worker = Console(chain.browser, target)
    worker.js("""self.refused = {};
    for (const name of ['create', 'update', 'remove']) {
        const call = chrome.tabs[name];
        let calls = 0;
        chrome.tabs[name] = async (...args) => {
            if (++calls % 3 == 0) return call(...args);
            refused[name] = true;
            throw new Error('Tabs cannot be edited right now (user may be dragging a tab).');
        };
    }""")
    assert "orchard" in render(chain, serve(chain, "dragging", INTRO)).text
    wait_until(lambda: len(chain.tabs()) == 1, what="closing of our tab")
    assert worker.js("Object.keys(refused)") == ["create", "update", "remove"]


def test_site_access_that_the_user_has_narrowed(own_chain):
    chain = own_chain
    extension = extension_origin(chain.browser).rpartition("/")[2]
    settings = Console(chain.browser, chain.browser.open_tab("chrome://extensions"))
    settings.wait("Boolean(chrome.developerPrivate)")
    choice = {"extensionId": extension, "hostAccess": "ON_CLICK"}
    settings.js(f"chrome.developerPrivate.updateExtensionConfiguration({json.dumps(choice)})")
    url = serve(chain, "withheld", INTRO)
    reply = chain.convert(url)
    assert reply.is_error and "leaves out withheld.test" in reply.text and "On all sites" in reply.text
    assert chain.site.seen(url) == []

    settings.js(f"chrome.developerPrivate.addHostPermission('{extension}', 'https://granted.test/*')")
    granted = serve(chain, "granted", {"/": INTRO, "/away": redirect(url)})
    assert "orchard" in render(chain, granted).text
    requests = [{"op": op, "url": each} for op in ("render", "fetch") for each in (url, granted + "away")]
    for outcome in ask(chain, requests):
        assert outcome.error.startswith("site_access") and "withheld.test" in outcome.error


def test_the_https_first_prompt(chromium, tmp_path):
    with Chain(tmp_path) as chain:
        chain.browser.stop()
        path = chain.browser.profile / "Default" / "Preferences"
        path.write_text(json.dumps({**json.loads(path.read_text()), "https_only_mode_enabled": True}))
        chain.browser = chain.start_browser()
        # No TLS is spoken on this port.
        reply = chain.convert(chain.site.page("http://plain.example.com:8080/", INTRO))
        assert reply.is_error and "HTTPS-First" in reply.text and "Continue to site" in reply.text


def test_a_client_certificate_picker(chromium, tmp_path):
    if not shutil.which("pk12util"):
        pytest.skip("pk12util (libnss3-tools) is needed to give the browser a certificate")
    chain = Chain(tmp_path)
    (tmp_path / ".pki/nssdb").mkdir(parents=True)
    for command in (
        "openssl pkcs12 -export -in certificate.pem -inkey key.pem -out user.p12 -passout pass:x",
        "certutil -N -d sql:.pki/nssdb --empty-password",
        "pk12util -i user.p12 -d sql:.pki/nssdb -W x",
    ):
        subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = chain.site._servers[-1].socket.context
    tls.load_verify_locations(tmp_path / "certificate.pem")
    tls.verify_mode = ssl.CERT_REQUIRED
    with chain:
        url = serve(chain, "smart card", INTRO)
        for outcome in ask(chain, [{"op": op, "url": url, "cookies": True} for op in ("render", "fetch")]):
            assert outcome.error.startswith("certificate_error: smart-card.test asks for a client")
