"""A user's own tags for new documents, whether their text holds them or not."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import numpy as np
from sklearn.utils.validation import check_is_fitted

from sklearn_keywords._corpus.sources import TextSource
from sklearn_keywords._estimators.ranker import KeywordRanker
from sklearn_keywords._evaluation.gold import Gold
from sklearn_keywords._evaluation.keywords import comparable
from sklearn_keywords._interface.docstrings import with_shared_docs
from sklearn_keywords._ranking.heap import best_rows
from sklearn_keywords._ranking.keywords import Ranked
from sklearn_keywords._ranking.selection import Scored
from sklearn_keywords._supervised.labelled import Labelled, sample
from sklearn_keywords._supervised.other_tags import Offers, fit_offers
from sklearn_keywords._supervised.tag_memory import TagMemory, cells_at, tags_of
from sklearn_keywords._supervised.tag_set import read_tags
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._text.tokenizer import RawText
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.records import public
from sklearn_keywords._utils.typing import Array

_MOST_DOCUMENTS_FOR_OFFERS = 5000


def _merged(one: Ranked, other: Ranked, top_k: int | None) -> Ranked:
    """Return the best of two lists for each document, and one of any two variants."""
    lists = [one.best.candidates, other.best.candidates]
    records = Ragged.joined(*lists)
    by_document = np.concatenate([each.owners() for each in lists]).argsort(
        kind="stable"
    )
    scores = np.append(one.best.scores, other.best.scores)[by_document]
    names = np.concatenate([one.names, other.names])[by_document]
    texts = np.array(one.keywords() + other.keywords(), object)[by_document]
    rows, ptr = best_rows(scores, records.ptr, None)
    ordered = Ragged(rows, ptr)
    forms = [comparable(text) or text for text in texts[rows]]
    first: dict[tuple[int, str], int] = {}
    pairs = enumerate(zip(ordered.owners().tolist(), forms, strict=True))
    is_first = [first.setdefault(pair, place) == place for place, pair in pairs]
    ordered = ordered.where(np.array(is_first, bool))
    rows, ptr = ordered.where(ordered.places() < (top_k or len(rows)))
    best = Scored(Ragged(records.rows[rows], ptr), scores[rows])
    return Ranked(one.batch, best, names[rows])


@public
@with_shared_docs
class KeywordTagger(KeywordRanker):
    """Learn a user's tags, and give them to new documents.

    Tags come back in the user's spelling, whether the text holds them or not. A keyword
    of the text takes a tag's place where it is likelier, unless `allowed_keywords`
    closes the list. With such a list, `fit` needs no `y`. A score is the chance that
    the user would give the tag. Read more in :doc:`/tagging`.

    Parameters
    ----------
    %(ranker_parameters)s
    %(shared_parameters)s

    Attributes
    ----------
    tags_ : list of str
        The known tags: `allowed_keywords`, or those of `y` with the commonest first.
    %(ranker_attributes)s
    %(shared_attributes)s

    See Also
    --------
    KeywordRanker : Returns only pieces of the text.

    Examples
    --------
    >>> from sklearn_keywords import KeywordTagger
    >>> texts = ["My rye loaf is flat.", "A flat tyre again."] * 3
    >>> tagger = KeywordTagger(top_k=1).fit(texts, [["baking"], ["bike-repair"]] * 3)
    >>> tagger.predict(["How long does a rye loaf keep?"]).tolist()
    [['baking']]
    """

    tag_list_: TermList
    tag_memory_: TagMemory | None
    offer_weights_: dict[str, float]

    @property
    def tags_(self) -> list[str]:
        check_is_fitted(self)
        return list(self.tag_list_.entries)

    def _best(self, batch: Batch, shortlist: Scored | None) -> Ranked:
        shortlist = shortlist or self._shortlist(batch)
        best = super()._best(batch, shortlist).best
        in_text = Ranked(batch, best, self._names(batch, best.candidates))
        if self.tag_memory_ is None:
            return in_text
        words = self._first.words(batch)
        offers = Offers.of(
            self.tag_list_, self.tag_memory_, words, shortlist.candidates
        )
        return _merged(in_text, self._best_offers(batch, offers), self.top_k)

    def _names(self, batch: Batch, chosen: Ragged) -> Array:
        """Spell the keywords that are a tag, or a synonym of a term."""
        assert isinstance(self.source_, TextSource)
        names = self.source_.reader.synonym_terms(chosen.rows["key"])
        numbers = tags_of(self.tag_list_, batch, chosen)
        names[numbers >= 0] = self._spelt(numbers[numbers >= 0])
        return names

    def _spelt(self, numbers: Array) -> Array:
        entries = self.tag_list_.entries
        return np.array([entries[number] for number in numbers.tolist()], object)

    def _best_offers(self, batch: Batch, offers: Offers) -> Ranked:
        chances = offers.chances(self.offer_weights_)
        rows, ptr = best_rows(chances, offers.tags.ptr, self.top_k)
        numbers = offers.tags.rows[rows]
        entries = self.tag_list_.read_by(batch.reader)
        records = np.zeros(len(rows), r.CANDIDATE)
        records["key"] = entries.keys[numbers]
        records["length"] = entries.lengths[numbers]
        best = Scored(Ragged(records, ptr), chances[rows])
        return Ranked(batch, best, self._spelt(numbers))

    def _describe(
        self, batch: Batch, records: Ragged, numbers: Array | None = None
    ) -> dict[str, Array]:
        features = super()._describe(batch, records, numbers)
        if (memory := self.tag_memory_) is None:
            return features
        votes = memory.votes(self._first.words(batch), numbers)
        tags = tags_of(self.tag_list_, batch, records)
        known = memory.describe(votes, records.owners(), tags)
        # A count that is one less for a document's own tags would give them away.
        known["is_known"] = known.pop("uses") > 0
        del known["unwritten"]
        return features | {f"tag_{k}": v.astype(np.float32) for k, v in known.items()}

    def _check_gold(self, y: Any, batches: Sequence[Batch]) -> Gold:
        if y is None and self.allowed_keywords is not None:
            return [None] * sum(map(len, batches))
        return super()._check_gold(y, batches)

    def _learn_from(self, labelled: list[Labelled]) -> None:
        source = self.source_
        gold = list(chain.from_iterable(part.gold for part in labelled))
        tags, tagged = read_tags(source.reader, gold, self.scoring_.allowed_keywords)
        self.tag_list_ = tags
        self.tag_memory_ = None
        if tagged.nnz:
            names = source.batch(list(map(RawText, tags.entries)))
            self.tag_memory_ = TagMemory.of(
                tags, tagged, labelled, self._first.words, names
            )
        super()._learn_from(labelled)
        if self.tag_memory_ is None:
            return
        examples = []
        for batch, _, numbers in sample(labelled, _MOST_DOCUMENTS_FOR_OFFERS):
            shortlist = self._shortlist(batch).candidates
            words = self._first.words(batch)
            offers = Offers.of(tags, self.tag_memory_, words, shortlist, numbers)
            pairs = numbers[offers.tags.owners()], offers.tags.rows
            examples.append((offers, cells_at(tagged, *pairs) > 0))
        self.offer_weights_ = fit_offers(examples)

    def _check_learnt(self) -> None:
        if not self.tag_list_.entries:
            raise ValueError(
                "KeywordTagger found no tag in y. Pass a list of tags for some of the "
                "documents, or a closed list as allowed_keywords."
            )
