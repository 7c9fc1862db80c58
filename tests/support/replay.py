"""The pipeline with no sockets: a source that answers from routes, set up as on a loopback `Site`."""

import asyncio
import json
import time
from urllib.parse import parse_qs, urljoin, urlsplit

from tests.support.shared import shared_file
from tests.support.site import Routes, Seen
from web2md.convert.options import Options
from web2md.core.http import Response
from web2md.replies.header import page_text
from web2md.service.reading import read_url


class Replay(Routes):
    """`sent` holds each Request, and `tabs` the URLs that a browser would have loaded in a tab."""

    def __init__(self, is_browser=True):
        super().__init__()
        self.is_browser, self.sent, self.tabs = is_browser, [], []

    def read(self, url, **options):
        return asyncio.run(read_url(self, url, Options(**options)))

    def text(self, url, **options):
        """The page under its header, as an agent gets it."""
        return page_text(self.read(url, **options))

    async def send(self, request):
        self.sent.append(request)
        await asyncio.sleep(0)
        url, reply = request.url, self._reply(request, request.url)
        while "Location" in reply.headers:
            url = urljoin(url, reply.headers["Location"])
            reply = self._reply(request, url)
        body, content_type = reply.body, reply.type
        if isinstance(body, (dict, list)):
            body, content_type = json.dumps(body), "application/json"
        headers = {"content-type": content_type, **{name.lower(): v for name, v in reply.headers.items()}}
        response = Response(url, reply.status, headers, body.encode() if isinstance(body, str) else body)
        response.is_from_browser = self.is_browser
        if request.render and self.is_browser:
            self.tabs.append(request.url)
            if "html" in content_type:
                response.captured, response.body = response.body.decode(), b""
        return response

    def _reply(self, request, url):
        parts, body = urlsplit(url), (request.body or "").encode()
        headers = {name.lower(): value for name, value in request.headers.items()}
        query = parse_qs(parts.query)
        return self.answer(
            Seen(request.method, parts.hostname, parts.path, query, headers, body, time.monotonic())
        )


def sample(name):
    """A recorded reply, such as "reddit/listing-hot.json": parsed if it is JSON, else its text."""
    text = shared_file(f"samples/{name}").read_text("utf-8")
    return json.loads(text) if name.endswith(".json") else text


def sample_entry(name):
    return next(entry for entry in sample("index.json") if entry["file"] == name)


def assert_sample_holds(name, text):
    entry = sample_entry(name)
    assert [wanted for wanted in entry["expect"] if wanted not in text] == []
    assert [unwanted for unwanted in entry["reject"] if unwanted in text] == []
