"""The one spelling of all variants of a keyword."""

import re
from collections.abc import Callable, Iterable, Iterator

import numpy as np

from sklearn_keywords._corpus.sources import TextSource
from sklearn_keywords._evaluation.keywords import comparable
from sklearn_keywords._features.columns import KeywordColumns
from sklearn_keywords._features.vocabulary import Vocabulary
from sklearn_keywords._text.arrays.batch import Batch
from sklearn_keywords._text.arrays.characters import normal_characters
from sklearn_keywords._text.lists.term_list import TermList
from sklearn_keywords._text.words.normal_forms import STEM_MARK
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords.base import BaseExtractor

_SPACE_BY_CHINESE = re.compile(r" (?=[\u2e80-\U0003ffff])|(?<=[\u2e80-\U0003ffff]) ")


def distinct_terms(
    terms: Iterable[str], whole_of: Callable[[str], str] = str
) -> Iterator[str]:
    """Yield the terms, less those inside or around an earlier one."""
    forms: list[str] = []
    for term in terms:
        form = comparable(whole_of(term))
        form = form if max(form, default="") >= "\u3400" else f" {form} "
        closed = form.replace(" ", "")  # e-mail and email
        if not any(
            form in other or other in form or closed == other.replace(" ", "")
            for other in forms
        ):
            forms.append(form)
            yield term


class Terms:
    """Spells keywords as an extractor's terms, which depend on their keys alone."""

    def __init__(self, extractor: BaseExtractor) -> None:
        if not isinstance(extractor.source_, TextSource):
            raise InputError(
                "This model was fitted on a matrix, so its keywords have no text."
            )
        self._reader = extractor.source_.reader
        self._words = extractor.word_counts_.glossary
        user_words = TermList(self._reader.settings.user_dict)
        self._lists = [extractor.scoring_.allowed_keywords, user_words]
        self._columns = Vocabulary.empty()
        counts = [extractor.phrase_counts_, extractor.word_counts_]
        self._glossaries = [each.glossary for each in counts if each is not None]
        if isinstance(columns := extractor.columns_, KeywordColumns):
            if columns.is_fixed:
                self._lists.append(TermList(tuple(columns.names)))
            else:
                self._columns = columns.vocabulary
            if columns.pending is not None:
                self._glossaries.insert(0, columns.pending.glossary)

    def of(self, batch: Batch, keywords: Ragged) -> list[str]:
        """Return the user's spelling, else the column's, else the plainest met."""
        keys = keywords.rows["key"]
        literal_keys = batch.keys_in(batch.literal_tokens, keywords)
        terms = self._reader.synonym_terms(keys)
        for listed in filter(None, self._lists):
            phrases, places = listed.table(self._reader)
            rows = phrases.table.find(literal_keys)
            found = (rows >= 0) & (terms == "")
            terms[found] = [listed.entries[place] for place in places[rows[found]]]
        rows = self._columns.glossary.table.find(keys)
        found = (rows >= 0) & (terms == "")
        terms[found] = self._columns.names[rows[found]]
        for glossary in self._glossaries:
            rows = glossary.table.find(keys)
            if (found := (rows >= 0) & (terms == "")).any():
                terms[found] = glossary.take(rows[found]).names()
        if (unseen := terms == "").any():
            terms[unseen] = self._normal_forms(batch, keywords.where(unseen))
        return list(terms.tolist())

    def _normal_forms(self, batch: Batch, keywords: Ragged) -> list[str]:
        """Spell keywords that fit never met: singular, lower case and Simplified."""
        words = Ragged(
            np.ones(keywords.rows["length"].sum(), np.int32),
            np.append(0, keywords.rows["length"].cumsum()),
        )
        owners = words.owners()
        docs = keywords.owners()[owners]
        tokens = keywords.rows["token"][owners] + words.places()
        pieces = normal_characters(batch.pieces(docs, tokens, words.rows))
        spellings = pieces.split("\0")[:-1]
        normal = [form for form, *_ in self._reader.lexicon.describe(spellings)]
        forms = np.array(
            [form.lower().replace(STEM_MARK, "") for form in normal], object
        )
        # A stem is no word, so take a spelling that fit met.
        english = self._reader.lexicon._replace(language="en", corpus_languages=None)
        is_stem = np.array(normal) != [form for form, *_ in english.describe(spellings)]
        keys = batch.literal_tokens.rows["key"][batch.tokens.ptr[docs] + tokens]
        rows = self._words.table.find(keys)
        is_known = is_stem & (rows >= 0)
        forms[is_known] = self._words.take(rows[is_known]).names()
        return [
            _SPACE_BY_CHINESE.sub("", " ".join(each).replace(" 's", "'s"))
            for each in words.split(forms)
        ]
