"""What both routes share: the URLs of a question, the text of a post, and how the whole is written."""

from __future__ import annotations

import re
from typing import NamedTuple

from ...convert.html import Element, to_markdown
from ...convert.html.tree import Nodes, child_elements, classes_of, names
from ...core.document import Document
from ..kit.site import Address
from ..kit.thread import Post, join_blocks, write_comments, write_facts, write_replies

_DOMAINS = names(
    "stackoverflow.com stackexchange.com superuser.com serverfault.com askubuntu.com mathoverflow.net "
    "stackapps.com"
)
_QUESTION = re.compile(r"/questions/([0-9]+)(?:/[^/]*(?:/([0-9]+))?)?/?|/q/([0-9]+)(?:/[0-9]+)?/?")
_ANSWER = re.compile(r"/(?:a|answers)/([0-9]+)(?:/[0-9]+)?/?")
# On these sites dollar signs mark TeX, though comments and older posts have no element around it.
_TEX_SITES = names(
    "ai astronomy aviation bioinformatics biology chemistry crypto cs cstheory datascience dsp earthscience "
    "economics engineering hsm math matheducators mathematica mathoverflow mattermodeling or physics "
    "puzzling quant quantumcomputing robotics scicomp space stats worldbuilding"
)
_TEX = re.compile(r"(\$\$[^$]+\$\$|(?<!\\)\$[^$]+\$(?!\d))")


class Target(NamedTuple):
    question_id: str  # empty in a link to an answer alone
    answer_id: str


def target_of(address: Address) -> Target | None:
    if not address.is_on(*_DOMAINS) or address.host.startswith(("api.", "chat.", "data.", "area51.")):
        return None
    if question := _QUESTION.fullmatch(address.path):
        return Target(question[1] or question[3], question[2] or "")
    answer = _ANSWER.fullmatch(address.path)
    return Target("", answer[1]) if answer else None


def site_name(address: Address) -> str:
    """What the API calls the site."""
    return address.host.removeprefix("www.").removesuffix(".com").removesuffix(".stackexchange")


def body_markdown(body: Element, address: Address) -> str:
    has_bare_tex = site_name(address).partition(".")[0] in _TEX_SITES
    stack = [body]
    while stack:
        element = stack.pop()
        inside, classes = child_elements(element), classes_of(element)
        if "d-none" in classes:
            element.children = []
        elif "math-container" in classes and not inside:
            element.adopt([_formula("".join(map(str, element.children)).strip())])
        elif element.tag not in ("code", "pre", "script", "math"):
            stack += inside
            if has_bare_tex and any(isinstance(child, str) and "$" in child for child in element.children):
                element.adopt(_with_formulas(element.children))
    return to_markdown(body, address.url)


def _with_formulas(children: Nodes) -> list[Element | str]:
    result: list[Element | str] = []
    for child in children:
        if isinstance(child, str):
            result += [_formula(piece) if n % 2 else piece for n, piece in enumerate(_TEX.split(child))]
        else:
            result.append(child)
    return result


def _formula(source: str) -> Element:
    is_displayed = source.startswith(("$$", "\\begin"))
    tex = re.sub(r"^\\?\$+|\\?\$+$", "", source)
    return Element("span", {"data-tex": tex, "display": "block" if is_displayed else "inline"})


def answer_labels(is_accepted: bool, is_linked: bool) -> list[str]:
    return ["accepted"] * is_accepted + ["linked"] * is_linked


def write_question(
    title: str, question: Post, facts: dict[str, object], answers: list[Post], notes: list[str]
) -> Document:
    comments = write_replies(question)
    markdown = join_blocks(
        write_facts({"Score": question.score, **facts}),
        question.body,
        comments and "## Comments on the question",
        comments,
        write_comments(answers, f"{len(answers)} answer{'s' * (len(answers) != 1)}"),
    )
    return Document(markdown, title=title, author=question.author, date=question.date, notes=notes)
