"""Lists and trees that keep only the rows in view."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

from tests.bench.libraries.case import Case
from tests.support.site import Reply

REACT = ["react@18.3.1", "react-dom@18.3.1"]
ITEMS = [f"Item {n} of the orchard ledger" for n in range(1000)]
APP = """
import React from 'react';
import { createRoot } from 'react-dom/client';
function App() {
  const [items, setItems] = React.useState();
  React.useEffect(() => { fetch('/items').then(reply => reply.json()).then(setItems) }, []);
  return <main><h1>Ledger</h1>{items ? <List items={items} /> : <p>Loading…</p>}</main>;
}
createRoot(document.getElementById('root')).render(<App />);
"""


def rows(name, package, script, count=1000, is_named=True):
    files = {"/items": Reply(ITEMS[:count], delay=0.1)}
    body = "<div id=root></div>"
    return Case(name, [*REACT, package], body, script + APP, ITEMS[:count], files=files, is_named=is_named)


CASES = [
    rows(
        "react-window",
        "react-window@1.8.11",
        """import { FixedSizeList } from 'react-window';
        const List = ({ items }) => <FixedSizeList height={400} itemCount={items.length} itemSize={30}>
          {({ index, style }) => <div style={style}>{items[index]}</div>}</FixedSizeList>;""",
    ),
    rows(
        "react-virtuoso",
        "react-virtuoso@4.18.24",
        """import { Virtuoso } from 'react-virtuoso';
        const List = ({ items }) => <Virtuoso style={{ height: 400 }} data={items}
          itemContent={(n, item) => <div style={{ height: 20 + n % 4 * 10 }}>{item}</div>} />;""",
    ),
    rows(
        "tanstack-virtual",
        "@tanstack/react-virtual@3.15.7",
        """import { useWindowVirtualizer } from '@tanstack/react-virtual';
        function List({ items }) {
          const list = useWindowVirtualizer({ count: items.length, estimateSize: () => 50 });
          return <div style={{ height: list.getTotalSize(), position: 'relative' }}>
            {list.getVirtualItems().map(row => <div key={row.key} data-index={row.index} ref={list.measureElement}
              style={{ position: 'absolute', top: 0, transform: `translateY(${row.start}px)` }}>
              <div style={{ height: 20 + row.index % 4 * 10 }}>{items[row.index]}</div></div>)}</div>;
        }""",
    ),
    rows(
        "rc-virtual-list",
        "rc-virtual-list@3.15.0",
        """import Rows from 'rc-virtual-list';
        const List = ({ items }) => <Rows data={items} height={400} itemHeight={30} itemKey={item => item}>
          {item => <div style={{ height: 30 }}>{item}</div>}</Rows>;""",
        count=400,
        is_named=False,
    ),
    rows(
        "react-arborist",
        "react-arborist@3.4.0",
        """import { Tree } from 'react-arborist';
        const node = name => ({ id: name, name });
        const List = ({ items }) => <Tree width={500} initialData={items.flatMap((name, n) =>
          n % 10 ? [] : { ...node(name), children: items.slice(n + 1, n + 10).map(node) })} />;""",
        count=400,
        is_named=False,
    ),
]
