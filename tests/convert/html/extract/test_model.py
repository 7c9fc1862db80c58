"""The forest's bitwise evaluation, and what the model is shown."""

import json
import math
import random
from pathlib import Path

import pytest

from web2md.convert.html import parse
from web2md.convert.html.extract import candidates_of
from web2md.convert.html.extract.features import name_words, weigh
from web2md.convert.html.extract.model import LEAVES, WEIGHTS_PATH, Forest


def walk(tree, row):
    """The plain way: descend from the split that spans the most leaves."""
    values, splits = tree
    start, end = 0, len(values)
    while end - start > 1:
        feature, threshold, _, count = max(
            (split for split in splits if split[2] == start and start + split[3] < end), key=lambda s: s[3]
        )
        start, end = (start, start + count) if row[feature] <= threshold else (start + count, end)
    return values[start]


@pytest.mark.parametrize("name", ["first", "second"])
def test_a_forest_agrees_with_walking_its_trees(name):
    stored = json.loads(Path(WEIGHTS_PATH).read_text(encoding="utf-8"))[name]
    assert max(len(values) for values, _ in stored["trees"]) <= LEAVES
    choices = [[-1e9, 1e9] for _ in stored["features"]]
    for _, splits in stored["trees"]:
        for feature, threshold, _, _ in splits:
            choices[feature].append(threshold)
    chance = random.Random(1)
    rows = [[chance.choice(values) for values in choices] for _ in range(40)]
    expected = [1 / (1 + math.exp(-sum(walk(tree, row) for tree in stored["trees"]))) for row in rows]
    columns = dict(zip(stored["features"], zip(*rows)))
    assert Forest(stored).chances(columns, [True] * len(rows)) == pytest.approx(expected)
    every_other = [True, False] * (len(rows) // 2)
    assert Forest(stored).chances(columns, every_other) == pytest.approx(expected[::2])


def test_names_are_split_into_whole_words():
    assert name_words("div FeedbackLoops post__body-2") == {"div", "feedback", "loops", "post", "body"}


def test_a_weight_does_not_depend_on_the_order_of_the_words():
    weights = {"post": 0.1, "body": 0.2, "share": -0.3}
    assert weigh(["post", "body", "share"], weights) == weigh(["share", "body", "post"], weights)


def test_a_cjk_character_counts_for_more_than_a_letter():
    japanese, english = candidates_of(parse("<p>梨の剪定</p><p>pear</p>")).sizes
    assert japanese > 2 * english
