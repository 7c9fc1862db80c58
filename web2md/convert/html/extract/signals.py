"""What a page's head and JSON-LD say about its kind."""

from __future__ import annotations

import re
from typing import NamedTuple

from ..tree import Element, descendants, names, text_of
from .blocks import Layout

MAX_TITLE = 300  # characters that are compared
_JSON_LD_TYPE = re.compile(r'"@type"\s*:\s*\[?\s*"(\w+)')
_ARTICLE_TYPES = names("Article NewsArticle BlogPosting TechArticle ReportageNewsArticle Recipe")
_FORUM_TYPES = names("DiscussionForumPosting QAPage SocialMediaPosting")
_LIST_TYPES = names("CollectionPage ItemList")
_FOR_SEARCH_ENGINES = names("description og:title og:type og:description og:url twitter:card canonical")


class PageSignals(NamedTuple):
    titles: tuple[str, str]  # the title element and og:title, in lower case
    open_graph_article: bool  # weak evidence: many listings and threads say so too
    json_ld_article: bool
    dated: bool  # Open Graph gives a time of publication, as it seldom does for a listing
    one_product: bool
    item_list: bool
    forum: bool
    described: bool  # it describes itself to search engines, as most app screens and private pages do not
    published: bool  # it also has structured data or a canonical address

    @property
    def article(self) -> bool:
        return self.open_graph_article or self.json_ld_article

    @property
    def product_or_list(self) -> bool:
        return self.one_product or self.item_list


def page_signals(root: Element, layout: Layout) -> PageSignals:
    title = ""
    meta = {}
    scripts = list(layout.scripts)
    for head in root.children:
        if isinstance(head, Element) and head.tag == "head":
            for element in descendants(head):
                attrs = element.attrs
                if element.tag == "script":
                    scripts.append(element)
                elif element.tag == "title":
                    title = title or text_of(element)
                else:
                    meta[attrs.get("property") or attrs.get("name") or attrs.get("rel")] = attrs.get(
                        "content", ""
                    )
    types: set[str] = set()
    for script in scripts:
        if script.attrs.get("type") == "application/ld+json":
            types.update(_JSON_LD_TYPE.findall(text_of(script)))
    kind = meta.get("og:type", "").lower()
    return PageSignals(
        titles=(title[:MAX_TITLE].lower(), meta.get("og:title", "")[:MAX_TITLE].lower()),
        open_graph_article=kind == "article",
        json_ld_article=not types.isdisjoint(_ARTICLE_TYPES),
        dated="article:published_time" in meta,
        one_product=kind == "product" or "Product" in types,
        item_list=not types.isdisjoint(_LIST_TYPES),
        forum=not types.isdisjoint(_FORUM_TYPES),
        described=bool(types) or not _FOR_SEARCH_ENGINES.isdisjoint(meta),
        published=bool(types) or "canonical" in meta,
    )
