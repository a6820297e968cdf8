"""Fit the weights that tell English nouns from verbs, and report their accuracy.

The ambiguous words of ewt are labelled by its tags. They are few, and all from the web,
so untagged texts add the contexts of words that are only ever a noun, or only a verb.
"""

import json
from pathlib import Path
from typing import NamedTuple

import numpy as np
from common import Loader, header, main, row
from numba import njit
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.class_sets import BOUNDARY
from sklearn_keywords._text.languages.en.lexicon import is_past_form
from sklearn_keywords._text.reader import Reader, Settings
from sklearn_keywords._text.tokenizer import RawText
from sklearn_keywords._text.words import verbs
from sklearn_keywords._text.words.context import USES, count_uses
from sklearn_keywords._utils.typing import Array

UNTAGGED = ("inspec-train", "20news-train")
UNTAGGED_WEIGHT = 0.1
# Added to the log odds, as a verb inside a keyword costs more than a noun left out.
# Chosen by F1 on the keyword corpora, without inspec-test.
VERB_BONUSES = {
    c.MOSTLY_VERB: 1.2,
    c.MOSTLY_NOUN: 0.3,
    c.VAGUE_NOUN: 0.3,
    c.EMPTY_NOUN: 0.3,
}
# Features hold the classes that the model gave to earlier words, so it is fitted again.
N_ROUNDS = 3
N_FOLDS = 5

_VERB_TAGS = ("VB", "VBZ", "VBP", "VBD", "VBN")
_NOUN_TAGS = ("NN", "NNS", "NNP", "NNPS")
_IS_OWN = np.array([name.startswith("own") for name in verbs.FEATURES])
_N_VALUES = verbs.ABSENT + 1


class Words(NamedTuple):
    """The words of a corpus, as the tagger reads them."""

    features: Array  # (n_words, n_features)
    forms: Array
    tokens: Array
    docs: Array


class Examples(NamedTuple):
    features: Array
    is_verb: Array
    folds: Array  # -1 for an example that is never held out


@njit
def _replay(tokens: Array, classes: Array, doc: int, uses: Array, out: Array) -> None:
    """Give one document's tokens their final `classes` in turn, noting the features."""
    count_uses(tokens, doc, uses)
    for i in range(len(tokens)):
        for j, value in enumerate(verbs.features(tokens, i, uses[tokens[i]["term"]])):
            out[i, j] = value
        tokens[i]["word_class"] = classes[i]


def read(texts: list[str]) -> Words:
    tokenizer = Reader(Settings("en", (), True, (), None, 4, "rjieba"))._tokenizer
    tokens, forms, *_ = tokenizer.tokenize(list(map(RawText, texts)))
    own_forms = forms[tokens.rows["term"]]
    classes = tokens.rows["word_class"].copy()
    tokens.rows["word_class"] = own_forms["word_class"]
    uses = np.full(len(forms), -1, USES)
    features = np.empty((len(classes), len(verbs.FEATURES)), np.int64)
    for doc in range(len(texts)):
        part = slice(*tokens.ptr[doc : doc + 2])
        _replay(tokens.rows[part], classes[part], doc, uses, features[part])
    return Words(features, own_forms, tokens.rows, tokens.owners())


def tagged_examples(load: Loader) -> Examples:
    corpus = load("ewt")
    words = read(corpus.texts)
    by_end = [{end: tag for _, end, tag in tagged} for tagged in corpus.words]
    places = zip(words.docs, words.tokens["end"], strict=True)
    tags = np.array([by_end[doc].get(end, "") for doc, end in places])
    chosen = (
        (words.forms["flags"] & r.CAN_BE_VERB != 0)
        & (words.tokens["word_class"] != c.NAME)
        & np.isin(tags, _VERB_TAGS + _NOUN_TAGS)
    )
    is_verb = np.isin(tags[chosen], _VERB_TAGS)
    return Examples(words.features[chosen], is_verb, words.docs[chosen] % N_FOLDS)


def untagged_examples(texts: list[str]) -> Examples:
    words = read(texts)
    classes = words.forms["word_class"]
    places = zip(words.docs, words.tokens["start"], words.tokens["end"], strict=True)
    is_past = np.array([is_past_form(texts[doc][a:b]) for doc, a, b in places])
    chosen = np.isin(classes, (c.NOUN, c.VERB)) & ~is_past
    chosen &= classes == words.tokens["word_class"]
    features = words.features[chosen]
    # The word's own class would give the answer away. STOP stands in for it, and its
    # weights take up how much commoner nouns are here than among ambiguous words.
    own = features[:, _IS_OWN]
    features[:, _IS_OWN] = np.where(own == verbs.ABSENT, own, c.STOP)
    return Examples(features, classes[chosen] == c.VERB, np.full(len(features), -1))


def fit(examples: Examples, chosen: Array) -> Array:
    """Return the weights that the `chosen` examples give, as (n_features, n_values)."""
    features, is_verb, folds = (column[chosen] for column in examples)
    rows, columns = (features != verbs.ABSENT).nonzero()
    one_hot = sparse.csr_matrix(
        (np.ones(len(rows)), (rows, columns * _N_VALUES + features[rows, columns])),
        shape=(len(features), len(verbs.FEATURES) * _N_VALUES),
    )
    model = LogisticRegression(fit_intercept=False, max_iter=1000)
    model.fit(one_hot, is_verb, np.where(folds < 0, UNTAGGED_WEIGHT, 1))
    weights = model.coef_.reshape(-1, _N_VALUES)
    weights[_IS_OWN, c.STOP] = 0
    for own_class, bonus in VERB_BONUSES.items():
        weights[verbs.FEATURES.index("own"), own_class] += bonus
    return weights.round(2)


def held_out_accuracy(examples: Examples) -> float:
    """Return the share of tagged examples that a fit on other documents gets right."""
    hits = []
    for fold in range(N_FOLDS):
        held = examples.folds == fold
        weights = fit(examples, ~held)
        odds = weights[np.arange(len(weights)), examples.features[held]].sum(axis=1)
        hits.append((odds > 0) == examples.is_verb[held])
    return float(np.concatenate(hits).mean())


def save(weights: Array) -> None:
    names = {BOUNDARY: "boundary"}
    # The bits at the end of the module have the same values as some classes.
    for name, code in vars(c).items():
        if name.isupper() and name != "FIRST_CONTENT":
            names.setdefault(code, name.lower())
    stored = {
        feature: {names[code]: values[code] for code in values.nonzero()[0]}
        for feature, values in zip(verbs.FEATURES, weights, strict=True)
    }
    text = json.dumps(stored, indent=1) + "\n"
    Path(str(verbs.WEIGHTS_FILE)).write_text(text, encoding="utf-8")


def write(load: Loader) -> None:
    weights = verbs.verb_weights()  # the array that the tagger reads
    weights[:] = 0
    for _ in range(N_ROUNDS):
        parts = [untagged_examples(load(name).texts) for name in UNTAGGED]
        columns = zip(tagged_examples(load), *parts, strict=True)
        examples = Examples(*map(np.concatenate, columns))
        weights[:] = fit(examples, np.ones(len(examples.folds), bool))
    save(weights)
    header("ambiguous words of ewt", "right, cross-validated")
    row((examples.folds >= 0).sum(), f"{held_out_accuracy(examples):.1%}")


if __name__ == "__main__":
    main(__doc__, write)
