"""Tiny workbooks and presentations, and the drawings in them."""

import contextlib
import io
import random
import re
import zipfile

from web2md.convert.converters import convert
from web2md.convert.formats import Content
from web2md.convert.office.namespaces import _PREFIXES
from web2md.convert.options import Options
from web2md.core.errors import BridgeError
from web2md.core.http import Response

_DECLARED = " ".join(
    f'xmlns:{prefix}="{uri}"' for prefix, uri in {p: u for u, p in _PREFIXES.items() if p != "xml"}.items()
)
CHART = """<c:chartSpace><c:chart><c:title><a:p><a:r><a:t>Share</a:t></a:r></a:p></c:title><c:plotArea><c:ser>
<c:tx><c:v>East</c:v></c:tx>
<c:cat><c:strRef><c:pt idx="0"><c:v>Q1</c:v></c:pt><c:pt idx="1"><c:v>Q2</c:v></c:pt></c:strRef></c:cat>
<c:val><c:numRef><c:formatCode>0%</c:formatCode><c:pt idx="1"><c:v>0.25</c:v></c:pt></c:numRef></c:val>
</c:ser></c:plotArea></c:chart></c:chartSpace>"""
DIAGRAM = """<dgm:dataModel><dgm:pt modelId="3"><a:p><a:t>Legal</a:t></a:p></dgm:pt>
<dgm:pt modelId="0" type="doc"/><dgm:pt modelId="1"><a:p><a:t>Board</a:t></a:p></dgm:pt>
<dgm:pt modelId="2"><a:p><a:t>Sales</a:t></a:p></dgm:pt>
<dgm:cxn srcId="0" destId="1"/><dgm:cxn srcId="1" destId="3" srcOrd="1"/>
<dgm:cxn srcId="1" destId="2" srcOrd="0"/><dgm:cxn srcId="3" destId="1"/></dgm:dataModel>"""


def packed(parts):
    """A ZIP archive. Each part's root is given every prefix."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as writer:
        for name, text in parts.items():
            writer.writestr(name, re.sub(r"^<[\w:-]+", rf"\g<0> {_DECLARED}", text))
    return archive.getvalue()


def relationships(**links):
    """Each id's kind and target."""
    rows = (
        f'<Relationship Id="{key}" Type="t/{kind}" Target="{target}"'
        + (' TargetMode="External"/>' if ":" in target else "/>")
        for key, (kind, target) in links.items()
    )
    return f"<Relationships>{''.join(rows)}</Relationships>"


def converted(kind, parts, **options):
    content = Content(Response(f"file.{kind}", 200, {}, packed(parts)), kind)
    return convert(content, Options(**options))


def survives_mutations(kind, parts):
    """Each gives a document or a stated error. Values are swapped most, since that keeps the XML readable."""
    rng = random.Random(kind)
    odd = ["", "-1", "0", "1", "99999999999", "1e999", "nan", "A0:XFD1048576", "Z9:A1", "²", "r1", "s", "d"]
    read = 0
    for _ in range(250):
        name = rng.choice(list(parts))
        text = parts[name]
        for _ in range(3):
            pattern = rng.choice([r'(?<==")[^"]*', r"(?<=>)[^<]+", r"<[^<>]*/>", r' [\w:-]+="[^"]*"'])
            if spans := [found.span() for found in re.finditer(pattern, text)]:
                start, end = rng.choice(spans)
                text = text[:start] + (rng.choice(odd) if pattern[0] == "(" else "") + text[end:]
        with contextlib.suppress(BridgeError):
            read += bool(converted(kind, {**parts, name: text[: rng.choice([None] * 9 + [-30])]}))
    return read > 100
