"""A question's page, which costs no quota but folds some comments away."""

from __future__ import annotations

import re
from urllib.parse import urljoin

from ...convert.html import Element, select, select_one, text_of
from ...core.document import NOT_READ
from ..kit.markup import attribute_at, text_at
from ..kit.site import Address, Visit
from ..kit.steps import Found, Incomplete, Page, RouteFailed, Steps, get_page, optional
from ..kit.thread import Post, format_date, shortfall
from .question import answer_labels, body_markdown, target_of, write_question

_MOST_PAGES = 20
_BODY = ".js-post-body"


def read_page(visit: Visit) -> Steps[Found]:
    page = yield from visit.rendered()
    address, notes = Address(page.response.url), page.notes
    title, element = text_at(page.root, "#question-header h1"), select_one(page.root, "#question")
    if not title or not element or not select_one(element, _BODY):
        raise RouteFailed("it shows no question")
    elements = yield from _answer_elements(page, notes)
    target, answers = target_of(visit), []
    for each in elements:
        answers.append(_post(each, address))
        is_linked = target is not None and each.attrs.get("data-answerid") == target.answer_id
        answers[-1].labels = answer_labels("accepted-answer" in each.attrs["class"].split(), is_linked)
    stated = _number(page.root, "[data-answercount]", "data-answercount")
    notes += shortfall(len(answers), stated, "answers")
    if folded := sum(map(_folded_comments, [element, *elements])):
        notes.append(f'{NOT_READ}comments behind "Show more" ({folded}).')
    facts: dict[str, object] = {
        "Tags": ", ".join(dict.fromkeys(map(text_of, select(element, ".post-taglist .post-tag"))))
    }
    document = write_question(title, _post(element, address), facts, answers, notes)
    document.url = address.url
    if stated and not answers:
        return Incomplete("it shows no answers", document)
    return document


def _answer_elements(first: Page, notes: list[str]) -> Steps[list[Element]]:
    answers: dict[object, Element] = {}
    page: Page | None = first
    for _ in range(_MOST_PAGES):
        if not page:
            break
        held = len(answers)
        for answer in select(page.root, ".answer"):
            if select_one(answer, _BODY):
                answers.setdefault(answer.attrs.get("data-answerid") or answer, answer)
        link = select_one(page.root, "#answers a[rel=next][href]")
        url = urljoin(page.response.url, link.attrs["href"]) if link else ""
        if len(answers) == held or not url.startswith(f"{Address(first.response.url).origin}/"):
            break
        page = yield from optional(get_page(url), "Later answers", notes)
    return list(answers.values())


def _post(element: Element, address: Address) -> Post:
    # An editor's signature comes before the author's.
    signature = (select(element, ".post-signature") or [Element("div", {})])[-1]
    author = element.attrs.get("data-author-username") or text_at(signature, ".user-details a")
    score = _number(element, ".js-vote-count", "data-value")
    return Post(
        author or text_at(signature, ".user-details"),
        _body(element, _BODY, address),
        _date(signature),
        _integer(element.attrs.get("data-score", "")) if score is None else score,
        replies=[_comment(each, address) for each in select(element, "li.comment, [itemprop=comment]")],
    )


def _comment(element: Element, address: Address) -> Post:
    author = text_at(element, ".comment-user, [itemprop=author] a") or text_at(element, "[itemprop=name]")
    score = element.attrs.get("data-comment-score") or text_at(element, "[data-so-test^=vote-button]")
    body = _body(element, ".comment-copy, [itemprop=text]", address)
    return Post(author, body, _date(element), _integer(score) or None)


def _folded_comments(post: Element) -> int:
    counted = _number(post, "[data-remaining-comments-count]", "data-remaining-comments-count")
    buttons = (re.match(r"Show (\d+) more", text_of(link)) for link in select(post, ".comments-link"))
    return counted or sum(int(button[1]) for button in buttons if button)


def _body(root: Element, css: str, address: Address) -> str:
    body = select_one(root, css)
    return body_markdown(body, address) if body else ""


def _date(root: Element) -> str:
    return format_date(
        attribute_at(root, ".relativetime[title], .relativetime-clean[title], time[title]", "title")
    )


def _number(root: Element, css: str, attribute: str) -> int | None:
    return _integer(attribute_at(root, css, attribute))


def _integer(text: str) -> int | None:
    return int(text) if text.removeprefix("-").isdecimal() else None
