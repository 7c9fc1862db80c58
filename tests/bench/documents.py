"""PDF quality and speed, beside peers: python -m tests.bench.documents

Needs ../shared, pdftotext, qpdf, and from PyPI liteparse, pdfminer.six, cmarkgfm and rapidfuzz.
"""

import argparse
import compileall
import resource
import runpy
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import mean, median

from tests.support.pdf_files import document_of
from tests.support.shared import ROOT, SHARED
from web2md.convert.pdf.file import PdfFile
from web2md.core.errors import BridgeError

FOLDER = SHARED / "data" / "documents"
SCORER = runpy.run_path(str(SHARED / "tools" / "score_documents.py"))
SCORED = ("layout", "tables")


def ours(path):
    """The Markdown, and what is said of its gaps."""
    try:
        document = document_of(path.read_bytes(), path.name)
    except BridgeError as error:
        return "", [str(error)]
    return document.markdown, document.notes


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def scores():
    from liteparse import LiteParse

    peer = LiteParse(ocr_enabled=False, output_format="markdown", quiet=True)
    tools = {"ours": lambda path: ours(path)[0], "liteparse": lambda path: peer.parse(str(path)).text}
    for name in SCORED:
        paths = sorted((FOLDER / name).glob("*.pdf"))
        for tool, convert in tools.items():
            found = [
                SCORER["score"](path.with_suffix(".md").read_text("utf-8"), convert(path)) for path in paths
            ]
            held_out = [score for index, score in enumerate(found) if index // 3 % 3 == 2]
            for part, chosen in (("held out", held_out), ("all", found)):
                print(f"{name}/ {tool}, {part} ({len(chosen)}):", SCORER["line"](SCORER["means"](chosen)))


def speed():
    from pdfminer.high_level import extract_text

    for name in SCORED:
        paths = sorted((FOLDER / name).glob("*.pdf"))
        pages = sum(len(PdfFile(path.read_bytes()).pages) for path in paths)
        times = [(timed(ours, path)[1], timed(extract_text, path)[1]) for path in paths]
        own, peer = (1000 * sum(column) / pages for column in zip(*times))
        print(f"{name}/ CPU ms a page: ours {own:.1f}, pdfminer.six {peer:.1f} ({peer / own:.2f}x)")


def cold():
    """One command for each one-page file, as a user would run it."""
    compileall.compile_dir(ROOT / "web2md", quiet=1)
    commands = (
        [sys.executable, ROOT / "web2md_bridge.py", "convert"],
        [sys.executable, Path(sys.executable).with_name("pdf2txt.py")],
    )
    paths = sorted((FOLDER / "layout").glob("*.pdf"))
    times = [[command_seconds([*command, path]) for command in commands] for path in paths]
    for average in (median, mean):
        own, peer = (1000 * average(column) for column in zip(*times))
        print(
            f"A command's CPU ms, {average.__name__}: ours {own:.0f}, pdf2txt {peer:.0f} ({peer / own:.2f}x)"
        )


def command_seconds(command):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    subprocess.run(command, capture_output=True, check=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def scaling():
    source, seconds = FOLDER / "pdf-features" / "pdfjs-tracemonkey.pdf", []
    ours(source)
    with tempfile.TemporaryDirectory() as folder:
        for copies in (2, 20):
            path = Path(folder, f"{copies}.pdf")
            subprocess.run(["qpdf", "--empty", "--pages", *[source, "1-z"] * copies, "--", path], check=True)
            seconds.append(timed(ours, path)[1])
    print(f"28 pages {seconds[0]:.2f} s, 280 pages {seconds[1]:.2f} s ({seconds[1] / seconds[0]:.1f}x)")


def coverage():
    """Letters and digits are counted in any order, as the two tools may order columns differently."""
    paths = [path for path in sorted(SHARED.rglob("*.pdf")) if path.parent.name not in SCORED]
    tally = Counter()
    for path in paths:
        printed = subprocess.run(["pdftotext", path, "-"], capture_output=True, check=False).stdout
        wanted = Counter(SCORER["letters"](printed.decode(errors="replace")))
        markdown, notes = ours(path)
        found = Counter(SCORER["letters"]("".join(SCORER["Reading"](markdown).text)))
        share = sum((wanted & found).values()) / sum(wanted.values()) if wanted else 1
        notes = [note for note in notes if "the pictures on" not in note]
        verdict = "at least 90%" if share >= 0.9 else "less, with a note" if notes else "less, with no note"
        tally[verdict if wanted else "pdftotext finds nothing"] += 1
        if share < 0.9:
            print(f"  {path.name}: {share:.0%}", *notes)
    print(f"Share of pdftotext's text in {len(paths)} other PDFs:", dict(tally))


if __name__ == "__main__":
    parts = {part.__name__: part for part in (scores, speed, cold, scaling, coverage)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts, action="append")
    for chosen in parser.parse_args().only or parts:
        parts[chosen]()
