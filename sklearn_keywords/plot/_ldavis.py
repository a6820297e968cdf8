"""A topic model in the form that pyLDAvis takes."""

from typing import Any

import numpy as np

from sklearn_keywords._estimators.topic_model import TopicModel
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._topics.blocks import Block, block_of
from sklearn_keywords._utils import params as p
from sklearn_keywords._utils.pipelines import input_names, last_step
from sklearn_keywords._utils.typing import Array


def ldavis_data(model: Any, X: Any, input_features: Any = None) -> dict[str, Any]:
    """Return the arguments of ``pyLDAvis.prepare``.

    Pass ``sort_topics=False`` as well to keep the topics' order: circle 1 is then topic
    0. Leave `start_index` alone, since pyLDAvis's page always counts from 1.

    Parameters
    ----------
    model : fitted PLSA or LDA model, or a pipeline that ends in one
        The topics.
    X : documents or matrix
        What the model was fitted on, or more of the same kind.
    input_features : list of str, default=None
        The names of a matrix's columns; by default, those that the pipeline gives.

    Returns
    -------
    dict
        `topic_term_dists`, `doc_topic_dists`, `doc_lengths`, `vocab` and
        `term_frequency`.
    """
    if input_features is None:
        input_features = input_names(model)
    model, X = last_step(model, X)
    p.check_values(
        "ldavis_data",
        {"model": p.instance(TopicModel, "a topic model")},
        {"model": model},
    )
    names = model.word_names(input_features)
    inference = model.topics_.inference
    frequencies = np.zeros(len(names))
    mixtures = []
    lengths = []

    def describe(batch: Batch) -> tuple[Block, Array]:
        block = block_of(inference.words, len(model.components_), batch)
        return block, inference.mixtures(batch)

    for block, shares in model.stream(X, describe):
        frequencies += np.bincount(block.words, block.counts, len(names))
        mixtures.append(shares)
        lengths.append(block.sizes())
    if not frequencies.any():
        raise ValueError("X holds none of the model's words.")
    return {
        "topic_term_dists": model.components_,
        "doc_topic_dists": np.concatenate(mixtures),
        "doc_lengths": np.concatenate(lengths),
        # pyLDAvis writes these into a script as they are, where </script> would end it.
        "vocab": [str(name).replace("<", "＜") for name in names],
        "term_frequency": frequencies,
    }
