"""Tiny Word, OpenDocument and EPUB files."""

from tests.support.drawings import packed, relationships
from web2md.convert.converters import convert
from web2md.convert.options import Options
from web2md.convert.saved import saved_content


def converted(data, name="a.docx", **options):
    return convert(saved_content(data, name, ""), Options(**options))


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(content, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{content if '<' in content else run(content)}</w:p>"


def word_parts(body, links=None, files=None, **parts):
    """Each keyword is a part's kind, such as styles, with what its root holds."""
    related = {kind: (kind, f"my-{kind}.xml") for kind in parts}
    return {
        "_rels/.rels": relationships(main=("officeDocument", "/text/main.xml")),
        "text/main.xml": f"<w:document><w:body>{body}</w:body></w:document>",
        "text/_rels/main.xml.rels": relationships(**related, **(links or {})),
        **{f"text/my-{kind}.xml": f"<w:{kind}>{xml}</w:{kind}>" for kind, xml in parts.items()},
        **{f"text/{name}": text for name, text in (files or {}).items()},
    }


def word(body, **parts):
    return converted(packed(word_parts(body, **parts)))


def odt_parts(text, styles="", files=None):
    body = f"<office:body><office:text>{text}</office:text></office:body>"
    return {
        "mimetype": "application/vnd.oasis.opendocument.text",
        "content.xml": f"<office:document-content>{body}</office:document-content>",
        "styles.xml": f"<office:document-styles>{styles}</office:document-styles>",
        **(files or {}),
    }


def epub_parts(chapters, files=None):
    """The spine has the chapters' order; the manifest and the archive have the opposite one."""
    items = "".join(f'<item id="{name}" href="{name}"/>' for name in reversed(chapters))
    spine = "".join(f'<itemref idref="{name}"/>' for name in chapters)
    return {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
        "b/book.opf": f"<package><dc:title>Tales</dc:title>{items}{spine}</package>",
        **{f"b/{name}": f"<!DOCTYPE html>{chapters[name]}" for name in reversed(chapters) if chapters[name]},
        **(files or {}),
    }
