import gc
import random
import threading

import pytest

from web2md.convert.html import parse, parser, select_one, text_of
from web2md.convert.html.parser import collector_paused
from web2md.convert.html.tags import read_tag, read_usual_tag
from web2md.core.errors import BridgeError


def outline(element):
    inner = "".join(child if isinstance(child, str) else outline(child) for child in element.children)
    return inner if element.tag == "body" else f"{element.tag}({inner})"


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<p>a<p>b<div>c</div>", "p(a)p(b)div(c)"),
        ("<ul><li>a<ul><li>b</ul><li>c</ul>", "ul(li(aul(li(b)))li(c))"),
        ("<dl><dt>a<dd>b<dt>c</dl>", "dl(dt(a)dd(b)dt(c))"),
        ("<table><td>a<td>b<tr><th>c</table>d", "table(tbody(tr(td(a)td(b))tr(th(c))))d"),
        ("<div><table><td>a</div>b</table>c</div>", "div(table(tbody(tr(td(ab))))c)"),
        ("<table><td><b>a<td>b</table>c", "table(tbody(tr(td(b(a))td(b))))c"),
        ("<b>1<i>2</b>3</i>4", "b(1i(2))i(3)4"),
        ("<b>1<p>2</b>3</p>", "b(1)p(b(2)3)"),
        ("<b>1<div>2<p>3</b>4</p>5</div>", "b(1)div(b(2)p(b(3)4)5)"),
        ("<ul><li>a</li><li><p>b<li>&lt;</li></ul>", "ul(li(a)li(p(b))li(<))"),
        ("<i title='></i>'>a</i>b<i></i>c", "i(a)bi()c"),
        ("<p><b>1<p>2</b>3", "p(b(1))p(b(2)3)"),
        ("<a>1<a>2</a>3", "a(1)a(2)3"),
        ("<h1>a</h2>b", "h1(a)b"),
        ("<span><div>a</span>b</div>", "span(div(ab))"),
        ("a</p>b</br>c", "ap()bbr()c"),
        ("<body>a</body></html>b", "ab"),
        ("<DIV/>a", "div(a)"),
        ("<svg><path d='M0'/></svg>a", "svg()a"),
        ("<svg><title>t</title><path/><text>b</text></svg>a", "svg(path()text(b))a"),
        ("<pre>\n\na\r\nb</pre>", "pre(\na\nb)"),
        # Releases of html.parser disagree on these.
        ("<textarea><b>&lt;</textarea>", "textarea(<b><)"),
        ("<iframe><p>a</iframe>b", "iframe()b"),
        ("<title>t<p>a", "p(a)"),
        ("a<![foo]>b<?x?>c</ x>d</>e", "abcde"),
        ("a<!-->b<!--->c<!-- > --!>d", "abcd"),
        ("<script>'<p>'</script x>a", "script('<p>')a"),
        ("a<b c='", "a"),
        ("a<!-- b", "a"),
        ("a < b <3 &amp c &", "a < b <3 & c &"),
        pytest.param("&#" + "9" * 5000 + ";&#" + "0" * 5000 + "65;", "\ufffdA", id="huge-numbers"),
    ],
)
def test_tree_is_the_one_a_browser_builds(html, expected):
    assert outline(parse(html).children[1]) == expected


def test_attributes():
    link = select_one(parse("""<a HREF="?a=1&copy=2&amp;b" title = 'x>y' id=z id=w download>"""), "a")
    assert link.attrs == {"href": "?a=1&copy=2&b", "title": "x>y", "id": "z", "download": ""}


def test_a_change_to_one_of_two_like_tags_leaves_the_other():
    first, second = parse("<p class=a></p><p class=a></p>").children[1].children
    first.set("class", "b")
    assert second.attrs == {"class": "a"}


def test_scripts_and_attributes_stay_reachable_inside_hidden_elements():
    root = parse('<div hidden id=d data-x="1">unseen<p><script id=s>{"a":  1}</script></div>seen')
    assert text_of(root) == "seen"
    assert select_one(root, "#d").attrs["data-x"] == "1"
    assert text_of(select_one(root, "#s")) == '{"a":  1}'


def test_page_past_the_limit_is_refused_by_its_bytes(monkeypatch):
    monkeypatch.setattr(parser, "MAX_PAGE_BYTES", 100)
    assert text_of(parse("a" * 100)) == "a" * 100
    with pytest.raises(BridgeError) as refusal:
        parse("語" * 34)
    assert refusal.value.code == "too_large"


def test_two_threads_cannot_leave_the_collector_off(monkeypatch):
    """One thread finds it off, the other turns it on and leaves, and only then does the first turn it off."""
    has_looked, other_has_left = threading.Event(), threading.Event()
    is_enabled = gc.isenabled

    def look_then_stall():
        found = is_enabled()
        has_looked.set()
        other_has_left.wait(0.2)
        return found

    with collector_paused():
        monkeypatch.setattr(gc, "isenabled", look_then_stall)
        late = threading.Thread(target=parse, args=["<p>x"])
        late.start()
        has_looked.wait()
    other_has_left.set()
    late.join()
    was_left_on = is_enabled()
    gc.enable()
    assert was_left_on


def test_the_quick_reading_of_a_tag_agrees_with_the_general_one():
    chance = random.Random(1)
    usual = [' id="a"', ' ID="b"', '\nx:y="&lt;&copy="', ' b=""', " ", "/"]
    pieces = [*usual, 'c="d"', " e='f'", " g", " h=", '"']
    quick = 0
    for _ in range(3000):
        source = chance.choice(["a", "/a", "My-Tag"]) + "".join(chance.choices(pieces, k=chance.randrange(4)))
        if read := read_usual_tag(source):
            assert read == read_tag(source), source
            quick += 1
    assert quick > 1000
