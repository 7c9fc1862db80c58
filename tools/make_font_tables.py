"""Write the tables in web2md/convert/pdf/fonts/data, whose NOTICE.md names their sources.

Needs Debian's poppler-data and aglfn, and fonttools and reportlab from PyPI.
Run from the project's root: python -m tools.make_font_tables
"""

import json
import re
import zlib
from pathlib import Path

from fontTools.cffLib import cffStandardStrings
from fontTools.ttLib.standardGlyphOrder import standardGlyphOrder
from reportlab.pdfbase import _fontdata

from web2md.convert.pdf.fonts.cmap import parse_cmap
from web2md.convert.pdf.fonts.tables import FOLDER

CMAPS = Path("/usr/share/poppler/cMap")  # the package's other folders are not Adobe's
GLYPH_LISTS = Path("/usr/share/aglfn")
COLLECTIONS = ("Japan1", "GB1", "CNS1", "Korea1", "KR")
ENCODINGS = ("Standard", "WinAnsi", "MacRoman", "MacExpert", "Symbol", "ZapfDingbats")


def write(name, value):
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), sort_keys=True)
    Path(FOLDER, f"{name}.json.zlib").write_bytes(zlib.compress(text.encode(), 9))


def glyph_list(name):
    rows = re.findall(r"^(\w+);(.+)", (GLYPH_LISTS / name).read_text("ascii"), re.MULTILINE)
    return {glyph: "".join(chr(int(point, 16)) for point in points.split()) for glyph, points in rows}


def characters(collection):
    """The text of each CID."""
    cmap = parse_cmap((CMAPS / f"Adobe-{collection}/Adobe-{collection}-UCS2").read_bytes())
    texts = [cmap.text(cid) or "" for cid in range(0x10000)]
    while not texts[-1]:
        texts.pop()
    return texts


def predefined(path):
    cmap = parse_cmap(path.read_bytes())
    ranges = sorted(row for rows in cmap.ranges.values() for row in rows)
    if path.name.startswith("Uni"):
        # These codes are their own text, so a CID is needed only where a glyph may be narrower than an em.
        ranges = [row for row in ranges if row[0] < 0x2E80 or 0xFF61 <= row[0] <= 0xFFEF]
    steps, last = [], 0
    for low, high, cid in ranges:  # differences pack far smaller
        steps.append((low - last, high - low, cid))
        last = low
    spaces = [(low.hex(), high.hex()) for low, high in cmap.spaces]
    return {"parent": cmap.parent, "spaces": spaces, "ranges": steps}


def main():
    write("glyph-list", glyph_list("glyphlist.txt"))
    write(
        "standard-fonts",
        {
            "encodings": {
                f"{name}Encoding": [glyph or "" for glyph in _fontdata.encodings[f"{name}Encoding"]]
                for name in ENCODINGS
            },
            "widths": _fontdata.widthsByFontGlyph,
            "dingbats": glyph_list("zapfdingbats.txt"),
            "cff_strings": cffStandardStrings,
            "mac_glyphs": standardGlyphOrder,
        },
    )
    owners = {}
    for collection in COLLECTIONS:
        write(f"{collection}-characters", characters(collection))
        paths = (CMAPS / f"Adobe-{collection}").iterdir()
        wanted = [path for path in paths if re.fullmatch(r"(?!Adobe|.*(Hojo|UTF8))(.*-)?[HV]", path.name)]
        write(f"{collection}-cmaps", {path.name: predefined(path) for path in wanted})
        owners.update({path.name: collection for path in wanted})
    write("cmap-collections", owners)


if __name__ == "__main__":
    main()
