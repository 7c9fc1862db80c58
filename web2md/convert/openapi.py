"""An OpenAPI document (2.0 to 3.2) as a reference: every operation, parameter and field.

Named schemas are written once, at the end, so that neither recursion nor reuse multiplies them.
"""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from ..core.document import NOT_READ, Document
from ..text.unicode import valid_unicode
from ..text.user_markdown import lower_headings, tidy_markdown
from .html import escape_text
from .html.render.code import code_span

Node = dict[str, Any]

_METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace", "query")
# Members that hold further nodes by name, and the word that goes before each name.
_MAPS = {
    "properties": "",
    "patternProperties": "keys like ",
    "headers": "header ",
    "content": "",
    "variables": "variable ",
    "flows": "flow ",
}
# Members that hold one further node, or a list of them.
_PARTS = {
    "items": "each item",
    "prefixItems": "item",
    "additionalProperties": "any other key",
    "allOf": "all of",
    "oneOf": "one of",
    "anyOf": "any of",
    "not": "not",
}
_WRITTEN_APART = {"$ref", "type", "name", "description", "required", *_MAPS}
_LONGEST_CHAIN = 20


def is_openapi(data: object) -> bool:
    return isinstance(data, dict) and bool(
        {"openapi", "swagger"} & set(data) and {"paths", "webhooks"} & set(data)
    )


def write_openapi(document: Node) -> Document:
    writer = _Writer(document)
    markdown = "\n\n".join(filter(None, writer.blocks()))
    lack = f"{NOT_READ}{len(writer.elsewhere)} definitions in other files, which the text names."
    title = str(document.get("info", {}).get("title", ""))
    return Document(valid_unicode(markdown), valid_unicode(title), notes=[lack] if writer.elsewhere else [])


class _Writer:
    def __init__(self, document: Node) -> None:
        self._document = document
        self.elsewhere: set[str] = set()

    def blocks(self) -> Iterator[str]:
        document = self._document
        info, components = document.get("info", {}), document.get("components", {})
        yield _prose(info)
        overall: Node = {
            key: document[key]
            for key in ("host", "basePath", "schemes", "consumes", "produces", "security", "externalDocs")
            if key in document
        }
        yield _facts({**info, **overall}, "title", "description")
        for kind in ("servers", "tags"):
            yield self._section(
                kind.title(), [(each.get("name") or each["url"], each) for each in document.get(kind, ())]
            )
        for path, item in {**document.get("paths", {}), **document.get("webhooks", {})}.items():
            if not path.startswith("x-"):
                yield from self._operations(path, item, "##")
        for heading, named in (
            ("Authentication", components.get("securitySchemes") or document.get("securityDefinitions")),
            ("Schemas", components.get("schemas") or document.get("definitions")),
        ):
            yield f"## {heading}" if named else ""
            for name, node in (named or {}).items():
                yield f"### {escape_text(name)}"
                yield "\n".join(self._lines(code_span(name), node))

    def _operations(self, path: str, item: Node, level: str) -> Iterator[str]:
        item = self._resolved(item)
        for method in (key for key in item if key in _METHODS):
            operation = item[method]
            yield f"{level} {method.upper()} {escape_text(path)}"
            yield escape_text(operation.get("summary") or item.get("summary") or "")
            yield from map(_prose, (item, operation))
            yield _facts(
                operation, "summary", "description", "parameters", "requestBody", "responses", "callbacks"
            )
            listed = map(self._resolved, [*item.get("parameters", ()), *operation.get("parameters", ())])
            parameters = {(each.get("name") or each["$ref"], each.get("in")): each for each in listed}
            yield self._section("Parameters", [(name, each) for (name, _), each in parameters.items()])
            if body := operation.get("requestBody"):
                yield self._section("Request", [("body", body)])
            yield self._section("Responses", list(operation.get("responses", {}).items()))
            for name, callback in operation.get("callbacks", {}).items():
                for target, called in self._resolved(callback).items():
                    yield from self._operations(f"{target} (callback {name})", called, "###")

    def _section(self, heading: str, nodes: list[tuple[str, Any]]) -> str:
        lines = [line for name, node in nodes for line in self._lines(code_span(name), node)]
        return "\n".join([f"**{heading}**\n", *lines]) if lines else ""

    def _lines(self, label: str, node: Any, is_required: bool = False) -> Iterator[str]:
        """A list item, with what the node holds nested under it. Members unknown to us are kept as JSON."""
        if not isinstance(node, dict):
            yield f"- {label}: {_value(node)}"
            return
        node = self._resolved(node)
        is_required = is_required or node.get("required") is True
        if isinstance(schema := node.get("schema"), dict):
            schema = self._resolved(schema)
            texts = dict.fromkeys(filter(None, (node.get("description"), schema.get("description"))))
            node = {**node, **schema, "description": "\n\n".join(texts)}
            del node["schema"]
        parts = {key: node[key] for key in _PARTS if isinstance(node.get(key), (dict, list))}
        kind = node.get("type") or node.get("$ref", "").rpartition("#/")[2].rpartition("/")[2]
        if node.get("$ref", "#") in self.elsewhere:
            kind = node["$ref"]
        details = [
            escape_text(" or ".join(map(str, kind)) if isinstance(kind, list) else str(kind)),
            "required" if is_required else "",
            *(
                f"{escape_text(key)} {_value(value)}"
                for key, value in _members(node, *_WRITTEN_APART, *parts)
            ),
        ]
        if "name" in node and code_span(str(node["name"])) != label:
            details.append(f"name {_value(node['name'])}")
        required = node["required"] if isinstance(node.get("required"), list) else []
        if others := [name for name in required if name not in node.get("properties", {})]:
            details.append(f"requires {_value(others)}")
        summary = ", ".join(filter(None, details))
        first, *inside = _prose(node).split("\n")
        if first and not first[0].isalnum():  # such as a list or a fence, which must start a line
            first, inside = "", [first, *inside]
        yield f"- {label}{f' ({summary})' if summary else ''}{f': {first}' if first else ''}"
        for key, word in _MAPS.items():
            for name, child in (node.get(key) or {}).items():
                inside += self._lines(word + code_span(name), child, key == "properties" and name in required)
        for key, part in parts.items():
            for child in part if isinstance(part, list) else [part]:
                inside += self._lines(_PARTS[key], child)
        yield from (f"  {line}" if line else "" for line in inside)

    def _resolved(self, node: Node) -> Node:
        """What a reference points to, unless that is a named schema or lies in another file."""
        for _ in range(_LONGEST_CHAIN):
            steps = [
                unquote(step).replace("~1", "/").replace("~0", "~")
                for step in node.get("$ref", "").split("/")
            ]
            if "$ref" not in node or steps[:-1] in (["#", "components", "schemas"], ["#", "definitions"]):
                break
            if steps[0] != "#":
                self.elsewhere.add(node["$ref"])
                break
            target: Any = self._document
            for step in steps[1:]:
                target = target[int(step) if isinstance(target, list) else step]
            node = {**target, **{key: value for key, value in node.items() if key != "$ref"}}
        return node


def _members(node: Node, *apart: str) -> list[tuple[str, Any]]:
    """Those that explorers add for themselves are left out."""
    return [
        (key, value)
        for key, value in node.items()
        if key not in apart and not key.startswith(("x-scalar", "$$"))
    ]


def _facts(node: Node, *apart: str) -> str:
    return "\n".join(f"- {escape_text(key)}: {_value(value)}" for key, value in _members(node, *apart))


def _value(value: object) -> str:
    is_line = isinstance(value, str) and value.isprintable() and value
    return code_span(str(value) if is_line else json.dumps(value, ensure_ascii=False))


def _prose(node: Node) -> str:
    return lower_headings(tidy_markdown(node.get("description")))
