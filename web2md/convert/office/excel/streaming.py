"""Reads a part too large to hold, a few items at a time."""

from __future__ import annotations

from collections.abc import Container, Iterator
from xml.etree import ElementTree

from ....core.limits import MAX_XML_DEPTH
from ..namespaces import SHORT_NAMES
from ..package import Node, Package, damaged, reporting_damage

_CHUNK_BYTES = 32 * 1024


def streamed(package: Package, part: str, containers: Container[str]) -> Iterator[tuple[str, Node]]:
    """In order, and with their short tags: each container as it opens, and its other children once whole.

    The nodes keep their long names, since shortening a million of them would double the time.
    """
    builder = ElementTree.TreeBuilder()
    # The parser hangs the part's root on this, so the tree can be seen as it grows, with no slow events.
    top = builder.start("top", {})
    stream, parser = package.open(part), ElementTree.XMLParser(target=builder)
    opened: set[Node] = set()

    def take(parent: Node, is_whole: bool, depth: int) -> Iterator[tuple[str, Node]]:
        if depth > MAX_XML_DEPTH:
            raise damaged(f"{part[:100]} is nested over {MAX_XML_DEPTH} deep")
        growing = None if is_whole or not len(parent) else parent[-1]
        for node in parent:
            tag = SHORT_NAMES[node.tag]
            if tag in containers:
                if node not in opened:
                    opened.add(node)
                    yield tag, node
                yield from take(node, node is not growing, depth + 1)
            elif node is not growing:
                yield tag, node
        del parent[: None if growing is None else -1]

    while chunk := stream.read(_CHUNK_BYTES):
        with reporting_damage(part):
            parser.feed(chunk)
        yield from take(top, False, 0)
    with reporting_damage(part):
        parser.close()
    yield from take(top, True, 0)
