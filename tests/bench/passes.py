"""What each extraction pass adds to the score: python -m tests.bench.passes

Leaves out one pass at a time, on the tuning part of the corpora. A page's chances come from forests that
never saw its site. The kept blocks' text is scored, unrendered, in thousandths of F1.
"""

import argparse
from collections import defaultdict
from copy import copy
from itertools import compress
from statistics import fmean, stdev

from tests.bench import corpus
from tests.bench.extraction import add_cache_option, cached_fit
from web2md.convert.html.extract import candidates_of
from web2md.convert.html.extract.choice import Choice
from web2md.convert.html.extract.passes import PASSES
from web2md.convert.html.metadata import read_metadata
from web2md.convert.html.parser import collector_paused, parse

ALL, NONE = "all passes", "model alone"


def after(choice, passes):
    choice = copy(choice)
    choice.keep = choice.keep[:]
    for each in passes:
        each.apply(choice)
    return choice


def scores_of(page, chances):
    """F1 with all passes, with none, and without each."""
    root = parse(page.html)
    header = read_metadata(root)
    choice = Choice(candidates_of(root), chances, header)
    kept = {NONE: choice.keep}
    for at, each in enumerate(PASSES):
        before, choice = choice, after(choice, [each])
        if vars(choice) != vars(before):  # otherwise the later passes need not be run again
            kept[each.name] = after(before, PASSES[at + 1 :]).keep
    kept[ALL] = choice.keep
    texts = [block.text for block in choice.page.blocks]
    scores = {
        name: corpus.f1(*corpus.precision_recall(page, " ".join(compress(texts, keep))))
        for name, keep in kept.items()
    }
    return {each.name: scores[ALL] for each in PASSES} | scores


def report(groups):
    print(f"{'':22}{'changes':>8}{'± error':>8}" + "".join(f"{name[:10]:>11}" for name in groups))
    print(f"{'pages scored':38}" + "".join(f"{len(rows):11}" for rows in groups.values()))
    for name in (NONE, ALL):
        means = [1000 * fmean(row[name] for row in rows) for rows in groups.values()]
        print(f"{name:38}" + "".join(f"{mean:11.1f}" for mean in means))
    for each in PASSES:
        gains = {name: [1000 * (row[ALL] - row[each.name]) for row in rows] for name, rows in groups.items()}
        pages = gains["pages"]
        print(
            f"{each.name:22}{sum(map(bool, pages)):8}{stdev(pages) / len(pages) ** 0.5:8.1f}"
            + "".join(f"{fmean(group):+11.1f}" for group in gains.values())
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add_cache_option(parser)
    tuning, _ = corpus.split()
    _, chances = cached_fit(tuning, parser.parse_args().cache)
    groups = defaultdict(list, pages=[], articles=[])
    with collector_paused():
        for page in sorted(tuning, key=lambda page: page.type):
            if page.id in chances:  # the fit skips a page whose labelled text is mostly not in its HTML
                scores = scores_of(page, chances[page.id])
                for name in ["pages", page.type] if page.corpus == "pages" else ["articles"]:
                    groups[name].append(scores)
    report(groups)


if __name__ == "__main__":
    main()
