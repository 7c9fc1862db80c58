"""The ZIP archive of XML parts that an Office, OpenDocument or EPUB file is."""

from __future__ import annotations

import io
import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.parsers import expat

from ...core.errors import BridgeError
from ...core.limits import MAX_PART_BYTES, MAX_UNPACKED_BYTES, MAX_XML_DEPTH, MAX_XML_ELEMENTS, MIB
from .namespaces import SHORT_NAMES

Node = ElementTree.Element

# What zipfile and expat raise for bad bytes. RuntimeError: a password or an unknown feature.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, OverflowError)
_BAD_XML = (ElementTree.ParseError, expat.ExpatError, ValueError, LookupError)
_PROLOG_STEP = 512
_SPLIT_IT = "Split the file, or save the part that you need as a file of its own."


class Relationship(NamedTuple):
    kind: str  # the last word of its type, such as "hyperlink" or "slide"
    target: str  # a part's name, or an address if it is external
    is_external: bool


class Properties(NamedTuple):
    title: str = ""
    author: str = ""
    date: str = ""


def damaged(cause: str) -> BridgeError:
    return BridgeError(
        "extraction_failed",
        f"the file is damaged: {cause}",
        "Download it again, or open it in its own program and save a copy.",
    )


@contextmanager
def reporting_damage(what: str) -> Iterator[None]:
    try:
        yield
    except (*_DAMAGE, *_BAD_XML) as error:
        raise damaged(f"{what[:100]} cannot be read ({str(error)[:100]})") from None


def resolve(part: str, target: str) -> str:
    """The name of the part that a path within `part` points to."""
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), target)).lstrip("/")


def _key(name: str) -> str:
    """Producers differ in case, escaping and slashes, and Office accepts them all."""
    return unquote(name).replace("\\", "/").lstrip("/").lower()


class XmlStream:
    """A part's bytes. A DTD, whose entities can grow without bound, is refused before a caller sees it."""

    def __init__(self, archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> None:
        self._name = entry.filename
        self._stream = archive.open(entry)
        self._is_in_prolog = True
        # Asking the parser itself covers every encoding that it accepts.
        self._prolog = expat.ParserCreate()
        self._prolog.StartDoctypeDeclHandler = self._refuse
        self._prolog.StartElementHandler = self._leave_prolog

    def _refuse(self, *_: object) -> None:
        raise damaged(f"{self._name[:100]} has a DTD, which is never read")

    def _leave_prolog(self, *_: object) -> None:
        self._is_in_prolog = False

    def read(self, size: int = MIB) -> bytes:
        with reporting_damage(self._name):
            data = self._stream.read(size)
            start, step = 0, _PROLOG_STEP
            while self._is_in_prolog and start < len(data):
                self._prolog.Parse(data[start : start + step])
                start, step = start + step, step * 2
        return data


class Package:
    def __init__(self, data: bytes) -> None:
        with reporting_damage("its ZIP archive"):
            self._archive = zipfile.ZipFile(io.BytesIO(data))
        self._entries = {_key(entry.filename): entry for entry in self._archive.infolist()}
        self._unpacked = 0
        self._relationships: dict[str, dict[str, Relationship]] = {}

    def has(self, name: str) -> bool:
        return _key(name) in self._entries

    def _entry(self, name: str, limit: int) -> zipfile.ZipInfo:
        """zipfile gives no more than an entry's declared size, so limits can be checked beforehand."""
        entry = self._entries.get(_key(name))
        if entry is None:
            raise damaged(f"it lacks {name[:100]}")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise damaged(f"{name[:100]} is packed in a way that no office program uses")
        self._unpacked += entry.file_size
        if entry.file_size > limit:
            raise BridgeError("too_large", f"{name[:100]} unpacks to over {limit // MIB} MiB", _SPLIT_IT)
        if self._unpacked > MAX_UNPACKED_BYTES:
            raise BridgeError(
                "too_large", f"the file unpacks to over {MAX_UNPACKED_BYTES // MIB} MiB", _SPLIT_IT
            )
        return entry

    def read(self, name: str) -> bytes:
        entry = self._entry(name, MAX_PART_BYTES)
        with reporting_damage(name), self._archive.open(entry) as stream:
            return stream.read(entry.file_size)

    def opening(self, name: str, size: int) -> bytes:
        with reporting_damage(name), self._archive.open(self._entry(name, MAX_UNPACKED_BYTES)) as stream:
            return stream.read(size)

    def open(self, name: str, limit: int = MAX_UNPACKED_BYTES) -> XmlStream:
        """For a part too large to hold. Parse it within `reporting_damage`; SHORT_NAMES gives its names."""
        if name == "content.xml" and self._has_password():
            cause = "the file is an OpenDocument file that is protected by a password"
            raise BridgeError("unsupported_type", cause, "Open it, and save a copy without the password.")
        with reporting_damage(name):
            return XmlStream(self._archive, self._entry(name, limit))

    def _has_password(self) -> bool:
        try:
            manifest = self.xml("META-INF/manifest.xml")
        except BridgeError:  # old files have a DTD here, and some have no manifest
            return False
        return next(manifest.iter("manifest:encryption-data"), None) is not None

    def xml(self, name: str) -> Node:
        """A part's root. Tags and attributes have the short names of namespaces.py, such as "w:p"."""
        data = self.open(name, MAX_PART_BYTES).read(MAX_PART_BYTES)
        if data.count(b"<") - data.count(b"</") > MAX_XML_ELEMENTS:
            raise BridgeError("too_large", f"{name[:100]} has over {MAX_XML_ELEMENTS:,} elements", _SPLIT_IT)
        with reporting_damage(name):
            root = ElementTree.fromstring(data)
        normalise(root, name)
        return root

    def relationships(self, part: str) -> dict[str, Relationship]:
        """By id. The package's own are those of the part ""."""
        if part not in self._relationships:
            folder, base = posixpath.split(part)
            name = posixpath.join(folder, "_rels", f"{base}.rels")
            found = {}
            for node in self.xml(name) if self.has(name) else ():
                target, is_external = node.get("Target", ""), node.get("TargetMode") == "External"
                found[node.get("Id", "")] = Relationship(
                    node.get("Type", "").rpartition("/")[2],
                    target if is_external else resolve(part, target),
                    is_external,
                )
            self._relationships[part] = found
        return self._relationships[part]

    def related(self, part: str, kind: str) -> list[str]:
        """The parts of one kind that `part` refers to, and that exist."""
        links = self.relationships(part).values()
        return [it.target for it in links if it.kind == kind and not it.is_external and self.has(it.target)]

    @cached_property
    def main_part(self) -> str:
        """The document, workbook or presentation of an Office file."""
        for name in self.related("", "officeDocument"):
            return name
        raise damaged("it lacks its main part")

    def properties(self) -> Properties:
        """Of an Office or OpenDocument file."""
        for name in (*self.related("", "core-properties"), "meta.xml"):
            if self.has(name):
                return properties_in(self.xml(name))
        return Properties()


def properties_in(root: Node) -> Properties:
    def first(*tags: str) -> str:
        texts = (" ".join((node.text or "").split()) for tag in tags for node in root.iter(tag))
        return next(filter(None, texts), "")

    date = first("dcterms:modified", "dc:date", "dcterms:created", "meta:creation-date")
    return Properties(first("dc:title"), first("meta:initial-creator", "dc:creator"), date[:10])


def child(node: Node | None, *tags: str) -> Node | None:
    """The first node at a path of tags. `find` takes one short name, but not a path of them."""
    for tag in tags:
        node = None if node is None else node.find(tag)
    return node


def children(node: Node | None, tag: str) -> list[Node]:
    return [] if node is None else node.findall(tag)


def attribute(node: Node | None, name: str, default: str = "") -> str:
    return default if node is None else node.get(name, default)


def integer(text: str | None, default: int = 0) -> int:
    try:
        return int((text or "")[:18])
    except ValueError:
        return default


def normalise(root: Node, name: str) -> None:
    """Shorten the names, keep one branch of each AlternateContent, and bound the depth for recursion."""
    short = SHORT_NAMES
    root.tag = short[root.tag]
    level = [root]
    for _ in range(MAX_XML_DEPTH):
        below: list[Node] = []
        for node in level:
            if items := node.items():
                node.attrib = {short[key]: value for key, value in items}
            has_branches = False
            for inner in node:
                inner.tag = tag = short[inner.tag]
                if tag == "mc:AlternateContent":
                    has_branches = True
            if has_branches:
                node[:] = _first_branches(node)
            below += node
        if not below:
            return
        level = below
    raise BridgeError("too_large", f"{name[:100]} is nested over {MAX_XML_DEPTH} deep", _SPLIT_IT)


def _first_branches(parent: Node) -> list[Node]:
    """The first branch is the richest: the fallback for an equation is a picture of it."""
    kept = []
    stack = parent[::-1]
    while stack:
        node = stack.pop()
        node.tag = SHORT_NAMES[node.tag]
        if node.tag != "mc:AlternateContent":
            kept.append(node)
        else:
            stack += next((branch[::-1] for branch in node if len(branch)), [])
    return kept
