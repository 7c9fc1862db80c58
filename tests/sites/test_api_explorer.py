import json

from web2md.convert.openapi import write_openapi

CRATE = {"$ref": "#/components/schemas/Crate"}
MENU = "root.innerHTML += '<select class=download-url-wrapper><option>a<option>b</select>'"
API = {
    "openapi": "3.1.0",
    "info": {"title": "Orchard </script>"},
    "paths": {
        "/crates/{id}": {
            "parameters": [{"$ref": "#/components/parameters/Id"}],
            "get": {"responses": {"200": {"description": "It.", "content": {"a/b": {"schema": CRATE}}}}},
        }
    },
    "components": {
        "parameters": {"Id": {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}},
        "schemas": {
            "Crate": {
                "required": ["type"],
                "properties": {"type": {"enum": ["pear"]}, "inner": {"type": "array", "items": CRATE}},
            }
        },
    },
}


def test_every_parameter_and_field_is_written_once():
    document = write_openapi(API)
    for text in (
        "- `id` (integer, required, in `path`)",
        "- `200`: It.\n  - `a/b` (Crate)",
        '  - `type` (required, enum `["pear"]`)\n  - `inner` (array)\n    - each item (Crate)',
    ):
        assert document.markdown.count(text) == 1
    assert not document.notes


def test_a_definition_in_another_file_is_said():
    document = write_openapi({**API, "components": {"parameters": {"Id": {"$ref": "common.json#/Id"}}}})
    assert "common.json#/Id" in document.markdown and document.notes[0].startswith("Not read:")


def test_explorers_in_the_browser(chain):
    def explorer(name, script):
        body = "<div class=swagger-ui><h1>Orchard</h1><p>GET /crates: shows a crate of fruit.</div>"
        return chain.site.page(f"https://explorer.test/{name}", f"{body}<script>{script}</script>")

    chain.site.page("https://explorer.test/openapi.json", API)
    chain.site.page("https://explorer.test/openapi.yaml", "openapi: 3.1.0\npaths: {}\n", type="text/yaml")
    inline = json.dumps(API).replace("<", "\\u003c")
    urls = [
        explorer("held", f"document.querySelector('div').fiber = {{props: {{spec: {inline}}}}}"),
        explorer("fetched", "fetch('/openapi.json').then(reply => reply.text())"),
        explorer("yaml", "fetch('/openapi.yaml').then(reply => reply.text())"),
        explorer("none", ""),
        explorer("menu", f"const root = document.querySelector('div'); root.spec = {inline}; {MENU}"),
    ]
    held, fetched, yaml, none, menu = chain.read(*urls)
    assert held["markdown"] == fetched["markdown"] == write_openapi(API).markdown
    assert yaml["markdown"] == "```yaml\nopenapi: 3.1.0\npaths: {}\n```"
    assert any(note.startswith("Not read: what the API explorer") for note in none["notes"])
    assert menu["notes"][0].startswith("Not read: the explorer's other APIs (1)")
    selected = chain.convert(urls[0], selector=".swagger-ui p").text
    assert "shows a crate" in selected and "components" not in selected
