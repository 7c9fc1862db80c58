"""CPU time of each feature, through MCP and the command line, on an input and one ten times as large.

python -m tests.bench.features [--scale N] [GROUP ...]

Linux only. The large page has 2 MB, and the large table 10,000 rows; --scale 10 makes them ten times as
large, and takes some minutes. "Stall" is the longest that a ping waited during the large call.
"""

import argparse
import itertools
import os
import random
import re
import resource
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from pathlib import Path

from tests.bench.scaling import BRIDGE, processes_below
from tests.convert.office.test_slides import shape, slide
from tests.convert.office.test_workbooks import rows_of, workbook
from tests.support import pdf_files
from tests.support.drawings import packed, relationships
from tests.support.mcp_client import McpClient
from tests.support.site import Site
from tests.support.texts import paragraph, word_parts

RANDOM = random.Random(1)
SYLLABLES = [first + second for first in "bdfgklmnprstvz" for second in ("a", "el", "i", "on", "ur")]
VOCABULARY = ["".join(RANDOM.choices(SYLLABLES, k=RANDOM.randint(1, 4))) for _ in range(30_000)]
ZIPF = list(itertools.accumulate(1 / rank for rank in range(1, len(VOCABULARY) + 1)))
QUERY = " ".join(VOCABULARY[rank] for rank in (40, 400, 4000))


def words(count):
    return " ".join(RANDOM.choices(VOCABULARY, cum_weights=ZIPF, k=count))


def section(number):
    """About 2,000 bytes."""
    link = f'<a href="/notes/{number}">{words(2)}</a>'
    text = "".join(f"<p>{words(30)}, <em>{words(2)}</em>. {words(35)} {link}.</p>" for _ in range(3))
    return f'<section><h2 id="s{number}">{words(3)}</h2>{text}<ul><li>{words(9)}<li>{words(9)}</ul></section>'


def page(body):
    return f"<title>{words(3)}</title><nav><a href=/>Home</a></nav><main>{body}</main>"


def rows(count):
    return [[f"ORD-{n}", words(3), f"{RANDOM.random() * 900:.2f}", words(5)] for n in range(count)]


def pdf(size):
    lines = range(720, 80, -16)
    contents = [b"".join(pdf_files.text(words(9), y) for y in lines) for _ in range(10 * size)]
    return pdf_files.with_table(pdf_files.objects_of(contents))


def deck(size):
    names = [f"r{number}" for number in range(30 * size)]
    order = "".join(f'<p:sldId r:id="{name}"/>' for name in names)
    return {
        "_rels/.rels": relationships(r1=("officeDocument", "deck.xml")),
        "deck.xml": f"<p:presentation><p:sldIdLst>{order}</p:sldIdLst></p:presentation>",
        "_rels/deck.xml.rels": relationships(**{name: ("slide", f"{name}.xml") for name in names}),
        **{f"{name}.xml": slide(*(shape(words(9), 10, 30 * n) for n in range(6))) for name in names},
    }


class Run:
    """One size of input, with a history and a server of its own."""

    def __init__(self, site, folder, size):
        self.site, self.folder, self.size = site, folder, size
        self.env = {**os.environ, "WEB2MD_HOME": str(folder / "home")}
        self.times = {}
        self.client = None

    def restart(self):
        self.close()
        self.client = McpClient(BRIDGE, self.env).initialize()

    def close(self):
        if self.client:
            self.client.close()

    def publish(self, name, body):
        data = body if isinstance(body, bytes) else body.encode()
        (self.folder / name).write_bytes(data)
        return self.folder / name, self.site.page(self.site.local(f"/{name}"), data)

    def server_seconds(self):
        total = 0
        for process in (self.client.process.pid, *processes_below(self.client.process.pid)):
            with suppress(OSError):
                total += sum(map(int, Path(f"/proc/{process}/stat").read_text().split()[13:17]))
        return total / os.sysconf("SC_CLK_TCK")

    def call(self, name, tool, **arguments):
        """Returns the page's id."""
        before, stall = self.server_seconds(), 0
        with ThreadPoolExecutor() as pool:
            running = pool.submit(self.client.result, self.client.start_call(tool, **arguments))
            while not wait([running], 0.05).done:
                sent = time.perf_counter()
                self.client.request("ping")
                stall = max(stall, time.perf_counter() - sent)
        result = running.result()
        assert not result.is_error, f"{name}: {result.text}"
        self.times[f"MCP  {name}"] = self.server_seconds() - before, stall
        return next(iter(re.findall(r"\bid\W+([a-z2-7]{8})\b", result.text, re.IGNORECASE)), None)

    def command(self, name, *arguments):
        before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        done = subprocess.run([*BRIDGE, *arguments], env=self.env, capture_output=True)
        assert not done.returncode, f"{name}: {done.stderr}"
        self.times[f"CLI  {name}"] = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before, None


def start(run):
    file, url = run.publish("short.html", page(section(0)))
    run.command("start: --version", "--version")
    run.command("start: convert FILE", "convert", file)
    run.command("start: convert URL", "convert", "--direct", url)
    run.command("start: history", "history")
    run.restart()
    run.times["MCP  start: initialize"] = run.server_seconds(), None
    run.call("start: first call", "convert_url", url=url)


def prose(run):
    sections = [section(number) for number in range(100 * run.size)]
    file, url = run.publish("prose.html", page("".join(sections)))
    run.command("page", "convert", file)
    run.command("page: query", "convert", file, "--query", QUERY)
    first = run.call("page, saved", "convert_url", url=url)
    run.call("page: read again", "convert_url", url=url)
    run.call("page: full", "convert_url", url=url, full=True)
    run.call("page: selector", "convert_url", url=url, selector="section > p")
    run.call("page: #fragment", "convert_url", url=f"{url}#s{len(sections) - 2}")
    run.call("page: part 2", "read_page", id=first, part=2)
    run.call("page: query", "read_page", id=first, query=QUERY)
    run.call("page: annotate", "annotate_page", id=first, summary=words(20), tags=["orchard"])
    sections[::20] = map(section, range(0, len(sections), 20))
    run.publish("prose.html", page("".join(sections)))
    second = run.call("page: new version", "convert_url", url=url)
    run.call("page: changes", "read_page", id=second, changes=True)
    run.restart()
    run.call("page: search, first call", "search_history", query=QUERY)
    run.command("page: show", "history", "--show", second)
    run.command("page: export", "history", "--export", run.folder / "page")
    run.command("page: delete", "history", "--delete", second)


def table(run):
    def html(records):
        body = "".join(f"<tr><td>{'</td><td>'.join(record)}</td></tr>" for record in records)
        return page(f"<table><tr><th>Order<th>Item<th>Price<th>Note{body}</table>")

    records = rows(1000 * run.size)
    file, url = run.publish("table.html", html(records))
    run.command("table", "convert", file)
    first = run.call("table, saved", "convert_url", url=url)
    run.call("table: query", "read_page", id=first, query="price of ORD-777")
    run.call("table: annotate", "annotate_page", id=first, tags=["orders"])
    records[::50] = rows(len(records) // 50)
    run.publish("table.html", html(records))
    second = run.call("table: new version", "convert_url", url=url)
    run.call("table: changes", "read_page", id=second, changes=True)


def links(run):
    items = "".join(f'<li><a href="/to/{n}">{words(4)}</a> {words(6)}' for n in range(1000 * run.size))
    file, url = run.publish("links.html", page(f"<ul>{items}</ul>"))
    run.command("links", "convert", file, "--links")
    run.call("links", "convert_url", url=url, links=True)
    run.call("links: query", "convert_url", url=url, links=True, query=QUERY)


def documents(run):
    files = {
        "a.pdf": pdf(run.size),
        "a.docx": packed(word_parts("".join(paragraph(words(60)) for _ in range(300 * run.size)))),
        "a.xlsx": packed(workbook(rows_of(*rows(1000 * run.size)))),
        "a.pptx": packed(deck(run.size)),
    }
    for name, data in files.items():
        file, url = run.publish(name, data)
        run.command(file.suffix, "convert", file)
        run.call(f"{file.suffix}, saved", "convert_url", url=url)


def crawl(run):
    count = 20 * run.size
    for number in range(count):
        later = range(3 * number + 1, min(count, 3 * number + 4))
        onward = "".join(f'<a href="{each}">{words(3)}</a> ' for each in later)
        run.site.page(run.site.local(f"/docs/{number or ''}"), page(section(0) + section(1) + onward))
    arguments = "crawl", "--direct", "--max-pages", str(count), run.site.local("/docs/")
    run.command("crawl", *arguments)
    run.command("crawl: query", *arguments, "--query", QUERY)
    run.command("crawl: search", "history", QUERY)
    run.command("crawl: export", "history", "--export", run.folder / "crawl")


GROUPS = {group.__name__: group for group in (start, prose, table, links, documents, crawl)}


def measure(group, size):
    with tempfile.TemporaryDirectory() as folder, closing(Site()) as site:
        with closing(Run(site, Path(folder), size)) as run:
            run.restart()
            run.client.call("convert_url", url=run.publish("first.html", page(section(0)))[1])
            group(run)
        return run.times


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("groups", nargs="*", default=list(GROUPS), help=", ".join(GROUPS))
    parser.add_argument("--scale", type=int, default=1)
    arguments = parser.parse_args()
    print(f"{'CPU seconds':32}{'Small':>7}{'Large':>7}{'Ratio':>7}{'Stall':>7}")
    for group in arguments.groups:
        small, large = (measure(GROUPS[group], arguments.scale * size) for size in (1, 10))
        for name, (seconds, stall) in large.items():
            ratio = seconds / max(0.01, small[name][0])
            waited = "" if stall is None else f"{stall:7.2f}"
            print(f"{name:32}{small[name][0]:7.2f}{seconds:7.2f}{ratio:7.1f}{waited}", flush=True)


if __name__ == "__main__":
    main()
