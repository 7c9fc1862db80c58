"""Drives the extension's own pages over the DevTools protocol. It attaches to no other tab."""

import base64
import itertools
import json
import os
import socket
from urllib.parse import urlsplit

from tests.support.chain import wait_until

_KEY_CODES = {
    "Tab": 9,
    "n": 78,
    "Enter": 13,
    "Escape": 27,
    "ArrowUp": 38,
    "ArrowDown": 40,
    "Delete": 46,
    "/": 191,
}


def extension_origin(browser):
    def workers():
        return [each["url"] for each in browser.devtools("list") if each["url"].endswith("/worker/main.js")]

    return wait_until(workers, what="a running worker")[0].removesuffix("/worker/main.js")


class Page:
    def __init__(self, browser, target):
        assert target["url"].startswith("chrome-extension://")
        self.browser, self.target, self._ids = browser, target, itertools.count(1)
        address = urlsplit(target["webSocketDebuggerUrl"])
        self._socket = socket.create_connection(("127.0.0.1", address.port), timeout=60)
        self._stream = self._socket.makefile("rb")
        key = base64.b64encode(os.urandom(16)).decode()
        self._socket.sendall(
            f"GET {address.path} HTTP/1.1\r\nHost: {address.netloc}\r\nUpgrade: websocket\r\n"
            f"Connection: Upgrade\r\nSec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        assert b" 101 " in self._stream.readline()
        while self._stream.readline().strip():
            pass
        self.wait("location.protocol == 'chrome-extension:' && document.readyState == 'complete'")

    @classmethod
    def dashboard(cls, browser):
        page = cls(browser, browser.open_tab(f"{extension_origin(browser)}/ui/dashboard.html"))
        page.resize(1280, 800)
        return page

    def open_popup(self):
        """The real popup, over whichever tab is active."""

        def popups():
            return [each for each in self.browser.devtools("list") if each["url"].endswith("/popup.html")]

        wait_until(lambda: not popups(), what="the last popup's closing")
        self.js("chrome.action.openPopup()")
        return Page(self.browser, wait_until(popups, what="an open popup")[0])

    def send(self, method, **params):
        number = next(self._ids)
        payload = json.dumps({"id": number, "method": method, "params": params}).encode()
        size = len(payload)
        length = bytes([128 + size]) if size < 126 else b"\xfe" + size.to_bytes(2, "big")
        self._socket.sendall(b"\x81" + length + bytes(4) + payload)  # a mask of zeros changes nothing
        while (message := self._receive()).get("id") != number:
            pass
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        size = self._stream.read(2)[1]
        if size >= 126:
            size = int.from_bytes(self._stream.read(2 if size == 126 else 8), "big")
        return json.loads(self._stream.read(size))

    def js(self, source):
        answer = self.send("Runtime.evaluate", expression=source, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait(self, source):
        return wait_until(lambda: self.js(source), what=source)

    def texts(self, selector):
        """The text of each match that is on show."""
        matches = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.js(f"{matches}.filter(node => node.checkVisibility()).map(node => node.textContent)")

    def wait_for_text(self, selector, text):
        wait_until(lambda: any(text in each for each in self.texts(selector)), what=f"{text!r} in {selector}")

    def click(self, selector):
        node = f"document.querySelector({json.dumps(selector)})"
        self.wait(f"{node}?.checkVisibility() && !{node}.disabled")
        box = self.js(f"{node}.scrollIntoView({{block: 'nearest'}}), {node}.getBoundingClientRect().toJSON()")
        place = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind in ("mousePressed", "mouseReleased"):
            self.send("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def press(self, key):
        text = "\r" if key == "Enter" else ""
        for kind in ("keyDown", "keyUp"):
            self.send(
                "Input.dispatchKeyEvent", type=kind, key=key, text=text, windowsVirtualKeyCode=_KEY_CODES[key]
            )

    def type(self, text):
        self.send("Input.insertText", text=text)

    def resize(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)

    def reload(self):
        self.js("window.isOld = true")
        self.send("Page.reload")
        self.wait("!window.isOld && document.readyState == 'complete'")

    def clipboard(self):
        self.send("Browser.grantPermissions", permissions=["clipboardReadWrite", "clipboardSanitizedWrite"])
        return self.js("navigator.clipboard.readText()")

    def download(self, folder):
        """Press the download button; the file that arrives."""
        self.send("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(folder))
        self.click("#download")
        return wait_until(lambda: list(folder.glob("*.md")), what="a download")[0]

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self._stream.close()
        self._socket.close()
        if any(each["id"] == self.target["id"] for each in self.browser.devtools("list")):
            self.browser.close_tab(self.target)


class Console(Page):
    """Runs scripts in a target that is not one of the extension's pages."""

    def __init__(self, browser, target):
        super().__init__(browser, {**target, "url": "chrome-extension://"})

    def wait(self, source):
        return super().wait(
            source.replace("location.protocol == 'chrome-extension:' &&", "!self.document ||")
        )
