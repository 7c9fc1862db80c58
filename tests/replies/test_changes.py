import random
import re
import time

import pytest

from web2md.core.document import Document
from web2md.replies.changes import changes_of, changes_reply
from web2md.text.difference import changed_spans, hunks
from web2md.text.size import size_of


def changes(old, new):
    return changes_of(Document(old), Document(new, id="abcdefgh"), "Summary.")


def table(values):
    return "# Stock\n\n## Fruit\n\n| Name | Count |\n|---|---|\n" + "\n".join(
        f"| n{n} | {v} |" for n, v in enumerate(values)
    )


def test_the_hunks_turn_one_text_into_the_other():
    generator = random.Random(1)
    for _ in range(2000):
        old, new = (
            generator.choices("abcdefgh"[: generator.randint(1, 8)], k=generator.randrange(14)) for _ in "12"
        )
        patched = list(old)
        for gone, come in reversed(list(hunks(old, new))):
            patched[gone.start : gone.stop] = new[come.start : come.stop]
        assert patched == new


def test_a_changed_row_has_its_heading_and_columns():
    expected = (
        "Summary.\n\nUnder: Stock > Fruit\n```diff\n  | Name | Count |\n- | n1 | 2 |\n+ | n1 | 9 |\n```"
    )
    assert changes(table([1, 2, 3]), table([1, 9, 3])).markdown == expected


def test_a_long_paragraph_is_shown_around_its_change():
    text = changes(*("before " * 900 + word + " after" * 900 for word in ("red", "green"))).markdown
    assert "before red after" in text and "before green after" in text and len(text) < 600


@pytest.mark.parametrize("sentence", ["Tree {} is pruned in winter. ", "第{}区の木は、冬に剪定します。"])
@pytest.mark.parametrize("more", ["", "\n\nA new line.", "\n\n" + "A new paragraph. " * 40])
def test_each_change_in_a_long_paragraph_is_shown_alone(sentence, more):
    old = "".join(map(sentence.format, range(300)))
    new = old.replace(sentence.format(20), "EARLY").replace(sentence.format(280), "LATE")
    text = changes(old, new + more).markdown
    assert all(each in text for each in ("EARLY", "LATE", more.strip(), *map(sentence.format, (20, 280))))
    assert sentence.format(150) not in text and len(text) < 2400


def test_a_huge_line_is_compared_by_its_ends():
    old = "a " + "word " * 1_000_000 + "b."
    assert list(changed_spans(old, f"x{old[1:-2]}y.")) == [(range(len(old) - 1),) * 2]


def test_only_what_both_texts_have_is_left_out_of_a_paragraph():
    generator = random.Random(3)
    for _ in range(200):
        old = [f"w{n}" + " \n"[generator.random() < 0.004] for n in range(900)]
        new = list(old)
        for n in range(generator.randint(1, 5)):
            at = generator.randrange(len(new))
            new[at : at + generator.randrange(200)] = generator.choice([[], [f"new{n} "], ["\n"]])
        text = changes("".join(old), "".join(new)).markdown
        for sign, ours, theirs in (("-", old, new), ("+", new, old)):
            shown = " ".join(line for line in text.split("\n") if line.startswith(sign)).split()
            assert set("".join(ours).split()) - set("".join(theirs).split()) <= set(shown)


def test_many_changes_come_in_parts_that_each_stand_alone():
    document, signed, part = changes(table([1] * 600), table([2] * 600)), [], 1
    while True:
        reply = changes_reply(document, 5000, part)
        assert size_of(reply) <= 5000 and "Under: Stock > Fruit\n```diff\n  | Name | Count |" in reply
        signed += re.findall(r"(?m)^[-+] \| n.*", reply)
        if not reply.endswith(f"part={(part := part + 1)}, changes=true)"):
            break
    assert len(signed) == len(set(signed)) == 1200


def test_the_time_does_not_grow_with_the_square():
    generator = random.Random(2)
    for kinds in (2, 50, 10**9):
        old, new = ([str(generator.randrange(kinds)) for _ in range(50_000)] for _ in "12")
        started = time.process_time()
        assert list(hunks(old, new)) and time.process_time() - started < 10
