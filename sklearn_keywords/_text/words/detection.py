"""Find the languages of a batch's documents, and those of a corpus."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.spelling import as_plain_text
from sklearn_keywords._text.words.clues import Clues
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_ENOUGH_TOKENS = 150
#: A language with fewer of a corpus's documents is a stray.
_LEAST_SHARE = 0.08
_LEAST_DOCUMENTS = 2


@kernel
def _find_unusual(
    tokens: Array,
    token_ptr: Array,
    form_ids: Array,
    forms: Array,
    chars: Array,
    places: Array,
    unusual: Array,
) -> None:
    """Mark documents with kana, or with more unknown words than English grammar.

    `form_ids` is (n_tokens,), `places` is (n_tokens, 2), `unusual` is (n_documents,).
    """
    for doc in range(len(unusual)):
        unknown = grammar = han = kana = 0
        for i in range(token_ptr[doc], token_ptr[doc + 1]):
            word_class = forms[form_ids[i]]["word_class"]
            first = chars[places[i, 0]]
            is_long = tokens[i]["size"] > 1
            if tokens[i]["flags"] & r.HAN:
                han += 1
            elif 0x3041 <= first <= 0x30FA:
                kana += 1
            elif first >= 0x370:  # a word in another script is enough by itself
                unknown += 2 * int(is_long)
            else:
                unknown += int(word_class == c.UNKNOWN or (first > 127 and is_long))
                grammar += int(c.DETERMINER <= word_class <= c.OF and is_long)
        unusual[doc] = 4 * kana > han or unknown > max(grammar, han, 1)


def find_unusual(
    tokens: Ragged, form_ids: Array, forms: Array, chars: Array, places: Array
) -> Array:
    """Tell which documents may be foreign, given their words' English forms.

    English and Chinese documents seldom pass, and so pay for no detection.
    """
    unusual = np.empty(len(tokens.ptr) - 1, bool)
    _find_unusual(*tokens, form_ids, forms, chars, places, unusual)
    return unusual


def detect_languages(
    prose: Sequence[str],
    tokens: Ragged,
    suspects: Array,
    corpus_languages: tuple[str, ...],
) -> dict[str, list[int]]:
    """Return the documents of each foreign language, among the `suspects`."""
    documents = defaultdict(list)
    for doc in (suspects & (tokens.sizes() > 0)).nonzero()[0].tolist():
        last = min(tokens.ptr[doc] + _ENOUGH_TOKENS, tokens.ptr[doc + 1]) - 1
        opening = as_plain_text(prose[doc][: tokens.rows["end"][last]])
        documents[Clues(opening).language(corpus_languages)].append(doc)
    documents.pop("en", None)
    return documents


def main_languages(openings: Sequence[str]) -> tuple[str, ...]:
    """Return the languages of a sample of a corpus, the commonest first.

    Chinese counts as "en", and a corpus of nothing else has none.
    """
    votes: Counter[str] = Counter()
    unsure = []
    for clues in map(Clues, filter(None, openings)):
        if code := clues.sure_language():
            votes[code] += 1
        elif clues.looks_english():
            votes["en"] += 1
        else:
            unsure.append(clues.text)
    if unsure:  # titles show together what none shows alone
        votes[Clues("\n".join(unsure)).sure_language() or "en"] += len(unsure)
    least = max(_LEAST_SHARE * votes.total(), _LEAST_DOCUMENTS)
    least = min(least, max(votes.values(), default=0))
    codes = tuple(code for code, count in votes.most_common() if count >= least)
    return () if codes == ("en",) else codes
