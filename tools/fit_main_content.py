"""Fits web2md/convert/html/extract/weights.json on the labelled corpora: python -m tools.fit_main_content

Needs numpy, scikit-learn and lightgbm. Each layer learns from what the layer below says about sites
that it was not fitted on, because that is all it will ever see in use.
"""

import json
import zlib
from collections import Counter

import lightgbm
import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from tests.bench import corpus
from web2md.convert.html import tree
from web2md.convert.html.extract import candidates_of, features
from web2md.convert.html.extract.model import LEAVES, WEIGHTS_PATH
from web2md.convert.html.parser import collector_paused, parse

INNER_FOLDS = 5
MIN_SITES = 8  # a word seen on fewer sites would be a rule for those sites
REGULARISATION = {"names": 0.01, "openings": 0.04, "headings": 0.01}
CORPUS_WEIGHTS = {"pages": 1, "articles": 2.5}  # the articles are few, and the only news
TRIAL = {"num_iterations": 40, "learning_rate": 0.2}
FIRST = {"num_iterations": 100, "learning_rate": 0.12}
SECOND = {"num_iterations": 70, "learning_rate": 0.095, "min_sum_hessian_in_leaf": 40}
# The second forest judges mostly by the first one's results; given every feature again, it overfits.
SEEN_AGAIN = tree.names(
    "size linked tag opening sentence heading names page_article blocks_from_title item_size copies "
    "worst_name in_article pattern_count page_product page_forum"
)
RISING = tree.names("first previous next behind ahead pattern_mean in_core names opening heading")
RISING |= tree.names("size sentence region0_mean region1_mean region2_mean")
BOOSTING = {
    "objective": "cross_entropy",
    "num_leaves": LEAVES,
    "min_data_in_leaf": 100,
    "min_sum_hessian_in_leaf": 80,
    "extra_trees": True,
    "lambda_l2": 100,
    "feature_fraction": 0.4,
    "max_bin": 63,
    "num_threads": 1,
    "deterministic": True,
    "force_col_wise": True,
    "verbose": -1,
}


class Example:
    """One page, with a label and a weight for each candidate block."""

    def __init__(self, page):
        self.page = page
        self.candidates = candidates_of(parse(page.html))
        if self.candidates:
            self.fold = zlib.adler32(page.site.encode()) % INNER_FOLDS
            self.columns = features.shape_columns(self.candidates)
            self.labels, self.weights, self.coverage = label(self.candidates.blocks, page.text)
            self.weights *= CORPUS_WEIGHTS[page.corpus]


def label(blocks, text):
    """The share of each block that is in the labelled text, and how much the block matters to the score."""
    wanted = corpus.WORD.findall(text.lower())
    wanted_runs = set(corpus.shingles(wanted))
    wanted_lines = Counter(tuple(corpus.WORD.findall(line)) for line in text.lower().splitlines())
    by_block = [tuple(corpus.WORD.findall(block.text.lower())) for block in blocks]
    stream = [word for words in by_block for word in words]
    matched = np.zeros(len(stream))
    for at, run in enumerate(corpus.shingles(stream)):
        if run in wanted_runs:
            matched[at : at + 4] = 1
    copies = Counter(by_block)
    wanted_counts = Counter(corpus.shingles(wanted))
    labels, at = [], 0
    for words in by_block:
        share = matched[at : at + len(words)].mean() if words else labels[-1] if labels else 0
        if 0 < len(words) < 4:
            share = max(share, min(1, wanted_lines[words] / copies[words]))
        elif copies[words] > 1 and len(words) < 12:
            share = min(share, wanted_counts[words[:4]] / copies[words])
        labels.append(share)
        at += len(words)
    labels = np.array(labels)
    lengths = np.array([len(words) for words in by_block])
    weights = (lengths + 1) / (len(wanted) + 0.1 * len(stream) + 50)
    return labels, 200 * np.minimum(weights, 0.15), labels @ lengths / max(1, len(wanted))


def word_rows(page):
    """For each part of the vocabulary and each block, {word: factor}, as features.word_columns sums them."""

    def factors(words):
        return {word: count / len(words) ** 0.5 for word, count in Counter(words).items()}

    own = {
        box.index: factors(features.name_words(features.name_of(box.element))) for box in page.named_boxes()
    }
    paths = {0: Counter()}
    for box in page.boxes[1:]:
        paths[box.index] = paths[box.outer].copy()
        paths[box.index].update(own.get(box.index, {}))
    names = [paths[block.box.index].copy() for block in page.blocks]
    for row, block in zip(names, page.blocks):
        row.update(factors(features.name_words(block.hint)))
    return {
        "names": names,
        "openings": [factors(features.opening_words(block.text)) for block in page.blocks],
        "headings": [factors(features.opening_words(each.text)) if each else {} for each in page.headings()],
    }


def fit_vocabularies(examples, labels, weights, folds):
    """One vocabulary without each fold, and last one from every page."""
    rows = [word_rows(example.candidates) for example in examples]
    fitted = [{} for _ in range(INNER_FOLDS + 1)]
    for part, strength in REGULARISATION.items():
        seen = {
            (each.page.site, word) for each, page in zip(examples, rows) for row in page[part] for word in row
        }
        words = sorted(
            word for word, sites in Counter(word for _, word in seen).items() if sites >= MIN_SITES
        )
        numbers = {word: number for number, word in enumerate(words)}
        cells = [
            (factor, at, numbers[word])
            for at, row in enumerate(row for page in rows for row in page[part])
            for word, factor in row.items()
            if word in numbers
        ]
        factors, *places = zip(*cells)
        matrix = sparse.csr_matrix((factors, places), shape=(len(labels), len(words)))
        if part == "openings":  # told how the neighbours were labelled, words learn what stands out
            around = [np.convolve(np.pad(each.labels, 2), [1, 1, 0, 1, 1], "valid") for each in examples]
            matrix = sparse.hstack([matrix, np.concatenate(around)[:, None]], format="csr")
        for fold, vocabulary in enumerate(fitted):
            used = folds != fold
            regression = LogisticRegression(C=strength, max_iter=60, tol=1e-3)
            regression.fit(matrix[used], labels[used] > 0.5, sample_weight=weights[used])
            vocabulary[part] = {
                word: round(float(weight), 2)
                for word, weight in zip(words, regression.coef_[0])
                if abs(weight) > 0.03
            }
    return fitted


def fit_forest(examples, names, settings, labels, weights, folds):
    """The stored forest, and for each example the chances given by a forest that never saw its site."""
    matrix = np.vstack(
        [
            np.column_stack(
                [np.broadcast_to(np.float32(list(each.columns[name])), len(each.labels)) for name in names]
            )
            for each in examples
        ]
    )
    chances = np.zeros(len(labels))
    for fold in range(INNER_FOLDS + 1):
        used = folds != fold
        booster = lightgbm.train(
            BOOSTING | settings, lightgbm.Dataset(matrix[used], labels[used], weight=weights[used])
        )
        if fold < INNER_FOLDS:
            chances[~used] = booster.predict(matrix[~used], num_threads=1)
    trees = [stored_tree(each["tree_structure"]) for each in booster.dump_model()["tree_info"]]
    ends = np.cumsum([len(each.labels) for each in examples])
    return {"features": names, "trees": trees}, np.split(chances, ends[:-1])


def stored_tree(root):
    values, splits = [], []

    def visit(node):
        if "leaf_value" in node:
            values.append(round(node["leaf_value"], 3))
            return
        first = len(values)
        visit(node["left_child"])
        threshold = float(f"{node['threshold']:.4g}")
        splits.append([node["split_feature"], threshold, first, len(values) - first])
        visit(node["right_child"])

    visit(root)
    return [values, splits]


def trust(example, chances):
    """A page whose labels are wholly unexpected is mostly one whose labelled text was cut short."""
    labels, weights = example.labels, example.weights
    return 1 - weights @ abs(labels - chances) / (weights @ (labels + chances))


def fit(pages):
    """The content of weights.json, and by page id the chances from forests that never saw the page's site."""
    with collector_paused():
        # Where little of the labelled text is in the HTML, the labels say nothing about the blocks.
        examples = [each for each in map(Example, pages) if each.candidates and each.coverage > 0.5]
        labels = np.concatenate([each.labels for each in examples])
        weights = np.concatenate([each.weights for each in examples])
        folds = np.concatenate([np.full(len(each.labels), each.fold) for each in examples])
        vocabularies = fit_vocabularies(examples, labels, weights, folds)
    for each in examples:
        each.columns |= features.word_columns(each.candidates, features.Vocabulary(**vocabularies[each.fold]))
    first_names = list(examples[0].columns)
    _, chances = fit_forest(examples, first_names, TRIAL, labels, weights, folds)
    weights = np.concatenate([each.weights * trust(each, found) for each, found in zip(examples, chances)])
    first, chances = fit_forest(examples, first_names, FIRST, labels, weights, folds)
    for each, page_chances in zip(examples, chances):
        each.columns |= features.context_columns(each.candidates, page_chances.tolist())
    names = [name for name in examples[0].columns if name not in first_names or name in SEEN_AGAIN]
    rising = {"monotone_constraints": [int(name in RISING) for name in names]}
    second, chances = fit_forest(examples, names, SECOND | rising, labels, weights, folds)
    unseen = {each.page.id: found.tolist() for each, found in zip(examples, chances)}
    return {"vocabulary": vocabularies[-1], "first": first, "second": second}, unseen


def main():
    stored, _ = fit(corpus.load("pages") + corpus.load("articles"))
    with open(WEIGHTS_PATH, "w", encoding="utf-8") as file:
        json.dump(stored, file, ensure_ascii=False, separators=(",", ":"))
        file.write("\n")


if __name__ == "__main__":
    main()
