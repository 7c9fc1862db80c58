"""A list or grid that does not hold still is whole, in order and once, or the reply says what it lacks."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import re

import pytest

from tests.support.rendering import INTRO, PROSE, ask, serve

ROWS = 120
# Changes are set off by our own scrolling, so that they come at the same point however slow the machine is.
SETUP = f"""
let ticks = 0;
const make = (name, count = {ROWS}) => Array.from({{ length: count }}, (_, n) => name + n + ';');
const SHAPES = {{
  list: (rows, first) => rows.map((row, n) => `<div style="position:absolute;top:${{(first + n) * 30}}px;height:30px">${{row}} is waiting</div>`).join(''),
  indexed: (rows, first) => rows.map((row, n) => `<div data-index=${{first + n}} style="position:absolute;top:${{(first + n) * 30}}px;height:30px">${{row}} is waiting</div>`).join(''),
  table: (rows, first) => `<table cellspacing=0 style="position:absolute;top:${{first * 30}}px">${{rows.map(row => `<tr style=height:30px><td>${{row}}<td>waiting`).join('')}}</table>`,
  grid: (rows, first, index = n => `aria-rowindex=${{first + n + 1}}`) => rows.map((row, n) => `<div role=row ${{index(n)}} style="position:absolute;display:flex;top:${{(first + n) * 30}}px;height:30px">${{[row, 'is', 'waiting'].map(text => `<div role=gridcell style=width:120px>${{text}}</div>`).join('')}}</div>`).join(''),
  cells: (rows, first) => SHAPES.grid(rows, first, () => ''),
}};
function mount(app, shape, data = make('A'), {{ drawn = 12, text = row => row }} = {{}}) {{
  const it = {{ data, app, onScroll() {{}} }};
  it.draw = () => {{
    const first = Math.floor(it.box.scrollTop / 30), list = it.box.firstChild;
    list.style.height = it.data.length * 30 + 'px';
    list.innerHTML = SHAPES[shape](it.data.slice(first, first + drawn).map(text), first);
  }};
  it.remount = (top = it.box?.scrollTop) => {{
    app.innerHTML = '<div style="height:300px;overflow:auto"><div style="position:relative"></div></div>';
    it.box = app.firstChild; it.draw(); it.box.scrollTop = top; it.draw();
    it.box.onscroll = () => {{ it.draw(); it.onScroll() }};
  }};
  it.midway = (change, times = 1) => {{
    let left = times, last = 0;
    it.onScroll = () => {{ const top = it.box.scrollTop; if (top > 1500 && last > 900 && top > last && left-- > 0) {{ change(); it.draw() }} last = top }};
  }};
  if (/grid|cells/.test(shape)) app.role = 'grid';
  it.remount(0);
  return it;
}}
"""
SHAPES = ("list", "indexed", "table", "grid", "cells")


def page(source, body="<div id=app></div>"):
    return f"{INTRO}{body}<p>After the list.</p><script>{SETUP}{source}</script>"


def each_shape(changes, *body):
    return {
        f"{shape} {name}": page(f"const SHAPE = '{shape}'; {source}", *body)
        for name, source in changes.items()
        for shape in SHAPES
    }


IT = "const it = mount(app, SHAPE);"
WHOLE = each_shape(
    {
        "on a timer": f"{IT} setInterval(it.draw, 100)",
        "with ticking values": "const it = mount(app, SHAPE, make('A'), { text: row => `${row} costs ${ticks++}` })",
        "from the bottom": f"{IT} it.remount(1e6)",
        "in a short wrapper": "mount(app, SHAPE, make('A'), { drawn: 10 })",
        "remounted midway": f"{IT} it.midway(() => it.remount())",
        "remounted at the top": f"{IT} it.midway(() => it.remount(0))",
        "with its inside remounted": f"{IT} it.midway(() => it.box.firstChild.replaceWith(it.box.firstChild.cloneNode()))",
        "remounted afterwards": f"{IT} onscroll = () => it.remount()",
        "remounted again and again": f"{IT} it.midway(() => setTimeout(it.remount), 1e9)",
        "gaining rows above": f"{IT} it.midway(() => it.data.unshift('New' + ticks++, 'New' + ticks++), 2)",
        "losing rows above": f"{IT} it.data.unshift(...make('Old', 4)); it.draw(); it.midway(() => it.data.splice(0, 2), 2)",
        "losing rows in the middle": "const it = mount(app, SHAPE, make('A').toSpliced(30, 0, 'Old1', 'Old2'), { drawn: 11 }); it.midway(() => it.data.splice(30, 2))",
        "given other rows midway": "const it = mount(app, SHAPE, make('Bee')); it.midway(() => it.data = make('A'))",
        "sorted midway": f"{IT} it.data.reverse(); it.draw(); it.midway(() => it.data.reverse())",
        "that jumps to its end": f"{IT} it.midway(() => it.box.scrollTop = 1e6)",
        "that jumps to its top": f"{IT} it.midway(() => it.box.scrollTop = 0)",
        "that shrinks": f"{IT} it.midway(() => it.box.style.height = '120px')",
        "emptied for a moment": f"{IT} it.midway(() => {{ const all = it.data; it.data = []; setTimeout(() => {{ it.data = all; it.draw() }}, 100) }})",
    }
)
WHOLE.update(
    {
        f"{one} beside {other}": page(
            f"mount(app, '{one}', make('A').slice(0, 60)); mount(next, '{other}', make('A').slice(60))",
            "<div id=app></div><div id=next></div>",
        )
        for one, other in [("list", "list"), ("list", "grid"), ("grid", "cells"), ("table", "table")]
    }
)
WHOLE["six lists"] = page(
    "[...app.children].forEach((one, n) => mount(one, 'table', make('A').slice(n * 20, n * 20 + 20), { drawn: 10 }))",
    f"<div id=app>{'<div></div>' * 6}</div>",
)
WHOLE["list above a feed"] = page(
    """mount(app, 'list', make('A').slice(0, 60)); const rest = make('A').slice(60);
    const more = () => feed.insertAdjacentHTML('beforeend', rest.splice(0, 10).map(row => `<p style=height:200px>${row} is waiting</p>`).join(''));
    more(); onscroll = () => scrollY + innerHeight > document.documentElement.scrollHeight - 100 && setTimeout(more, 30)""",
    "<div id=app></div><div id=feed></div>",
)
WHOLE["upside down"] = page(
    """const data = make('A'), draw = () => { const first = Math.floor((3300 + box.scrollTop) / 30); list.innerHTML = SHAPES.list(data.slice(first, first + 12), first) };
    box.onscroll = draw; draw()""",
    "<div id=box style='height:300px;overflow:auto;display:flex;flex-direction:column-reverse'><div id=list style='position:relative;flex:none;height:3600px'></div></div>",
)
WHOLE["older rows at the top"] = page(
    """const rest = make('A'), it = mount(app, 'list', rest.splice(-40)); it.remount(1e6);
    it.onScroll = () => it.box.scrollTop < 50 && rest.length && setTimeout(() => { if (it.box.scrollTop >= 50) return; it.data.unshift(...rest.splice(-20)); it.draw(); it.box.scrollTop += 600; it.draw() }, 30)"""
)
WHOLE["plain older rows at the top"] = page(
    """const rest = make('A'), more = () => { box.insertAdjacentHTML('afterbegin', rest.splice(-30).map(row => `<div style=height:30px>${row} is waiting</div>`).join('')); box.scrollTop = 900 };
    more(); box.onscroll = () => box.scrollTop < 50 && rest.length && setTimeout(more, 30)""",
    "<div id=box style='height:300px;overflow:auto'></div>",
)
WHOLE["cards that reflow"] = page(
    """let across = 3; const data = make('A'), it = mount(app, 'list', []);
    it.draw = () => { const first = Math.floor(it.box.scrollTop / 90) * across, list = it.box.firstChild; list.style.height = 120 / across * 90 + 'px';
      list.innerHTML = data.slice(first, first + across * 5).map((row, n) => `<div style="position:absolute;height:90px;left:${n % across * 200}px;top:${Math.floor((first + n) / across) * 90}px">${row} is waiting</div>`).join('') };
    it.draw(); it.midway(() => { across = 2; it.box.style.width = '450px' })"""
)
SLIDING = """let first = 0; const draw = () => list.innerHTML = make('A').slice(first, first + 40).map(row => `<p><b>${row}</b> ${ticks++}</p>`).join('');
    addEventListener('scroll', () => { const step = box.scrollTop < 5 ? -20 : box.scrollTop > box.scrollHeight - box.clientHeight - 5 ? 20 : 0;
      if (step && first + step >= 0 && first + step <= 80) { first += step; draw(); box.scrollTop = 500 } }, true); draw()"""
WHOLE["sliding with ticking values"] = page(
    SLIDING, "<div id=box style='height:200px;overflow:auto'><div id=list></div></div>"
)
WHOLE["sliding in the page"] = page(f"const box = document.documentElement; {SLIDING}", "<div id=list></div>")
WHOLE["plain page with ticking values"] = page(
    "(onscroll = () => app.innerHTML = make('A').map(row => `<p>${row} costs ${ticks++}`).join(''))()"
)
EXPANDED = each_shape(
    {
        "in tabs that share it": """const it = mount(app, SHAPE, make('A', 60));
        [one, two].forEach((tab, n) => tab.onclick = () => { one.ariaSelected = !n; two.ariaSelected = !!n; it.data = make('A').slice(n * 60, n * 60 + 60); it.draw() })"""
    },
    "<div><div role=tablist><button role=tab aria-selected=true id=one>One</button><button role=tab aria-selected=false id=two>Two</button></div><div role=tabpanel><div id=app></div></div></div>",
)
NESTED = """const it = mount(app, 'list'), draw = it.draw;
    it.draw = () => { draw(); const row = [...it.box.firstChild.children].find(row => row.textContent.startsWith('A30;'));
      if (row) INSIDE }; it.draw()"""
WHOLE["two lists that the page scrolls"] = page(
    """const draw = () => [...app.children].forEach((list, n) => { const { top } = list.getBoundingClientRect(), first = Math.min(59, Math.max(0, Math.floor(-top / 60)));
      list.innerHTML = SHAPES.list(make('A').slice(n * 60, n * 60 + 60).slice(first, first + (top > innerHeight ? 1 : 20)), first).replace(/top:(\\d+)px;height:30/g, (_, top) => `top:${top * 2}px;height:60`) });
    addEventListener('scroll', draw); draw()""",
    "<div id=app>" + "<div style='position:relative;height:3600px'></div>" * 2 + "</div>",
)
WHOLE["plain table with ticking values"] = page(
    "(box.onscroll = () => rows.innerHTML = make('A').map(row => `<tr><td>${row}<td>${ticks++}`).join(''))()",
    "<div id=box style='height:300px;overflow:auto'><table><tbody id=rows></table></div>",
)
WHOLE["wheeled from the bottom"] = page(
    """let y = 3300; const draw = () => box.innerHTML = make('A').slice(y / 30, y / 30 + 11).map((row, n) => SHAPES.grid([row], n - y % 30 / 30, () => `aria-rowindex=${Math.floor(y / 30) + n + 1}`)).join('');
    box.onwheel = event => { y = Math.max(0, Math.min(3300, y + event.deltaY)); draw() }; draw()""",
    "<div id=box role=grid aria-rowcount=120 style='position:relative;height:300px;overflow:clip'></div>",
)
WHOLE["grid that draws another column each time"] = page(
    """let back = 0, last = 0; const it = mount(app, 'grid'), draw = it.draw;
    it.draw = () => { draw(); back += it.box.scrollTop < last; last = it.box.scrollTop;
      for (const row of it.box.firstChild.children) for (let n = 0; n < back; n++) row.append(row.lastChild.cloneNode(true)) }"""
)
WHOLE["plain upside down"] = page(
    "box.innerHTML = `<div>${make('A').map(row => `<p>${row} is waiting`).join('')}</div>`",
    "<div id=box style='height:300px;overflow:auto;display:flex;flex-direction:column-reverse'></div>",
)
SHUFFLED = each_shape(
    {"shuffled": f"{IT} it.midway(() => it.data.push(...it.data.splice(0, 37).reverse()), 1e9)"}
)
INNER = "{ const inner = row.appendChild(document.createElement('div')); inner.style = 'position:absolute;left:300px;top:0;width:300px'; mount(inner, 'list', make('B')) }"
SAID = {
    **{name: (html, "changed as it was scrolled") for name, html in SHUFFLED.items()},
    **{
        f"{shape} held at its end": (
            page(
                f"const it = mount(app, '{shape}'); it.remount(1e6); it.onScroll = () => {{ it.box.scrollTop = 1e6; it.draw() }}"
            ),
            "Not read: ",
        )
        for shape in ("list", "grid")
    },
    "list in a row": (page(NESTED.replace("INSIDE", INNER)), "some rows of a list"),
    "frame in a row": (
        page(NESTED.replace("INSIDE", "row.insertAdjacentHTML('beforeend', '<iframe src=/inner></iframe>')")),
        "a frame",
    ),
    "stuck table": (
        page("mount(app, 'table', make('A'), { drawn: 10 }).box.onscroll = null"),
        "about 92% of a list",
    ),
    "replaced by another": (
        page("const it = mount(app, 'table'); onscroll = () => { it.data = make('B'); it.remount() }"),
        "some rows of a list",
    ),
    "endless at the top": (
        page(
            "box.scrollTop = 1e6; box.onscroll = () => box.scrollTop || box.insertAdjacentHTML('afterbegin', box.lastChild.outerHTML.repeat(9))",
            f"<div id=box style='height:300px;overflow:auto'>{PROSE * 30}</div>",
        ),
        "keeps loading more",
    ),
}


@pytest.fixture(scope="module")
def outcomes(chain):
    cases = {**WHOLE, **EXPANDED, **{name: html for name, (html, _) in SAID.items()}}
    requests = [
        {
            "op": "render",
            "url": serve(chain, f"live {name}", html),
            "waitFor": None,
            "expand": name in EXPANDED,
        }
        for name, html in cases.items()
    ]
    return dict(zip(cases, ask(chain, requests, at_once=4)))


def numbers(outcome):
    return [int(n) for n in re.findall(r"A(\d+);", outcome.text)]


@pytest.mark.parametrize("name", [*WHOLE, *EXPANDED])
def test_every_row_is_there_once_and_in_order(outcomes, name):
    assert numbers(outcomes[name]) == list(range(ROWS))
    assert outcomes[name].notes == []


@pytest.mark.parametrize("name", SAID)
def test_what_cannot_be_gathered_is_said(outcomes, name):
    assert SAID[name][1] in outcomes[name].notes[0]
