"""Finds in the source every note that a page can carry. Whatever is filled in at run time becomes HOLE."""

import ast
import re

from tests.support.shared import ROOT
from web2md.core.document import NOT_READ

HOLE = "7"
_NOTE_MAKERS = ("convert", "sites", "service", "sources", "host")
_SENTENCE = re.compile(r"\w.* [a-z]+ .*(\.|: 7)", re.DOTALL)
_ABOUT_NOTES = re.compile(r"^note$|notes|warnings|NOTE\b|_looks_like|Captions\(")
# By function, the arguments that become a phrase within a note.
_PHRASE_ARGUMENTS = {
    "optional": slice(1, 2),
    "shortfall": slice(2, 4),
    "note_shortfall": slice(3, None),
    "read_pages": slice(2, 3),
    "read_list": slice(1, 2),
    "Incomplete": slice(0, 1),
    "_looks_like": slice(0, 1),
}
_LITERAL = re.compile(r'"((?:[^"\\\n]|\\.)*)"|`((?:[^`\\\n]|\\.)*)`')


def _texts(node, constants):
    """Each string under the node, with the module's constants filled in, less errors and docstrings."""
    if isinstance(node, ast.Constant):
        yield from [node.value] * isinstance(node.value, str)
    elif isinstance(node, ast.JoinedStr):
        yield "".join(
            part.value if isinstance(part, ast.Constant) else constants.get(ast.unparse(part.value), HOLE)
            for part in node.values
        )
    elif not (
        isinstance(node, ast.Raise)
        or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))
        or (isinstance(node, ast.Call) and ast.unparse(node.func) in ("BridgeError", "re.compile"))
    ):
        for child in ast.iter_child_nodes(node):
            yield from _texts(child, constants)


def _modules(*packages):
    for package in packages:
        for path in sorted((ROOT / "web2md" / package).rglob("*.py")):
            tree, constants = ast.parse(path.read_bytes()), {"NOT_READ": NOT_READ}
            for node in tree.body:
                if isinstance(node, ast.Assign) and isinstance(node.value, (ast.Constant, ast.JoinedStr)):
                    constants.update((ast.unparse(node.targets[0]), t) for t in _texts(node.value, constants))
            yield tree, constants


def python_notes():
    for tree, constants in _modules(*_NOTE_MAKERS):
        unfinished = {text for name, text in constants.items() if not text.endswith(".")}
        yield from (t for t in _texts(tree, constants) if t.startswith(NOT_READ) and t not in unfinished)
        for node in ast.walk(tree):
            if isinstance(node, ast.keyword) and node.arg == "generic_lacks":
                yield NOT_READ + constants.get(ast.unparse(node.value), "".join(_texts(node, constants)))
            elif isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) in ("LACKS", "lack"):
                lacks = (t.replace("{pages}", HOLE) for t in _texts(node.value, constants) if t.endswith("."))
                yield from (NOT_READ + lack.removeprefix(NOT_READ) for lack in lacks)
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith("_failures.append"):
                yield from (f"{text}." for text in _texts(node, constants))
            elif _makes_notes(node):
                yield from filter(_SENTENCE.fullmatch, _texts(node, constants))


def _makes_notes(node):
    if isinstance(node, ast.FunctionDef):
        return _ABOUT_NOTES.search(node.name)
    is_simple = isinstance(node, ast.stmt) and not hasattr(node, "body")
    names = (getattr(each, field, None) for each in ast.walk(node) for field in ("id", "attr", "arg"))
    return is_simple and any(name and _ABOUT_NOTES.search(name) for name in names)


def python_phrases():
    for tree, constants in _modules(*_NOTE_MAKERS):
        for node in ast.walk(tree):
            sources = []
            if isinstance(node, ast.Subscript) and ast.unparse(node.value).endswith("unread"):
                sources = [node.slice]
            elif isinstance(node, ast.Call) and (name := ast.unparse(node.func)).endswith("unread.add"):
                sources = node.args[:1]
            elif isinstance(node, ast.Call) and name in _PHRASE_ARGUMENTS:
                sources = node.args[_PHRASE_ARGUMENTS[name]] + [
                    k.value for k in node.keywords if k.arg == "why"
                ]
            for source in sources:
                for each in [source.body, source.orelse] if isinstance(source, ast.IfExp) else [source]:
                    texts = (
                        [constants.get(each.id)] if isinstance(each, ast.Name) else _texts(each, constants)
                    )
                    for text in filter(None, texts):
                        yield text[0].lower() + text[1:] if ast.unparse(node).startswith("optional") else text


def settings_faults():
    for tree, constants in _modules("config"):
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and node.args and ast.unparse(node.args[0]) == "'invalid_settings'":
                yield from _texts(node.args[1], constants)


def extension_notes():
    """A lack is a clause that ends in a full stop, or one that is given to Undrawn.advice."""
    for folder in ("capture", "readiness", "worker"):
        for path in sorted((ROOT / "extension" / folder).rglob("*.js")):
            for line in path.read_text("utf-8").splitlines():
                if re.match(r"\s*(/?\*|//)", line):
                    continue
                line = re.sub(r"\$\{\w+ && `.*?`\}", "", line)
                line = re.sub(r"\$\{[^{}]*\}", HOLE, line.replace("${grid.kind}", "grid"))
                for found in _LITERAL.finditer(line):
                    text, before = found[1] or found[2] or "", line[: found.start()]
                    if before.endswith("advice("):
                        yield f"{NOT_READ}{text}."
                    elif text.startswith(NOT_READ):
                        yield from [text] * (text != NOT_READ + HOLE)
                    elif before.endswith("return [") and re.fullmatch(r".* [a-z]+ .*\.", text):
                        yield text
                    elif before.endswith("ASKED_TWICE = "):
                        yield f"{text}."
                    elif "step = " not in before and re.fullmatch(r"[a-z]+ [\w' ].*\.( .*7)?", text):
                        yield NOT_READ + text
