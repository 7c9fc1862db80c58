"""The real host, with the test playing Chrome on its pipes."""

import os
import queue
import subprocess
import sys
import threading

from tests.support.shared import ROOT
from web2md import VERSION
from web2md.core.limits import MAX_FRAME_TO_BROWSER
from web2md.relay import frames


class FakeBrowser:
    def __init__(self, version=VERSION, profile="aaaa1111", port=0, folder=ROOT):
        self.process = subprocess.Popen(
            [sys.executable, folder / "nm_host.py"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "WEB2MD_PORT": str(port)},
        )
        self.inbox = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()
        self.send({"op": "hello", "version": version, "profile": profile})
        self.ready = self.receive()
        self.port = self.ready["port"]

    def _read(self):
        with self.process.stdout as stream:
            while (message := frames.read(stream, MAX_FRAME_TO_BROWSER)) is not None:
                self.inbox.put(message)

    def send(self, message):
        self.process.stdin.write(frames.encode(message))
        self.process.stdin.flush()

    def receive(self, seconds=20):
        return self.inbox.get(timeout=seconds)

    def answer(self, request, html, status=200, **headers):
        result = {"url": request["url"], "status": status, "headers": headers, "html": html}
        self.send({"id": request["id"], "result": result})

    def close(self):
        self.process.stdin.close()
        self.process.wait(10)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()
