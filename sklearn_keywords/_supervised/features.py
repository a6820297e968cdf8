"""What `KeywordRanker` sees of a candidate, each feature by name.

A saved ranker lists the names that its classifier was trained on. So a feature keeps
its meaning for good: add a new one instead of changing it.
"""

import numpy as np

from sklearn_keywords._ranking.heap import places_by
from sklearn_keywords._ranking.keywords import keyword_texts
from sklearn_keywords._ranking.traits import TRAITS, trait_values
from sklearn_keywords._ranking.views import Candidates, Words
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

# Searching a whole book for each candidate would not be linear.
_SEARCHED_LENGTH = 20_000


def surroundings(batch: Batch, candidates: Ragged) -> dict[str, Array]:
    """Describe where candidates stand, how they are written, and their neighbours."""
    rows = candidates.rows
    docs = candidates.owners()
    tokens = batch.tokens.rows
    n_tokens = batch.tokens.sizes()[docs]
    first = batch.tokens.ptr[docs] + rows["token"]
    last = first + rows["length"] - 1
    following = (last + 1) % max(len(tokens), 1)
    word_class = tokens["word_class"]
    flags = tokens["flags"]
    joined = flags & r.PAUSE == 0
    terms, owners = batch.terms_in(candidates)
    extremes = []
    for field in ("count", "rarity"):
        for extreme, start in ((np.minimum, 1e9), (np.maximum, 0)):
            extremes.append(np.full(len(rows), start, np.float32))
            extreme.at(extremes[-1], owners, batch.terms.rows[field][terms])
    return {
        "n_tokens": n_tokens,
        "length": rows["length"],
        "whole": rows["whole"],
        "in_title": rows["token"] < batch.headers["title_length"][docs],
        "first_place": rows["token"] / n_tokens,
        "last_place": rows["last"] / n_tokens,
        "spread": (rows["last"] - rows["token"]) / n_tokens,
        "share_of_rarest_word": rows["count"] / np.maximum(extremes[0], 1),
        "first_capitals": flags[first] & (r.CAPITAL | r.ALL_CAPS),
        "last_capitals": flags[last] & (r.CAPITAL | r.ALL_CAPS | r.PLURAL),
        "gap_before": flags[first] & (r.PAUSE | r.SENTENCE | r.ENCLOSURE),
        "first_class": word_class[first],
        "last_class": word_class[last],
        "class_before": (word_class[first - 1] + 1) * joined[first],
        "class_after": (word_class[following] + 1) * joined[following],
        "least_word_count": extremes[0],
        "most_word_count": extremes[1],
        "least_rarity": extremes[2],
        "most_rarity": extremes[3],
    }


def as_substring(batch: Batch, candidates: Ragged) -> dict[str, Array]:
    """Describe candidates as plain strings, which sees past a segmenter's mistakes."""
    docs = candidates.owners()
    openings = [text[:_SEARCHED_LENGTH] for text in batch.texts]
    keywords = keyword_texts(batch, candidates)
    texts = [openings[doc] for doc in docs.tolist()]
    count, first = (
        np.fromiter(map(search, texts, keywords), int)
        for search in (str.count, str.find)
    )
    most = np.ones(len(batch))
    np.maximum.at(most, docs, count)
    sizes = np.fromiter(map(len, keywords), int)
    return {
        "string_count": count,
        "hidden_count": count - candidates.rows["count"],
        "string_share": count / most[docs],
        "string_place": first,
        "characters": sizes,
    }


def by_extractor(name: str, candidates: Candidates) -> dict[str, Array]:
    """Describe candidates as one of the ranker's extractors sees them."""
    scores = candidates.log_score
    ptr = candidates.records.ptr
    ranks = places_by(scores, ptr)
    best = np.empty(len(ptr) - 1)
    best[candidates.document[ranks == 0]] = scores[ranks == 0]
    features = {
        "behind_best": scores - best[candidates.document],
        "rank": ranks,
        "score": scores,
    }
    if "salience" in candidates.words.scoring.weights.evidence:
        features["salience"] = candidates.salience
    features |= {f"{key}_evidence": values for key, values in candidates.scores.items()}
    return {f"{name}__{key}": values for key, values in features.items()}


def describe_candidates(views: dict[str, Words], records: Ragged) -> dict[str, Array]:
    """Return the features that need no gold keywords, given each extractor's view."""
    features: dict[str, Array] = {}
    for name, words in views.items():
        features |= by_extractor(name, Candidates(words, records))
    features |= zip(TRAITS, trait_values(words.batch, records).T, strict=True)
    features |= surroundings(words.batch, records)
    features |= as_substring(words.batch, records)
    return {name: values.astype(np.float32) for name, values in features.items()}
