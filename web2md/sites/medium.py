"""Medium: a story, on medium.com or on a publication's own domain."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import Any
from urllib.parse import quote

from ..convert.html import Element, read_metadata, select, select_one, text_of, to_markdown
from ..convert.html.tree import descendants, new_element
from ..core.document import NOT_READ, Document
from ..text.words import count_words
from .kit.markup import detach, fetched_or_rendered, remove, require, rewrite, text_at
from .kit.site import Address, Site, Visit
from .kit.steps import FAILURES, Found, Incomplete, Page, Steps

_STORY_PATH = re.compile(r"(?!/@[^/]+/list/|/tag/)(?:/[^/]+)?/(?:[^/]*-)?([0-9a-f]{8,12})/?")
_STATE = re.compile(r"\s*window\.__APOLLO_STATE__\s*=\s*")
# Medium gives an id to each block that the author wrote. Its class names are generated.
_STORY_TEXT = ".pw-post-body-paragraph, p[id], li[id], pre"
_WALL = re.compile(
    r"Create an account to read the full story|The author made this story available to Medium members only"
    r"|(?:Become a member|Upgrade) to read (?:this|the full) story"
)
_SIGN_UP_HEADING = re.compile(r"Get .{1,80} stories in\syour\sinbox")
_TRACKING = re.compile(r"\?source=[^&#]*$")
_PREVIEW_NOTE = f"{NOT_READ}all but a preview; the rest of the story is behind Medium's paywall, for members."


def _story_id(address: Address) -> str:
    match = _STORY_PATH.fullmatch(address.path)
    return match[1] if match else ""


def _recognises(address: Address, root: Element) -> bool:
    mark = "meta[property$=app_name][content=Medium], meta[name$=app_name][content=Medium]"
    return bool(_story_id(address) and select_one(root, mark))


def _read_page(visit: Visit) -> Steps[Found]:
    return fetched_or_rendered(visit, _story, cookies=True)


def _story(page: Page) -> Found:
    article = require(page.root, "article", "story")
    require(article, _STORY_TEXT, "story")
    metadata = read_metadata(page.root)
    state = _State(page)
    walls = [
        block
        for block in select(page.root, "h2, h3, h4, p")
        if "id" not in block.attrs and _WALL.match(text_of(block))
    ]
    title = text_at(article, "[data-testid=storyTitle], .pw-post-title") or metadata.title
    author = text_at(article, "[data-testid=authorName]") or metadata.author
    _drop_controls(article, title, walls)
    _tidy(article)
    unread = _link_embeds(article, state.embeds)
    document = Document(to_markdown(article, page.base), title, page.response.url, author, metadata.date)
    if state.is_preview or walls:
        document.notes.append(_PREVIEW_NOTE)
    elif count_words(f"{title} {document.markdown}") < 0.8 * state.words:
        return Incomplete("part of the story is missing", document)
    elif unread:
        return Incomplete(f"{unread} of its embeds, such as code listings, did not load", document)
    return document


class _State:
    """What the page's own data says of the story. A tab's capture has none."""

    def __init__(self, page: Page) -> None:
        self.is_preview, self.words = False, 0
        self.embeds: list[dict[str, Any]] = []
        for script in map(text_of, select(page.root, "script")):
            if start := _STATE.match(script):
                with suppress(*FAILURES):
                    self._read(json.JSONDecoder().raw_decode(script, start.end())[0], page.response.url)

    def _read(self, records: dict[str, Any], url: str) -> None:
        def follow(value: Any) -> Any:
            return records[value["__ref"]] if "__ref" in value else value

        post = records[f"Post:{_story_id(Address(url))}"]
        content = follow(next((value for key, value in post.items() if key.startswith("content(")), None))
        self.is_preview = bool(content.get("isLockedPreviewOnly"))
        paragraphs = list(map(follow, content["bodyModel"]["paragraphs"]))
        self.words = sum(count_words(paragraph.get("text") or "") for paragraph in paragraphs)
        self.embeds = [follow(p["iframe"]["mediaResource"]) for p in paragraphs if p["type"] == "IFRAME"]


def _drop_controls(article: Element, title: str, walls: list[Element]) -> None:
    remove(article, ".speechify-ignore, button, [data-testid=authorName], [data-testid=storyReadTime]")
    # The byline and the sign-up boxes have no lasting name: each is the largest box with none of the story.
    holders: set[Element] = set()
    for block in select(article, f"{_STORY_TEXT}, figure, h1, h2[id], h3[id], .pw-subtitle-paragraph"):
        node: Element | None = block
        while node and node not in holders:
            holders.add(node)
            node = node.parent
    signs = select(article, "a[href*='/m/signin'], a[href*='source=post_page'] img[width]")
    signs += [line for line in select(article, "h2") if _SIGN_UP_HEADING.fullmatch(text_of(line))]
    signs += [line for line in select(article, "p") if text_of(line) == "Member-only story"]
    boxes = []
    for box in signs + walls:
        while box.parent and box.parent not in holders:
            box = box.parent
        if box not in holders and not (box.parent and box.parent.tag in ("p", "li")):
            boxes.append(box)
    detach(boxes + [heading for heading in select(article, "h1") if text_of(heading) == title][:1])


def _tidy(article: Element) -> None:
    has_top_level = bool(select_one(article, "h1"))
    for element in list(descendants(article)):
        tag, attrs = element.tag, element.attrs
        if attrs.get("role") == "button":  # pictures that can be enlarged
            element.unset("role")
        elif attrs.get("role") == "separator":
            rewrite(element, "hr")
        elif tag in ("h1", "h2") and has_top_level:
            element.tag = f"h{int(tag[1]) + 1}"
        elif tag == "a" and "href" in attrs:
            element.set("href", _TRACKING.sub("", attrs["href"]))
        elif tag == "pre":
            for run in element.children:  # older stories have one for each paragraph of code
                if isinstance(run, Element) and run.tag == "span" and "id" in run.attrs:
                    run.tag = "div"
        elif tag == "figure":
            _keep_one_picture(element)


def _keep_one_picture(figure: Element) -> None:
    """Older stories put a blurred thumbnail and an empty stand-in before the picture."""
    pictures = select(figure, "img")
    real = [picture for picture in pictures if not picture.attrs.get("src", "?q=20").endswith("?q=20")]
    if real:
        detach(set(pictures) - set(real))
    for picture in pictures:
        if picture.attrs.get("alt") == "Image for post":
            picture.set("alt", "")


def _link_embeds(article: Element, embeds: list[dict[str, Any]]) -> int:
    """Put a link in each frame that scripts have yet to fill. Returns how many hold text of the story's."""
    empty = [figure for figure in select(article, "figure") if _is_unfilled(figure)]
    if len(empty) != len(embeds):
        return len(empty)
    for figure, embed in zip(empty, embeds):
        source = embed.get("iframeSrc") or f"https://medium.com/media/{quote(embed.get('id', ''), safe='')}"
        link = new_element("a", embed.get("title") or "Embed", href=Address(source).query.get("url", source))
        figure.adopt([new_element("p", link), *figure.children])
    return sum(not embed.get("iframeSrc") for embed in embeds)


def _is_unfilled(figure: Element) -> bool:
    has_media = select_one(figure, "img, picture, iframe, video")
    return not has_media and text_of(figure) == text_at(figure, "figcaption")


SITE = Site(
    "Medium",
    {"page": _read_page},
    owns=lambda address: address.is_on("medium.com") and bool(_story_id(address)),
    recognises=_recognises,
)
