"""Main content against trafilatura, for F1 and time: python -m tests.bench.extraction

The shipped weights were fitted on every page of both corpora, so scoring them here would flatter them.
This fits new ones, by the same script, without the held-out sites, and scores those sites alone.
"""

import argparse
import compileall
import gc
import json
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import fmean
from unittest import mock

import trafilatura

from tests.bench import corpus
from tests.support.shared import ROOT
from tools.fit_main_content import fit
from web2md.convert.html import convert_html
from web2md.convert.html.extract.model import Model
from web2md.core.document import NOT_READ

TRAFILATURA_OPTIONS = {"output_format": "markdown", "include_comments": False}
TRAFILATURA_PROGRAM = f"""
import sys, trafilatura
for name in sys.argv[1:]:
    with open(name, encoding="utf-8") as file:
        print(trafilatura.extract(file.read(), **{TRAFILATURA_OPTIONS}))
"""
ROUNDS = 3


def add_cache_option(parser):
    parser.add_argument("--cache", type=Path, help="keeps the fit; delete it when blocks or features change")


def cached_fit(tuning, cache):
    if cache and cache.exists():
        return json.loads(cache.read_text(encoding="utf-8"))
    fitted = fit(tuning)
    if cache:
        cache.write_text(json.dumps(fitted), encoding="utf-8")
    return fitted


def report_scores(tuning, held_out, cache):
    weights, _ = cached_fit(tuning, cache)
    model = Model(weights)
    with mock.patch("web2md.convert.html.extract.shipped_model", return_value=model):
        documents = [convert_html(page.html, page.url) for page in held_out]
    ours = [document.markdown for document in documents]
    theirs = [trafilatura.extract(page.html, **TRAFILATURA_OPTIONS) or "" for page in held_out]
    our_rows, their_rows = (
        corpus.summary(held_out, map(corpus.visible_text, outputs)) for outputs in (ours, theirs)
    )
    print(f"Weights fitted on {len(tuning)} pages; scored on {len(held_out)} pages of other sites.")
    print(f"{'':22}{'pages':>6}{'precision':>11}{'recall':>8}{'F1':>8}{'trafilatura F1':>16}")
    for name, (count, precision, recall, f1) in our_rows.items():
        print(f"{name:22}{count:6}{precision:11.3f}{recall:8.3f}{f1:8.3f}{their_rows[name][3]:16.3f}")
    said = [
        any(note.startswith(NOT_READ) for note in document.notes)
        for page, document in zip(held_out, documents)
        if page.type in ("article", "documentation")
    ]
    print(f"Articles and manuals with a `Not read:` line: {sum(said)} of {len(said)} ({fmean(said):.1%})")


def report_time(name, pages):
    """The files through one command each, then in this process, start-up aside. The best round counts."""
    with tempfile.TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.html") for number in range(len(pages))]
        for file, page in zip(files, pages):
            file.write_text(page.html, encoding="utf-8")
        commands = (
            [sys.executable, ROOT / "web2md_bridge.py", "convert", "--json", *files],
            [sys.executable, "-W", "ignore", "-c", TRAFILATURA_PROGRAM, *files],
        )
        rounds = [[seconds(command) for command in commands] for _ in range(ROUNDS)]
    gc.freeze()  # or both tools would pay for scanning the corpora
    for clocks in rounds:
        for clock, convert in zip(
            clocks, (convert_html, partial(trafilatura.extract, **TRAFILATURA_OPTIONS))
        ):
            clock["in-process CPU"] = seconds_in_process(convert, pages)
    for clock in ("CPU", "wall", "in-process CPU"):
        ours, theirs = (1000 * min(run[clock] for run in runs) / len(pages) for runs in zip(*rounds))
        print(
            f"{name}, {len(pages)} files, {clock} ms a page: {ours:.1f}; "
            f"trafilatura {theirs:.1f}; {theirs / ours:.2f}x as fast"
        )


def seconds_in_process(convert, pages):
    start = time.process_time()
    for page in pages:
        convert(page.html)
    return time.process_time() - start


def seconds(command):
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    finished = subprocess.run(command, capture_output=True, check=False)
    if not finished.stdout:  # status 1 is no sign of that: a few pages hold no text without their scripts
        raise SystemExit(f"{command[1]} converted nothing: {finished.stderr.decode()[-500:]}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    cpu = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {"CPU": cpu, "wall": time.perf_counter() - start}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=["scores", "time"])
    add_cache_option(parser)
    arguments = parser.parse_args()
    tuning, held_out = corpus.split()
    if arguments.only != "time":
        report_scores(tuning, held_out, arguments.cache)
    if arguments.only != "scores":
        compileall.compile_dir(ROOT / "web2md", quiet=1)  # as pip did for trafilatura
        report_time("pages", [page for page in held_out if page.corpus == "pages"])
        # All of them: so few are held out that start-up would decide, and fitting does not change the time.
        report_time("articles", [page for page in tuning + held_out if page.corpus == "articles"])


if __name__ == "__main__":
    main()
