"""Crawl4AI, in an environment and a Chromium of its own. WEB2MD_CRAWL4AI may name the environment."""

import contextlib
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.chain import Browser, wait_until

INSTALLED = Path(os.environ.get("WEB2MD_CRAWL4AI") or Path(tempfile.gettempdir()) / "web2md-crawl4ai")
# No banner, and no request for a price list.
_QUIET = {"CRAWL4AI_NO_CLOUD_NOTICE": "1", "LITELLM_LOCAL_MODEL_COST_MAP": "True"}


class Crawl4AI(contextlib.ExitStack):
    def __init__(self, folder, site, **run_settings):
        super().__init__()
        python = INSTALLED / "bin/python"
        if not python.with_name("crwl").exists():
            subprocess.run([sys.executable, "-m", "venv", INSTALLED], check=True)
            subprocess.run([python, "-m", "pip", "install", "--quiet", "crawl4ai==0.9.5"], check=True)
        browser = Browser(Path(folder) / "peer-crawl4ai", None, site)
        self.callback(browser.stop)
        wait_until(lambda: "DevTools listening" in browser.console())
        driver = [python, "-I", Path(__file__).with_name("peer_driver.py")]
        self._process = self.enter_context(
            subprocess.Popen(
                [*driver, f"http://127.0.0.1:{browser.debug_port}", json.dumps(run_settings)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                text=True,
                env={**os.environ, "HOME": str(folder), **_QUIET},
            )
        )

    def read(self, urls):
        """The Markdown of each page, empty if it failed."""
        print(json.dumps(urls), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())
