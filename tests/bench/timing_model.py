"""Pages that load as real ones do. The network alone needs 200 ms for each.

Each has a blocking stylesheet and a deferred script (50 ms each, cacheable), 15 images (50 to 500 ms),
and a third-party async script (150 ms) that then loads a pixel (400 ms). Even pages are served whole after
150 ms. Odd ones are a shell after 100 ms, which gets its text from one 150 ms request.
"""

import base64
import random

from tests.support.site import Reply

HOSTS = 10
GIF = base64.b64decode("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7")
CACHEABLE = {"Cache-Control": "max-age=3600"}
UNCACHED = {"Cache-Control": "no-store"}
WORDS = [
    "orchard",
    "winter",
    "branch",
    "harvest",
    "ladder",
    "blossom",
    "the",
    "of",
    "and",
    "in",
    "is",
    "soil",
]
APP = """
const shell = document.querySelector("[data-text]");
if (shell) fetch(shell.dataset.text).then((r) => r.text()).then((html) => { shell.innerHTML = html; });
"""


def last_words(number):
    """What a reply must hold for the page to count as complete."""
    return f"End of page {number}."


def add_pages(site, numbers):
    site.page("http://ads.test/pixel.gif", GIF, type="image/gif", delay=0.4, headers=UNCACHED)
    tag = "new Image().src = 'http://ads.test/pixel.gif?' + Math.random()"
    site.page("http://ads.test/tag.js", tag, type="text/javascript", delay=0.15, headers=UNCACHED)
    return [_add_page(site, number) for number in numbers]


def _add_page(site, number):
    generator = random.Random(number)
    origin = f"http://site{number // 2 % HOSTS}.test"
    site.page(f"{origin}/site.css", "main{max-width:50em}", type="text/css", delay=0.05, headers=CACHEABLE)
    site.page(f"{origin}/app.js", APP, type="text/javascript", delay=0.05, headers=CACHEABLE)
    images = ""
    for index in range(15):
        path = f"/{number}/{index}.gif"
        site.page(origin + path, Reply(GIF, type="image/gif", delay=0.05 + index * 0.45 / 14))
        images += f'<img src="{path}" width=200 height=120 alt="Photo {index}">'
    paragraphs = (" ".join(generator.choices(WORDS, k=68)).capitalize() + "." for _ in range(20))
    text = f"<h1>Page {number}</h1>" + "".join(f"<p>{paragraph}</p>" for paragraph in paragraphs)
    text += f"<p>{last_words(number)}</p>"
    is_shell = number % 2
    site.page(f"{origin}/{number}/text", text, delay=0.15)
    body = (
        f'<article data-text="/{number}/text">Loading…</article>'
        if is_shell
        else f"<article>{text}</article>"
    )
    menu = "".join(f'<li><a href="/section/{index}">Section {index}</a></li>' for index in range(30))
    html = (
        f'<!doctype html><title>Page {number}</title><link rel=stylesheet href="/site.css">'
        '<script defer src="/app.js"></script><script async src="http://ads.test/tag.js"></script>'
        f"<nav><ul>{menu}</ul></nav><main>{body}</main><aside>{images}</aside><footer>© Orchard</footer>"
    )
    return site.page(f"{origin}/{number}", html, delay=0.1 if is_shell else 0.15)
