"""X (Twitter): a post with its thread, a long article or a profile, from a tab."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from urllib.parse import urljoin

from ..convert.html import Element, escape_text, select, select_one, text_of, to_markdown
from ..convert.html.selectors import matches
from ..convert.html.tree import descendants, names
from ..core.document import NOT_READ, Document
from .kit.markup import attribute_at, detach, text_at, unlink, write_link
from .kit.site import Address, Site, Visit
from .kit.steps import Page, RouteFailed, Steps
from .kit.thread import Post, format_date, join_blocks, shortfall, write_comments, write_facts, write_posts

_POST = "article[data-testid=tweet]"
_NAME = "[data-testid=User-Name]"
_TEXT = "[data-testid=tweetText]"
_ATTACHMENT = ", ".join(
    f'[data-testid="{name}"]' for name in ("tweetPhoto", "videoPlayer", "card.wrapper", "birdwatch-pivot")
)
_POST_PATH = re.compile(r"/(?:i/web|\w+)/(?:status(?:es)?|article)/(\d+)(?:/(?:photo|video)/\d)?/?")
_PROFILE_PATH = re.compile(r"/@?(\w{1,15})(?:/(?:with_replies|highlights|articles))?/?")
_NOT_PROFILES = names(
    "about account bookmarks communities compose download explore hashtag help home i intent jobs lists "
    "login logout messages notifications privacy search settings share signup tos"
)
# Since late 2010, a post's id holds the milliseconds from this moment, above its lowest 22 bits.
_ID_EPOCH_MS = 1288834974657
_PROFILE_FACTS = {
    "Location": "[data-testid=UserLocation]",
    "Website": "[data-testid=UserUrl]",
    "Account": "[data-testid=UserJoinDate]",
}


@dataclass
class _Tweet:
    post: Post
    url: str = ""
    title: str = ""  # of a long article
    counts: dict[str, int] = field(default_factory=dict)
    is_focal: bool = False
    is_cut: bool = False


def _owns(address: Address) -> bool:
    if not re.fullmatch(r"(?:(?:www|mobile|m)\.)?(?:x|twitter)\.com", address.host):
        return False
    profile = _PROFILE_PATH.fullmatch(address.path)
    return bool(_POST_PATH.fullmatch(address.path) or (profile and profile[1].lower() not in _NOT_PROFILES))


def _from_page(visit: Visit) -> Steps[Document]:
    page = yield from visit.rendered("article")
    column = select_one(page.root, "[data-testid=primaryColumn]") or page.root
    if named := _POST_PATH.fullmatch(visit.path):
        # The photo viewer shows the conversation in a dialog, over another timeline.
        viewers = (box for box in select(page.root, "[role=dialog]") if select_one(box, "article"))
        return _conversation(page, next(viewers, column), named[1])
    return _profile(page, column)


def _conversation(page: Page, column: Element, post_id: str) -> Document:
    tweets = _timeline(column, page.base, stop_at_heading=True)
    focal = next((tweet for tweet in tweets if tweet.url.endswith(f"/{post_id}")), None)
    focal = focal or next((tweet for tweet in tweets if tweet.is_focal), None)
    if not focal or not focal.post.body:
        raise RouteFailed("the page does not show the post")
    position = tweets.index(focal)
    earlier, later = tweets[:position], tweets[position + 1 :]
    own = next((n for n, tweet in enumerate(later) if tweet.post.author != focal.post.author), len(later))
    blocks = [write_posts([tweet.post for tweet in (*earlier, focal, *later[:own])])]
    if focal.title and not earlier:
        blocks = [focal.post.body, write_posts([tweet.post for tweet in later[:own]])]
    blocks.append(write_comments([tweet.post for tweet in later[own:]], "Replies"))
    why = "the page showed no more" if later else "X may show them only after signing in"
    gap = shortfall(len(later), focal.counts.get("repl"), "replies", why)
    if "repl" not in focal.counts and _is_light(column):
        gap = [f"{NOT_READ}any replies beyond the {len(later)} that the page showed."]
    return Document(
        join_blocks(*blocks),
        title=focal.title or f"Post by {focal.post.author}",
        author=focal.post.author,
        date=focal.post.date,
        notes=_tab_notes(page) + gap + _cut_notes(tweets),
    )


def _profile(page: Page, column: Element) -> Document:
    name = select_one(column, "[data-testid=UserName]")
    tweets = _timeline(column, page.base, stop_at_heading=False)
    if not name and not (tweets and _is_light(column)):
        raise RouteFailed("the page does not show the profile")
    biography = select_one(column, "[data-testid=UserDescription]")
    facts: dict[str, object] = {
        label: text_of(found) for label, css in _PROFILE_FACTS.items() if (found := select_one(column, css))
    }
    facts["Network"] = ", ".join(
        map(text_of, select(column, 'a[href$="/following"], a[href$="followers"]')[:2])
    )
    for tweet in tweets:
        tweet.post.body = join_blocks(
            tweet.post.body, "" if tweet.is_cut or not tweet.url else f"<{tweet.url}>"
        )
    extent = f"{NOT_READ}any posts beyond the {len(tweets)} that the page loaded."
    if not name:
        extent += " The profile's own details were not read; `full` gives them."
    return Document(
        join_blocks(
            _write_text(biography, page.base) if biography else "",
            write_facts(facts),
            write_comments([tweet.post for tweet in tweets], "Posts"),
        ),
        title=_author(name) if name else text_at(page.root, "title"),
        notes=[*_tab_notes(page), extent if tweets else "The page showed no posts.", *_cut_notes(tweets)],
    )


def _tab_notes(page: Page) -> list[str]:
    """The frames of the sign-in buttons are no loss."""
    return [note for note in page.notes if "accounts.google.com" not in note]


def _cut_notes(tweets: list[_Tweet]) -> list[str]:
    count = sum(tweet.is_cut for tweet in tweets)
    return (
        [f'{NOT_READ}the end of {count} of the posts; "Show more" links to the whole text.'] if count else []
    )


def _is_light(column: Element) -> bool:
    """X also serves a lighter page, mostly to those who are signed out. Its posts have no test ids."""
    return not select_one(column, _POST)


def _timeline(column: Element, base: str, stop_at_heading: bool) -> list[_Tweet]:
    """Each post once. Adverts have no time, and in a conversation a heading starts the recommendations."""
    tweets: dict[str, _Tweet] = {}
    is_light = _is_light(column)
    wanted = "article, h2" if is_light else f"{_POST}, [data-testid=cellInnerDiv] h2"
    for element in list(matches(column, wanted, outermost=True)):
        if element.tag == "article":
            tweet = _read_light_tweet(element, base) if is_light else _read_tweet(element, base)
            if tweet.url if is_light else (tweet.post.date or tweet.is_focal):
                tweets.setdefault(tweet.url or tweet.post.body, tweet)
        elif stop_at_heading and tweets and text_of(element) != "Replies":
            break
    return list(tweets.values())


def _read_tweet(element: Element, base: str) -> _Tweet:
    # What is nested has names, times and pictures of its own, so it is taken out first.
    article = _detach(select_one(element, "[data-testid=twitterArticleRichTextView]"))
    quoted = _detach(_quoted_part(element))
    name, text, time, title, context, more = (
        select_one(element, css)
        for css in (
            _NAME,
            _TEXT,
            "time[datetime]",
            "[data-testid=twitter-article-title]",
            "[data-testid=socialContext]",
            "[data-testid=tweet-text-show-more-link]",
        )
    )
    link = next((a.attrs["href"] for a in select(element, "a[href]") if select_one(a, "time")), "")
    permalink = _POST_PATH.search(link)
    url = urljoin(base, permalink[0].rstrip("/")) if permalink else ""
    blocks = [
        _write_text(text, base) if text else "",
        write_link(url, "Show more", base) if more else "",
        *_attachments(element, base),
        _write_article(article, base) if article else "",
    ]
    if quoted:
        blocks.append(_write_quote(_read_tweet(quoted, base).post))
    bar = attribute_at(element, "[role=group][aria-label]", "aria-label")
    stated = re.findall(r"(\d+) (repl|repost|like)(\w*)", bar.lower())
    labels = [f"{int(count):,} {stem}{ending}" for count, stem, ending in stated if stem == "like"]
    post = Post(
        _author(name) if name else "",
        join_blocks(*blocks),
        format_date(time.attrs["datetime"]) if time else "",
        labels=[*labels, text_of(context) if context else ""],
    )
    counts = {stem: int(count) for count, stem, _ in stated}
    is_focal = element.attrs.get("tabindex") == "-1"
    return _Tweet(post, url, text_of(title) if title else "", counts, is_focal, bool(more))


def _read_light_tweet(element: Element, base: str) -> _Tweet:
    """Few parts are marked, so all is kept that is not the byline or a control."""
    article = _detach(select_one(element, ".x-article-body"))
    quoted = list(matches(element, "article", outermost=True))
    detach(quoted)
    title = _detach(select_one(element, "h1")) if article else None
    texts = list(matches(element, "div[dir=auto], div.whitespace-pre-wrap", outermost=True))
    in_text = {inner for text in texts for inner in descendants(text)}
    links = [link for link in select(element, "a[href]") if link not in in_text]
    handle, post_id = _identify(element, links)
    author = _take_byline(links, handle, base)
    date = _stated(element, "datePublished") or _time_of_id(post_id)
    url = urljoin(base, f"/{handle or 'i'}/status/{post_id}") if post_id else ""
    buttons = select(element, "button, [role=button]")
    more = [control for control in (*buttons, *select(element, "a")) if text_of(control) == "Show more"]
    replies = re.search(r"Read ([\d,]+) repl", " ".join(map(text_of, buttons)))
    own = re.compile(rf"/status/{re.escape(post_id)}(?:/(?!photo|video)\w+)?$")  # its time and its counts
    detach([*more, *buttons, *(link for link in links if own.search(link.attrs["href"]))])
    unlink(element, 'a[href*="/photo/"]')
    for text in texts:
        _tidy_text(text)
    shown = _write(element, base)
    blocks = [
        "" if article or any(map(text_of, texts)) else escape_text(_stated(element, "articleBody", "text")),
        shown,
        "(Video)" if select_one(element, "video") else "",
        write_link(url, "Show more", base) if more else "",
        _write_article(article, base) if article else "",
        *(_write_quote(_read_light_tweet(each, base).post) for each in quoted),
    ]
    post = Post(author, join_blocks(*blocks), format_date(date))
    counts = {"repl": int(replies[1].replace(",", ""))} if replies else {}
    return _Tweet(post, url, text_of(title) if title else "", counts, is_cut=bool(more))


def _stated(tweet: Element, *properties: str) -> str:
    return attribute_at(tweet, ", ".join(f"meta[itemprop={name}]" for name in properties), "content")


def _time_of_id(post_id: str) -> float | None:
    return ((int(post_id) >> 22) + _ID_EPOCH_MS) / 1000 if re.fullmatch("[0-9]{15,20}", post_id) else None


def _identify(tweet: Element, links: list[Element]) -> tuple[str, str]:
    """The author's handle and the post's id, from its own address. Not every page has `data-tweet-id`."""
    post_id = tweet.attrs.get("data-tweet-id", "")
    for address in (_stated(tweet, "url"), *(link.attrs["href"] for link in links)):
        found = re.search(r"/(\w{1,15})/status/([0-9]+)", address)
        if found and post_id in ("", found[2]) and found[1] not in ("i", "web"):
            return found[1], found[2]
    return next((text[1:] for text in map(text_of, links) if re.fullmatch(r"@\w+", text)), ""), post_id


def _take_byline(links: list[Element], handle: str, base: str) -> str:
    """The author. The links to their profile, as picture, name and handle, are removed."""
    if not handle:
        return ""
    path = f"/{handle.lower()}"
    byline = [link for link in links if Address(urljoin(base, link.attrs["href"])).path.lower() == path]
    detach(byline)
    name = next((text for text in map(text_of, byline) if text and not text.startswith("@")), "")
    return f"{name} (@{handle})" if name else f"@{handle}"


def _write_quote(quote: Post) -> str:
    byline = escape_text(" · ".join(filter(None, (f"Quoting {quote.author}", quote.date))))
    return "\n".join(f"> {line}".rstrip() for line in join_blocks(byline, quote.body).split("\n"))


def _detach(element: Element | None) -> Element | None:
    if element and element.parent:
        element.parent.child_list().remove(element)
    return element


def _quoted_part(tweet: Element) -> Element | None:
    """The box around a second author's name: the largest that holds nothing of the post's own."""
    found = select(tweet, f"{_NAME}, {_TEXT}")
    authors = [element for element in found if element.attrs["data-testid"] == "User-Name"]
    if len(authors) < 2:
        return None
    own, box = set(found[: found.index(authors[1])]), authors[1]
    while box.attrs.get("role") != "link" and box.parent and own.isdisjoint(descendants(box.parent)):
        box = box.parent
    return box


def _author(name: Element) -> str:
    _spell_emoji(name)
    for time in select(name, "time"):
        time.children = []
    parts = re.fullmatch(r"(.*?)\s*(@\w+)[^@]*", text_of(name))
    return f"{parts[1]} ({parts[2]})".strip() if parts else text_of(name)


def _spell_emoji(element: Element) -> None:
    for image in select(element, "img"):
        image.tag, image.attrs, image.children = "span", {}, [image.attrs.get("alt", "")]


def _write_text(text: Element, base: str) -> str:
    _tidy_text(text)
    return re.sub(r"\n[ \xa0]{17,}", "\n", _write(text, base))  # no post is wide enough for such an indent


def _tidy_text(text: Element) -> None:
    _spell_emoji(text)
    for element in descendants(text):
        target = element.attrs.get("href", "")
        shown = "".join(text_of(element).split()) if target else ""
        if shown.startswith(("http://", "https://")):  # the whole address, of which X shows a part
            element.attrs = {"href": shown.rstrip("…")}
            element.children = [element.attrs["href"]]
        elif element.tag == "div" or shown.startswith(("@", "#", "$")):
            element.tag, element.attrs = "span", {}
    text.attrs = {"style": "white-space:pre-wrap"}


def _write(element: Element, base: str) -> str:
    holder = Element("div", {})
    holder.children = [element]
    return to_markdown(holder, base)


def _attachments(tweet: Element, base: str) -> list[str]:
    blocks = []
    for element in matches(tweet, _ATTACHMENT, outermost=True):
        kind = element.attrs["data-testid"]
        if kind == "card.wrapper" and (link := select_one(element, "a[href]")):
            label = link.attrs.get("aria-label") or text_of(element) or "Link"
            blocks.append(write_link(link.attrs["href"], label, base))
        elif kind == "videoPlayer" or select_one(element, "video, [data-testid=videoPlayer]"):
            blocks.append("(Video)")
        elif kind == "tweetPhoto" and not select_one(element, "img"):
            # X keeps the img invisible and paints a background, so a capture may hold only the link.
            link = next((a for a in select(tweet, "a[href]") if element in descendants(a)), None)
            blocks.append(write_link(link.attrs["href"] if link else "", "Image", base))
        else:  # a picture, a poll or a readers' note
            blocks.append(_write(element, base))
    return blocks


def _write_article(article: Element, base: str) -> str:
    for block in select(article, "[data-testid=markdown-code-block]"):
        if code := select_one(block, "pre"):
            block.adopt([code])  # without the language label and copy button
    for embedded in list(matches(article, "article", outermost=True)):
        for control in select(embedded, "[role=group], button, [data-testid=Tweet-User-Avatar]"):
            control.children = []
        embedded.tag = "blockquote"
    for picture in select(article, 'a[href*="/media/"]'):
        if select_one(picture, "img"):
            picture.tag = "div"
    for paragraph in select(article, ".public-DraftStyleDefault-block div"):
        paragraph.tag = "span"  # links are wrapped in inline divs
    return _write(article, base)


SITE = Site("X", {"page": _from_page}, _owns)
