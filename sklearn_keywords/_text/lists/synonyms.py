"""Make one word of the spellings that the user calls synonyms."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays.fusing import fuse_runs, keys_of_runs
from sklearn_keywords._text.arrays.phrases import as_entries, find_phrases
from sklearn_keywords._text.lists.capitals import is_ordinary_word, may_be_name
from sklearn_keywords._utils.params import InvalidParameterError
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

#: Each is a spelling and its term.
Pairs: TypeAlias = tuple[tuple[str, str], ...]


def _final_terms(labels: Sequence[str], rows: list[int]) -> list[int]:
    """Return for each row the label that ends its chain of synonyms.

    `labels` are spellings and their terms in turn. Those that are one word, such as
    SVM and svm, have the same number in `rows`.
    """
    terms = range(1, len(labels), 2)
    leads_to = {rows[i - 1]: rows[i] for i in terms if rows[i - 1] != rows[i]}
    final = {rows[i]: i for i in reversed(terms) if rows[i] not in leads_to}
    for label, row in zip(labels, rows, strict=True):
        chain = set()
        while row not in final:
            if row in chain:
                raise InvalidParameterError(
                    f"synonyms leads from {label!r} into a circle. Choose one of its "
                    "spellings as the term, and map the others to it."
                )
            chain.add(row)
            row = leads_to[row]
        final |= dict.fromkeys(chain, final[row])
    for i in terms:
        if final[rows[i - 1]] != final[rows[i]]:
            raise InvalidParameterError(
                f"synonyms maps {labels[i - 1]!r} to {labels[i]!r}, and another form "
                f"of it to {labels[final[rows[i - 1]]]!r}. Case and plurals do not "
                "set spellings apart, so keep one of the two."
            )
    return [final[row] for row in range(len(final))]


def _leftmost_longest(first: Array, lengths: Array) -> list[int]:
    """Choose matches that do not overlap."""
    order = np.lexsort((-lengths, first))
    chosen = []
    free_from = 0
    for match, start, length in np.column_stack(
        [order, first[order], lengths[order]]
    ).tolist():
        if start >= free_from:
            chosen.append(match)
            free_from = start + length
    return chosen


class Synonyms:
    """The user's spellings and terms, keyed as `tokenize` reads them."""

    def __init__(
        self, pairs: Pairs, tokenize: Callable[[Sequence[str]], Ragged]
    ) -> None:
        labels = [label for pair in pairs for label in pair]
        tokens = tokenize(labels)
        entries = as_entries(tokens)
        if not entries.lengths.all():
            raise InvalidParameterError(
                f"synonyms holds {labels[entries.lengths.argmin()]!r}, which has no "
                "word. Remove that entry."
            )
        self._phrases = entries.table()
        rows = self._phrases.table.find(entries.keys)
        final = _final_terms(labels, rows.tolist())
        # Each of these has an item for each row of the table.
        self._terms = np.array(labels, object)[final]
        self._keys, self._sizes = keys_of_runs(
            tokens.rows, tokens.ptr[final], entries.lengths[final]
        )
        self._is_name = np.bincount(rows, [not may_be_name(x) for x in labels]) == 0

    def terms_of(self, keys: Array) -> Array:
        """Return the term of each key, or an empty string."""
        rows = self._phrases.table.find(keys)
        return np.where((rows >= 0) & (self._keys[rows] == keys), self._terms[rows], "")

    def fuse(self, tokens: Ragged, fused_form: int) -> Ragged:
        """Turn each spelling into one user word that has the key of its term."""
        spans = find_phrases(tokens, self._phrases)
        is_name = self._is_name[self._phrases.table.find(spans.rows["key"])]
        spans = spans.where(~(is_name & is_ordinary_word(tokens, spans)))
        first = tokens.ptr[spans.owners()] + spans.rows["token"]
        chosen = _leftmost_longest(first, spans.rows["length"])
        rows = self._phrases.table.find(spans.rows["key"][chosen])
        return fuse_runs(
            tokens,
            first[chosen],
            spans.rows["length"][chosen],
            key=self._keys[rows],
            size=self._sizes[rows],
            word_class=c.USER_WORD,
            term=fused_form,
        )
