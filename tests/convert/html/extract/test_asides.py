"""Closed dialogs, signatures, lines that the header repeats, and hidden boxes."""

import pytest

from tests.support.sample_pages import CANONICAL, NEWS, PUBLISHED, check, choice_of, prose, read, sentence
from web2md.convert.html.extract.asides import drop_asides

STORY = f"<main><h1>Pears</h1>{prose(0, 3)}%s</main>"


def survives(body, chance=0.4, head=CANONICAL):
    """Whether the block that says "Extra" stays, if all was chosen and the model gave it this chance."""
    choice = choice_of(f"<head>{head}</head><body>{body}", lambda _: chance)
    drop_asides(choice)
    return all(kept for block, kept in zip(choice.page.blocks, choice.keep) if "Extra" in block.text)


def test_only_a_closed_dialog_outside_the_content_goes():
    dialog = "<div role=dialog><p>Extra</p></div>"
    assert not survives(STORY % "" + dialog * 2)
    assert not survives(STORY % "" + dialog.replace("dialog", "dialog aria-hidden=true"))
    assert survives(STORY % "" + dialog)
    assert survives(STORY % (dialog * 2))
    assert survives(STORY % "" + dialog * 2, chance=0.9)


def test_long_terms_in_a_closed_dialog_do_not_replace_the_page():
    dialogs = f"<div role=dialog><p>Your basket</p></div><div role=dialog>{prose(100, 80)}</div>"
    check(STORY % "" + dialogs, CANONICAL, map(sentence, range(3)), [sentence(120)])


def test_suggestions_go_only_if_links_and_the_model_bear_their_name_out():
    related = STORY % "<div class=related-posts><a href=/o>Extra</a></div>"
    assert not survives(related, head=NEWS)
    assert survives(related, chance=0.7, head=NEWS)
    assert survives(related)
    assert survives(STORY % "<div class=related-work>Extra</div>", head=NEWS)


def thread(ending):
    return "<h1>Leaf curl</h1>" + "".join(
        f"""<div class=post><div class=username>grower{n}</div><div class=body>{prose(n, 1)}</div>
        {ending.format(n=n)}</div>"""
        for n in range(4)
    )


def test_a_post_loses_its_signature():
    body = thread("<div class=signature>My saws: {n}</div>")
    check(body, "", [*map(sentence, range(4)), "grower3"], ["My saws"])


def test_a_signature_stays_if_it_names_the_author_or_a_function():
    check(thread("<div class=signature><span class=author>Ren {n}</span></div>"), "", ["Ren 0", "Ren 3"])
    entries = "".join(f"<div><h2>Cut</h2><div class=signature>cut{n}()</div></div>" for n in range(4))
    check(f"<main><h1>API</h1>{prose(0, 3)}{entries}</main>", "", ["cut0()", "cut3()"])


@pytest.mark.parametrize(
    ("line", "stays"),
    [
        ("By Ren Ito", False),
        ("Posted on March 5th, 2024 by Ren Ito", False),
        ("By Ren Ito and Mika Aho", True),
        ("Updated March 9, 2024", True),
    ],
)
def test_a_byline_goes_if_the_header_says_as_much(line, stays):
    head = '<meta name=author content="Ren Ito"><meta property=article:published_time content=2024-03-05>'
    document = read(f"<article><h1>Pears</h1><p>{line}</p>{prose(0, 2)}</article>", PUBLISHED + head)
    assert (document.author, document.date) == ("Ren Ito", "2024-03-05")
    assert (line in document.markdown) == stays


def test_a_hidden_box_stays_hidden_though_it_holds_nearly_all_the_text():
    body = f"<p>Sign in</p><div style='display:none'><h1>Pears</h1>{prose(0, 8)}</div>"
    check(body, "", ["Sign in"], [sentence(0)])


def test_a_menu_with_no_text_goes_however_it_is_wrapped():
    menu = "<div><nav><a href=/><img src=/logo.png alt=Logo></a><input type=submit value=Go></nav></div>"
    check(menu + STORY % "", CANONICAL, [sentence(0)], ["Logo", "Go"])
