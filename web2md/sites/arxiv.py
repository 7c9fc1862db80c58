"""arXiv: the whole paper from its HTML version, else the abstract."""

from __future__ import annotations

import re
from urllib.parse import unquote

from ..convert.html import Element, select, select_one, text_of, to_markdown
from ..convert.html.tree import child_elements, classes_of, descendants, new_element
from ..core.document import NOT_READ, Document
from ..core.http import Request
from .kit.documents import read_document
from .kit.markup import detach, remove, require, rewrite, text_at, unlink
from .kit.site import Address, Site, Visit
from .kit.steps import Page, RouteFailed, Steps, get_page, send
from .kit.thread import join_blocks, write_facts

_PAPER_PATH = re.compile(
    r"/(?:abs|pdf|html)/(?:arXiv:)?((?:\d{4}\.\d{4,5}|[a-z-]+(?:\.[A-Z]{2})?/\d{7})(?:v\d+)?)(?:\.pdf)?/?",
    re.ASCII,
)
_WATERMARK_DATE = re.compile(r"\d\d? \w{3} \d{4}")
_PDF_WRAPPER = re.compile(r"See pages? \S+ of \S+")  # all that is left of a paper that only includes a PDF
_NOT_CONTENT = (
    ".ltx_title_document, .ltx_TOC, .ltx_ERROR, .ltx_pagination, .ltx_bib_cited, .ltx_listing_data, button"
)
_CELL_SPAN = re.compile(r"ltx_(colspan|rowspan)_(\d+)")
_SPAN_TAGS = {
    "ltx_tabular": "table",
    "ltx_thead": "thead",
    "ltx_tbody": "tbody",
    "ltx_tr": "tr",
    "ltx_td": "td",
    "ltx_font_bold": "b",
    "ltx_font_italic": "i",
}
_ATOM = {"": "http://www.w3.org/2005/Atom", "arxiv": "http://arxiv.org/schemas/atom"}


def _paper_id(address: Address) -> str:
    match = address.is_on("arxiv.org") and _PAPER_PATH.fullmatch(unquote(address.path))
    return match[1] if match else ""


def _read_html(visit: Visit) -> Steps[Document]:
    return _paper((yield from get_page(f"https://arxiv.org/html/{_paper_id(visit)}", cookies=False)))


def _read_ar5iv(visit: Visit) -> Steps[Document]:
    page = yield from get_page(f"https://ar5iv.labs.arxiv.org/html/{_paper_id(visit)}", cookies=False)
    document = _paper(page)
    document.notes.append("ar5iv keeps one version of a paper, which may not be the one asked for.")
    return document


def _read_pdf(visit: Visit) -> Steps[Document]:
    document = yield from read_document(visit, f"https://arxiv.org/pdf/{_paper_id(visit)}", cookies=False)
    if not isinstance(document, Document):
        raise RouteFailed("the file could not be read")
    return document


def _read_abstract(visit: Visit) -> Steps[Document]:
    page = yield from get_page(f"https://arxiv.org/abs/{_paper_id(visit)}", cookies=False)
    remove(page.root, ".descriptor")

    def cited(name: str) -> list[str]:
        return [tag.attrs.get("content", "") for tag in select(page.root, f"meta[name=citation_{name}]")]

    abstract = text_at(page.root, "blockquote.abstract") or "".join(cited("abstract"))
    facts = {"Subjects": ".subjects", "Comments": "td.comments", "Journal": "td.jref"}
    document = _abstract(visit, abstract, {name: text_at(page.root, css) for name, css in facts.items()})
    document.title = "".join(cited("title")) or text_at(page.root, "h1.title")
    document.author = ", ".join(" ".join(name.split(", ", 1)[::-1]) for name in cited("author"))
    document.date = "".join(cited("date")).replace("/", "-")
    return document


def _read_api(visit: Visit) -> Steps[Document]:
    from xml.etree import ElementTree

    url = f"https://export.arxiv.org/api/query?id_list={_paper_id(visit)}"
    try:
        feed = ElementTree.fromstring((yield from send(Request(url, cookies=False))).body)
    except ElementTree.ParseError:
        raise RouteFailed("the reply was not a feed") from None

    def field(name: str) -> str:
        return " ".join(feed.findtext(f"entry/{name}", "", _ATOM).split())

    if not field("published"):  # errors come as entries too
        raise RouteFailed("it lists no such paper")
    facts = {"Comments": field("arxiv:comment"), "Journal": field("arxiv:journal_ref")}
    document = _abstract(visit, field("summary"), facts)
    document.title, document.date = field("title"), field("published")[:10]
    document.author = ", ".join(name.text or "" for name in feed.findall("entry/author/name", _ATOM))
    return document


def _abstract(visit: Visit, text: str, facts: dict[str, str]) -> Document:
    if not text:
        raise RouteFailed("it holds no abstract")
    # Authors write TeX between dollar signs here.
    pieces = enumerate(re.split(r"\$([^$]+)\$", text))
    paragraph = new_element("p", *(new_element("math", alttext=p) if n % 2 else p for n, p in pieces))
    paper = _paper_id(visit)
    return Document(
        join_blocks("## Abstract", to_markdown(paragraph), write_facts({**facts})),
        url=f"https://arxiv.org/abs/{paper}",
        notes=[f"{NOT_READ}all but the abstract. The full text is a PDF: https://arxiv.org/pdf/{paper}"],
    )


def _paper(page: Page) -> Document:
    paper = require(page.root, ".ltx_document", "paper")
    require(paper, ".ltx_p, p", "paper")
    _gather_footnotes(paper)
    title = _title(paper)
    remove(paper, _NOT_CONTENT)
    for heading in select(paper, ".ltx_title_abstract, .ltx_title_classification, .ltx_title_keywords"):
        heading.tag = "h2"
    for equation in select(paper, ".ltx_eqn_table, table.ltx_equation, table.ltx_equationgroup"):
        _write_equations(equation)
    _restore_structure(paper)
    markdown = to_markdown(paper, page.base)
    if len(markdown) < 500 and _PDF_WRAPPER.search(text_of(paper)):
        raise RouteFailed("the paper is only a PDF")
    date = _WATERMARK_DATE.search(text_at(page.root, "#watermark-tr"))
    return Document(
        markdown,
        title=title or text_at(page.root, "title"),
        url=page.response.url,
        author=", ".join(filter(None, map(_names_in, select(paper, ".ltx_personname")))),
        date=date[0] if date else "",
    )


def _title(paper: Element) -> str:
    heading = select_one(paper, ".ltx_title_document")
    if not heading:
        return ""
    remove(heading, ".ltx_note")
    for formula in select(heading, "math[alttext]"):
        rewrite(formula, "span", to_markdown(new_element("p", new_element("math", **formula.attrs))))
    return text_of(heading)


def _names_in(person: Element) -> str:
    """The first line, less the marks that point to affiliations."""
    pieces = []
    for child in person.children:
        if isinstance(child, str):
            pieces.append(child)
        elif child.tag == "br":
            break
        elif child.tag not in ("math", "sup") and "ltx_note" not in classes_of(child):
            pieces.append(f" {_names_in(child)} ")
    return " ".join("".join(pieces).split()).replace(" ,", ",").strip(", ")


def _gather_footnotes(paper: Element) -> None:
    """LaTeXML leaves each note in mid-sentence, with its mark three times."""
    remove(paper, ".ltx_role_pagerange, .ltx_role_pubyear")
    notes = new_element("div")
    for note in select(paper, ".ltx_note"):
        content, mark = select_one(note, ".ltx_note_content"), text_at(note, ".ltx_note_mark")
        if not content:
            continue
        remove(content, ".ltx_note_mark, .ltx_tag_note, .ltx_note_type")
        if not text_of(content):  # a second mark for an earlier note
            rewrite(note, "sup", mark)
            continue
        name = f"footnote-{len(notes.children)}"
        notes.child_list().append(new_element("div", *content.children, id=name))
        link = new_element("a", mark or "*", href=f"#{name}", role="doc-noteref")
        rewrite(note, "sup", link, **{"class": "ltx_note"})
    paper.adopt([*paper.children, new_element("div", *notes.children)])


def _write_equations(table: Element) -> None:
    """One displayed formula a row: alignment spreads it over several cells."""
    lines = []
    for row in select(table, "tr, .ltx_eqn_row"):
        numbers = select(row, ".ltx_tag_equation, .ltx_tag_equationgroup")
        detach(numbers)
        content: list[Element | str] = [new_element("span", *cell.children) for cell in child_elements(row)]
        line = new_element("p", *content)
        if select_one(line, "math") and not select_one(line, "img, svg"):
            line.adopt([new_element("math", alttext=" ".join(_tex_pieces(line)), display="block")])
        line.child_list().extend(f" {text_of(number)}" for number in numbers)
        lines.append(line)
    if lines:
        rewrite(table, "div", *lines)


def _tex_pieces(element: Element) -> list[str]:
    pieces = []
    for child in element.children:
        if isinstance(child, str):
            if words := " ".join(child.split()):
                pieces.append("\\text{ " + re.sub(r"[{}%#&$_]", r"\\\g<0>", words) + " }")
        elif child.tag == "math":
            pieces.append(_tex_of(child).removeprefix("\\displaystyle").strip())
        else:
            pieces += _tex_pieces(child)
    return pieces


def _tex_of(formula: Element) -> str:
    """Long formulas are wrapped with a comment sign, even in the middle of a command's name."""
    tex = formula.attrs.get("alttext") or text_at(formula, "annotation") or text_of(formula)
    return re.sub(r"(?<!\\)%\r?\n", "", tex)


def _restore_structure(paper: Element) -> None:
    """LaTeXML says with classes what HTML says with tags."""
    unlink(paper, "a.ltx_ref[href*='#bib.'], a.ltx_ref[href^='#']")
    remove(paper, "ul.ltx_itemize > li > .ltx_tag_item")
    for mark in select(paper, "ol.ltx_enumerate > li > .ltx_tag_item"):
        if text_of(mark).rstrip(".").isdecimal():
            detach([mark])
    for element in list(descendants(paper)):
        classes = classes_of(element)
        if element.tag == "math" and "alttext" in element.attrs:
            element.set("alttext", _tex_of(element))
        elif "ltx_listing" in classes and not select_one(element, "math"):
            rewrite(element, "pre", *_listing_lines(element))
        elif element.tag == "span":
            element.tag = next((_SPAN_TAGS[name] for name in classes if name in _SPAN_TAGS), "span")
            for name, count in _CELL_SPAN.findall(" ".join(classes)) if element.tag == "td" else ():
                element.set(name, count)
        elif element.tag == "img" and element.attrs.get("alt") == "Refer to caption":
            element.set("alt", "")


def _listing_lines(listing: Element) -> list[str]:
    remove(listing, ".ltx_tag_listingline")
    return [_raw_text(line).strip("\n") + "\n" for line in child_elements(listing)]


def _raw_text(element: Element) -> str:
    return "".join(child if isinstance(child, str) else _raw_text(child) for child in element.children)


SITE = Site(
    "arXiv",
    {
        "HTML": _read_html,
        "ar5iv": _read_ar5iv,
        "PDF": _read_pdf,
        "abstract": _read_abstract,
        "API": _read_api,
    },
    owns=lambda address: bool(_paper_id(address)),
)
