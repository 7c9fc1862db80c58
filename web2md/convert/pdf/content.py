"""Runs a page's content, to learn what is drawn where."""

from __future__ import annotations

import re
from typing import Any, Callable

from ...core import limits
from ...text.patterns import lazy_pattern
from .annotations import add_annotations
from .drawing import Canvas
from .file import PdfFile
from .fonts import load_font
from .geometry import IDENTITY, Matrix, area, multiply, overlap, placed
from .layers import Layers
from .lines import lines_of
from .lookup import Entries, as_entries, as_text, entries_at, items_at, name_at, number_at, numbers_at
from .operators import NAME, OPERATION, numbers
from .page import ARTIFACT, Box, Page, mark_in_form
from .state import UNKNOWN_COLOUR, State, colour_of
from .syntax import Damaged, Ref, Stream, name, parse
from .typeface import Typeface
from .visibility import settle_words
from .words import Typesetter

LETTER = [0.0, 0.0, 612.0, 792.0]
ROOM = 100_000  # points: more than any page
DEEPEST_FORM = 24

_MARK_ID = lazy_pattern(rb"/MCID\s+(\d{1,9})")
_PLAIN_COLOURS = ("DeviceGray", "DeviceRGB", "DeviceCMYK", "CalGray", "CalRGB", "ICCBased")
_SETTINGS = {
    b"Tc": "char_spacing",
    b"Tw": "word_spacing",
    b"TL": "leading",
    b"Ts": "rise",
    b"w": "line_width",
}
# Whether each closes the path, fills it and strokes it.
_PAINTERS = {
    b"n": (False, False, False),
    b"S": (False, False, True),
    b"s": (True, False, True),
    **dict.fromkeys((b"f", b"F", b"f*"), (False, True, False)),
    **dict.fromkeys((b"B", b"B*"), (False, True, True)),
    **dict.fromkeys((b"b", b"b*"), (True, True, True)),
}


class PageReader:
    """Holds what pages share."""

    def __init__(self, file: PdfFile) -> None:
        self.file = file
        self.layers = Layers(file)
        self._typefaces: dict[object, Typeface] = {}

    def read(self, index: int) -> Page:
        """The page at this index, from 0. A damaged part costs only itself."""
        file = self.file
        source = file.pages[index]
        matrix, width, height = _view(file, source)
        page = Page(index + 1, width, height)
        painter = _Painter(self, page, matrix, entries_at(file, source, "Resources"))
        parts = []
        for part in items_at(file, source, "Contents"):
            try:
                parts.append(file.data(part))
            except Damaged:
                page.lacks.add("damaged")
        painter.run(b"\n".join(parts))
        painter.text.end_word()
        settle_words(page, painter.text.words, painter.text.unpainted, painter.canvas)
        try:
            add_annotations(file, source, page, matrix, self.layers, self._text_drawn_by)
        except Damaged:
            page.lacks.add("damaged")
        return page

    def _text_drawn_by(self, appearance: Stream) -> str:
        """The words of a stamp or a signature, wherever they lie."""
        painter = _Painter(self, Page(0, ROOM, ROOM), (1, 0, 0, -1, ROOM / 2, ROOM / 2), {})
        painter.draw_form(appearance)
        painter.text.end_word()
        return " ".join(line.text for line in lines_of(painter.text.words))

    def typeface(self, font: Any) -> Typeface:
        key = font.number if isinstance(font, Ref) else repr(font)
        if key not in self._typefaces:
            self._typefaces[key] = Typeface(load_font(self.file, as_entries(self.file, font)))
        return self._typefaces[key]


def _view(file: PdfFile, source: Entries) -> tuple[Matrix, float, float]:
    """The matrix from a page's own space to the page as shown, and its width and height."""
    media, crop = numbers_at(file, source, "MediaBox")[:4], numbers_at(file, source, "CropBox")[:4]
    box = placed(media if len(media) == 4 else LETTER, IDENTITY)
    if area(box) < 1:
        box = Box(*LETTER)
    if len(crop) == 4 and area(overlap(box, placed(crop, IDENTITY))) >= 1:
        box = overlap(box, placed(crop, IDENTITY))
    turn = int(number_at(file, source, "Rotate")) // 90 % 4
    unit = max(1.0, number_at(file, source, "UserUnit"))
    a, b, c, d = (unit * part for part in ((1, 0, 0, -1), (0, 1, 1, 0), (-1, 0, 0, 1), (0, -1, -1, 0))[turn])
    left, top, right, bottom = placed(box, (a, b, c, d, 0, 0))
    return (a, b, c, d, -left, -top), right - left, bottom - top


class _Painter:
    """One method an operator, or a family of them; each takes the operator and its operands."""

    def __init__(self, reader: PageReader, page: Page, matrix: Matrix, resources: Entries) -> None:
        self.reader, self.file, self.page, self.resources = reader, reader.file, page, resources
        self.state = State(matrix, Box(0, 0, page.width, page.height))
        self.text, self.canvas = Typesetter(), Canvas(page)
        self.saved: list[State] = []
        self.marks: list[tuple[int | None, bool, bool]] = []  # what each open mark must restore
        self.fonts: dict[bytes, tuple[Typeface, float]] = {}  # by the operands that chose them
        self.forms: list[int] = []  # those being drawn, by object number
        self.operations_left = limits.MAX_PDF_OPERATORS

    def run(self, content: bytes) -> None:
        before_comment = b""
        for match in OPERATION.finditer(content):
            self.operations_left -= 1
            if self.operations_left < 0:
                self.page.lacks.add("too complex")
                return
            operands, operator = match.groups()
            if before_comment:
                operands, before_comment = before_comment + operands, b""
            method = _METHODS.get(operator)
            if method:
                try:
                    method(self, operator, operands)
                except Damaged:
                    self.page.lacks.add("damaged")
                except (ValueError, IndexError, OverflowError):
                    pass  # as viewers do, skip an operator whose operands are wrong
            elif operator[:1] == b"%":
                before_comment = operands
            elif operator[:2] == b"BI":
                self.image()

    def resource(self, kind: str, operands: bytes) -> Any:
        return entries_at(self.file, self.resources, kind).get(name(NAME.findall(operands)[-1][1:]))

    # The graphics state

    def save(self, _: bytes, operands: bytes) -> None:
        self.saved.append(self.state.copy())

    def restore(self, _: bytes, operands: bytes) -> None:
        self.state = self.saved.pop()

    def transform(self, _: bytes, operands: bytes) -> None:
        self.state.matrix = multiply(numbers(operands)[-6:], self.state.matrix)

    def set_number(self, operator: bytes, operands: bytes) -> None:
        setattr(self.state, _SETTINGS[operator], numbers(operands)[-1])

    def set_colour(self, operator: bytes, operands: bytes) -> None:
        state = self.state
        is_fill = operator.islower()
        is_plain = operator[0] not in b"sS" or (state.has_plain_fill if is_fill else state.has_plain_stroke)
        colour = colour_of(operands) if is_plain else UNKNOWN_COLOUR
        if is_fill:
            state.fill, state.has_plain_fill = colour, is_plain
        else:
            state.stroke, state.has_plain_stroke = colour, is_plain

    def set_colour_space(self, operator: bytes, operands: bytes) -> None:
        space = self.file.resolve(self.resource("ColorSpace", operands)) or name(operands.strip()[1:])
        is_plain = (space[0] if isinstance(space, list) else space) in _PLAIN_COLOURS
        if operator == b"cs":
            self.state.fill, self.state.has_plain_fill = 0, is_plain
        else:
            self.state.stroke, self.state.has_plain_stroke = 0, is_plain

    def set_parameters(self, _: bytes, operands: bytes) -> None:
        file, state = self.file, self.state
        given = as_entries(file, self.resource("ExtGState", operands))
        for key, setting in (("ca", "fill_alpha"), ("CA", "stroke_alpha"), ("LW", "line_width")):
            if key in given:
                setattr(state, setting, number_at(file, given, key, 1))
        if "BM" in given:
            state.is_blended = name_at(file, given, "BM") not in ("Normal", "Compatible")
        if "SMask" in given:
            state.is_masked = name_at(file, given, "SMask") != "None"
            self.read_mask(file.get(entries_at(file, given, "SMask"), "G"))
        if "Font" in given:
            state.typeface = self.reader.typeface(items_at(file, given, "Font")[0])
            state.font_size = number_at(file, given, "Font")

    def read_mask(self, mask: Any) -> None:
        """Letters that are filled with a gradient are drawn in a mask. Nothing else in one is seen."""
        if isinstance(mask, Stream):
            canvas, self.canvas = self.canvas, Canvas(Page(0, 0, 0))
            try:
                self.draw_form(mask)
            finally:
                self.canvas = canvas

    # Text

    def begin_text(self, _: bytes, operands: bytes) -> None:
        self.text.line, self.text.offset = IDENTITY, 0.0

    def set_font(self, _: bytes, operands: bytes) -> None:
        if operands not in self.fonts:
            self.state.typeface = None  # should this one be damaged, its codes must not be read in another
            typeface = self.reader.typeface(self.resource("Font", operands))
            self.fonts[operands] = typeface, numbers(operands)[-1]
        self.state.typeface, self.state.font_size = self.fonts[operands]

    def set_stretch(self, _: bytes, operands: bytes) -> None:
        self.state.stretch = numbers(operands)[-1] / 100

    def set_render_mode(self, _: bytes, operands: bytes) -> None:
        self.state.render_mode = int(numbers(operands)[-1])

    def set_line(self, _: bytes, operands: bytes) -> None:
        a, b, c, d, e, f = numbers(operands)[-6:]
        self.text.line, self.text.offset = (a, b, c, d, e, f), 0.0

    def move_line(self, operator: bytes, operands: bytes) -> None:
        x, y = numbers(operands)[-2:]
        if operator == b"TD":
            self.state.leading = -y
        self.text.move(x, y)

    def next_line(self, operator: bytes, operands: bytes) -> None:
        if operator == b'"':
            word_spacing, char_spacing, operands = re.split(rb"\s+|(?=[(<])", operands.lstrip(), maxsplit=2)
            self.state.word_spacing, self.state.char_spacing = float(word_spacing), float(char_spacing)
        self.text.move(0, -self.state.leading)
        if operator != b"T*":
            self.show(operator, operands)

    def show(self, _: bytes, operands: bytes) -> None:
        if self.state.typeface is None:
            self.page.lacks.add("unreadable")
        self.text.show(operands, self.state)

    # Marked content

    def begin_mark(self, _: bytes, operands: bytes) -> None:
        text = self.text
        mark, is_switched_off, starts_actual_text = text.mark, text.is_switched_off, False
        start = operands.find(b"<<")
        try:
            properties = {}
            if start < 0 and operands.count(b"/") > 1:
                named = self.resource("Properties", operands)
                properties = as_entries(self.file, named)
                if operands.split(b"/")[1].strip() == b"OC" and not self.reader.layers.shows(named):
                    text.is_switched_off = True
            elif b"/ActualText" in operands:
                properties = as_entries(self.file, parse(operands, start)[0])
            if found := _MARK_ID.search(operands):
                properties = {**properties, "MCID": int(found[1])}
            if isinstance(number := properties.get("MCID"), int):
                text.mark = mark_in_form(self.forms[-1], number) if self.forms else number
            elif operands.lstrip().startswith(b"/Artifact"):
                text.mark = ARTIFACT
            if "ActualText" in properties and text.actual_text is None:
                actual = as_text(self.file, properties["ActualText"])
                text.actual_text, starts_actual_text = " ".join(actual.split()) or " " * bool(actual), True
        finally:
            self.marks.append((mark, is_switched_off, starts_actual_text))

    def end_mark(self, _: bytes, operands: bytes) -> None:
        self.text.mark, self.text.is_switched_off, ends_actual_text = self.marks.pop()
        if ends_actual_text:
            self.text.actual_text = None

    # Paths, images and forms

    def move_to(self, _: bytes, operands: bytes) -> None:
        x, y = numbers(operands)[-2:]
        self.canvas.path.append([x, y])

    def line_to(self, _: bytes, operands: bytes) -> None:
        x, y = numbers(operands)[-2:]
        self.canvas.path[-1] += (x, y)

    def curve_to(self, _: bytes, operands: bytes) -> None:
        points = numbers(operands)
        if len(points) in (4, 6):
            self.canvas.curve(points)

    def rectangle(self, _: bytes, operands: bytes) -> None:
        x, y, width, height = numbers(operands)[-4:]
        self.canvas.path.append([x, y, x + width, y, x + width, y + height, x, y + height, x, y])

    def close_path(self, _: bytes, operands: bytes) -> None:
        self.canvas.close()

    def clip(self, _: bytes, operands: bytes) -> None:
        self.canvas.is_clipping = True

    def paint(self, operator: bytes, operands: bytes) -> None:
        is_closed, is_filled, is_stroked = _PAINTERS[operator]
        if is_closed:
            self.canvas.close()
        if self.text.is_switched_off:
            is_filled = is_stroked = False
        self.canvas.paint(self.state, is_filled, is_stroked, self.text.count())

    def shade(self, _: bytes, operands: bytes) -> None:
        if not self.text.is_switched_off:
            self.canvas.shade(self.state, self.text.count())

    def image(self) -> None:
        if not self.text.is_switched_off:
            self.canvas.image(placed((0, 0, 1, 1), self.state.matrix), self.state, self.text.count())

    def draw_object(self, _: bytes, operands: bytes) -> None:
        stream = self.file.resolve(self.resource("XObject", operands))
        if not isinstance(stream, Stream):
            raise Damaged("a picture or a form is missing")
        if not self.reader.layers.shows(stream.info.get("OC")):
            return
        kind = name_at(self.file, stream.info, "Subtype")
        if kind == "Image":
            self.image()
        elif kind != "PS":
            self.draw_form(stream)

    def draw_form(self, form: Stream) -> None:
        if form.number in self.forms:
            return
        if len(self.forms) >= DEEPEST_FORM:
            raise Damaged("forms are nested too deeply")
        file, outer = self.file, self.state
        state = outer.copy()
        matrix, box = numbers_at(file, form.info, "Matrix"), numbers_at(file, form.info, "BBox")
        if len(matrix) == 6:
            state.matrix = multiply(matrix, state.matrix)
        if len(box) == 4:
            state.clip = overlap(state.clip, placed(box, state.matrix))
        if "Group" in form.info:
            state.group_alpha *= state.fill_alpha
            state.is_group_mixed = outer.is_mixed
            state.fill_alpha = state.stroke_alpha = 1.0
        content = file.data(form)
        around = outer, self.saved, self.resources, self.fonts
        self.state, self.saved, self.fonts = state, [], {}
        self.resources = entries_at(file, form.info, "Resources") or self.resources
        self.forms.append(form.number)
        self.run(content)
        self.forms.pop()
        self.state, self.saved, self.resources, self.fonts = around


_METHODS: dict[bytes, Callable[[_Painter, bytes, bytes], None]] = {
    operator: method
    for operators, method in (
        (b"q", _Painter.save),
        (b"Q", _Painter.restore),
        (b"cm", _Painter.transform),
        (b" ".join(_SETTINGS), _Painter.set_number),
        (b"g G rg RG k K sc SC scn SCN", _Painter.set_colour),
        (b"cs CS", _Painter.set_colour_space),
        (b"gs", _Painter.set_parameters),
        (b"BT", _Painter.begin_text),
        (b"Tf", _Painter.set_font),
        (b"Tz", _Painter.set_stretch),
        (b"Tr", _Painter.set_render_mode),
        (b"Tm", _Painter.set_line),
        (b"Td TD", _Painter.move_line),
        (b"T* ' \"", _Painter.next_line),
        (b"Tj TJ", _Painter.show),
        (b"BMC BDC", _Painter.begin_mark),
        (b"EMC", _Painter.end_mark),
        (b"m", _Painter.move_to),
        (b"l", _Painter.line_to),
        (b"c v y", _Painter.curve_to),
        (b"re", _Painter.rectangle),
        (b"h", _Painter.close_path),
        (b"W W*", _Painter.clip),
        (b" ".join(_PAINTERS), _Painter.paint),
        (b"sh", _Painter.shade),
        (b"Do", _Painter.draw_object),
    )
    for operator in operators.split()
}
