"""Grids, lists, trees, boards and pagers that were first scored before anything was written for them."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

from dataclasses import replace

from tests.bench.libraries.grids import REACT, grid

VUE = "vue@3.5.13"
USE_VUE = "import { createApp, h } from 'vue';"


def items(name, packages, script, count):
    """A whole reply has each row's first value, in order, and starts with the first."""
    case = grid(name, packages, script, size=(count, 2))
    return replace(
        case,
        expect=[f"r{row}c0" for row in range(count)],
        reject=[f"Ledger\n\nr{row}c0" for row in range(1, count)],
    )


def expanded(case):
    return replace(case, options=["--expand"])


CASES = [
    grid(
        "vxe-table",
        [VUE, "vxe-table@4.6.25", "xe-utils@3.5.32"],
        USE_VUE
        + """import Vxe, { VxeGrid } from 'vxe-table'; import 'vxe-table/lib/style.css';
        createApp(() => h(VxeGrid, { height: 500, data: rows, showOverflow: true, scrollY: { enabled: true, gt: 0 }, scrollX: { enabled: true, gt: 0 },
          columns: fields.map((field, n) => ({ field, title: field, width: 150, fixed: n ? null : 'left' })) })).use(Vxe).mount(root);""",
        size=(150, 12),
    ),
    grid(
        "regular-table",
        ["regular-table@0.6.8"],
        """import 'regular-table'; import 'regular-table/dist/css/material.css';
        root.style.position = 'relative'; const table = root.appendChild(document.createElement('regular-table'));
        table.setDataListener((x0, y0, x1, y1) => ({ num_rows: rows.length, num_columns: fields.length,
          column_headers: fields.slice(x0, x1).map(field => [field]),
          data: fields.slice(x0, x1).map(field => rows.slice(y0, y1).map(row => row[field])) })); table.draw();""",
        size=(150, 24),
    ),
    grid(
        "x-data-spreadsheet",
        ["x-data-spreadsheet@1.1.9"],
        """import 'x-data-spreadsheet/dist/xspreadsheet.js'; import 'x-data-spreadsheet/dist/xspreadsheet.css';
        const lines = [fields, ...rows.map(row => fields.map(field => row[field]))];
        x_spreadsheet(root, { view: { height: () => 500, width: () => 900 } }).loadData({ rows: { ...lines.map(line => ({ cells: { ...line.map(text => ({ text })) } })) } });""",
        size=(60, 6),
    ),
    grid(
        "wunderbaum",
        ["wunderbaum@0.13.0"],
        """import { Wunderbaum } from 'wunderbaum'; import './node_modules/wunderbaum/dist/wunderbaum.css';
        new Wunderbaum({ element: root, source: rows.map(({ id, ...row }) => ({ ...row, title: row.Col0 })),
          columns: fields.map((field, n) => ({ id: n ? field : '*', title: field, width: '150px' })),
          render: e => Object.values(e.renderColInfosById).forEach(column => { column.elem.textContent = e.node.data[column.id]; }) });""",
        size=(200, 5),
    ),
    items(
        "vue-virtual-scroller",
        [VUE, "vue-virtual-scroller@2.0.0-beta.8"],
        USE_VUE
        + """import { RecycleScroller } from 'vue-virtual-scroller'; import 'vue-virtual-scroller/dist/vue-virtual-scroller.css';
        createApp(() => h(RecycleScroller, { items: rows, itemSize: 32, style: 'height:500px' }, { default: ({ item }) => h('div', `${item.Col0} is waiting for review`) })).mount(root);""",
        300,
    ),
    items(
        "lit-virtualizer",
        ["lit@3.3.3", "@lit-labs/virtualizer@2.0.15"],
        """import { LitElement, html } from 'lit'; import '@lit-labs/virtualizer';
        customElements.define('ticket-list', class extends LitElement { render() {
          return html`<lit-virtualizer scroller style="height:500px" .items=${rows} .renderItem=${row => html`<div style="height:32px;width:100%">${row.Col0} is waiting for review</div>`}></lit-virtualizer>`; } });
        root.innerHTML = '<ticket-list></ticket-list>';""",
        300,
    ),
    replace(
        grid(
            "hello-pangea-dnd",
            [*REACT, "@hello-pangea/dnd@17.0.0"],
            """import { DragDropContext, Droppable, Draggable } from '@hello-pangea/dnd';
            show(<DragDropContext onDragEnd={() => {}}><div style={{ display: 'flex', overflowX: 'auto' }}>{fields.map(field =>
              <div key={field} style={{ flex: '0 0 260px' }}><h3>{field}</h3><Droppable droppableId={field}>{list =>
                <div ref={list.innerRef} {...list.droppableProps} style={{ height: 400, overflowY: 'auto' }}>{rows.map((row, n) =>
                  <Draggable key={n} draggableId={row[field]} index={n}>{card =>
                    <div ref={card.innerRef} {...card.draggableProps} {...card.dragHandleProps}><div style={{ padding: 16 }}>{row[field]}</div></div>}</Draggable>)}{list.placeholder}</div>}
              </Droppable></div>)}</div></DragDropContext>);""",
            size=(12, 5),
        ),
        expect=[text for n in range(5) for text in [f"Col{n}", *(f"r{row}c{n}" for row in range(12))]],
    ),
    expanded(
        items(
            "react-complex-tree",
            [*REACT, "react-complex-tree@2.4.6"],
            """import { UncontrolledTreeEnvironment, Tree, StaticTreeDataProvider } from 'react-complex-tree'; import 'react-complex-tree/lib/style-modern.css';
            const nodes = { root: { index: 'root', isFolder: true, children: ['n0', 'n5', 'n10', 'n15'] } };
            for (const { id, Col0 } of rows) nodes['n' + id] = { index: 'n' + id, data: Col0, isFolder: id % 5 == 0, children: id % 5 ? [] : [1, 2, 3, 4].map(n => 'n' + (id + n)) };
            show(<UncontrolledTreeEnvironment dataProvider={new StaticTreeDataProvider(nodes)} getItemTitle={item => item.data} viewState={{}}>
              <Tree treeId="files" rootItem="root" treeLabel="Files" /></UncontrolledTreeEnvironment>);""",
            20,
        )
    ),
    expanded(
        grid(
            "react-data-table",
            [*REACT, "react-data-table-component@7.6.2", "styled-components@6.1.13"],
            """import DataTable from 'react-data-table-component';
            show(<DataTable pagination data={rows} columns={fields.map(name => ({ name, sortable: true, selector: row => row[name] }))} />);""",
            size=(35, 5),
        )
    ),
    expanded(
        grid(
            "simple-datatables",
            ["simple-datatables@9.2.1"],
            """import { DataTable } from 'simple-datatables'; import './node_modules/simple-datatables/dist/style.css';
            new DataTable(root.appendChild(document.createElement('table')), { data: { headings: fields, data: rows.map(row => fields.map(field => row[field])) } });""",
            size=(35, 5),
        )
    ),
    expanded(
        grid(
            "vue3-easy-data-table",
            [VUE, "vue3-easy-data-table@1.5.47"],
            USE_VUE
            + """import Table from 'vue3-easy-data-table'; import './node_modules/vue3-easy-data-table/dist/style.css';
            createApp(() => h(Table, { items: rows, rowsPerPage: 10, headers: fields.map(value => ({ value, text: value })) })).mount(root);""",
            size=(35, 5),
        )
    ),
    expanded(
        items(
            "list-js",
            ["list.js@2.3.1"],
            """import List from 'list.js';
            root.innerHTML = '<ul class=list></ul><ul class=pagination></ul>';
            new List(root, { valueNames: ['Col0', 'Col1'], item: '<li><h3 class=Col0></h3><p class=Col1></p></li>', page: 10, pagination: true }, rows);""",
            35,
        )
    ),
]
