"""A page can write the capture's marks itself, in any order and at any depth."""

import random
import re
from itertools import count

import pytest

from web2md.convert.html import convert_html


@pytest.mark.parametrize("seed", range(10))
def test_no_word_is_lost_or_repeated_whatever_the_marks(seed):
    chance = random.Random(seed)

    def box(depth, words):
        mark = f' data-web2md-cell="{chance.randrange(3)} {chance.randrange(3)}"' * (chance.random() < 0.7)
        inside = "".join(box(depth + 1, words) for _ in range(chance.randrange(4 - depth)))
        return f"<div{mark}>{f' w{next(words)} ' * (chance.random() < 0.6)}{inside}</div>"

    for _ in range(100):
        words = count()
        html = "".join(box(0, words) for _ in range(3))
        markdown = convert_html(html, full=True).markdown
        assert sorted(re.findall(r"w\d+", markdown)) == sorted(re.findall(r" (w\d+) ", html)), html
