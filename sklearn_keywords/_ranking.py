"""From a model's word weights to each document's keywords."""

from functools import cache
from typing import NamedTuple

import numpy as np

from .kernels import classes, prior, selection
from .kernels.jit import Array
from .kernels.spans import run_spans
from .text.batch import Batch, Ragged, list_spans
from .text.languages import LANGUAGES, language_data, word_classes

_LEAST_SALIENCE = 1e-3


class WordWeights(NamedTuple):
    """What a model says about each term of a batch."""

    weight: Array  # the cell of the feature matrix
    salience: Array  # how telling one occurrence is; about 1 for a typical keyword


class Scored(NamedTuple):
    """Candidates with a score each."""

    candidates: Ragged
    scores: Array


@cache
def _class_factors() -> Array:
    factors = np.ones((classes.N_CLASSES, len(prior.PLACES)))
    for code, entry in word_classes().items():
        factors[code] = [entry.get(place, 1) for place in prior.PLACES]
    return np.log(factors)


@cache
def _constants(section: str, names: tuple[str, ...]) -> Array:
    """Return one section of the languages' constants, a row for each language."""
    tables = [language_data(language)[section] for language in LANGUAGES]
    return np.array(
        [[table.get(name, 0.0) for name in names] for table in tables], float
    )


def trait_weights(
    model_weight: float, position_weight: float, phrase_weight: float
) -> Array:
    """Return the languages' weights of the traits, as the user's settings bend them."""
    weights = _constants("prior", prior.TRAITS).copy()
    weights[:, prior.SALIENCE] *= model_weight
    weights[:, prior.POSITIONAL] *= position_weight
    weights[:, prior.PHRASE] += np.log(phrase_weight)
    return weights


def overlap_penalties(overlap_penalty: float) -> Array:
    return _constants("selection", selection.PENALTIES) * overlap_penalty


def log_scores(
    batch: Batch,
    candidates: Ragged,
    salience: Array,
    weights: Array,
    traits: Array | None = None,
) -> Array:
    """Return the logarithm of each candidate's score, and fill `traits` if given."""
    scores = np.empty(len(candidates.rows))
    prior.score_candidates(
        *candidates,
        *batch.tokens,
        *batch.terms,
        batch.headers,
        np.log(np.maximum(salience, _LEAST_SALIENCE)),
        weights,
        _class_factors(),
        np.empty((1, prior.N_TRAITS)) if traits is None else traits,
        scores,
    )
    return scores


def runs_of(batch: Batch, chosen: Array, max_length: int) -> Ragged:
    """Return as candidates the runs of adjacent words whose terms are `chosen`."""
    spans = list_spans(
        run_spans,
        batch.tokens,
        np.array(chosen),
        batch.terms.ptr,
        max_length,
        room=len(batch.tokens.rows),
    )
    return batch.tally(spans)


def best_rows(
    batch: Batch, scored: Scored, top_k: int | None, penalties: Array
) -> tuple[Ragged, Array]:
    """Return the rows of each document's best candidates, and their final scores."""
    candidates, n = scored.candidates, len(scored.scores)
    room = int(np.maximum(candidates.sizes(), batch.tokens.sizes()).max()) + 1
    current = np.empty(n)
    chosen = np.empty(n, np.int64)
    ptr = np.empty_like(candidates.ptr)
    selection.select_best(
        *candidates,
        *batch.tokens,
        batch.headers,
        scored.scores,
        penalties,
        n if top_k is None else int(top_k),
        np.empty((3, room), np.int32),
        current,
        chosen,
        ptr,
    )
    chosen = chosen[: ptr[-1]]
    return Ragged(chosen, ptr), current[chosen]


def select(batch: Batch, scored: Scored, top_k: int | None, penalties: Array) -> Scored:
    """Keep each document's best candidates, best first."""
    chosen, scores = best_rows(batch, scored, top_k, penalties)
    return Scored(Ragged(scored.candidates.rows.take(chosen.rows), chosen.ptr), scores)
