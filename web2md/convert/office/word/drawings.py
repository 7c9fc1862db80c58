"""What is drawn in a Word document: pictures, text boxes, charts, diagrams and embedded files."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from ...html.tree import Element, new_element
from ..charts import chart_table
from ..margins import Margins
from ..package import Node, Package, attribute
from ..paragraphs import Block
from ..smartart import diagram_list


def read_drawing(
    drawing: Node, package: Package, part: str, margins: Margins, read_box: Callable[[Node], list[Block]]
) -> Iterator[Block]:
    links = package.relationships(part)
    is_embedded_file = drawing.tag == "w:object" or drawing.find("o:OLEObject") is not None
    if is_embedded_file:
        program = attribute(drawing.find("o:OLEObject"), "ProgID")
        margins.unread["old-style equations" if program.startswith("Equation") else "embedded objects"] += 1
    description = ""
    stack = [drawing]
    while stack:
        node = stack.pop()
        tag = node.tag
        if _is_hidden(node):
            continue
        if tag == "w:txbxContent":
            yield from read_box(node)
            continue
        if tag in ("wp:docPr", "pic:cNvPr", "v:shape"):
            description = node.get("descr") or node.get("alt") or node.get("title") or description
        elif tag in ("a:blip", "v:imagedata") and not is_embedded_file:
            if link := links.get(node.get("r:embed") or node.get("r:link") or node.get("r:id", "")):
                yield margins.picture(description, package, "" if link.is_external else link.target)
                description = ""
        elif tag == "v:textpath" and node.get("string"):  # WordArt, or a watermark
            yield new_element("p", node.attrib["string"])
        elif tag == "a:p":
            yield new_element("p", *(text.text or "" for text in node.iter("a:t")))
        elif tag in ("c:chart", "chart", "dgm:relIds"):
            link = links.get(node.get("r:id") or node.get("r:dm", ""))
            if link and not link.is_external and package.has(link.target):
                read: Callable[[Package, str], Element] = diagram_list if tag == "dgm:relIds" else chart_table
                yield read(package, link.target)
            else:
                margins.unread["damaged charts"] += 1
        elif tag in ("a:ln", "v:stroke") and _has_arrowhead(node):  # a flow chart's meaning lies in these
            margins.unread["arrows between shapes"] += 1
        elif tag in ("contentPart", "model3d"):
            margins.unread["ink drawings and models"] += 1
        stack += node[::-1]


def _has_arrowhead(line: Node) -> bool:
    ends = [attribute(line.find(tag), "type") for tag in ("a:headEnd", "a:tailEnd")]
    return any(
        end not in ("", "none") for end in (*ends, line.get("startarrow", ""), line.get("endarrow", ""))
    )


def _is_hidden(node: Node) -> bool:
    if node.tag in ("wp:inline", "wp:anchor"):
        return attribute(node.find("wp:docPr"), "hidden") in ("1", "true")
    return "visibility:hidden" in node.get("style", "").replace(" ", "")
