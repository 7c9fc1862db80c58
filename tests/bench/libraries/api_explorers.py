"""API explorers, each showing an API of 60 operations."""

import json
from pathlib import Path

from tests.bench.libraries.case import Case
from tests.support.site import Reply

_KINDS = range(30)


def _path(n):
    crate = {"application/json": {"schema": {"$ref": f"#/components/schemas/Crate{n}"}}}
    limit = {
        "name": f"limit{n}",
        "in": "query",
        "description": f"At most {n} dozen.",
        "schema": {"type": "integer"},
    }
    responses = {"200": {"description": f"Crates of row {n}.", "content": crate}}
    return {
        "get": {"summary": f"List row {n}", "parameters": [limit], "responses": responses},
        "post": {"summary": f"Add to row {n}", "requestBody": {"content": crate}, "responses": responses},
    }


def _schema(n):
    origin = {
        "type": "object",
        "properties": {f"field{n}": {"type": "string", "enum": [f"north{n}", "south"]}},
    }
    return {"type": "object", "properties": {f"kilos{n}": {"type": "number"}, "origin": origin}}


_API = {
    "openapi": "3.0.3",
    "info": {"title": "Orchard", "version": "1"},
    "paths": {f"/rows{n}": _path(n) for n in _KINDS},
    "components": {"schemas": {f"Crate{n}": _schema(n) for n in _KINDS}},
}
_FILES = {
    "/openapi.json": Reply(_API),
    "/openapi.yaml": Reply(
        "\n".join(f"{key}: {json.dumps(value)}" for key, value in _API.items()), type="text/yaml"
    ),
}
_EXPECT = [
    *(text for n in _KINDS for text in (f"/rows{n}", f"limit{n}", f"At most {n} dozen.", f"Add to row {n}")),
    *(text for n in _KINDS for text in (f"kilos{n}", f"field{n}", f"north{n}")),
]


def _case(name, packages, body, script, is_named=True):
    return Case(name, packages, body, script, _EXPECT, files=_FILES, is_named=is_named)


def _swagger(name, source):
    script = f"""import start from "swagger-ui-dist/swagger-ui-bundle.js";
        import "swagger-ui-dist/swagger-ui.css";
        start({{dom_id: "#api", validatorUrl: null, {source}}});"""
    return _case(name, ["swagger-ui-dist@5.36.0"], "<div id=api></div>", script)


def _redoc(name, source):
    """Its bundle cannot be bundled again, so it is served as it is."""
    script = f'Redoc.init({source}, {{}}, document.querySelector("#api"));'
    case = _case(name, ["redoc@2.5.1"], "<div id=api></div><script src=/redoc.js></script>", script)
    case.files = {**_FILES, "/redoc.js": Path("redoc/bundles/redoc.standalone.js")}
    return case


CASES = [
    _swagger("swagger-ui", 'url: "/openapi.yaml"'),
    _swagger("swagger-ui-inline", f"spec: {json.dumps(_API)}"),
    _redoc("redoc", '"/openapi.json"'),
    _redoc("redoc-inline", json.dumps(_API)),
    _case(
        "rapidoc",
        ["rapidoc@9.3.8"],
        "<rapi-doc spec-url=/openapi.json load-fonts=false></rapi-doc>",
        'import "rapidoc/dist/rapidoc-min.js";',
        False,
    ),
    _case(
        "stoplight",
        ["@stoplight/elements@9.0.25"],
        "<elements-api apiDescriptionUrl=/openapi.yaml router=hash></elements-api>",
        'import "./node_modules/@stoplight/elements/web-components.min.js";',
        False,
    ),
    _case(
        "scalar",
        ["@scalar/api-reference@1.82.1"],
        "<div id=api></div>",
        """import "./node_modules/@scalar/api-reference/dist/browser/standalone.js";
        Scalar.createApiReference("#api", {
            url: "/openapi.json", withDefaultFonts: false, telemetry: false});""",
        False,
    ),
    _case(
        "openapi-explorer",
        ["openapi-explorer@2.4.838"],
        "<openapi-explorer spec-url=/openapi.json></openapi-explorer>",
        'import "./node_modules/openapi-explorer/dist/browser/openapi-explorer.min.js";',
        False,
    ),
]
