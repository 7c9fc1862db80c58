"""Removes from the tree the blocks that were not chosen."""

from __future__ import annotations

from itertools import accumulate

from ..tree import Element, names
from .blocks import Box
from .candidates import Candidates
from .chrome import is_landmark

_CELLS = names("td th")


def prune(page: Candidates, keep: list[bool]) -> None:
    """Only boxes that are partly kept are entered, so whatever lies in a kept box stays."""
    layout = page.layout
    chosen = {block for block, kept in zip(page.blocks, keep) if kept}
    kept = [block in chosen for block in layout.blocks]
    kept_before = list(accumulate(kept, initial=0))
    boxes = {box.element: box for box in layout.boxes}

    def keeps_picture(at: int, outer: Box) -> bool:
        """Something with no text, before block `at`, goes with the text around it in its box."""
        before = at > outer.start and kept[at - 1]
        after = at < outer.end and kept[at]
        if before and after:
            return True
        return (before or after) and (
            kept_before[outer.end] - kept_before[outer.start]
        ) * 2 > outer.end - outer.start

    def prune_box(box: Box) -> None:
        at = box.start
        root = box.element
        stack = [(root, iter(root.children))]
        root.children = []
        while stack:
            element, children = stack[-1]
            add = element.child_list().append
            for node in children:
                inner = boxes.get(node) if type(node) is Element else None
                if inner:
                    at = inner.end
                    count = kept_before[at] - kept_before[inner.start]
                    if count or (inner.start == at and keeps_picture(at, box)):
                        add(node)
                        if count < at - inner.start:
                            mixed.append(inner)
                    elif inner.element.tag in _CELLS:
                        add(Element(inner.element.tag, inner.element.attrs, element))
                    else:  # the text on either side must not run together
                        add(Element("div", {}, element))
                elif type(node) is Element and node in wrappers:
                    add(node)
                    stack.append((node, iter(node.children)))
                    node.children = []
                    break
                elif at < box.end and layout.blocks[at].box is box:
                    if kept[at]:
                        add(node)
                elif keeps_picture(at, box):
                    add(node)
            else:
                stack.pop()

    for box in layout.boxes[1:]:  # a menu of logos and buttons has no block by which to drop it
        if box.start == box.end and is_landmark(box.element):
            box.element.children = []
    wrappers = _inline_wrappers(boxes)
    mixed = [] if all(kept) else [layout.boxes[0]]
    while mixed:
        prune_box(mixed.pop())


def _inline_wrappers(boxes: dict[Element, Box]) -> set[Element]:
    """Elements, such as a row or a link, that lie between a box and the box around it."""
    wrappers: set[Element] = set()
    for element in boxes:
        parent = element.parent
        while parent and parent not in boxes and parent not in wrappers:
            wrappers.add(parent)
            parent = parent.parent
    return wrappers
