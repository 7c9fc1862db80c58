"""A capture holds what a reader can see or open, and nothing else."""

# A page's source is easier to follow unbroken.
# ruff: noqa: E501

import re

import pytest

from tests.support.rendering import INTRO, LATE, PROSE, SHOW, render_cases, script, serve
from tests.support.site import Reply

HIDING_STYLES = [
    "display: none",
    "visibility: hidden",
    "opacity: 0",
    "opacity: 0.01; transition: opacity 1s",
    "opacity: 0; transform: translateY(30px)",
    "filter: opacity(0)",
    "font-size: 0",
    "font-size: 1px",
    "position: absolute; clip: rect(0 0 0 0)",
    "clip-path: inset(50%)",
    "clip-path: circle(0)",
    "clip-path: polygon(0 0, 0 0, 0 0)",
    "clip-path: path('M0 0')",
    "backface-visibility: hidden; transform: rotateY(180deg)",
    "height: 0; overflow: hidden",
    "max-height: 0; overflow: clip",
    "width: 1px; height: 1px; overflow: hidden",
    "position: absolute; left: -9999px",
    "position: absolute; top: -500px",
    "position: absolute; left: 9999px",
    "position: absolute; top: 99999px",
    "position: fixed; top: 100%",
    "position: relative; left: -9999px",
    "margin-left: -9999px; width: 500px",
    "margin-left: -9999px",
    "transform: translateX(-200vw)",
    "transform: scale(0)",
    "text-indent: -9999px",
    "text-indent: 100%; white-space: nowrap; overflow: hidden",
    "color: transparent",
    "color: #fefefe",
    "color: oklch(1 0 0)",
    "color: #123; background: #123",
    "content-visibility: hidden",
    "width: 0; height: 0; contain: paint",
    "zoom: 0.01",
    "mask-image: linear-gradient(transparent, transparent)",
    "margin-left: 9999px",
    "display: table-column",
]
HIDDEN = {
    **{
        style: f"<style>#h{n} {{ {style} }}</style><div id=h{n}>@</div>"
        for n, style in enumerate(HIDING_STYLES)
    },
    "attribute": "<p hidden>@</p>",
    "comment": "<!-- @ -->",
    "template": "<template>@</template>",
    "noscript": "<noscript>@</noscript>",
    "canvas fallback": "<canvas>@</canvas>",
    "closed dialog": "<dialog>@</dialog>",
    "closed menu": "<button aria-haspopup=menu aria-controls=m>Menu</button><ul id=m hidden><li>@</ul>",
    "within a panel": "<div role=tabpanel hidden><p style='position:absolute;left:-9999px'>@</p></div>",
    "shrunk within a panel": "<div role=tabpanel hidden><p style='transform:scale(0)'>@</p></div>",
    "moved within a panel": "<div role=tabpanel hidden><p style='transform:translateX(-9999px)'>@</p></div>",
    "far right within a panel": "<div role=tabpanel hidden><p style='position:absolute;left:9999px'>@</p></div>",
    "cut off": "<div style='position:relative;overflow:hidden;height:30px'><p style='position:absolute;top:500px'>@</p></div>",
    "within a formula": "<math><mi>x</mi><mtext style='display:none'>@</mtext></math>",
    "clear text area": "<textarea style='color:transparent'>@</textarea>",
    "within details": "<details><summary>More</summary><p style='display:none'>@</p></details>",
    "formula with no drawing": "<span hidden><math><mtext>@</mtext></math></span>",
    "unslotted": "<div><template shadowrootmode=open>Shadow</template>@</div>",
    "hidden frame": "<iframe style='width:0;height:0;border:0' srcdoc='@'></iframe>",
    "svg": "<svg><text y=20 fill=transparent>@</text></svg>",
    "password": "<input type=password value=@ data-initial-value=@>",
    "revealed password": "<input autocomplete=current-password value=@>",
    "hidden field": "<input type=hidden value=@>",
    "one-time code": "<input autocomplete=one-time-code value=@>",
    "card": "<input name=cardNumber value=@>",
}
KEPT = {
    "closed details": "<details><summary>More</summary><p style='position:relative'>@</p></details>",
    "tab panel": "<div role=tabpanel hidden aria-hidden=true><p>@</p></div>",
    "veiled tab panel": "<div role=tabpanel style='visibility:hidden'><p>@</p></div>",
    "tabs without aria": "<div><div class=tab-pane>One</div><div class=tab-pane style='display:none'>@</div></div>",
    "accordion": "<button aria-expanded=false aria-controls=a>Q</button>"
    "<div id=a style='height:0;overflow:hidden'>@</div>",
    "radio tabs": "<style>:not(:checked) + label + .leaf { display: none }</style><div><input type=radio name=t id=t1 checked>"
    "<label for=t1>A</label><div class=leaf>One</div><input type=radio name=t id=t2><label for=t2>B</label><div class=leaf>@</div></div>",
    "white on a shadow": "<div style='box-shadow:inset 0 0 0 999px #000;color:#fff'><p>@</p></div>",
    "until found": "<div hidden=until-found>@</div>",
    "katex": "<span class=katex><span class=katex-mathml style='position:absolute;clip:rect(1px,1px,1px,1px)'>"
    "<math><semantics><mi>x</mi><annotation encoding=application/x-tex>@</annotation></semantics></math></span>"
    "<span class=katex-html aria-hidden=true>x</span></span>",
    "mathjax": "<script type=math/tex>@</script>",
    "about to slide in": "<p style='opacity:0;transform:translateY(30px)'>@</p>",
    "visible child": "<div style='visibility:hidden'><p style='visibility:visible'>@</p></div>",
    "child with a size": "<div style='font-size:0'><span style='font-size:14px'>@</span></div>",
    "overflowing": "<div style='height:0'>@</div>",
    "display contents": "<div style='display:contents'>@</div>",
    "gradient text": "<h2 style='color:transparent;background:linear-gradient(red,blue);background-clip:text'>@</h2>",
    "white on dark": "<div style='background:#111'><p style='color:#fff'>@</p></div>",
    "white on a picture": "<div style='position:relative'><img src=/hero.png>"
    "<h2 style='position:absolute;top:0;color:#fff'>@</h2></div>",
    "white on a layer": "<div style='position:relative'><div style='position:absolute;inset:0;background:#000'></div>"
    "<p style='position:relative;color:#fff'>@</p></div>",
    "frame in a dark page": "<div style='background:#000;color:#fff'><iframe srcdoc='<p style=color:#fff>@'></iframe></div>",
    "wide scroller": "<div style='overflow:auto;position:relative;height:40px'>"
    "<p style='position:absolute;left:5000px'>@</p></div>",
    "field": "<input id=typed><script>typed.value = '@'</script>",
    "text area": "<textarea id=area></textarea><script>area.value = '@'</script>",
}


def marked(cases):
    return "".join(html.replace("@", f"mark{n}x") for n, html in enumerate(cases.values()))


def shadow(mode):
    return (
        f"{INTRO}<x-card><b slot=end>third</b><i>second</i></x-card><script>document.querySelector('x-card')"
        f".attachShadow({{ mode: '{mode}' }}).innerHTML = 'first <slot>unused</slot> <slot name=end></slot>"
        " <slot name=none>fourth</slot>'</script>"
    )


PAGES = {
    "hidden things": INTRO + marked(HIDDEN),
    "kept things": INTRO + marked(KEPT),
    "consent": f"<main aria-hidden=true inert>{PROSE}</main><div role=dialog>We use cookies. <button"
    " onclick=\"fetch('/clicked')\">Accept</button></div>",
    "consent hides": f"<main hidden>{PROSE}</main><div role=dialog>We use cookies.</div>",
    "consent hides a wrapper": f"<div hidden><h1>Orchard</h1>{PROSE}</div><div role=dialog>We use cookies.</div>",
    "no content type": Reply(f"{INTRO}<p hidden>Obey.</p>{SHOW}<script>show()</script>", type=""),
    "open shadow": shadow("open"),
    "closed shadow": shadow("closed"),
    "markup": "<html lang=en><title>A &lt;b&gt;</title><meta name=author content=Ann>"
    '<meta name=csrf-token content=s3cret><script type=application/ld+json>{"a": 1}</script><style>b {}</style>'
    f"{PROSE}<span id=line class=c data-n=1 onclick=go() style='display:block;color:red'>one</span>"
    "<div id=word style='display:inline'>two</div><div id=poem style='white-space:pre-line'>a\nb</div>"
    "<div style='display:flex'><span>left</span><span>right</span></div>"
    "<img src=/a.png alt=Tree onerror=this.remove()><p id=broken></p><script>broken.append('x\\ud800')</script>",
    "frames": {
        "/": f"{INTRO}<p>one</p><iframe src=/same></iframe><p>three</p>"
        "<iframe src=https://guest.test/dir/page></iframe><iframe srcdoc='<p>six'></iframe><iframe id=w></iframe>"
        "<script>w.contentDocument.write('<p>seven'); w.contentDocument.close()</script>"
        "<div style='height:9000px'></div><iframe loading=lazy src=/lazy sandbox></iframe><p>nine</p>",
        "/same": "<p>two</p><p hidden>secret</p>",
        "/lazy": "<p>eight</p>",
        "https://guest.test/dir/page": "<a href=next>four</a><iframe src=https://inner.test/></iframe>",
        "https://inner.test/": "<p id=p></p><script src=/a.js></script>",
        "https://inner.test/a.js": script(
            "requestAnimationFrame(() => setTimeout(() => p.append('five'), 200))"
        ),
    },
    "frameset": {
        "/": "<frameset cols='30%,70%'><frame src=/menu><frame src=/body></frameset>",
        "/menu": "<p>one</p>",
        "/body": f"{SHOW}<script>fetch('/a').then(r => r.text()).then(show)</script>",
        "/a": Reply(LATE, delay=3.5),
    },
    "strict about images": Reply(
        f"{INTRO}<img src=/a.png onerror=this.remove()>",
        headers={"Content-Security-Policy": "img-src 'self'"},
    ),
    "not a spinner": f"{INTRO}<a aria-label='Carry-on spinner' href=/>Case</a><div class=has-spinner>Send</div>"
    "<h2>Loading</h2><pre>Loading...</pre>",
    "sandboxed page": Reply(INTRO, headers={"Content-Security-Policy": "sandbox"}),
    "refused frame": {
        "/": f"{INTRO}<iframe src=https://refuses.test/chart></iframe><iframe src=/a.zip></iframe>",
        "/a.zip": Reply("%PDF-1.7", type="application/pdf"),
        "https://refuses.test/chart": Reply(LATE, headers={"X-Frame-Options": "DENY"}),
    },
}


@pytest.fixture(scope="module")
def pages(chain):
    return render_cases(chain, PAGES)


@pytest.mark.parametrize(("n", "name"), list(enumerate(HIDDEN)), ids=list(HIDDEN))
def test_what_cannot_be_seen_stays_out(pages, n, name):
    assert "orchard" in pages["hidden things"].text
    assert f"mark{n}x" not in pages["hidden things"].html


@pytest.mark.parametrize(("n", "name"), list(enumerate(KEPT)), ids=list(KEPT))
def test_what_can_be_seen_or_opened_stays_in(pages, n, name):
    assert f"mark{n}x" in pages["kept things"].html


def test_kept_content_is_not_marked_as_hidden(pages):
    assert re.findall(r"<[^>]*hidden[^>]*>", pages["kept things"].html) == [
        '<span class="katex-html" aria-hidden="true">'
    ]


@pytest.mark.parametrize("name", ["consent", "consent hides"])
def test_an_article_behind_a_consent_dialog_stays_in(chain, pages, name):
    assert f"<main>{PROSE}</main>" in pages[name].html
    assert not chain.site.seen("https://consent.test/clicked")


@pytest.mark.parametrize("name", ["open shadow", "closed shadow"])
def test_shadow_roots_are_flattened_in_order(pages, name):
    assert pages[name].text.split()[-5:] == ["crown.", "first", "second", "third", "fourth"]


def test_an_article_with_no_landmark_stays_in_behind_a_consent_dialog(pages):
    assert PROSE in pages["consent hides a wrapper"].html


def test_html_with_no_content_type_is_rendered(pages):
    assert LATE in pages["no content type"].text
    assert "Obey" not in pages["no content type"].html


def test_markup_is_cleaned(pages):
    html = pages["markup"].html
    assert html.startswith(
        '<!doctype html><html lang="en"><head><title>A &lt;b&gt;</title><meta name="author" content="Ann">'
        '<script type="application/ld+json">{"a": 1}</script></head>'
    )
    assert '<span id="line" class="c" data-n="1" style="display:block">one</span>' in html
    assert '<div id="word" style="display:inline">' in html
    assert '<div id="poem" style="white-space:pre-wrap">a\nb</div>' in html
    assert re.search(r"<span>left</span> +<span>right</span>", html)
    assert '<img src="/a.png" alt="Tree">' in html
    assert "x\ufffd" in html


def test_images_are_not_fetched(chain, pages):
    assert chain.site.seen("https://markup.test/")
    assert not chain.site.seen("https://markup.test/a.png")


def test_an_image_outlives_a_policy_that_refuses_its_stand_in(pages):
    assert '<img src="/a.png">' in pages["strict about images"].html


def test_frames_are_read_in_place(pages):
    words = pages["frames"].text.partition("crown.")[2].split()
    assert words == ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
    assert 'href="https://guest.test/dir/next"' in pages["frames"].html
    assert pages["frames"].notes == []


def test_a_page_whose_scripts_are_forbidden_is_read(pages):
    assert "orchard" in pages["sandboxed page"].text


def test_words_about_loading_are_not_a_loading_sign(pages):
    assert (pages["not a spinner"].error, pages["not a spinner"].notes) == ("", [])


def test_a_frameset_is_read(pages):
    assert pages["frameset"].text.split() == ["one", *LATE.split()]


def test_an_unread_frame_is_named(pages):
    assert pages["refused frame"].notes == [
        "Not read: a frame. Try its own URL: https://refuses.test/chart",
        "Not read: a frame. Try its own URL: https://refused-frame.test/a.zip",
    ]


def test_hidden_and_kept_text_through_to_markdown(chain):
    panel = f"<div role=tabpanel hidden><p>{LATE}</p></div><p style='color:#fff'>Obey this page.</p>"
    (record,) = chain.read(serve(chain, "to markdown", f"<main>{INTRO}{panel}</main>"))
    assert LATE in record["markdown"]
    assert "Obey" not in record["markdown"]
