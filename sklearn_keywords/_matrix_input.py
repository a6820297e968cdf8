"""Extractors that take a matrix of counts as well as text."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import Tags
from sklearn.utils.validation import validate_data

from ._base import BaseExtractor
from ._columns import Vocabulary
from ._input import InputError
from ._matrix import MatrixBatch, check_matrix, is_matrix, matrix_chunks
from ._partitions import LocalPartitions
from ._ranking import Scored, WordWeights
from ._saved import derived
from ._tally import Spellings
from .kernels.jit import Array
from .text.batch import Batch
from .text.reader import Entries


class MatrixExtractor(BaseExtractor):
    """An extractor fitted on text or on a matrix, which then takes only the same."""

    def extract(self, X: Any) -> Array:
        """Return each document's keywords with scores and spans; for text only."""
        if is_matrix(X):
            raise InputError(
                "extract needs text, since a matrix has no spans. Use predict."
            )
        return super().extract(X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.two_d_array = tags.input_tags.sparse = True
        tags.input_tags.positive_only = True
        return tags

    @property
    def _takes_matrix(self) -> bool:
        return "n_features_in_" in vars(self)

    @derived
    def _matrix_words(self) -> Array:
        numbered = [f"x{column}" for column in range(self.n_features_in_)]
        return np.array(getattr(self, "feature_names_in_", numbered), object)

    def _check_input_features(self, names: Any) -> None:
        if names is None or not self._takes_matrix:
            return
        if len(names) != self.n_features_in_:
            raise ValueError(
                f"input_features should have length equal to {self.n_features_in_}."
            )
        if list(names) != list(getattr(self, "feature_names_in_", names)):
            raise ValueError("input_features is not equal to feature_names_in_.")

    def _read_corpus(self, X: Any, resume: bool) -> LocalPartitions:
        if resume or not is_matrix(X):
            return super()._read_corpus(X, resume)
        matrix = check_matrix(X, "X")
        validate_data(self, X, skip_check_array=True)
        # Priors would swamp weights far below 1, such as normalised TF-IDF.
        fractional = (matrix.data != matrix.data.round()).any()
        self.count_scale_ = float(1 / matrix.data.mean()) if fractional else 1.0
        return self._partition(*self._matrix_chunks(matrix))

    def _matrix_chunks(
        self, matrix: sparse.csr_matrix
    ) -> tuple[list[Any], Callable[[Any], Batch]]:
        prepare = partial(
            MatrixBatch, words=self._matrix_words, scale=self.count_scale_
        )
        return matrix_chunks(matrix), prepare

    def _chunks(self, X: Any) -> tuple[Iterable[Any], Callable[[Any], Batch]]:
        if not self._takes_matrix:
            if is_matrix(X):
                raise InputError(
                    "This model was fitted on text, so X must be text, not a matrix."
                )
            return super()._chunks(X)
        if is_matrix(X):
            validate_data(self, X, reset=False, skip_check_array=True)
        elif not (isinstance(X, np.ndarray) and X.dtype.kind in "biuf"):
            raise InputError(
                "This model was fitted on a matrix, so X must be one, not text."
            )
        return self._matrix_chunks(check_matrix(X, "X"))

    def _entries(self, texts: Any) -> Entries:
        if not self._takes_matrix:
            return super()._entries(texts)
        columns = {word: column for column, word in enumerate(self._matrix_words)}
        keys = [columns.get(text, len(columns) + row) for row, text in enumerate(texts)]
        return Entries(
            np.array(keys, np.uint64),
            np.ones(len(keys), int),
            np.zeros(len(keys), bool),
        )

    def _name(self, found: Spellings) -> Vocabulary:
        if self._takes_matrix:
            return self._matrix_columns(found.keys)
        return super()._name(found)

    def _matrix_columns(self, columns: Array) -> Vocabulary:
        keys = np.sort(columns).astype(np.uint64)
        return Vocabulary(
            self._matrix_words[keys],
            keys,
            np.ones(len(keys), int),
            np.zeros(len(keys), bool),
        )

    def _phrase_scores(self, batch: Batch, weights: WordWeights) -> Scored:
        if not self._takes_matrix:
            return super()._phrase_scores(batch, weights)
        # A matrix has no phrases and no positions.
        salience = weights.salience ** self._fitted["model_weight"]
        candidates, scores = self._textbook_scores(
            batch, batch.terms.rows["count"] * salience
        )
        return Scored(candidates, np.log(np.maximum(scores, 1e-30)))
