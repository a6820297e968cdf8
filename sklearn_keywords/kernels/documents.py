"""The user's words, the distinct words, and the title of each document."""

import numpy as np

from . import classes as c
from . import records as r
from .hashing import append_token, clear_slots, find_slot
from .jit import Array, kernel


@kernel
def apply_matches(
    tokens: Array,
    token_ptr: Array,
    matches: Array,
    match_ptr: Array,
    match_classes: Array,
    plain_form: int,
) -> None:
    """Ban the matched stop words and fuse each matched user word, in place.

    Matches come by start, shortest first; the leftmost longest one wins.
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
            key, size = tokens[i]["key"], tokens[i]["size"] + 0
            for j in range(i + 1, i + length):
                key = append_token(key, tokens, j)
                spaced = not (tokens[j]["flags"] | tokens[j - 1]["flags"]) & r.HAN
                size += tokens[j]["size"] + spaced
            for j in range(i, i + (length if word_class == c.BANNED else 1)):
                tokens[n] = tokens[j]
                if word_class >= 0:
                    tokens[n]["word_class"] = word_class
                n += 1
            if word_class == c.USER_WORD and length > 1:
                fused = tokens[n - 1]
                fused["key"], fused["size"], fused["term"] = key, size, plain_form
                fused["end"] = tokens[i + length - 1]["end"]
            i += length
        token_ptr[doc + 1], start = n, stop


@kernel
def collect_terms(
    tokens: Array,
    token_ptr: Array,
    forms: Array,
    grammar: Array,
    slots: Array,
    keys: Array,
    terms: Array,
    term_ptr: Array,
) -> None:
    """List each document's distinct words, and point its tokens at them."""
    term_ptr[0] = 0
    for doc in range(len(token_ptr) - 1):
        start, base, n_terms = token_ptr[doc], term_ptr[doc], 0
        mask = clear_slots(slots, token_ptr[doc + 1] - start)
        for i in range(start, token_ptr[doc + 1]):
            token = tokens[i]
            may = grammar[token["word_class"]]
            if token["word_class"] < c.FIRST_CONTENT and not may & c.KEPT:
                token["term"] = -1
                continue
            slot = find_slot(token["key"], slots, mask, keys)
            if slots[slot] < 0:
                slots[slot], keys[n_terms] = n_terms, token["key"]
                term = terms[base + n_terms]
                term["key"], term["token"] = token["key"], i - start
                term["count"], term["kept"] = 0, False
                term["han"] = token["flags"] & r.HAN != 0
                term["rarity"] = forms[token["term"]]["rarity"]
                n_terms += 1
            token["term"] = slots[slot]
            term = terms[base + slots[slot]]
            term["count"] += np.float32(1)
            term["kept"] |= may & c.KEPT != 0
            if (
                tokens[start + term["token"]]["flags"] & r.PLURAL
                > token["flags"] & r.PLURAL
            ):
                term["token"] = i - start
        term_ptr[doc + 1] = base + n_terms


_LONGEST_TITLE = 50
_LONGEST_UNTITLED_NOTE = 30


@kernel
def read_headers(
    tokens: Array, token_ptr: Array, spaced: int, chinese: int, headers: Array
) -> None:
    """Find each document's main language and the length of its title."""
    for doc in range(len(headers)):
        start, stop = token_ptr[doc], token_ptr[doc + 1]
        lead = 0
        for i in range(start, stop):
            # Chinese writers quote more Latin words than the reverse.
            flags = tokens[i]["flags"]
            lead += 2 if flags & r.HAN else (0 if flags & r.NUMERIC else -1)
        line, heading, prose = 0, 0, 0
        for i in range(start + 1, stop):
            flags = tokens[i]["flags"]
            if i - start > _LONGEST_TITLE:
                break
            if flags & r.LINE_END:
                line = i - start
                break
            prose |= flags & r.PERIOD
            if flags & r.HEADING_END and not heading and not prose:
                heading = i - start
        if not line:
            line = stop - start if stop - start <= _LONGEST_UNTITLED_NOTE else heading
        headers[doc]["language"] = chinese if lead > 0 else spaced
        headers[doc]["title_length"] = line
