"""Lists and grids that change while they are read."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

from dataclasses import replace

from tests.bench.libraries.grids import REACT, grid
from tests.bench.libraries.lists import rows

WINDOW, VIRTUOSO = "react-window@1.8.11", "react-virtuoso@4.18.24"
TICK = """function useTick(ms) {
  const [tick, setTick] = React.useState(0);
  React.useEffect(() => { setInterval(() => setTick(n => n + 1), ms) }, []);
  return tick;
}"""
FIXED = """import { FixedSizeList } from 'react-window';
const Fixed = ({ items, ...rest }) => <FixedSizeList height={400} itemCount={items.length} itemSize={30} {...rest}>
  {({ index, style }) => <div style={style}>{items[index]}</div>}</FixedSizeList>;"""
AG_GRID = """import { createGrid } from 'ag-grid-community';
import 'ag-grid-community/styles/ag-grid.css'; import 'ag-grid-community/styles/ag-theme-quartz.css';
root.className = 'ag-theme-quartz';
const make = (rowData, options) => createGrid(root, { rowData, columnDefs: fields.map(field => ({ field, headerName: field })), ...options });
const midway = change => { let left = 1; return { onBodyScroll: ({ top, api }) => top > 3000 && left-- > 0 && change(api) } };"""
TABULATOR = """import { TabulatorFull } from 'tabulator-tables'; import 'tabulator-tables/dist/css/tabulator.css';
const table = new TabulatorFull(root, { height: 500, data: rows, columns: fields.map(field => ({ field, title: field, width: 150 })) });"""


def items(name, package, script):
    return rows(name, package, TICK + script, count=400, is_named=False)


def cells(name, packages, script):
    return grid(name, packages, script, size=(200, 4))


CASES = [
    items(
        "react-window-remounted",
        WINDOW,
        FIXED + "const List = ({ items }) => <Fixed key={useTick(3000)} items={items} />;",
    ),
    items(
        "react-window-remounted-midway",
        WINDOW,
        FIXED
        + """function List({ items }) {
          const [key, setKey] = React.useState(0);
          return <Fixed key={key} items={items} onScroll={({ scrollOffset }) => scrollOffset > 6000 && setKey(1)} />;
        }""",
    ),
    replace(
        items(
            "react-window-tabs",
            WINDOW,
            FIXED
            + """function List({ items }) {
              const [tab, setTab] = React.useState(0);
              return <div><div role="tablist">{[0, 1].map(n => <button role="tab" aria-selected={n == tab} onClick={() => setTab(n)}>Part {n}</button>)}</div>
                <div role="tabpanel" key={tab}><Fixed items={items.slice(tab * 200, tab * 200 + 200)} /></div></div>;
            }""",
        ),
        options=["--expand"],
    ),
    items(
        "virtuoso-ticking",
        VIRTUOSO,
        """import { Virtuoso } from 'react-virtuoso';
        function List({ items }) {
          const tick = useTick(200);
          return <Virtuoso style={{ height: 400 }} data={items}
            itemContent={(n, item) => <div style={{ height: 20 + n % 4 * 10 }}>{item} <b>{(n * 7 + tick) % 100}</b></div>} />;
        }""",
    ),
    items(
        "virtuoso-chat",
        VIRTUOSO,
        """import { Virtuoso } from 'react-virtuoso';
        function List({ items }) {
          const [first, setFirst] = React.useState(300);
          const earlier = () => first && fetch('/items').then(() => setFirst(first - 100));
          return <Virtuoso style={{ height: 400 }} data={items.slice(first)} firstItemIndex={first} initialTopMostItemIndex={99} followOutput
            startReached={earlier} itemContent={(n, item) => <div style={{ height: 20 + n % 4 * 10 }}>{item}</div>} />;
        }""",
    ),
    items(
        "virtuoso-two-in-the-page",
        VIRTUOSO,
        """import { Virtuoso } from 'react-virtuoso';
        const List = ({ items }) => [0, 200].map(from => <section><h2>From {from}</h2><Virtuoso useWindowScroll data={items.slice(from, from + 200)}
          itemContent={(n, item) => <div style={{ height: 40 }}>{item}</div>} /></section>);""",
    ),
    items(
        "virtua-ticking",
        "virtua@0.39.3",
        """import { VList } from 'virtua';
        function List({ items }) {
          const tick = useTick(200);
          return <VList style={{ height: 400 }}>{items.map((item, n) => <div key={n} style={{ height: 20 + n % 4 * 10 }}>{item} <b>{(n * 7 + tick) % 100}</b></div>)}</VList>;
        }""",
    ),
    cells(
        "ag-grid-polled",
        ["ag-grid-community@32.3.9"],
        AG_GRID
        + "const api = make(rows); setInterval(() => api.setGridOption('rowData', rows.map(row => ({ ...row }))), 3000);",
    ),
    cells(
        "ag-grid-sorted-midway",
        ["ag-grid-community@32.3.9"],
        AG_GRID + "make(rows.toReversed(), midway(api => api.setGridOption('rowData', rows)));",
    ),
    cells(
        "ag-grid-remade-midway",
        ["ag-grid-community@32.3.9"],
        AG_GRID + "make(rows, midway(api => { api.destroy(); make(rows) }));",
    ),
    cells(
        "tabulator-reloaded-midway",
        ["tabulator-tables@6.3.1"],
        TABULATOR
        + "let left = 1; table.on('scrollVertical', top => top > 2000 && left-- > 0 && table.setData(rows));",
    ),
    cells(
        "react-data-grid-losing-rows",
        [*REACT, "react-data-grid@7.0.0-beta.47"],
        """import DataGrid from 'react-data-grid'; import 'react-data-grid/lib/styles.css';
        function Queue() {
          const [queue, setQueue] = React.useState([{ Col0: 'Done' }, { Col0: 'Gone' }, ...rows]);
          return <DataGrid rows={queue} onScroll={event => event.target.scrollTop > 3000 && setQueue(rows)} columns={fields.map(key => ({ key, name: key }))} />;
        }
        show(<Queue />);""",
    ),
]
