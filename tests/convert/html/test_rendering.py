import pytest

from web2md.convert.html import code_block, escape_text, fragment_to_markdown, table

BASE = "https://a.test/d/page"

TEXT = [
    ("<b>「重要」</b>です", "「**重要**」です"),
    (
        "snake_case, 2 * 3, ~5 or ~6, a[0], C:\\dir, a < b & c",
        "snake_case, 2 * 3, ~5 or ~6, a[0], C:\\dir, a < b & c",
    ),
    ("__init__ &lt;b&gt; [a](b) &amp;amp;", "\\_\\_init\\_\\_ \\<b> [a]\\(b) \\&amp;"),
    ("<p>1. a<br># b<br>- c<p>1.5 #d", "1\\. a  \n\\# b  \n\\- c\n\n1.5 #d"),
    ("a<b> b </b>c<b>d</b><b>e</b>", "a **b** c**de**"),
    ("<b><strong>a</strong></b> <em><i>b</i></em> <s>c</s>", "**a** *b* ~~c~~"),
    ("<b>注意：</b>这是<b>「重要」</b>です", "**注意**：这是「**重要**」です"),
    ("<b><p>a<p>b</b>", "**a**\n\n**b**"),
    ("a<br><br><br>b<br>", "a\n\nb"),
    ("10<sup>3</sup> H<sub>2</sub>O 1<sup>st</sup>", "10<sup>3</sup> H<sub>2</sub>O 1st"),
    ("<ruby>漢<rp>(</rp><rt>かん</rt><rp>)</rp></ruby>字", "漢(かん)字"),
    ("soft&shy;ly&nbsp;so\u200b\U000e0041", "softly so"),
    ("<span class=k>Status</span><span class=v>Open</span>", "Status Open"),
    ("<b style='font-weight:normal'>a <span style='font-weight:700'>b</span></b>", "a **b**"),
    ("a<span style='display:block'>b</span><div style='display:inline'>c</div>d", "a\n\nb\n\ncd"),
    ("<div style='white-space:pre-wrap'>a\nb\n\nc</div>d\ne", "a  \nb\n\nc\n\nd e"),
]
BLOCKS = [
    ("<div role=progressbar aria-label=Disk aria-valuenow=70></div>", "Disk 70/100"),
    ("<div class=tabbed-set><input type=radio name=t checked><p>a</div>", "a"),
    ("<div role=tablist><div role=tab>Q<div role=tabpanel><p>a<p>b</div></div></div>", "Q\n\na\n\nb"),
    ("<ul><li><label><input type=checkbox checked></label><div><p>a</div></ul>", "- [x] a"),
    ("<h2 id=x><b>A</b><br>b<a href='#x'>¶</a></h2>", "## A b"),
    ("<h2><a href='#x'>A</a></h2><h3></h3>", "## A"),
    ("<ol start=9><li>a<li>b<ul><li>c</ul></ol>", "9. a\n10. b\n    - c"),
    ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
    ("<ul><li>a</li><ul><li>b</ul><li></li><li>c</ul>", "- a\n  - b\n- c"),
    ("<ul><li><input type=checkbox checked>a<li><input type=checkbox> b</ul>", "- [x] a\n- [ ] b"),
    ("<ul><li>a<pre>b\n\nc</pre></ul>", "- a\n  ```\n  b\n\n  c\n  ```"),
    ("<div role=list><div role=listitem>a</div><div role=listitem>b</div></div>", "- a\n- b"),
    ("<blockquote><p>a<blockquote>b</blockquote></blockquote>", "> a\n>\n> > b"),
    ("<dl><dt>a<dd>b<dt>c<dd>d</dl>", "**a**  \nb\n\n**c**  \nd"),
    ("<details><summary>a</summary>b</details>", "**a**\n\nb"),
    ("<figure><img src=/i.png alt=a><figcaption>b</figure>", "![a](https://a.test/i.png)\n\nb"),
    (
        "<div><div role=tablist><button role=tab>A</button><button role=tab>B</button></div>"
        "<div role=tabpanel>a</div><div role=tabpanel hidden>b</div></div>",
        "**A**\n\na\n\n**B**\n\nb",
    ),
    ("<div><h3><button aria-expanded=false>Q</button></h3><div hidden>A</div></div>", "### Q\n\nA"),
    (
        "<p>a<sup id=r><a href='#n'>[1]</a></sup><ol><li id=n><p>b <a href='#r'>↩</a></ol>",
        "a[^1]\n\n[^1]: b",
    ),
    ("a<sup><a href='#gone'>2</a></sup>", "a[2]"),
    ("<iframe srcdoc='<p>a'></iframe>", "a"),
    (
        "<x-y><template shadowrootmode=open>a <slot name=s></slot> c</template><i slot=s>b</i></x-y>",
        "a *b* c",
    ),
]
TABLES = [
    (
        "<table><thead><td>a<td>b<tfoot><td>e<td>f<tbody><td>c<td>d",
        "| a | b |\n| --- | --- |\n| c | d |\n| e | f |",
    ),
    (
        "<table><tr><td>a<td>b|c<tr><td>d<td><p>e<p>f</table>",
        "| | |\n| --- | --- |\n| a | b\\|c |\n| d | e<br>f |",
    ),
    (
        "<table><caption>T</caption><tr><th rowspan=2>a<th colspan=2>b<tr><th>c<th>d"
        "<tr><td rowspan=2>1<td colspan=2>2<tr><td>3<td>4</table>",
        "T\n\n| a | b c | b d |\n| --- | --- | --- |\n| 1 | 2 | |\n| 1 | 3 | 4 |",
    ),
    (
        "<table><tr><th>a<th>b<tr><td><ul><li>c<li>d</ul><td><pre>e\nf</pre></table>",
        "| a | b |\n| --- | --- |\n| - c<br>- d | `e`<br>`f` |",
    ),
    (
        "<div role=grid><div><div role=row><div role=columnheader>a</div>"
        "<div role=columnheader>b</div></div></div>"
        "<div role=row><div role=gridcell>1</div><div role=gridcell><svg aria-label=Yes>"
        "</svg></div></div></div>",
        "| a | b |\n| --- | --- |\n| 1 | Yes |",
    ),
    ("<table><tr><td>menu<td><h1>a</h1><p>b<tr><td>c<td>d</table>", "menu\n\n# a\n\nb\n\nc d"),
    ("<table><tr><td><td>a</table>", "a"),
]
CODE = [
    (
        "<div class=highlight-python><table class=highlighttable><tr><td class=linenos><pre>1\n2</pre>"
        "<td class=code><div class=highlight><pre>a\nb</pre></div></table></div>",
        "```python\na\nb\n```",
    ),
    (
        "<pre>a\nb</pre><div class=line-numbers-wrapper><span>1</span><br><span>2</span></div>",
        "```\na\nb\n```",
    ),
    ("<table><tr><td><pre>1\n2</pre><td><pre>a\nb</pre></table>", "```\na\nb\n```"),
    ("<pre><code class='language-py'>if a:\n\tb  *c*\n</code></pre>", "```py\nif a:\n\tb  *c*\n```"),
    (
        "<div class='highlight-sh'><div><pre><span class=linenos>1</span>ls</pre></div></div>",
        "```sh\nls\n```",
    ),
    (
        "<pre><span class=line>a</span>\n<span class=line></span>\n<span class=line>b</span></pre>",
        "```\na\n\nb\n```",
    ),
    ("<pre><span class=line>a</span><span class=line> b</span></pre>", "```\na\n b\n```"),
    ("<pre><div>a<br></div><div><br></div><div>b</div></pre>", "```\na\n\nb\n```"),
    ("<pre><div>1</div><div>a</div><div>2</div><div>b</div></pre>", "```\na\nb\n```"),
    ("<pre class=line-numbers>1\n2</pre>", "```\n1\n2\n```"),
    ("<table><tr><td class=linenos><pre>1\n2</pre><td class=code><pre>a\nb</pre></table>", "```\na\nb\n```"),
    (
        "<table><tr><td class=blob-num><td class=blob-code>a<tr><td class=blob-num>"
        "<td class=blob-code> b</table>",
        "```\na\n b\n```",
    ),
    ("<div><p>js</p><button>Copy</button><pre class='brush: js'>a</pre></div>", "```js\na\n```"),
    ("<div class=cm-content><div class=cm-line>a</div><div class=cm-line> b</div></div>", "```\na\n b\n```"),
    ("<code>a`b</code> <code><a href=/x>c</a></code>", "``a`b`` [`c`](https://a.test/x)"),
]
MATHS = [
    (
        "<span class=katex-display><span class=katex><math><annotation encoding=application/x-tex>a_1"
        "</annotation></math><span class=katex-html>a1</span></span></span>",
        "$$a_1$$",
    ),
    (
        "<span class=MathJax_Preview>x2</span><span class=MathJax>x2</span>"
        "<script type=math/tex>x^2</script>",
        "$x^2$",
    ),
    (
        "<span class=mwe-math-element><span style='display:none'><math alttext='{\\displaystyle a<b}'></math>"
        "</span><img src=/f.svg alt=f></span>",
        "$a< b$",
    ),
    (
        "<mjx-container><svg></svg><math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>",
        "$\\frac{1}{x^{2}}$",
    ),
    ("so \\(a_1 * b_2\\) costs $5", "so $a_1 * b_2$ costs $5"),
]
LINKS = [
    ("<a href=/c>a<br>b</a>", "[a b](https://a.test/c)"),
    ("<a href='../a b(.pdf'>a]</a>", "[a\\]](https://a.test/a%20b%28.pdf)"),
    ("<a href=' java\nscript:x()'>a</a> <a href=#>b</a> <a href=/c></a>", "a b"),
    ("<a href=https://b.test/a_b_>https://b.test/a_b_</a>", "<https://b.test/a_b_>"),
    ("<a href=/c><p>new<h3>a</h3><p>b</p></a>", "new\n\n### [a](https://a.test/c)\n\nb"),
    ("<a href=/c><img src=/i.png></a><a href=/c title=A>A</a>", "[A](https://a.test/c)"),
    (
        "<div><h3><a href=/c>a</a></h3><a class=more href=/c>b</a></div>",
        "### [a](https://a.test/c)\n\nb",
    ),
    (
        "<p><a class=x href=/c>a</a><p>Get it <a class=x href=/c>here</a>",
        "[a](https://a.test/c)\n\nGet it [here](https://a.test/c)",
    ),
    (
        "<ul><li><a class=x href=/c>a</a><li><a class=x href=/c>b</a></ul>",
        "- [a](https://a.test/c)\n- [b](https://a.test/c)",
    ),
    ("<p><img src=/y.png alt=Yes><img src=/y.png alt=Yes>", "![Yes](https://a.test/y.png)"),
    (
        "<p><img src=/y.png alt=Yes> a<p><img src=/y.png alt=Yes> b",
        "![Yes](https://a.test/y.png) a\n\n![Yes]() b",
    ),
    ("Go!<a href=/c>a</a>", "Go\\![a](https://a.test/c)"),
    ("<img src='data:,' srcset='/s,1.png 1x, /l,2.png 2x' alt=a>", "![a](https://a.test/l,2.png)"),
    ("<picture><source srcset=/a.webp><img alt=a></picture>", "![a](https://a.test/a.webp)"),
    ("<p><img src='data:,'><noscript><img src=/a.png alt=a></noscript>", "![a](https://a.test/a.png)"),
    (
        "a<img src=/p.gif width=1 height=1><img src=/i.png class=icon><img class=emoji src=/e.png alt=🙂>",
        "a🙂",
    ),
    ("<video src=/v.mp4>Unsupported</video>", "[Video](https://a.test/v.mp4)"),
]
UNSEEN = [
    (
        "a<p hidden>x<p style='color:red; DISPLAY: none'>x</p>"
        "<i style='font-size:0'>x</i><template>x</template>",
        "a",
    ),
    ("a<span class=sr-only>x</span><dialog>x</dialog><noscript>Enable scripts</noscript>", "a"),
    ("<b>a<div style='display:none'>x</b>x</div>", "**a**"),
    ("<body style='display:none'><p aria-hidden=true>a", "a"),
    (
        "<input type=PASSWORD value=x><input type=hidden value=x><input name=api_key value=x><input value=a>",
        "a",
    ),
    ("<label>a</label><select><option>x<option selected>b</select><button>c</button>", "a b c"),
]


@pytest.mark.parametrize(("html", "expected"), [*TEXT, *BLOCKS, *TABLES, *CODE, *MATHS, *LINKS, *UNSEEN])
def test_markup_becomes(html, expected):
    assert fragment_to_markdown(html, BASE) == expected


def test_page_whose_only_text_is_in_noscript_keeps_it():
    post = " ".join(["Prune in winter."] * 20)
    assert fragment_to_markdown(f"<div id=app></div><noscript><p>{post}</p></noscript>") == post


def test_any_depth():
    assert fragment_to_markdown("<div><span><b>" * 3000 + "a") == "**a**"


def test_helpers_keep_plain_text_plain():
    assert escape_text("# a\n*b* ]") == "\\# a \\*b\\* \\]"
    assert code_block("```\n", "py\n`x") == "````py\n```\n````"
    assert table([["a", "b"], ["<i>|\nc"]]) == "| a | b |\n| --- | --- |\n| \\<i>\\|<br>c | |"
