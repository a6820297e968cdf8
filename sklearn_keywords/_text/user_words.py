"""Apply the user's dictionary and stop words to the tokens."""

import numpy as np

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._text.keys import append_token
from sklearn_keywords._text.phrases import Entries, find_phrases
from sklearn_keywords._utils.jit import kernel
from sklearn_keywords._utils.ragged import Ragged, shrink
from sklearn_keywords._utils.typing import Array


@kernel
def _apply_matches(
    tokens: Array,
    token_ptr: Array,
    matches: Array,
    match_ptr: Array,
    match_classes: Array,
    plain_form: int,
) -> None:
    """Ban the matched stop words and fuse each matched user word, in place.

    Matches come by start, shortest first; the leftmost longest one wins.
    `match_classes` is (n_matches,): BANNED or USER_WORD.
    """
    n, start = 0, 0
    for doc in range(len(token_ptr) - 1):
        m, stop, i = match_ptr[doc], token_ptr[doc + 1], start
        while i < stop:
            length, word_class = 1, -1
            while m < match_ptr[doc + 1] and start + matches[m]["token"] <= i:
                if start + matches[m]["token"] == i:
                    length, word_class = matches[m]["length"], match_classes[m]
                m += 1
            key, size = tokens[i]["key"], int(tokens[i]["size"])
            for j in range(i + 1, i + length):
                key = append_token(key, tokens, j)
                spaced = not (tokens[j]["flags"] | tokens[j - 1]["flags"]) & r.HAN
                size += int(tokens[j]["size"]) + spaced
            for j in range(i, i + (length if word_class == c.BANNED else 1)):
                tokens[n] = tokens[j]
                if word_class >= 0:
                    tokens[n]["word_class"] = word_class
                n += 1
            if word_class == c.USER_WORD and length > 1:
                fused = tokens[n - 1]
                fused["key"], fused["size"], fused["term"] = key, size & 255, plain_form
                fused["end"] = tokens[i + length - 1]["end"]
            i += length
        token_ptr[doc + 1], start = n, stop


class ListedWords:
    """The entries of the user's dictionary and stop list, ready to be matched."""

    def __init__(self, entries: Entries, n_user_words: int) -> None:
        self._phrases = entries.table()
        rows = self._phrases.table.find(entries.keys)
        self._classes = np.full(len(self._phrases.table.keys), c.USER_WORD)
        self._classes[rows[n_user_words:]] = c.BANNED

    def apply(self, tokens: Ragged, plain_form: int) -> Ragged:
        """Ban and fuse tokens in place; a fused word gets the form `plain_form`."""
        matches = find_phrases(tokens, self._phrases)
        classes = self._classes[self._phrases.table.find(matches.rows["key"])]
        _apply_matches(*tokens, *matches, classes, plain_form)
        return Ragged(shrink(tokens.rows, tokens.ptr[-1]), tokens.ptr)
