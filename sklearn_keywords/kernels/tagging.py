"""Word classes in context, and the distinct words of each document."""

import numpy as np

from . import classes as c
from . import records as r
from .hashing import append_token, clear_slots, find_slot
from .jit import Array, helper, kernel

_PUNCTUATION = c.N_CLASSES


def _set_of(*word_classes: int) -> int:
    return sum(1 << word_class for word_class in word_classes)


_NOUNS = _set_of(c.NOUN, c.NAME, c.ACRONYM, c.VAGUE_NOUN, c.GERUND, c.USER_WORD)
_MODIFIERS = _set_of(c.ADJECTIVE, c.PARTICIPLE)
_DETERMINERS = _set_of(c.DETERMINER, c.GENERIC)
_MAYBE_NOUNS = _NOUNS | _set_of(c.MOSTLY_NOUN, c.LABEL)
_BEFORE_NOUN = _MODIFIERS | _DETERMINERS | _set_of(c.PREPOSITION, c.NUMBER)
_BEFORE_VERB = _set_of(c.MODAL, c.PRONOUN, c.RELATIVE, c.ADVERB)
_AFTER_NOUN = _set_of(
    c.PREPOSITION, c.AUXILIARY, c.CONJUNCTION, c.MODAL, c.RELATIVE, _PUNCTUATION
)
_VERBS = _set_of(c.VERB, c.ING_FORM, c.ED_FORM, c.MOSTLY_VERB)
_NAMEABLE = _set_of(c.NOUN, c.MOSTLY_NOUN, c.VAGUE_NOUN)
_OBJECTS = _set_of(c.DETERMINER, c.PRONOUN)
_CLAUSE_STARTS = _set_of(c.CONJUNCTION, _PUNCTUATION)
_COUNTED = _MAYBE_NOUNS | _set_of(c.HAN_NUMBER, c.NUMBER, c.CHAR_NOUN, c.HAN_TIME)


@helper
def _noun_or_verb(own: int, plural: bool, before: int, after: int, many: bool) -> int:
    """Settle a word such as *filter*; `many` says that a plural stands before."""
    if before & _BEFORE_NOUN:
        return c.NOUN
    if before & _BEFORE_VERB:
        after_to = before == 1 << c.MODAL
        return c.NOUN if after_to and plural else c.VERB
    if after & _OBJECTS or (many and not plural and not after & (1 << c.AUXILIARY)):
        return c.VERB
    if own == c.MOSTLY_NOUN:
        return c.NOUN
    follows_noun = before & _NOUNS and not plural
    return c.NOUN if follows_noun or after & (1 << c.AUXILIARY) else c.VERB


@helper
def _ing_class(before: int, after: int, many: bool) -> int:
    if before & (_NOUNS | _MODIFIERS | _DETERMINERS) and not many:
        if after & _AFTER_NOUN:
            return c.GERUND
        if after & (_MAYBE_NOUNS | (1 << c.ING_FORM)):
            return c.GERUND if before & _NOUNS else c.PARTICIPLE
    if before & (_CLAUSE_STARTS | (1 << c.PREPOSITION)) and after & _AFTER_NOUN:
        return c.GERUND
    return c.VERB


@helper
def _class_in_context(tokens: Array, i: int, before: int, after: int) -> int:
    """Settle token `i`, given its neighbours' classes as one-bit sets."""
    own, flags = tokens[i]["word_class"], tokens[i]["flags"]
    previous = tokens[i - 1]["flags"] if before != 1 << _PUNCTUATION else 0
    many = previous & r.PLURAL != 0
    if own == c.NUMBER:  # iPhone 15
        named = before & ((1 << c.NAME) | (1 << c.ACRONYM)) and tokens[i]["size"] <= 4
        return c.MODEL_NUMBER if named and not after & _COUNTED else c.NUMBER
    if own == c.LABEL:  # Figure 3
        return c.STOP if after == 1 << c.NUMBER else c.NOUN
    if own in (c.MOSTLY_NOUN, c.MOSTLY_VERB):
        return _noun_or_verb(own, flags & r.PLURAL != 0, before, after, many)
    if own == c.ING_FORM:
        return _ing_class(before, after, many)
    if own == c.ED_FORM:
        opens = before & (_BEFORE_NOUN | _CLAUSE_STARTS)
        modifies = after & (_MAYBE_NOUNS | _MODIFIERS | (1 << c.ING_FORM))
        return c.PARTICIPLE if opens and modifies else c.VERB
    return own


@helper
def _among_capitals(tokens: Array, i: int, start: int, stop: int) -> bool:
    """Tell whether the words around token `i` are written in capitals too."""
    lead = 0
    for j in range(i - 2, i + 3):
        if start <= j < stop and j != i and tokens[j]["size"] > 1:
            lead += 1 if tokens[j]["flags"] & r.ALL_CAPS else -1
    return lead > 0


@helper
def _is_name(own: int, flags: int, following: int, after: int, in_body: bool) -> bool:
    """Tell whether a capitalised word is part of a name, whatever else it can be."""
    inside_sentence = not flags & (r.SENTENCE | r.LINE_END | r.ENCLOSURE)
    if own == c.GENERIC:  # New York
        named = after == 1 << c.NAME or (inside_sentence and in_body)
        return named and following & (r.CAPITAL | r.PAUSE) == r.CAPITAL
    # Titles capitalise their verbs too.
    nameable = _NAMEABLE | _VERBS if in_body else _NAMEABLE
    return inside_sentence and (1 << own) & nameable != 0


_NOUN_IN_CHINESE = _set_of(c.MOSTLY_NOUN, c.MOSTLY_VERB, c.ING_FORM, c.VERB)


@kernel
def tag_tokens(tokens: Array, token_ptr: Array, form_ids: Array, forms: Array) -> None:
    """Give each token the key of its form, and a class that suits its context."""
    for i in range(len(tokens)):
        token, form = tokens[i], forms[form_ids[i]]
        token["key"], token["term"] = form["key"], form_ids[i]
        token["word_class"], token["size"] = form["word_class"], form["size"]
        token["flags"] |= form["flags"]
    for doc in range(len(token_ptr) - 1):
        start, stop = token_ptr[doc], token_ptr[doc + 1]
        in_body = False
        for i in range(start, stop):
            token = tokens[i]
            own, flags = token["word_class"], token["flags"]
            in_body |= i > start and flags & (r.SENTENCE | r.LINE_END) != 0
            if flags & r.HAN or own < c.GENERIC:
                continue
            previous = tokens[i - 1]["flags"] if i > start else 0
            following = tokens[i + 1]["flags"] if i + 1 < stop else r.PAUSE
            before, after = 1 << _PUNCTUATION, 1 << _PUNCTUATION
            if not flags & r.PAUSE:
                before = 1 << tokens[i - 1]["word_class"]
            if not following & r.PAUSE:
                after = 1 << tokens[i + 1]["word_class"]
            if own == c.SHOUTED:  # WHO is a name, unless all is in capitals
                shouted = _among_capitals(tokens, i, start, stop)
                token["word_class"] = c.STOP if shouted else c.ACRONYM
            elif flags & (r.CAPITAL | r.ALL_CAPS) == r.CAPITAL and _is_name(
                own, flags, following, after, in_body
            ):
                token["word_class"] = c.NAME
            elif (1 << own) & _NOUN_IN_CHINESE and (previous | following) & r.HAN:
                token["word_class"] = c.NOUN
            else:
                token["word_class"] = _class_in_context(tokens, i, before, after)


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
                term["rarity"] = forms[token["term"]]["rarity"]
                n_terms += 1
            token["term"] = slots[slot]
            term = terms[base + slots[slot]]
            term["count"] += np.float32(1)
            term["kept"] |= may & c.KEPT != 0
            if tokens[start + term["token"]]["flags"] & r.PLURAL > token["flags"] & r.PLURAL:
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
