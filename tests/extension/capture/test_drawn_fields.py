"""Fields that a design system hides and draws again, and other states that have no words."""

import pytest

from tests.support.rendering import INTRO, serve

CLEAR = "style='position:absolute;opacity:0'"
CLIPPED = "style='position:absolute;clip:rect(0 0 0 0)'"
FACE = "<span style='display:block;width:16px;height:16px;border:1px solid'></span>"
COMPONENT = """<script>customElements.define("x-radio", class extends HTMLElement { connectedCallback() {
  this.attachShadow({mode: "open"});
  if (this.title) this.attachInternals().states.add("checked") } })</script>"""


def row(role, index, *cells):
    inside = "".join(f"<div role={role} style=width:200px>{cell}</div>" for cell in cells)
    return f"<div role=row aria-rowindex={index} style=display:flex>{inside}</div>"


# Each page, and all that is written for it.
CASES = {
    "transparent": (
        f"<label><input type=checkbox checked {CLEAR}>Backups</label><label>"
        f"<input type=checkbox {CLEAR}>Beta</label>",
        "[x] Backups\n\n[ ] Beta",
    ),
    "drawn as blocks": (
        "".join(
            "<label style=display:inline-flex><span>"
            f"<input type=radio {state} {CLIPPED}>{FACE}</span>{name}</label>"
            for name, state in (("Solo", ""), ("Team", "checked"))
        ),
        "[ ] Solo\n\n[x] Team",
    ),
    "set by a label": ("<p><input type=checkbox id=a checked hidden><label for=a>Audit</label>", "[x] Audit"),
    "named like a menu": (
        f"<p><input type=checkbox id=menu-toggle checked {CLEAR}><label for=menu-toggle>Show menus</label>",
        "[x] Show menus",
    ),
    "partly": ("<p><input type=checkbox id=a> All<script>a.indeterminate = true</script>", "[-] All"),
    "switch": (f"<p><button role=switch aria-checked=true {CLIPPED}>Unseen</button>Sync", "[x] Sync"),
    "slider": (f"<p>Quota <span><input type=range value=37 {CLIPPED}></span>", "Quota 37"),
    "component": (
        f"<p><x-radio></x-radio>Solo<p><x-radio title=on></x-radio>Team{COMPONENT}",
        "Solo\n\n[x] Team",
    ),
    "rating": (
        "<p>Pears <span class=rating>"
        + "".join(f"<input type=radio value={n} {'checked' * (n == 4)} {CLIPPED}>" for n in range(1, 6)),
        "Pears 4 stars",
    ),
    "told twice": (
        f"<p><button role=checkbox aria-checked=true></button><input type=checkbox checked {CLEAR}>Once",
        "[x] Once",
    ),
    "drawn by nothing": ("<p><input type=checkbox checked hidden>Plain", "Plain"),
    "opens a fold": (
        "<div><input type=checkbox id=nav-toggle hidden><label for=nav-toggle>Pears</label><p>Ripe</div>",
        "Pears\n\nRipe",
    ),
    "pressed": (
        "<div><button aria-pressed=false>Weekly</button><button aria-pressed=true>Monthly</button></div>",
        "Weekly\n\n[x] Monthly",
    ),
    "ticks": (
        "<table><tr><th>Name<th>Paid<tr><td>Ann<td aria-checked=true><svg/><tr>"
        "<td>Bo<td aria-checked=false></table>",
        "| Name | Paid |\n| --- | --- |\n| Ann | [x] |\n| Bo | [ ] |",
    ),
    "filter row": (
        "<div role=grid aria-rowcount=3><div role=rowgroup>"
        + row("columnheader", 1, "Name", "Due")
        + row("gridcell", 2, "<input value=cme>", "<input>")
        + f"</div><div role=rowgroup>{row('gridcell', 3, 'Acme', '100')}</div></div>",
        "| Name cme | Due |\n| --- | --- |\n| Acme | 100 |",
    ),
    "sortable": (
        "<table><tr><th>Name <span role=img aria-label=caret-up></span><th>Due<tr><td>Ann<td>7</table>",
        "| Name | Due |\n| --- | --- |\n| Ann | 7 |",
    ),
    "measuring copy": (
        "<div><div><button>All</button><button>Mine</button></div><div><textarea id=a class=c>Ripe</textarea>"
        "<textarea class=c style='visibility:hidden;position:absolute;height:0'>x</textarea></div></div>",
        "All Mine\n\nRipe",
    ),
    "small table in a loader": (
        "<div class=table-loader><table><tr><th>Name<th>Due<tr><td>Ann<td>7</table></div>",
        "| Name | Due |\n| --- | --- |\n| Ann | 7 |",
    ),
}


@pytest.fixture(scope="module")
def records(chain):
    urls = [
        serve(chain, f"fields {name}", f"<main>{INTRO}<p>Begin</p>{body}")
        for name, (body, _) in CASES.items()
    ]
    return dict(zip(CASES, chain.read(*urls)))


@pytest.mark.parametrize("name", CASES)
def test_a_state_is_written_once_before_its_label(records, name):
    assert records[name]["markdown"].split("Begin\n\n", 1)[1] == CASES[name][1]
    assert not records[name]["notes"]
