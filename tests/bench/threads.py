"""Our own time for a thread of 500 comments on each forum, with no network. Fails at 150 ms.

python -m tests.bench.threads
"""

import statistics
import sys
import time

from tests.support.forums import discourse, hackernews, reddit, stackexchange
from tests.support.replay import Replay

COMMENTS, RUNS, LIMIT_MS = 500, 9, 150
MARK = "dormant"
SENTENCE = "The cuts heal best in dry weather, and each branch is then easy to see from the ground. "
HTML = (
    f'Prune while the tree is <i>{MARK}</i>, as <a href="https://example.org/notes">the notes</a> say.'
    f"<p>{SENTENCE * 3}"
)
MARKDOWN = (
    f"Prune while the tree is *{MARK}*, as [the notes](https://example.org/notes) say.\n\n{SENTENCE * 3}"
)


def branches(make):
    """All the comments, in chains five deep."""
    for start in range(0, COMMENTS, 5):
        chain = ()
        for number in range(start + 10, start + 15):
            chain = (make(number, chain),)
        yield from chain


def reddit_api(web):
    comments = branches(lambda number, replies: reddit.comment(f"c{number}", *replies, body=MARKDOWN))
    web.page(reddit.API, reddit.thread(*comments))
    return reddit.URL


def hacker_news_page(web):
    rows = (hackernews.row(number, number % 5, HTML) for number in range(COMMENTS))
    return web.page(hackernews.URL, hackernews.story(*rows, stated=COMMENTS))


def hacker_news_algolia(web):
    comments = branches(lambda number, replies: hackernews.node(number, *replies, text=HTML))
    web.page(hackernews.ALGOLIA, hackernews.node(1, *comments, title="Pears"))
    return hackernews.URL


def stack_exchange_api(web):
    """50 answers, and 450 comments on them."""
    item, items, api, ids = stackexchange.item, stackexchange.items, stackexchange.API, range(2, 52)
    stackexchange.serve(web, answer_count=len(ids))
    web.page(f"{api}/questions/1/answers", items(*(item(HTML, answer_id=each) for each in ids)))
    comments = [item(HTML, comment_id=n + 1, post_id=ids[n % len(ids)]) for n in range(COMMENTS - len(ids))]

    def page_of_comments(seen):
        end = int(seen.query["page"][0]) * 100
        return items(*comments[end - 100 : end], has_more=end < len(comments))

    web.route(f"{api}/answers/{';'.join(map(str, ids))}/comments", page_of_comments)
    return stackexchange.URL


def discourse_api(web):
    discourse.serve(web, COMMENTS, cooked=HTML)
    return discourse.URL


def measure(set_up):
    """The route that was taken, and the median CPU time in milliseconds, header included."""
    web = Replay()
    url = set_up(web)
    document = web.read(url)
    assert document.markdown.count(MARK) == COMMENTS, document.notes
    times = []
    for _ in range(RUNS):
        start = time.process_time()
        web.text(url)
        times.append((time.process_time() - start) * 1000)
    return document.via, statistics.median(times)


def main():
    cases = (reddit_api, hacker_news_page, hacker_news_algolia, stack_exchange_api, discourse_api)
    results = dict(map(measure, cases))
    for via, milliseconds in results.items():
        print(f"{via:26}{milliseconds:6.0f} ms")
    return int(max(results.values()) >= LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
