"""Diagrams, which must come back as their source, or as nodes and arrows."""

import json

from tests.bench.libraries.case import Case

SERVICES = "Checkout Billing Ledger Fraud Review Stock Courier Mailer Archive Refunds"
NAMES = SERVICES.split()
LINKS = [(0, 1), (1, 2), (1, 3), (3, 4), (0, 5), (5, 6), (6, 7), (2, 8), (4, 9), (9, 2)]
EDGES = [(NAMES[start], NAMES[end]) for start, end in sorted(LINKS)]
ARROWS = [f"{start} → {end}" for start, end in EDGES]
DATA = f"""const names = {json.dumps(NAMES)}, edges = {json.dumps(EDGES)};
const root = document.getElementById("diagram");
const place = (n) => ({{x: 380 + 330 * Math.cos(n * 0.628), y: 260 + 230 * Math.sin(n * 0.628)}});"""
BODY = """<main><h1>Orders</h1><p>An order passes through these services before it reaches the customer.</p>
{}<p>Each service has its own queue.</p></main>"""
BOX = '<div id=diagram style="width:960px;height:600px"></div>'
MERMAID = 'import mermaid from "mermaid"; mermaid.initialize({startOnLoad: false});'
FLOW = "flowchart TD\n" + "\n".join(f"  {start} --> {end}" for start, end in EDGES)
SEQUENCE = "sequenceDiagram\n  Shop->>Bank: charge card\n  Bank-->>Shop: receipt\n  Shop->>Depot: ship order"


def diagram(name, packages, script, expect=ARROWS, box=BOX, is_named=False):
    return Case(name, packages, BODY.format(box), DATA + script, expect, is_named=is_named)


def mermaid(name, source, expect):
    """As an application does it: the source is never in the page."""
    script = f"mermaid.render('m', {json.dumps(source)}).then(({{svg}}) => root.innerHTML = svg);"
    return diagram(name, ["mermaid@11.4.1"], MERMAID + script, expect, "<div id=diagram></div>", True)


CASES = [
    diagram(
        "mermaid",
        ["mermaid@11.4.1"],
        MERMAID + "mermaid.run();",
        [f"```mermaid\n{FLOW}\n```"],
        f"<pre class=mermaid>{FLOW}</pre>",
        is_named=True,
    ),
    mermaid(
        "mermaid-flow", FLOW.replace("Fraud -->", "Fraud -->|suspect|"), [*ARROWS[:6], "suspect", *ARROWS[6:]]
    ),
    mermaid(
        "mermaid-sequence",
        SEQUENCE,
        ["Shop → Bank: charge card", "Bank → Shop: receipt", "Shop → Depot: ship order"],
    ),
    diagram(
        "graphviz",
        ["@viz-js/viz@3.11.0"],
        """import {instance} from "@viz-js/viz";
        const source = `digraph {${names.join(";")};${edges.map((edge) => edge.join("->")).join(";")}}`;
        instance().then((viz) => root.append(viz.renderSVGElement(source)));""",
    ),
    diagram(
        "react-flow",
        ["@xyflow/react@12.3.6", "react@18.3.1", "react-dom@18.3.1"],
        """import React from "react"; import {createRoot} from "react-dom/client";
        import {ReactFlow} from "@xyflow/react"; import "@xyflow/react/dist/style.css";
        createRoot(root).render(<ReactFlow
          defaultNodes={names.map((id, n) => ({id: `n${n}`, position: place(n), data: {label: id}}))}
          defaultEdges={edges.map(([from, to]) => ({id: from + to, source: `n${names.indexOf(from)}`,
            target: `n${names.indexOf(to)}`, markerEnd: {type: "arrow"}}))}/>);""",
    ),
    diagram(
        "jointjs",
        ["@joint/core@4.1.1"],
        """import {dia, shapes} from "@joint/core";
        const model = new dia.Graph({}, {cellNamespace: shapes});
        new dia.Paper({el: root, model, width: 960, height: 600, cellViewNamespace: shapes});
        names.forEach((id, n) => new shapes.standard.Rectangle(
          {id, position: place(n), size: {width: 90, height: 36}, attrs: {label: {text: id}}}).addTo(model));
        for (const [from, to] of edges) new shapes.standard.Link({source: {id: from},
            target: {id: to}}).addTo(model);""",
    ),
    diagram(
        "maxgraph",
        ["@maxgraph/core@0.14.0"],
        """import {Graph} from "@maxgraph/core";
        const graph = new Graph(root), parent = graph.getDefaultParent();
        const cells = names.map((name, n) => graph.insertVertex(parent, null, name, place(n).x,
            place(n).y, 90, 36));
        for (const edge of edges) graph.insertEdge(parent, null, "",
            ...edge.map((name) => cells[names.indexOf(name)]));""",
    ),
    diagram(
        "cytoscape",
        ["cytoscape@3.30.4"],
        """import cytoscape from "cytoscape";
        cytoscape({container: root, style: [{selector: "node", style: {label: "data(id)"}}], elements: [
          ...names.map((id) => ({data: {id}})), ...edges.map(([source, target]) => ({data: {source,
            target}}))]});""",
        is_named=True,
    ),
    diagram(
        "vis-network",
        ["vis-network@9.1.9"],
        """import {Network} from "vis-network/standalone";
        new Network(root, {nodes: names.map((id) => ({id, label: id})),
          edges: edges.map(([from, to]) => ({from, to, arrows: "to"}))}, {});""",
        is_named=True,
    ),
    diagram(
        "bpmn-js",
        ["bpmn-js@18.1.1"],
        """import Modeler from "bpmn-js/lib/Modeler"; import "bpmn-js/dist/assets/diagram-js.css";
        const modeler = new Modeler({container: root});
        modeler.createDiagram().then(() => {
          const modeling = modeler.get("modeling"), parent = modeler.get("canvas").getRootElement();
          const tasks = names.map((name, n) => modeling.createShape({type: "bpmn:Task"},
            {x: Math.round(place(n).x) + 140, y: Math.round(place(n).y) + 30}, parent));
          tasks.forEach((task, n) => modeling.updateLabel(task, names[n]));
          for (const edge of edges) modeling.connect(...edge.map((name) => tasks[names.indexOf(name)]));
        });""",
    ),
    diagram(
        "x6",
        ["@antv/x6@2.18.1"],
        """import {Graph} from "@antv/x6";
        new Graph({container: root}).fromJSON({
          nodes: names.map((id, n) => ({id, label: id, ...place(n), width: 90, height: 36})),
          edges: edges.map(([source, target]) => ({source, target}))});""",
    ),
]
