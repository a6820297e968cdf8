"""The one spelling of all variants of a keyword."""

import re

import numpy as np

from sklearn_keywords._corpus.sources import TextSource
from sklearn_keywords._features.columns import KeywordColumns
from sklearn_keywords._features.vocabulary import Vocabulary
from sklearn_keywords._text.batch import Batch
from sklearn_keywords._text.characters import normal_characters
from sklearn_keywords._text.languages.language import LANGUAGES
from sklearn_keywords._text.spelling import as_names
from sklearn_keywords._text.term_list import TermList, in_each_language
from sklearn_keywords._utils.errors import InputError
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords.base import BaseExtractor

_SPACE_BY_CHINESE = re.compile(r" (?=[\u2e80-\U0003ffff])|(?<=[\u2e80-\U0003ffff]) ")


class Terms:
    """Spells keywords as an extractor's terms, which depend on their keys alone."""

    def __init__(self, extractor: BaseExtractor) -> None:
        if not isinstance(extractor.source_, TextSource):
            raise InputError(
                "This model was fitted on a matrix, so its keywords have no text."
            )
        self._reader, self._words = (
            extractor.source_.reader,
            extractor.word_counts_.glossary,
        )
        user_words = TermList(self._reader.settings.user_dict)
        self._lists = [extractor.ranking_.allowed_keywords, user_words]
        self._columns, counts = (
            Vocabulary.empty(),
            [extractor.phrase_counts_, extractor.word_counts_],
        )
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
        keys, docs = keywords.rows["key"], keywords.owners()
        terms = np.full(len(keys), "", object)
        for listed in filter(None, self._lists):
            for code, own in in_each_language(batch.headers["language"]):
                phrases, places = listed.table(self._reader, code)
                rows = phrases.table.find(keys)
                found = (rows >= 0) & (terms == "") & (own is None or own[docs])
                terms[found] = [listed.entries[place] for place in places[rows[found]]]
        rows = self._columns.glossary.table.find(keys)
        found = (rows >= 0) & (terms == "")
        terms[found] = self._columns.names[rows[found]]
        for glossary in self._glossaries:
            rows = glossary.table.find(keys)
            if (found := (rows >= 0) & (terms == "")).any():
                terms[found] = as_names(glossary.take(rows[found]).strings())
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
        docs, tokens = (
            keywords.owners()[owners],
            keywords.rows["token"][owners] + words.places(),
        )
        spellings = normal_characters(batch.pieces(docs, tokens, words.rows)).split(
            "\0"
        )[:-1]
        forms = np.array(spellings, object)
        for code, own in in_each_language(batch.headers["language"][docs]):
            rows = np.arange(len(forms)) if own is None else own.nonzero()[0]
            facts = LANGUAGES[code].lexicon.describe(forms[rows].tolist(), code, False)
            forms[rows] = [normal.lower() for normal, *_ in facts]
            if LANGUAGES[code].shares:  # a stem is no word, so take one that fit met
                known = self._words.table.find(
                    batch.tokens.rows["key"][batch.tokens.ptr[docs] + tokens][rows]
                )
                forms[rows[known >= 0]] = as_names(
                    self._words.take(known[known >= 0]).strings()
                )
        return [
            _SPACE_BY_CHINESE.sub("", " ".join(each).replace(" 's", "'s"))
            for each in words.split(forms)
        ]
