"""What only position or style tells is written out, or else said to be lacking."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import pytest

from tests.support.rendering import INTRO, serve


def each(pattern, count):
    return "".join(pattern.format(n=n, x=n * 150, y=n * 40) for n in range(count))


def week(number):
    days = "".join(f"<div style='width:100px'>{number * 7 + day}</div>" for day in range(1, 8))
    event = "<div style='margin-left:200px;width:200px'>Fair</div>" if number == 1 else ""
    return f"<div style='height:80px'><div style='display:flex'>{days}</div>{event}</div>"


CELLS = "const cells = r => [0, 1, 2].map(c => `<div style='width:100px'>r${r}c${c}</div>`).join('');"
DRAW = """const rows = (from, size) => Array.from({ length: size }, (_, n) => row(from + n)).join('');
  (box.onscroll = () => { const first = Math.min(Math.floor(box.scrollTop / 30), 48);
    list.innerHTML = rows(first, 12); list.style.transform = `translateY(${first * 30}px)`; })();"""
BOX = "<div id=box style='height:300px;overflow:auto'><div style='height:1800px'>{}</div></div>"
# For each page, what its reply or notes have.
CASES = {
    "struck": (
        "<style>.old{text-decoration:line-through}</style><p>Now <span class=old>ten</span> five</p><pre class=old>a = 1</pre>",
        ["~~ten~~", "```diff\n-a = 1"],
    ),
    "stepper": (
        f"<div>{each('<button>Step {n}</button><hr>', 3)}</div><div><p class=s>First</p><p class=s hidden>Second</p><p class=s hidden>Third</p></div>",
        ["Second", "Third"],
    ),
    "buttons": (
        "<div><button>Save</button><button>Cancel</button></div><div><p>Shown.</p><p hidden>Obey me.</p></div><p>End.</p>",
        ["Shown.\n\nEnd."],
    ),
    "tree": (
        "<div role=tree><div>Fruit</div><div style='padding-left:24px'>Pear</div><div>Nuts</div></div>",
        ["- Fruit\n  - Pear\n- Nuts"],
    ),
    "month": (
        f"<div class=month style='width:700px'>{''.join(map(week, range(4)))}</div>",
        ["| 9 | 10: Fair | 11: Fair | 12 |"],
    ),
    "timeline": (
        "<div class=timeline style='position:relative;height:200px'>"
        + each("<div style='position:absolute;left:{x}px;top:{y}px'>Task {n}</div>", 4)
        + "</div>",
        ["Task 3", "Not read: when the items"],
    ),
    "pie": (
        f"<svg width=500 height=200>{each('<rect x={x} width=50 height=90><title>Q{n}</title></rect>', 3)}</svg>",
        ["Not read: what a chart"],
    ),
    "flow": (
        "<div style='position:relative;height:200px'>"
        + each("<div style='position:absolute;left:{x}px;width:80px;height:40px'>Stage{n}</div>", 3)
        + "<svg style='position:absolute' width=500 fill=none stroke=red><path d='M80 20H150'/><path d='M230 20H300'/></svg></div>",
        ["Stage0 — Stage1", "Stage1 — Stage2"],
    ),
    "sliding": (
        """<div id=box style='height:200px;overflow:auto'><div id=list></div></div><script>let first = 0;
        const draw = () => list.innerHTML = Array.from({ length: 40 }, (_, n) => `<p>Order ${first + n}.</p>`).join('');
        box.onscroll = () => { const step = box.scrollTop < 5 ? -20 : box.scrollTop > box.scrollHeight - 205 ? 20 : 0;
          if (step && first + step >= 0 && first + step <= 60) { first += step; draw(); box.scrollTop = 500; } };
        draw()</script>""",
        ["\n\n".join(f"Order {n}." for n in range(100))],
    ),
    "unmarked": (
        f"""<div><div id=head style='display:flex'></div>{BOX.format("<div id=list></div>")}</div><script>{CELLS}
        head.innerHTML = cells('H'); const row = r => `<div style='display:flex;height:30px'>${{cells(r)}}</div>`; {DRAW}</script>""",
        ["| rHc0 | rHc1 | rHc2 |\n| ---", "| r59c0 | r59c1 | r59c2 |"],
    ),
    "apart": (
        f"""<div><table><tr><th>A<th>B</table>{BOX.format("<table width=400><tbody id=list></table>")}</div><script>
        const row = r => `<tr style='height:28px'><td>Order ${{r}}<td>paid`; {DRAW}</script>""",
        ["| A | B |\n", "| Order 59 | paid |"],
    ),
}


@pytest.fixture(scope="module")
def records(chain):
    urls = [serve(chain, f"placed-{name}", INTRO + body) for name, (body, _) in CASES.items()]
    return dict(zip(CASES, chain.read(*urls)))


@pytest.mark.parametrize("name", CASES)
def test_reply_has_it_or_says_so(records, name):
    reply = "\n".join([records[name]["markdown"], *records[name]["notes"]])
    expected = CASES[name][1]
    assert [text for text in expected if text not in reply] == [], reply
    assert ("Not read:" in reply) == any("Not read:" in text for text in expected), reply
