"""API explorers, such as Swagger UI and Redoc, fold most of an API away, so we read their OpenAPI document.

The extension's capture/widgets/api-explorer.js marks the explorer, and says what it found of the document.
"""

from __future__ import annotations

import json
import re

from ..convert.formats import text_of_body
from ..convert.html import code_block, convert_tree, select, text_of
from ..convert.openapi import is_openapi, write_openapi
from ..core.document import NOT_READ, Document
from ..core.http import Request
from ..text.words import count_words
from .kit.markup import detach
from .kit.site import Address, Site, Visit
from .kit.steps import FAILURES, Steps, ends_reading, send
from .kit.thread import join_blocks

_TYPE = "application/x-web2md-api"
_YAML = re.compile(r"""^["']?(openapi|swagger)["']?: *["']?\d""", re.MULTILINE)
_FOLDED = f"{NOT_READ}what the API explorer folds away. Pass `expand`, or read its OpenAPI document."
_MOST_URLS = 4
# Less than this around an explorer is its menus.
_LEAST_WORDS_AROUND = 20


def _read(visit: Visit) -> Steps[Document | None]:
    page = yield from visit.rendered()
    scripts = select(page.root, f'script[type="{_TYPE}"]')
    apis = []
    for script in scripts:
        found = json.loads(text_of(script))
        api = yield from _read_document(visit, found["document"], found["urls"][:_MOST_URLS])
        if not api:
            if _FOLDED not in page.response.notes:  # steps may be repeated
                page.response.notes.append(_FOLDED)
            return None
        if (others := found["choices"] - 1) > 0:
            api.notes.append(f"{NOT_READ}the explorer's other APIs ({others}). Add ?urls.primaryName=NAME.")
        apis.append(api)
    detach(script.parent for script in scripts if script.parent)
    around = convert_tree(page.root, page.response.url)
    is_embedded = count_words(around.markdown) >= _LEAST_WORDS_AROUND
    markdown = join_blocks(around.markdown if is_embedded else "", *(api.markdown for api in apis))
    notes = [note for api in apis for note in api.notes] + (page.notes if is_embedded else [])
    return Document(markdown, apis[0].title or around.title, notes=notes)


def _read_document(visit: Visit, held: object, urls: list[str]) -> Steps[Document | None]:
    if is_openapi(held):
        return _write(json.dumps(held))
    for url in urls:
        try:
            # The page chose the URL, so it gets no more than the page itself could ask for.
            text = text_of_body((yield from send(Request(url, cookies=Address(url).origin == visit.origin))))
            if _YAML.search(text):
                return Document(code_block(text, "yaml"))
            if is_openapi(json.loads(text)):
                return _write(text)
        except FAILURES as failure:
            if ends_reading(failure):
                raise
    return None


def _write(text: str) -> Document:
    try:
        return write_openapi(json.loads(text))
    except FAILURES:  # a document that breaks the standard is still whole as code
        return Document(code_block(text, "json"))


SITE = Site("API explorer", {"page": _read}, lambda address: False, captured_mark=f'<script type="{_TYPE}"')
