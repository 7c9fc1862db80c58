"""Reads real front-end code from npm, served on loopback, and checks that each page comes back whole.

Run `python -m tests.bench.frontends [NAME...]`. It needs npm, and keeps the packages in the system's
temporary folder.
"""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import json
import mimetypes
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.chain import Chain
from tests.support.site import Reply

CACHE = Path(tempfile.gettempdir()) / "web2md-frontends"
MODULES = CACHE / "node_modules"
PACKAGES = {
    "@shoelace-style/shoelace": "2.20.1",
    "@tanstack/react-virtual": "3.15.7",
    "ag-grid-community": "32.3.9",
    "docsify": "4.13.1",
    "esbuild": "0.28.2",
    "katex": "0.19.6",
    "lit": "3.3.3",
    "mathjax": "3.2.2",
    "react": "18.3.1",
    "react-dom": "18.3.1",
    "react-virtuoso": "4.18.24",
    "react-window": "1.8.11",
    "swagger-ui-dist": "5.36.0",
}
ROWS = 2000
ITEMS = [f"Item {n} of the orchard ledger" for n in range(ROWS)]
SENTENCE = "The orchard is pruned in late winter, while the trees are dormant."
REACT = """
import React from 'react';
import { createRoot } from 'react-dom/client';
function App() {
  const [items, setItems] = React.useState();
  React.useEffect(() => { fetch('/items').then(reply => reply.json()).then(setItems) }, []);
  return <main><h1>Ledger</h1>{items ? <List items={items} /> : <p>Loading…</p>}</main>;
}
createRoot(document.getElementById('root')).render(<App />);
"""


def install():
    manifest, wanted = CACHE / "package.json", json.dumps({"dependencies": PACKAGES})
    if MODULES.exists() and manifest.read_text() == wanted:
        return
    CACHE.mkdir(exist_ok=True)
    manifest.write_text(wanted)
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit", "--silent"], cwd=CACHE, check=True)


def bundled(source, body="<div id=root></div>"):
    command = [MODULES / ".bin" / "esbuild", "--bundle", "--minify", "--loader=jsx"]
    code = subprocess.run(
        command, input=source.encode(), cwd=CACHE, check=True, stdout=subprocess.PIPE
    ).stdout
    return {
        "/": f"<!doctype html><title>App</title>{body}<script defer src=/app.js></script>",
        "/app.js": Reply(code, type="text/javascript"),
        "/items": Reply(ITEMS, delay=0.1),
    }


def files(package, pattern):
    """A package's own files, at the paths that they have in it."""
    root = MODULES / package
    return {
        f"/{path.relative_to(root).as_posix()}": Reply(path.read_bytes(), type=mimetypes.guess_type(path)[0])
        for path in root.glob(pattern)
        if path.suffix in (".js", ".css")
    }


def react_window():
    source = """import { FixedSizeList } from 'react-window';
    const List = ({ items }) => <FixedSizeList height={400} itemCount={items.length} itemSize={30}>
      {({ index, style }) => <div style={style}>{items[index]}</div>}</FixedSizeList>;"""
    return bundled(source + REACT), ITEMS


def react_virtuoso():
    source = """import { Virtuoso } from 'react-virtuoso';
    const List = ({ items }) => <Virtuoso style={{ height: 400 }} data={items.slice(0, 1000)}
      itemContent={(n, item) => <div style={{ height: 20 + n % 4 * 10 }}>{item}</div>} />;"""
    return bundled(source + REACT), ITEMS[:1000]


def tanstack_virtual():
    source = """import { useWindowVirtualizer } from '@tanstack/react-virtual';
    function List({ items }) {
      const list = useWindowVirtualizer({ count: 1000, estimateSize: () => 50 });
      return <div style={{ height: list.getTotalSize(), position: 'relative' }}>
        {list.getVirtualItems().map(row => <div key={row.key} data-index={row.index} ref={list.measureElement}
          style={{ position: 'absolute', top: 0, transform: `translateY(${row.start}px)` }}>
          <div style={{ height: 20 + row.index % 4 * 10 }}>{items[row.index]}</div></div>)}</div>;
    }"""
    return bundled(source + REACT), ITEMS[:1000]


def ag_grid():
    page = """<!doctype html><title>Grid</title><h1>Ledger</h1>
    <div id=grid class=ag-theme-quartz style="height:400px"></div><script src=/dist/ag-grid-community.min.js></script>
    <script>fetch('/items').then(reply => reply.json()).then(items => agGrid.createGrid(grid, {
      columnDefs: [{ field: 'name', width: 400 }, { field: 'n' }], rowData: items.map((name, n) => ({ name, n })),
    }))</script>"""
    return {"/": page, "/items": ITEMS[:500], **files("ag-grid-community", "dist/*y.min.js")}, ITEMS[:500]


def docsify():
    sections = "".join(f"## Part {n}\n\n{item}. {SENTENCE}\n\n" for n, item in enumerate(ITEMS[:40]))
    return {
        "/": "<!doctype html><link rel=stylesheet href=/lib/themes/vue.css><div id=app></div>"
        "<script>$docsify = { name: 'Manual', loadSidebar: true }</script><script src=/lib/docsify.min.js></script>",
        "/README.md": Reply(
            f"# Manual\n\n{sections}```sh\nprune --all\n```\n", type="text/markdown", delay=0.1
        ),
        "/_sidebar.md": Reply("- [Home](/)\n- [Guide](guide.md)\n", type="text/markdown"),
        **files("docsify", "lib/**/*"),
    }, [*ITEMS[:40], "prune --all"]


def swagger_ui():
    paths = {
        f"/trees/{n}": {
            "get": {"summary": item, "tags": ["trees"], "responses": {"200": {"description": "OK"}}}
        }
        for n, item in enumerate(ITEMS[:60])
    }
    info = {"title": "Orchard API", "version": "1", "description": SENTENCE}
    return {
        "/": "<!doctype html><title>API</title><link rel=stylesheet href=/swagger-ui.css><div id=ui></div>"
        "<script src=/swagger-ui-bundle.js></script>"
        "<script>onload = () => SwaggerUIBundle({ url: '/openapi.json', dom_id: '#ui' })</script>",
        "/openapi.json": Reply({"openapi": "3.0.3", "info": info, "paths": paths}, delay=0.1),
        **files("swagger-ui-dist", "swagger-ui*"),
    }, [SENTENCE, *ITEMS[:60]]


def lit():
    source = """import { LitElement, html } from 'lit';
    import { until } from 'lit/directives/until.js';
    customElements.define('x-card', class extends LitElement {
      static shadowRootOptions = { mode: 'closed' };
      render() { return html`<section><h2><slot name="title"></slot></h2><p><slot></slot></p></section>` }
    });
    customElements.define('x-app', class extends LitElement {
      cards = fetch('/items').then(reply => reply.json()).then(items => items.slice(0, 50).map((item, n) =>
        html`<x-card>${item}, written out in full.<span slot="title">Card ${n}</span></x-card>`));
      render() { return html`<h1>Cards</h1>${until(this.cards, html`<p>Loading…</p>`)}` }
    });"""
    return bundled(source, "<x-app></x-app>"), ITEMS[:50]


def shoelace():
    page = f"""<!doctype html><title>Parts</title><link rel=stylesheet href=/cdn/themes/light.css>
    <style>:not(:defined) {{ visibility: hidden }}</style><script type=module src=/cdn/shoelace-autoloader.js></script>
    <main><h1>Parts</h1><p>{SENTENCE}</p><sl-card>{ITEMS[0]}</sl-card>
    <sl-tab-group><sl-tab slot=nav panel=a>First</sl-tab><sl-tab slot=nav panel=b>Second</sl-tab>
    <sl-tab-panel name=a>{ITEMS[1]}</sl-tab-panel><sl-tab-panel name=b>{ITEMS[2]}</sl-tab-panel></sl-tab-group>
    <sl-details summary=More>{ITEMS[3]}</sl-details><sl-alert open>{ITEMS[4]}</sl-alert>
    <sl-dialog>{ITEMS[5]}</sl-dialog></main>"""
    return {"/": page, **files("@shoelace-style/shoelace", "cdn/**/*")}, ITEMS[:5]


def formula_page(head):
    return (
        rf"<!doctype html><title>Sums</title>{head}<h1>Sums</h1><p>{SENTENCE} So \(\frac{{a}}{{b}}\) holds."
    )


def katex():
    head = "<link rel=stylesheet href=/dist/katex.min.css><script defer src=/dist/katex.min.js></script>"
    head += "<script defer src=/dist/contrib/auto-render.min.js onload=renderMathInElement(document.body)></script>"
    return {"/": formula_page(head), **files("katex", "dist/**/*.min.*")}, [r"$\frac{a}{b}$"]


def mathjax():
    page = formula_page("<script async src=/es5/tex-chtml.js></script>")
    return {"/": page, **files("mathjax", "es5/tex-chtml.js")}, [r"$\frac{a}{b}$"]


APPS = [
    react_window,
    react_virtuoso,
    tanstack_virtual,
    ag_grid,
    docsify,
    swagger_ui,
    lit,
    shoelace,
    katex,
    mathjax,
]


def fault_in(record, expected):
    if "error" in record:
        return record["error"]["message"]
    missing = [text for text in expected if text not in record["markdown"]]
    if missing:
        return f"{len(missing)} missing, the first being {missing[0]!r}"
    if re.findall(r"Item \d+ of the orchard ledger", record["markdown"]) != [
        t for t in expected if t in ITEMS
    ]:
        return "items are repeated, out of order or not meant to be seen"
    return " ".join(record.get("notes", []))


def main(names):
    install()
    failures = 0
    with tempfile.TemporaryDirectory() as folder, Chain(folder) as chain:
        for app in (app for app in APPS if not names or app.__name__ in names):
            pages, expected = app()
            origin = f"https://{app.__name__.replace('_', '-')}.test"
            for path, body in pages.items():
                chain.site.page(origin + path, body)
            start = time.monotonic()
            (record,) = chain.read(origin + "/")
            fault = fault_in(record, expected)
            failures += bool(fault)
            print(
                f"{app.__name__:18}{len(expected):5} texts {time.monotonic() - start:5.1f} s  {fault or 'whole'}"
            )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
