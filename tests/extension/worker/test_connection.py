"""The worker says why it has no host, and connects unaided once there is one."""

import json

from tests.support.chain import Browser, wait_until


def test_a_missing_host_then_a_broken_one_then_a_sound_one(own_chain):
    chain = own_chain
    chain.browser.stop()
    manifest = chain.browser.profile / "NativeMessagingHosts" / "com.web2md.bridge.json"
    sound = manifest.read_text()
    manifest.unlink()
    quitter = chain.folder / "quitter"
    quitter.write_text("#!/bin/sh\nsleep 0.2\n")
    quitter.chmod(0o755)

    browser = Browser(chain.browser.profile, chain.home / "extension", chain.site)
    try:
        wait_until(lambda: "[Web2MD] Native host not installed" in browser.console(), 60)
        manifest.write_text(json.dumps({**json.loads(sound), "path": str(quitter)}))
        wait_until(lambda: "[Web2MD] Native host has exited" in browser.console())
        assert "Connected to native host" not in browser.console()
        manifest.write_text(sound)
        wait_until(lambda: "TCP relay ready" in browser.console())
    finally:
        browser.stop()
