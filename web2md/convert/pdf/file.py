"""Finds a PDF's objects and pages, by its index or, where that is wrong, by a search of the whole file."""

from __future__ import annotations

import re
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Any

from ...text.patterns import lazy_pattern
from .filters import Cut, decode
from .syntax import Damaged, Ref, Stream, parse

if TYPE_CHECKING:
    from .encryption import Cipher

_HEADER = lazy_pattern(rb"[\s\x00]*(\d{1,10})\s+(\d{1,5})\s*obj")
_ANY_HEADER = lazy_pattern(rb"(?<!\d)(\d{1,10})\s{1,4}\d{1,5}\s{0,4}obj|trailer")
_STREAM = lazy_pattern(rb"\s*stream(?: *\r\n| *\n|\r)?")
_STREAM_END = lazy_pattern(rb"[\s\x00]*endstream")
_ANY_END = lazy_pattern(rb"endstream|endobj|\Z")
_TABLE = lazy_pattern(rb"\s*xref")
_TABLE_ROW = lazy_pattern(rb"\s*(\d{1,10}) +(\d{1,10})(?: +([nf]))?")
_TRAILER = lazy_pattern(rb"\s*trailer")
_OPENING_BYTES = 8192  # of an object, in which a search of the file expects its type
_INHERITED = ("Resources", "MediaBox", "CropBox", "Rotate")


class PdfFile:
    def __init__(self, data: bytes) -> None:
        self._data = data[max(0, data.find(b"%PDF-", 0, 4096)) :]
        self.trailer: dict[str, Any] = {}
        self.catalog: dict[str, Any] = {}
        self.pages: list[dict[str, Any]] = []  # a page that is lost is an empty dict
        self.faults = 0  # how often a lost object or a cut stream has been asked for
        self.is_repaired = False
        self.is_order_lost = False
        self._places: dict[int, int | Ref | None] = {}  # an offset, the stream that holds it, or deleted
        self._objects: dict[int, Any] = {}
        self._loading: set[int] = set()  # to end any loop of references
        self._packs: dict[int, tuple[bytes, dict[int, int]]] = {}
        self._page_numbers: dict[int, int] = {}
        self._cipher: Cipher | None = None
        with suppress(Damaged):
            self._read_index()
            self._unlock()
            self._find_pages()
        if not (self.pages and all(self.pages)):
            self._repair()
            self._find_pages()
        if not any(self.pages):
            self._gather_pages()

    def resolve(self, value: Any) -> Any:
        """What a reference points to, or None if that is lost. Any other value comes back as it is."""
        if not isinstance(value, Ref):
            return value
        number = value.number
        if number in self._objects or number in self._loading:
            return self._objects.get(number)
        self._loading.add(number)
        try:
            found = self._objects[number] = self.resolve(self._load(number))
            return found
        except (Damaged, RecursionError):
            if self.is_repaired:
                self._places[number] = -1  # so that it fails quickly next time
                self.faults += 1
                return None
        finally:
            self._loading.discard(number)
        self._repair()
        return self.resolve(value)

    def get(self, holder: Any, key: str, default: Any = None) -> Any:
        """An entry of a dictionary or a stream. With a default that is a dict or a list, it is one too."""
        holder = self.resolve(holder)
        if isinstance(holder, Stream):
            holder = holder.info
        value = self.resolve(holder.get(key)) if isinstance(holder, dict) else None
        if value is None or (isinstance(default, (dict, list)) and not isinstance(value, type(default))):
            return default
        return value

    def each(self, holder: Any, key: str) -> list[Any]:
        """The values of an entry that may hold one or a list."""
        value = self.get(holder, key)
        return [self.resolve(item) for item in value] if isinstance(value, list) else [value] * bool(value)

    def data(self, stream: Any) -> bytes:
        stream = self.resolve(stream)
        if not isinstance(stream, Stream):
            raise Damaged("a stream is missing")
        data, names = bytes(stream.raw), self.each(stream, "Filter")
        options = [
            {key: self.resolve(value) for key, value in entry.items()} if isinstance(entry, dict) else {}
            for entry in self.each(stream, "DecodeParms") + [None] * len(names)
        ]
        is_plain = names[:1] == ["Crypt"] and options[0].get("Name", "Identity") == "Identity"
        if self._cipher and not is_plain and stream.info.get("Type") != "XRef":
            data = self._cipher.stream(stream.number, stream.generation, data)
        for name, parameters in zip(names, options):
            try:
                data = decode(data, name, parameters)
            except Cut as cut:
                self.faults += 1
                data = cut.start
        return data

    def page_number(self, ref: Any) -> int | None:
        """Counted from 1."""
        return self._page_numbers.get(ref.number) if isinstance(ref, Ref) else None

    def _load(self, number: int) -> Any:
        place = self._places.get(number)
        if place is None:
            # An object that was never written is null; in a damaged file it has more likely been lost.
            if self.is_repaired:
                raise Damaged("an object is missing")
            return None
        if isinstance(place, Ref):
            data, offsets = self._pack(place.number)
            if number not in offsets:
                raise Damaged("an object is missing")
            return parse(data, offsets[number])[0]
        return self._object_at(place, number)

    def _header_at(self, offset: object, expected: int | None) -> re.Match[bytes] | None:
        if not (isinstance(offset, int) and 0 <= offset < len(self._data)):
            return None
        header = _HEADER.match(self._data, offset)
        return header if header and expected in (None, int(header[1])) else None

    def _object_at(self, offset: int, expected: int | None = None) -> Any:
        data, header = self._data, self._header_at(offset, expected)
        if not header:
            raise Damaged("an object is not where the index says")
        number, generation = int(header[1]), int(header[2])
        decrypt = partial(self._cipher.string, number, generation) if self._cipher else None
        value, at = parse(data, header.end(), decrypt)
        if not (isinstance(value, dict) and (opening := _STREAM.match(data, at))):
            return value
        start, length = opening.end(), self.get(value, "Length")
        if isinstance(length, int) and 0 <= length < len(data) and _STREAM_END.match(data, start + length):
            end = start + length
        else:
            end = next(_ANY_END.finditer(data, start)).start()
            self.faults += end == len(data)
        return Stream(value, memoryview(data)[start:end], number, generation)

    def _pack(self, number: int) -> tuple[bytes, dict[int, int]]:
        """An object stream's bytes, and the offset of each object in them."""
        if number not in self._packs:
            stream = self.resolve(Ref(number))
            data, first = self.data(stream), self.get(stream, "First")
            if not (isinstance(first, int) and 0 <= first <= len(data)):
                raise Damaged("an object stream has no index")
            numbers = [int(digits) for digits in re.findall(rb"\d{1,10}", data[:first])]
            self._packs[number] = data, {key: first + at for key, at in zip(numbers[::2], numbers[1::2])}
        return self._packs[number]

    def _read_index(self) -> None:
        """Reads from the newest update back, so the first entry that is met for an object wins."""
        start = re.match(rb"startxref\s*(\d{1,10})", self._data[self._data.rfind(b"startxref") :])
        if not start:
            raise Damaged("it has no index")
        waiting, seen = [int(start[1])], set()
        while waiting and not self.is_repaired:
            offset = waiting.pop()
            if offset in seen:
                continue
            seen.add(offset)
            table = _TABLE.match(self._data, offset)
            trailer, places = self._index_table(table.end()) if table else self._index_stream(offset)
            for number, place in places.items():
                # A file with both kinds of index marks as deleted what only its index stream lists.
                if place is not None or "XRefStm" not in trailer:
                    self._places.setdefault(number, place)
            self.trailer = {**trailer, **self.trailer}
            earlier = (trailer.get("Prev"), trailer.get("XRefStm"))
            waiting += [at for at in earlier if isinstance(at, int) and 0 < at < len(self._data)]
            if trailer.get("Prev") and trailer["Prev"] not in waiting:
                raise Damaged("a part of its index is lost")

    def _index_table(self, at: int) -> tuple[dict[str, Any], dict[int, int | Ref | None]]:
        places: dict[int, int | Ref | None] = {}
        number = 0
        while row := _TABLE_ROW.match(self._data, at):
            at = row.end()
            if row[3]:
                places[number] = int(row[1]) if row[3] == b"n" and int(row[1]) else None
            number = number + 1 if row[3] else int(row[1])
        keyword = _TRAILER.match(self._data, at)
        trailer = keyword and parse(self._data, keyword.end())[0]
        if not isinstance(trailer, dict):
            raise Damaged("its index is garbled")
        return trailer, places

    def _index_stream(self, offset: int) -> tuple[dict[str, Any], dict[int, int | Ref | None]]:
        stream, faults = self._object_at(offset), self.faults
        data, widths = self.data(stream), self.get(stream, "W", [])
        ranges = self.get(stream, "Index", [0, self.get(stream, "Size")])
        is_sound = all(isinstance(number, int) and number >= 0 for number in widths + ranges)
        if not (is_sound and len(widths) == 3 and widths[1]) or self.faults > faults:
            raise Damaged("its index is garbled")
        numbers = (first + i for first, count in zip(ranges[::2], ranges[1::2]) for i in range(count))
        places: dict[int, int | Ref | None] = {}
        for number, at in zip(numbers, range(widths[0], len(data), sum(widths))):
            kind = data[at - 1] if widths[0] else 1
            field = int.from_bytes(data[at : at + widths[1]], "big")
            places[number] = field if kind == 1 else Ref(field) if kind == 2 else None
        return stream.info, places

    def _repair(self) -> None:
        """Where the index is wrong about an object, takes the last copy that the file's bytes hold."""
        if self.is_repaired:
            return
        self.is_repaired = True
        self._objects.clear()
        self._packs.clear()
        found = list(_ANY_HEADER.finditer(self._data))
        offsets = {int(header[1]): header.start() for header in found if header[1]}
        sound = {number: place for number, place in self._places.items() if self._header_at(place, number)}
        self._places.update(offsets)
        packs = []
        for header, end in zip(found, [header.start() for header in found[1:]] + [len(self._data)]):
            opening = self._data[header.end() : min(end, header.end() + _OPENING_BYTES)]
            if header[1] and not re.search(rb"/(?:XRef|ObjStm|Catalog|Standard)\b", opening):
                continue
            with suppress(Damaged):
                value = parse(self._data[header.end() : end])[0]
                if not isinstance(value, dict):
                    continue
                if not header[1] or value.get("Type") == "XRef":
                    self.trailer.update(value)
                elif value.get("Type") == "ObjStm":
                    packs.append(int(header[1]))
                elif value.get("Type") == "Catalog":
                    self.trailer["Root"] = Ref(int(header[1]))
                elif value.get("Filter") == "Standard":
                    self.trailer.setdefault("Encrypt", Ref(int(header[1])))
        self._unlock()
        for pack in packs:
            with suppress(Damaged):
                newer = [key for key in self._pack(pack)[1] if offsets.get(key, -1) < offsets[pack]]
                self._places.update(dict.fromkeys(newer, Ref(pack)))
        self._places.update(sound)
        self._objects.clear()

    def _unlock(self) -> None:
        if "Encrypt" in self.trailer and not self._cipher:
            from .encryption import Cipher

            self._cipher = Cipher(self.trailer, self.get)
            self._objects.clear()

    def _find_pages(self) -> None:
        self.catalog = self.get(self.trailer, "Root", {})
        self.pages, self._page_numbers = [], {}
        waiting: list[tuple[Any, dict[str, Any]]] = [(self.catalog.get("Pages"), {})]
        seen = set()
        while waiting:
            ref, inherited = waiting.pop()
            node = self.resolve(ref)
            if not isinstance(node, dict):
                self.pages.append({})
            elif "Kids" not in node or node.get("Type") == "Page":
                self._add_page(ref, {**inherited, **node} if node.get("Type") != "Pages" else {})
            elif id(kids := self.get(node, "Kids", [None])) not in seen or not kids:
                seen.add(id(kids))
                inherited = {**inherited, **{key: node[key] for key in _INHERITED if key in node}}
                waiting += [(kid, inherited) for kid in reversed(kids)]

    def _gather_pages(self) -> None:
        """With the tree of pages lost, the order of their numbers is the best guess."""
        self.pages, self._page_numbers = [], {}
        for number, place in sorted(self._places.items()):
            ref = Ref(number)
            if isinstance(place, int) and self._data.find(b"/Page", place, place + _OPENING_BYTES) < 0:
                continue
            if isinstance(page := self.resolve(ref), dict) and page.get("Type") == "Page":
                parent = self.get(page, "Parent", {})
                self._add_page(ref, {**{key: parent[key] for key in _INHERITED if key in parent}, **page})
        if not self.pages:
            raise Damaged("no page can be found in it")
        self.is_order_lost = True

    def _add_page(self, ref: Any, page: dict[str, Any]) -> None:
        self.pages.append(page)
        if isinstance(ref, Ref):
            self._page_numbers.setdefault(ref.number, len(self.pages))
