"""Asks questions of real manuals, and counts the replies with the answer in their first 4,000 characters.

Run `python -m tests.bench.questions [--quick] [--questions FILE]`. It needs pip, and Debian's python3.11-doc,
debian-reference-ja, debian-faq-ja and maint-guide-ja. The questions and their answers are model-written.
A question has a crawl's `root`, and `answers`: short strings, any of which marks a passage that answers it.
Never tune on unseen.json. Its packages are listed in tests/support/real_sites/debian.py.
"""

import argparse
import json
import os
import re
import tempfile
from collections import defaultdict
from pathlib import Path
from unittest import mock
from urllib.parse import urlsplit

from tests.support.chain import Chain
from tests.support.real_sites import STATIC_SITES, debian
from tests.support.real_sites.crawling import crawl_to_the_end
from tests.support.real_sites.generated import BUILT
from web2md.config.settings import Settings
from web2md.convert.html import convert_html
from web2md.core.document import Document
from web2md.history import History, Search
from web2md.history.listing import listing
from web2md.replies.best_passages import BestPassages
from web2md.service.keeping import keep

ROOM = 4000
_MOST_PLACES = 3  # a string that occurs more often would let a wrong passage pass


def plain(markdown):
    """Without link targets, marks and spaces, so that a change of markup does not change the score."""
    return re.sub(r"\]\((?:[^()\s]|\([^()\s]*\))*(?: \"[^\"]*\")?\)|[\s`*\\\[\]]", "", markdown)


def is_answered(question, reply):
    return any(plain(answer) in plain(reply[:ROOM]) for answer in question["answers"])


def site_at(root):
    name = urlsplit(root).hostname.removesuffix(".test")
    return STATIC_SITES[name]() if name in STATIC_SITES else debian.unseen(name)


def converted_pages(root, fresh):
    cache = BUILT / f"{urlsplit(root).hostname}.json"
    if fresh or not cache.exists():
        pages = [convert_html(file.read_text("utf-8"), url) for url, file in site_at(root).pages.items()]
        BUILT.mkdir(exist_ok=True)
        cache.write_text(json.dumps([[page.markdown, page.title, page.url] for page in pages]))
    return [Document(text, title=title, url=url) for text, title, url in json.loads(cache.read_text())]


def check(questions, pages):
    """Prints each answer that the converted site lacks, or has in too many places."""
    text = "\n".join(plain(page.markdown) for page in pages)
    for question in questions:
        for answer in question["answers"]:
            if not 1 <= (places := text.count(plain(answer))) <= _MOST_PLACES:
                print(f"{places} places have {answer!r}")


def ask_ranking(questions, pages):
    for question in questions:
        best = BestPassages(question["question"])
        for page in pages:
            best.add(page)
        yield "passages", question, best.text(Settings().reply_chars)


def ask_history(questions, pages):
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, WEB2MD_HOME=home):
        for page in pages:
            keep(page, True)
        for question in questions:
            results = History().find(Search(question["question"], site=question["root"], limit=10))
            yield "history", question, listing(results, Settings().reply_chars)


def ask_tools(questions, root):
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        site_at(root).serve(chain.site)
        for question in questions:
            query = question["question"]
            yield "agent_crawl", question, crawl_to_the_end(chain, root, query=query, max_pages=500)
            yield "search_history", question, chain.mcp.call("search_history", query=query, site=root).text


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--questions", type=Path, default=Path(__file__).with_name("questions.json"))
    parser.add_argument("--quick", action="store_true", help="no browser: rank the cached, converted pages")
    parser.add_argument("--fresh", action="store_true", help="convert the cached pages again")
    parser.add_argument("--check", action="store_true", help="ask nothing: check the answer strings")
    parser.add_argument("--only", default="", metavar="TEXT", help="only the roots that contain this")
    parser.add_argument("--misses", action="store_true", help="print each reply that lacks its answer")
    arguments = parser.parse_args()
    by_root, scores = defaultdict(list), defaultdict(list)
    for question in json.loads(arguments.questions.read_text("utf-8")):
        if arguments.only in question["root"]:
            by_root[question["root"]].append(question)
    for root, questions in by_root.items():
        if arguments.check:
            check(questions, converted_pages(root, arguments.fresh))
            continue
        if arguments.quick:
            pages = converted_pages(root, arguments.fresh)
            replies = [*ask_ranking(questions, pages), *ask_history(questions, pages)]
        else:
            replies = ask_tools(questions, root)
        for way, question, reply in replies:
            answered = is_answered(question, reply)
            for group in ("all", "English" if question["question"].isascii() else "Japanese"):
                scores[way, group].append(answered)
            if not answered:
                print(f"{way} missed: {question['question']}", flush=True)
                if arguments.misses:
                    print(f"Wanted one of {question['answers']}\n{reply[:ROOM]}\n")
    for (way, group), results in sorted(scores.items()):
        print(f"{way:16}{group:10}{sum(results):3}/{len(results):<4}{sum(results) / len(results):5.0%}")


if __name__ == "__main__":
    main()
