"""Pages that a framework draws late: a manual, web components and formulas."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

from pathlib import Path

from tests.bench.libraries.case import Case
from tests.support.site import Reply

ITEMS = [f"Item {n} of the orchard ledger" for n in range(50)]
SENTENCE = "The orchard is pruned in late winter, while the trees are dormant."
SECTIONS = "".join(f"## Part {n}\n\n{item}. {SENTENCE}\n\n" for n, item in enumerate(ITEMS))
FORMULA = rf"<h1>Sums</h1><p>{SENTENCE} So \(\frac{{a}}{{b}}\) holds.</p>"

CASES = [
    Case(
        "docsify",
        ["docsify@4.13.1"],
        "<div id=app></div><script>$docsify = { name: 'Manual', loadSidebar: true }</script>",
        "import 'docsify/lib/docsify.min.js'; import 'docsify/lib/themes/pure.css';",
        [*ITEMS, "prune --all"],
        files={
            "/README.md": Reply(
                f"# Manual\n\n{SECTIONS}```sh\nprune --all\n```\n", type="text/markdown", delay=0.1
            ),
            "/_sidebar.md": Reply("- [Home](/)\n- [Guide](guide.md)\n", type="text/markdown"),
        },
    ),
    Case(
        "lit-closed-roots",
        ["lit@3.3.3"],
        "<x-app></x-app>",
        """import { LitElement, html } from 'lit';
        import { until } from 'lit/directives/until.js';
        customElements.define('x-card', class extends LitElement {
          static shadowRootOptions = { mode: 'closed' };
          render() { return html`<section><h2><slot name="title"></slot></h2><p><slot></slot></p></section>` }
        });
        customElements.define('x-app', class extends LitElement {
          cards = fetch('/items').then(reply => reply.json()).then(items => items.map((item, n) =>
            html`<x-card>${item}, written out in full.<span slot="title">Card ${n}</span></x-card>`));
          render() { return html`<h1>Cards</h1>${until(this.cards, html`<p>Loading…</p>`)}` }
        });""",
        ITEMS,
        files={"/items": Reply(ITEMS, delay=0.1)},
    ),
    Case(
        "shoelace-parts",
        ["@shoelace-style/shoelace@2.20.1"],
        f"""<style>:not(:defined) {{ visibility: hidden }}</style>
        <main><h1>Parts</h1><p>{SENTENCE}</p><sl-card>{ITEMS[0]}</sl-card>
        <sl-tab-group><sl-tab slot=nav panel=a>First</sl-tab><sl-tab slot=nav panel=b>Second</sl-tab>
        <sl-tab-panel name=a>{ITEMS[1]}</sl-tab-panel><sl-tab-panel name=b>{ITEMS[2]}</sl-tab-panel></sl-tab-group>
        <sl-details summary=More>{ITEMS[3]}</sl-details><sl-alert open>{ITEMS[4]}</sl-alert>
        <sl-dialog>{ITEMS[5]}</sl-dialog></main>""",
        "import '@shoelace-style/shoelace'; import '@shoelace-style/shoelace/dist/themes/light.css';",
        ITEMS[:5],
        reject=[ITEMS[5]],
    ),
    Case(
        "katex",
        ["katex@0.19.6"],
        FORMULA,
        "import render from 'katex/contrib/auto-render'; import 'katex/dist/katex.css'; render(document.body);",
        [r"$\frac{a}{b}$"],
    ),
    Case(
        "mathjax",
        ["mathjax@3.2.2"],
        f"{FORMULA}<script async src=/es5/tex-chtml.js></script>",
        "",
        [r"$\frac{a}{b}$"],
        files={"/es5/tex-chtml.js": Path("mathjax/es5/tex-chtml.js")},
    ),
]
