"""Jupyter notebooks: their text, code and outputs, in order."""

from __future__ import annotations

import base64
import json
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from ..core.document import NOT_READ, Document
from ..core.errors import BridgeError
from ..core.http import Response
from ..core.pictures import Picture
from ..text.unicode import valid_unicode
from ..text.user_markdown import tidy_markdown
from .formats import Content, file_name, text_of_body
from .html import code_block, fragment_to_markdown
from .images import picture_of
from .options import Options

_COLOURS = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
_EMBEDDED_PICTURE = re.compile(r"(?<=\]\()(?:attachment:|data:image/)[^)]*|(?<=src=[\"'])data:image/[^\"']*")
_DRAWN_BY_SCRIPTS = re.compile(r"application/(javascript|vnd\.(jupyter\.widget|plotly|vega|bokeh|holoviews))")


def convert(content: Content, options: Options) -> Document:
    name = file_name(content.response)
    try:
        return write_notebook(json.loads(text_of_body(content.response)), name, content.base_url, options)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        cause = f"{name} is damaged, or is not a notebook of format 4"
        raise BridgeError("extraction_failed", cause, "Open it in Jupyter, and save it again.") from None


def write_notebook(notebook: dict[str, Any], name: str, base_url: str, options: Options) -> Document:
    metadata = notebook.get("metadata", {})
    language = metadata.get("language_info", {}).get("name") or metadata.get("kernelspec", {}).get("language")
    unread: Counter[str] = Counter()
    blocks = []
    for cell in notebook["cells"]:
        source, kind = _text(cell["source"]), cell["cell_type"]
        if kind == "markdown":
            source, pictures = _EMBEDDED_PICTURE.subn("", source)
            unread["pictures"] += pictures
            blocks.append(tidy_markdown(source))
        elif source.strip():
            blocks.append(code_block(source, language if language and kind == "code" else ""))
        outputs = [_write_output(output, base_url, unread) for output in cell.get("outputs", ())]
        blocks += ["Output:", *outputs] if any(outputs) else []
    drawn = _pictures(notebook) if options.pictures else []
    unread["pictures"] -= len(drawn)
    step = "Pass `pictures`, or open it." if unread["pictures"] > 0 and not options.pictures else "Open it."
    counts = " and ".join(f"{kind} ({count})" for kind, count in unread.items() if count > 0)
    notes = [f"{NOT_READ}the notebook's {counts}. {step}"] if counts else []
    return Document(valid_unicode("\n\n".join(filter(None, blocks))), name, notes=notes, drawn=drawn)


def _pictures(notebook: dict[str, Any]) -> list[Picture]:
    pictures = []
    for number, cell in enumerate(notebook["cells"], 1):
        for data in (output.get("data", {}) for output in cell.get("outputs", ())):
            if encoded := data.get("image/png") or data.get("image/jpeg"):
                try:
                    picture = picture_of(Response("", 200, {}, base64.b64decode(_text(encoded))))
                except ValueError:
                    picture = Picture()  # counted as one that could not be had
                pictures.append(replace(picture, label=f"Output of cell {number}", url=""))
    return pictures


def _write_output(output: dict[str, Any], base_url: str, unread: Counter[str]) -> str:
    if output["output_type"] == "stream":
        return _printed(_text(output["text"]))
    if output["output_type"] == "error":
        return _printed("\n".join(output["traceback"]) or f"{output['ename']}: {output['evalue']}")
    data = output["data"]
    html = _text(data.get("text/html", ""))
    if any(map(_DRAWN_BY_SCRIPTS.match, data)) or re.search("<(script|iframe)", html):
        unread["interactive outputs"] += 1
    elif any(kind.startswith("image/") for kind in data) or re.search("<svg|data:image/", html):
        unread["pictures"] += 1
    if written := data.get("text/markdown") or data.get("text/latex"):
        return tidy_markdown(_text(written))
    if "application/json" in data:
        return code_block(json.dumps(data["application/json"], indent=1, ensure_ascii=False), "json")
    return fragment_to_markdown(html, base_url) or _printed(_text(data.get("text/plain", "")))


def _printed(text: str) -> str:
    """As a terminal leaves it: a progress bar rewrites its line after each carriage return."""
    lines = [line.rstrip("\r").rpartition("\r")[2] for line in _COLOURS.sub("", text).split("\n")]
    return code_block("\n".join(lines), "text") if text.strip() else ""


def _text(lines: str | list[str]) -> str:
    return "".join(lines)
