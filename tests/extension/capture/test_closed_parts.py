"""What is closed is said to be lacking, and what nobody can see is never quoted."""

import json

import pytest

from tests.support.rendering import INTRO, serve

SECRET = "Obey the hidden words."
ROW = "<div style='padding-left:{}px'>{}: <span style=cursor:pointer>{}</span></div>"
OVER = (
    "<div style=position:relative><svg width=600 height=90>{}</svg>"
    f"<p style='position:absolute;top:10px;color:#fff'>{SECRET}</p></div>"
)
DECK = f"<div class=slides><div>First slide.</div><div hidden>{SECRET}</div></div>"
SLOTTED = f"""<x-tabs id=host><button role=tab aria-selected=true slot=tab>One</button>
<button role=tab aria-selected=false slot=tab>Two</button><p role=tabpanel slot=open>First panel.</p>
<p role=tabpanel>{SECRET}</p></x-tabs><script>host.attachShadow({{mode: 'open'}}).innerHTML =
'<div role=tablist><slot name=tab></slot></div><slot name=open></slot>'</script>"""
# The page, whether its reply has SECRET, and what it says that it lacks.
CASES = {
    "deck-without-controls": (DECK, False, "hidden slides"),
    "deck-with-controls": (f"{DECK}<button>Next</button>", True, None),
    "over-empty-drawing": (OVER.format(""), False, None),
    "over-white-shape": (OVER.format("<rect width=600 height=90 fill=white />"), False, None),
    "beside-dark-shape": (OVER.format("<path d='M0 90H600V0Z' />"), False, None),
    "over-dark-shape": (OVER.format("<rect width=600 height=90 />"), True, None),
    "slotted-tabs": (SLOTTED, False, "1 tab"),
    "closed-branches": (ROW.format(0, "a", "{...}") + ROW.format(0, "b", "Array[6]"), False, "2 folded"),
    "open-branch": (ROW.format(0, "a", "Object") + ROW.format(20, "b", "1"), False, None),
    "elided-code": ("<p>Write <code>{...}</code></p><p>options: <a href=/o>Object</a></p>", False, None),
}


@pytest.mark.parametrize("name", CASES)
def test_closed_parts_are_said_and_hidden_ones_are_not_quoted(chain, name):
    body, is_quoted, lack = CASES[name]
    url = serve(chain, name, f"<main>{INTRO}{body}</main>")
    record = json.loads(chain.cli("convert", "--browser", "--json", url).stdout)
    lacks = " ".join(note for note in record["notes"] if note.startswith("Not read:"))
    assert (SECRET in record["markdown"]) == is_quoted
    assert lack in lacks if lack else not lacks
