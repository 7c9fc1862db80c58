"""What a crawl of each real site stored, and what its server was asked for."""

import json
import re
import tempfile
import time
from collections import Counter
from urllib.parse import unquote, urlencode, urljoin, urlsplit

from tests.bench.applications.gitea import call_api, encoded, launch
from tests.bench.applications.server import Server, sign_in
from tests.support.chain import Chain
from tests.support.real_sites import STATIC_SITES
from tests.support.real_sites.crawling import crawl_to_the_end
from tests.support.real_sites.generated import manual

SITES = ["python", "debian-reference", "material", "material-instant", "docsify", "gitea"]
# Addresses that act, or that show a page again in another form.
_TRAP = re.compile(r"/logout|/delete|/edit/|action=_(?!pages)|/action/|/commits?/|/_new|[?&](lang|sort)=")
_COLUMNS = ("expected", "found", "twice", "others", "traps", "seconds")


def page_name(url):
    """The same for each spelling of a page's address on these sites."""
    parts = urlsplit(url)
    route = parts.fragment.partition("?")[0] if parts.fragment.startswith("/") else ""
    name = re.sub(r"(index\.html|/README|\.md|\.-)$", "", unquote(parts.path.rstrip("/") + route)).rstrip("/")
    return f"{name}?{parts.query}" if parts.query else name


def stored_pages(chain):
    return [json.loads(line) for line in chain.cli("history", "--json", "--limit", "0").stdout.splitlines()]


def _measure(name, chain, root, expected, requested, save):
    earlier = stored_pages(chain)  # signing in reads pages too
    before, started = len(requested()), time.monotonic()
    reply = crawl_to_the_end(chain, root, max_pages=500)
    seconds, requests = round(time.monotonic() - started), requested()[before:]
    stored = Counter(page_name(page["url"]) for page in stored_pages(chain) if page not in earlier)
    expected = set(map(page_name, expected))
    faults = {
        "missing": expected - set(stored),
        "twice": [page for page in stored if stored[page] > 1],
        "others": set(stored) - expected,
        "traps": list(filter(_TRAP.search, requests)),
    }
    found = len(expected & set(stored))
    row = (len(expected), found, *(len(faults[kind]) for kind in ("twice", "others", "traps")), seconds)
    print(f"{name:18}" + "".join(f"{number:9}" for number in row), flush=True)
    for kind, addresses in faults.items():
        if addresses:
            print(f"  {kind}: {' '.join(sorted(addresses)[:8])}")
    if save:
        chain.cli("history", "--limit", "0", "--export", save / name)
        (save / f"{name}.txt").write_text("\n".join([reply, "", *requests]), "utf-8")


def _measure_static(name, save):
    site = STATIC_SITES[name]()
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        site.serve(chain.site)

        def requested():
            return [f"{seen.host}{seen.path}?{urlencode(seen.query, True)}" for seen in chain.site.requests]

        _measure(name, chain, site.root, site.pages, requested, save)


def _fill_wiki(server):
    """A private wiki of Starlette's manual, each page with an older revision. Returns the pages' paths."""
    call_api(server, "/user/repos", name="handbook", private=True, auto_init=True)
    for file in sorted(manual().glob("*.md")):
        title, wiki = "Home" if file.stem == "index" else file.stem, "/repos/ann/handbook/wiki"
        page = call_api(server, f"{wiki}/new", title=title, content_base64=encoded("A first draft."))
        text = encoded(file.read_text("utf-8"))
        call_api(server, f"{wiki}/page/{page['sub_url']}", method="PATCH", title=title, content_base64=text)
        yield f"/ann/handbook/wiki/{page['sub_url']}".removesuffix("/Home")


def _measure_wiki(save):
    with tempfile.TemporaryDirectory() as data, Server("gitea", data) as server:
        launch(server)
        pages = [urljoin(server.origin, path) for path in _fill_wiki(server)]
        pages.append(f"{server.origin}/ann/handbook/wiki?action=_pages")  # its list of pages
        with tempfile.TemporaryDirectory() as folder, Chain(folder, ports=[server.port]) as chain:
            sign_in(chain, server)

            def requested():
                log = re.sub(r"\x1b\[[\d;]*m", "", (server.folder / "server.log").read_text())
                paths = re.findall(r"router: completed \w+ (\S+)", log)
                assert paths, "Gitea logs no requests"
                return paths

            _measure("gitea", chain, f"{server.origin}/ann/handbook/wiki", pages, requested, save)


def measure(names, save):
    print(f"{'':18}" + "".join(f"{column:>9}" for column in _COLUMNS))
    for name in names:
        if name == "gitea":
            _measure_wiki(save)
        else:
            _measure_static(name, save)
