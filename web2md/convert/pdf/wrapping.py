"""Wrapped lines joined into running text, with its emphasis and links."""

from __future__ import annotations

from ..html.tree import Element, new_element
from .spelling import UNSPACED, Piece


def joined(lines: list[list[Piece]]) -> list[Element | str]:
    pieces: list[Piece] = []
    for line in lines:
        if pieces and line:
            end, start = pieces[-1].text, line[0].text
            if end.endswith("-") and end[-2:-1].isalpha():
                if start[:1].islower():
                    pieces[-1] = pieces[-1]._replace(text=end[:-1])
            elif not (UNSPACED.match(end[-1:]) or UNSPACED.match(start)):
                pieces.append(Piece(" "))
        pieces += line
    return _nodes(pieces)


def _nodes(pieces: list[Piece]) -> list[Element | str]:
    """Nests the pieces, so that emphasis or a link that runs over spaces and lines is one element."""
    root = new_element("span")
    path: list[tuple[tuple[str, str], Element]] = [(("", ""), root)]
    space = ""
    for text, link, tags in pieces:
        if text == " ":
            space = text
            continue
        wanted = [("", ""), *([("a", link)] if link else []), *[(tag, "") for tag in tags]]
        shared = 1
        while shared < min(len(path), len(wanted)) and path[shared][0] == wanted[shared]:
            shared += 1
        del path[shared:]
        if space:
            path[-1][1].children.append(space)
        for tag, address in wanted[shared:]:
            element = Element(tag, {"href": address} if address else {}, path[-1][1])
            path[-1][1].children.append(element)
            path.append(((tag, address), element))
        path[-1][1].children.append(text)
        space = ""
    return root.children
