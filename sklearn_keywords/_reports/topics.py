"""A table of a model's topics, with names that people can read."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._features.output import stack_dense
from sklearn_keywords._reports.table import Table, fitted_extractor, index_labels
from sklearn_keywords._reports.terms import Terms, distinct_terms
from sklearn_keywords._reports.uses import use_keys
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.pipelines import input_names
from sklearn_keywords._utils.typing import Array

_TERMS_OF_A_NAME = 3
_N_KEYWORDS = 10
_N_EXAMPLES = 3
# A phrase is chosen less often than its words are, but says more.
_PHRASE_FACTOR = 1.6
# A typical document has enough words to be sure of its topic.
_WORDS_OF_DOUBT = 10


class _Choice(NamedTuple):
    """A keyword of one document."""

    document: int
    term: str
    spelling: str
    is_phrase: bool
    score: float
    use: int


def _votes(choices: list[_Choice]) -> Iterator[float]:
    """Yield the scores, of which the nth use among the same words counts 1 / n²."""
    repeats: Counter[int] = Counter()
    for choice in choices:
        repeats[choice.use] += choice.use > 0
        score = max(choice.score, 1e-6) * (_PHRASE_FACTOR if choice.is_phrase else 1)
        yield score / max(repeats[choice.use], 1) ** 2


def _ranked_terms(choices: list[_Choice], mixtures: Array) -> list[list[str]]:
    """Give each term to the topic whose documents choose it most, and order them."""
    spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for choice in choices:
        spellings[choice.term][choice.spelling] += 1
    terms = sorted(spellings)
    numbers = {term: number for number, term in enumerate(terms)}
    rows = [numbers[choice.term] for choice in choices]
    documents = [choice.document for choice in choices]
    cells = np.fromiter(_votes(choices), float), np.array([rows, documents], int)
    chosen = sparse.csr_array(cells, (len(terms), len(mixtures)))
    weights = chosen @ mixtures
    topics = weights.argmax(axis=1)
    own = weights.max(axis=1)
    # What a single document says of a topic is nearly no evidence.
    merits = own**2 / weights.sum(axis=1) * (1 - 0.9 / np.diff(chosen.indptr))
    lists: list[list[str]] = [[] for _ in mixtures.T]
    for row in np.argsort(-merits, kind="stable").tolist():
        lists[topics[row]].append(spellings[terms[row]].most_common(1)[0][0])
    return lists


def _read(model: TopicModel, X: Any) -> tuple[Array, Array, list[_Choice]]:
    """Return the documents' mixtures, their known words, and their keywords."""
    inference = model.topics_.inference
    terms = Terms(model) if model.source_.has_text else None

    def describe(batch: Batch) -> tuple[Array, Array, Iterable[tuple[Any, ...]]]:
        is_known = inference.words.find(batch.terms.rows["key"]) >= 0
        sizes = np.bincount(batch.terms.owners(), batch.counts * is_known, len(batch))
        if terms is None:
            return inference.mixtures(batch), sizes, []
        ranked = model.rank(batch)
        keywords, scores = ranked.best
        columns = (
            keywords.owners().tolist(),
            terms.of(batch, keywords),
            ranked.keywords(),
            (keywords.rows["length"] > 1).tolist(),
            scores.tolist(),
            use_keys(batch, keywords).tolist(),
        )
        return inference.mixtures(batch), sizes, zip(*columns, strict=True)

    parts = []
    sizes: list[float] = []
    choices = []
    for mixtures, own_sizes, rows in model.stream(X, describe):
        choices += [_Choice(len(sizes) + doc, *rest) for doc, *rest in rows]
        parts.append(mixtures)
        sizes.extend(own_sizes)
    return stack_dense(parts, model.n_components_), np.array(sizes), choices


def _names(keywords: dict[int, list[str]]) -> list[str]:
    """Join each topic's first keywords. Of two like names, the second gets a number."""
    names: list[str] = []
    for topic, terms in keywords.items():
        name = ", ".join(terms[:_TERMS_OF_A_NAME])
        names.append(f"{name} ({topic})" if name in names else name)
    return names


def topic_table(model: Any, X: Any) -> Table:
    """Return a row for each topic, largest first.

    Parameters
    ----------
    model : fitted topic model, or a pipeline or search that ends in one
        Its `output` does not matter.
    X : documents
        Those that the table describes; usually the ones that were fitted.

    Returns
    -------
    dict of columns
        `topic` is the column in `transform_topics`. `share` is the mean of that column,
        and `documents` counts those whose strongest topic it is; a document with no
        known word is in neither. `keywords` are the phrases that its documents choose
        more than others do, and `name` joins the first three. `examples` are the index
        labels, or else the rows, of three typical documents.

    See Also
    --------
    top_keywords : What sets any groups of documents apart.

    Examples
    --------
    >>> from sklearn_keywords import LDAKeywordExtractor, topic_table
    >>> texts = ["green tea, brown rice"] * 3 + ["hard coal, stainless steel"] * 2
    >>> table = topic_table(LDAKeywordExtractor(2).fit(texts), texts)
    >>> [sorted(terms) for terms in table["keywords"]]
    [['brown rice', 'green tea'], ['hard coal', 'stainless steel']]
    """
    features = input_names(model)
    documents = X
    model, X = fitted_extractor(model, X)
    if not isinstance(model, TopicModel):
        raise InputError(
            f"topic_table needs a topic model, not a {type(model).__name__}."
        )
    mixtures, sizes, choices = _read(model, X)
    if not sizes.any():
        raise InputError("X holds no word that the topics know.")
    ranked = _ranked_terms(choices, mixtures)
    shares = mixtures[sizes > 0].mean(axis=0)
    order = np.argsort(-shares, kind="stable")
    strongest = np.where(sizes > 0, mixtures.argmax(axis=1), -1)
    typicality = mixtures.max(axis=1) * sizes / (sizes + _WORDS_OF_DOUBT)
    typical_first = np.argsort(-typicality, kind="stable")
    members = [typical_first[strongest[typical_first] == topic] for topic in order]
    # A matrix has no phrases, and a small topic may be no term's first.
    top_words = model.top_words(_N_KEYWORDS, features)
    keywords = {
        topic: list(
            islice(distinct_terms(ranked[topic] or top_words[topic]), _N_KEYWORDS)
        )
        for topic in order.tolist()
    }
    return {
        "topic": order,
        "name": _names(keywords),
        "share": shares[order],
        "documents": np.array(list(map(len, members))),
        "keywords": list(keywords.values()),
        "examples": [
            np.array(index_labels(documents, rows[:_N_EXAMPLES]), object).tolist()
            for rows in members
        ],
    }
