"""Data grids. A whole reply has every row and column, each under its header."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import json

from tests.bench.libraries.case import Case

REACT = ["react@18.3.1", "react-dom@18.3.1"]
BODY = "<h1>Ledger</h1><div id=root style='height:500px;width:900px'></div>"
IMPORTS = "import React from 'react'; import { createRoot } from 'react-dom/client';"


def grid(name, packages, script, size=(300, 20), is_named=False):
    """The script has `fields` (the columns' names), `rows` (an object each), `root` and, with React, `show`."""
    fields = [f"Col{column}" for column in range(size[1])]
    rows = [[f"r{row}c{column}" for column in range(size[1])] for row in range(size[0])]
    setup = f"""const root = document.getElementById('root'), fields = {json.dumps(fields)};
    const rows = Array.from({{ length: {size[0]} }}, (_, id) =>
      ({{ id, ...Object.fromEntries(fields.map((field, n) => [field, `r${{id}}c${{n}}`])) }}));"""
    if REACT[0] in packages:
        setup += IMPORTS + "const show = app => createRoot(root).render(app);"
    expect = [f"| {' | '.join(line)} |" for line in [fields, *rows]]
    return Case(name, packages, BODY, setup + script, expect, is_named=is_named)


CASES = [
    grid(
        "ag-grid",
        ["ag-grid-community@32.3.9"],
        """import { createGrid } from 'ag-grid-community';
        import 'ag-grid-community/styles/ag-grid.css'; import 'ag-grid-community/styles/ag-theme-quartz.css';
        root.className = 'ag-theme-quartz';
        createGrid(root, { rowData: rows, columnDefs: fields.map((field, n) =>
          ({ field, headerName: field, pinned: n < 2 ? 'left' : n == 19 ? 'right' : null })) });""",
        size=(500, 20),
        is_named=True,
    ),
    grid(
        "mui-data-grid",
        [*REACT, "@mui/x-data-grid@7", "@mui/material@6", "@emotion/react@11", "@emotion/styled@11"],
        """import { DataGrid } from '@mui/x-data-grid';
        show(<DataGrid rows={rows} columns={fields.map(field => ({ field, width: 150 }))} />);""",
        size=(100, 20),
    ),
    grid(
        "tabulator",
        ["tabulator-tables@6.3.1"],
        """import { TabulatorFull } from 'tabulator-tables'; import 'tabulator-tables/dist/css/tabulator.css';
        new TabulatorFull(root, { height: 500, data: rows,
          columns: fields.map((field, n) => ({ field, title: field, width: 150, frozen: !n })) });""",
    ),
    grid(
        "handsontable",
        ["handsontable@14.6.1"],
        """import Handsontable from 'handsontable'; import 'handsontable/dist/handsontable.full.css';
        new Handsontable(root, { data: rows.map(row => fields.map(field => row[field])), colHeaders: fields,
          rowHeaders: true, height: 500, width: 900, colWidths: 120, fixedColumnsStart: 1,
          licenseKey: 'non-commercial-and-evaluation' });""",
    ),
    grid(
        "slickgrid",
        ["slickgrid@5.15.0"],
        """import { SlickGrid } from 'slickgrid'; import 'slickgrid/dist/styles/css/slick.grid.css';
        new SlickGrid(root, rows, fields.map(field => ({ id: field, field, name: field, width: 150 })),
          { enableColumnReorder: false, frozenColumn: 0 });""",
    ),
    grid(
        "react-data-grid",
        [*REACT, "react-data-grid@7.0.0-beta.47"],
        """import DataGrid from 'react-data-grid'; import 'react-data-grid/lib/styles.css';
        show(<DataGrid rows={rows} columns={fields.map((key, n) => ({ key, name: key, width: 150, frozen: !n }))} />);""",
    ),
    *(
        grid(
            name,
            [*REACT, "antd@5.22.0"],
            f"""import Table from 'antd/es/table';
            show(<Table {option} rowKey="id" dataSource={{rows}} pagination={{false}} scroll={{{{ x: 3000, y: 400 }}}}
              columns={{fields.map((title, n) => ({{ title, dataIndex: title, width: 150, fixed: !n }}))}} />);""",
            size=(100, 20),
        )
        for name, option in [("antd-table", ""), ("antd-virtual-table", "virtual")]
    ),
    grid(
        "glide-data-grid",
        [*REACT, "@glideapps/glide-data-grid@6.0.3", "lodash@4", "marked@4", "react-responsive-carousel@3"],
        """import { DataEditor } from '@glideapps/glide-data-grid'; import '@glideapps/glide-data-grid/dist/index.css';
        const cell = ([column, row]) => ({ kind: 'text', data: rows[row][fields[column]], displayData: rows[row][fields[column]] });
        show(<DataEditor width={900} height={500} rows={rows.length} getCellContent={cell}
          columns={fields.map(title => ({ title, width: 150 }))} />);""",
        size=(300, 8),
    ),
    grid(
        "react-window-grid",
        [*REACT, "react-window@1.8.11"],
        """import { FixedSizeGrid } from 'react-window';
        show(<FixedSizeGrid width={900} height={500} columnCount={20} rowCount={301} columnWidth={150} rowHeight={30}>
          {({ rowIndex, columnIndex, style }) => <div style={style}>
            {rowIndex ? rows[rowIndex - 1][fields[columnIndex]] : fields[columnIndex]}</div>}</FixedSizeGrid>);""",
    ),
    grid(
        "fixed-data-table",
        [*REACT, "fixed-data-table-2@2.0.22"],
        """import { Table, Column, Cell } from 'fixed-data-table-2'; import 'fixed-data-table-2/dist/fixed-data-table.css';
        show(<Table rowHeight={35} headerHeight={35} rowsCount={rows.length} width={900} height={500}>
          {fields.map((field, n) => <Column key={field} fixed={!n} width={150} header={<Cell>{field}</Cell>}
            cell={({ rowIndex }) => <Cell>{rows[rowIndex][field]}</Cell>} />)}</Table>);""",
    ),
    grid(
        "react-virtualized-table",
        [*REACT, "react-virtualized@9.22.6"],
        """import Table, { Column } from 'react-virtualized/dist/commonjs/Table'; import 'react-virtualized/styles.css';
        show(<Table width={900} height={500} headerHeight={30} rowHeight={30} rowCount={rows.length} rowGetter={({ index }) => rows[index]}>
          {fields.map(field => <Column key={field} label={field} dataKey={field} width={150} />)}</Table>);""",
        size=(500, 5),
    ),
    grid(
        "revogrid",
        ["@revolist/revogrid@4.28.1", "@stencil/core@4"],
        """import { defineCustomElement } from '@revolist/revogrid/standalone/revo-grid.js'; defineCustomElement();
        root.append(Object.assign(document.createElement('revo-grid'), { source: rows, style: 'height:500px',
          columns: fields.map((prop, n) => ({ prop, name: prop, size: 150, pin: n ? undefined : 'colPinStart' })) }));""",
        size=(150, 12),
    ),
    grid(
        "tui-grid",
        ["tui-grid@4.21.22"],
        """import Grid from 'tui-grid'; import 'tui-grid/dist/tui-grid.css';
        new Grid({ el: root, data: rows, bodyHeight: 450, usageStatistics: false, columnOptions: { frozenCount: 1 },
          columns: fields.map(name => ({ name, header: name, width: 150 })) });""",
        size=(150, 12),
    ),
    grid(
        "vaadin-grid",
        ["@vaadin/grid@25.3.9"],
        """import '@vaadin/grid';
        root.innerHTML = `<vaadin-grid>${fields.map(field => `<vaadin-grid-column path=${field} header=${field}></vaadin-grid-column>`).join('')}</vaadin-grid>`;
        root.firstChild.items = rows;""",
        size=(150, 12),
    ),
    grid(
        "rsuite-table",
        [*REACT, "rsuite-table@5.19.2"],
        """import { Table, Column, HeaderCell, Cell } from 'rsuite-table'; import 'rsuite-table/dist/css/rsuite-table.css';
        show(<Table virtualized height={500} data={rows}>{fields.map((field, n) =>
          <Column key={field} width={150} fixed={!n}><HeaderCell>{field}</HeaderCell><Cell dataKey={field} /></Column>)}</Table>);""",
        size=(150, 12),
    ),
    grid(
        "react-base-table",
        [*REACT, "react-base-table@1.13.5"],
        """import Table from 'react-base-table'; import 'react-base-table/styles.css';
        show(<Table fixed width={900} height={500} data={rows}
          columns={fields.map((key, n) => ({ key, dataKey: key, title: key, width: 150, frozen: !n }))} />);""",
        size=(150, 12),
    ),
    grid(
        "webix",
        ["webix@11.4.0"],
        """import * as webix from 'webix/webix.js'; import 'webix/webix.css';
        webix.ui({ container: root, view: 'datatable', leftSplit: 1, data: rows.map(row => ({ ...row, id: row.id + 1 })),
          columns: fields.map(id => ({ id, header: id, width: 150 })) });""",
        size=(150, 12),
    ),
    grid(
        "primereact-table",
        [*REACT, "primereact@10.9.1"],
        """import { DataTable } from 'primereact/datatable'; import { Column } from 'primereact/column';
        show(<DataTable value={rows} scrollable scrollHeight="450px" virtualScrollerOptions={{ itemSize: 30 }} rowClassName={() => 'row'}>
          {fields.map(field => <Column key={field} field={field} header={field} style={{ minWidth: 150, height: 30, padding: 0 }} />)}</DataTable>);""",
        size=(150, 12),
    ),
]
