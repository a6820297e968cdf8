"""Settle each token's word class from its neighbours.

A set of classes is an integer with one bit for each, and so is a neighbour's class.
"""

from sklearn_keywords._text import classes as c
from sklearn_keywords._text import records as r
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.typing import Array


def _set_of(*word_classes: int) -> int:
    return sum(1 << word_class for word_class in word_classes)


_BREAK = _set_of(c.N_CLASSES)
_NAMES = _set_of(c.NAME, c.ACRONYM)
_NOUNS = _NAMES | _set_of(c.NOUN, c.VAGUE_NOUN, c.EMPTY_NOUN, c.GERUND)
_MAYBE_NOUNS = _NOUNS | _set_of(c.MOSTLY_NOUN, c.LABEL)
_MODIFIERS = _set_of(c.ADJECTIVE, c.PARTICIPLE, c.LOOSE)
_DETERMINERS = _set_of(c.DETERMINER, c.POSSESSIVE, c.GENERIC)
_PREPOSITIONS = _set_of(c.PREPOSITION, c.OF)
_OBJECTS = _set_of(c.DETERMINER, c.PRONOUN)
_IN_NOUN_PHRASE = _NOUNS | _MODIFIERS | _DETERMINERS
_BEFORE_NOUN = _MODIFIERS | _DETERMINERS | _PREPOSITIONS | _set_of(c.NUMBER)
_BEFORE_VERB = _set_of(c.MODAL, c.TO, c.PRONOUN, c.RELATIVE, c.ADVERB)
_BEFORE_VERB_ONLY = _set_of(c.MODAL, c.PRONOUN)
_BEFORE_EITHER = _set_of(c.TO, c.RELATIVE, c.ADVERB)
_AFTER_SUBJECT = _set_of(c.AUXILIARY, c.MODAL, c.POSSESSIVE, c.OF)
_AFTER_HEAD = _AFTER_SUBJECT | _PREPOSITIONS | _BREAK | _set_of(c.RELATIVE)
_AFTER_NOUN = _AFTER_HEAD | _set_of(c.CONJUNCTION)
_PHRASE_GOES_ON = _MAYBE_NOUNS | _MODIFIERS | _set_of(c.ING_FORM)
_OPENS_OBJECT = _set_of(c.ADJECTIVE, c.GENERIC, c.LOOSE, c.NUMBER)
_BEFORE_LOOSE = _set_of(c.VERB, c.CONJUNCTION, c.TO, c.ADVERB)
_CLAUSE_STARTS = _BREAK | _set_of(c.CONJUNCTION)
_COUNTED = _MAYBE_NOUNS | _set_of(c.HAN_NUMBER, c.NUMBER, c.CHAR_NOUN, c.HAN_TIME)
_NUMBERED = _set_of(*range(c.HAN_NOUN, c.HAN_GLUED), c.CHAR_NOUN, c.CHAR_VERB)
_VERBS = _set_of(c.VERB, c.ING_FORM, c.ED_FORM, c.MOSTLY_VERB)
_FINITE_VERBS = _set_of(c.VERB, c.MOSTLY_VERB)
_NAMEABLE_IN_TITLE = _set_of(c.NOUN, c.MOSTLY_NOUN, c.VAGUE_NOUN, c.EMPTY_NOUN)
_NAMEABLE = _NAMEABLE_IN_TITLE | _VERBS | _set_of(c.ADJECTIVE, c.ADVERB, c.LOOSE)
_NOUNS_IN_CHINESE = _VERBS | _set_of(c.MOSTLY_NOUN, c.ADJECTIVE)


@helper
def _noun_or_verb(own: int, plural: bool, before: int, after: int, many: bool) -> int:
    """Settle a word such as *filter*; `many` says that a plural stands before."""
    mostly_noun = own == c.MOSTLY_NOUN
    if before & _BEFORE_NOUN or (
        after & _AFTER_SUBJECT and not before & _BEFORE_VERB_ONLY
    ):
        return c.NOUN
    if after & _OBJECTS:
        return c.VERB
    if before & _BEFORE_VERB:
        if plural and before == 1 << c.TO:
            return c.NOUN
        modifies = mostly_noun and not plural and after & _MAYBE_NOUNS
        return c.LOOSE if modifies and before & _BEFORE_EITHER else c.VERB
    if before & _NOUNS:
        agrees = many != plural
        if agrees and (many or not mostly_noun or after & _OPENS_OBJECT):
            return c.VERB
        return c.NOUN
    if mostly_noun:
        return c.NOUN
    return c.LOOSE if after & _MAYBE_NOUNS and not plural else c.VERB


@helper
def _ing_class(before: int, after: int, many: bool) -> int:
    if before & _IN_NOUN_PHRASE and not many:
        if after & (_AFTER_NOUN | _FINITE_VERBS):
            return c.GERUND
        if after & (_MAYBE_NOUNS | (1 << c.ING_FORM)):
            return c.GERUND if before & _NOUNS else c.PARTICIPLE
    if before & (_CLAUSE_STARTS | _PREPOSITIONS) and after & _AFTER_NOUN:
        return c.GERUND
    return c.LOOSE if after & _MAYBE_NOUNS and before != 1 << c.AUXILIARY else c.VERB


@helper
def _ed_class(before: int, after: int) -> int:
    if not after & _PHRASE_GOES_ON:
        return c.VERB
    if before & (_BEFORE_NOUN | _BREAK):
        return c.PARTICIPLE
    return c.LOOSE if before & _BEFORE_LOOSE else c.VERB


@helper
def _number_class(flags: int, size: int, before: int, after: int) -> int:
    """Tell the 15 of *iPhone 15* and the 20 of 歼20 from a quantity."""
    if size > 4 or after & _COUNTED:
        return c.NUMBER
    if before & _NAMES:
        return c.MODEL_NUMBER
    return c.HAN_MODEL if before & _NUMBERED and not flags & r.SPACE else c.NUMBER


@helper
def _in_context(own: int, flags: int, before: int, after: int, many: bool) -> int:
    if own in (c.MOSTLY_NOUN, c.MOSTLY_VERB):
        return _noun_or_verb(own, flags & r.PLURAL != 0, before, after, many)
    if own in (c.VAGUE_NOUN, c.EMPTY_NOUN) and (
        before & _BEFORE_VERB_ONLY
        or (after == 1 << c.DETERMINER and not before & _BEFORE_NOUN)
    ):
        return c.VERB
    if own == c.ING_FORM:
        return _ing_class(before, after, many)
    if own == c.ED_FORM:
        return _ed_class(before, after)
    if (
        own == c.ADJECTIVE
        and before & _IN_NOUN_PHRASE
        and after & _AFTER_HEAD
        and not many
    ):
        return c.FINAL_ADJECTIVE  # a time constant
    if own == c.LABEL:  # Figure 3
        return c.STOP if after == 1 << c.NUMBER else c.NOUN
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
def _is_prose(tokens: Array, first: int, stop: int) -> bool:
    """Tell a sentence from a heading, where capitals do not mark names."""
    for i in range(first, stop):
        flags = tokens[i]["flags"]
        if i > first and flags & (r.SENTENCE | r.LINE_END):
            break
        plain = not flags & (r.CAPITAL | r.NUMERIC)
        if plain and (
            tokens[i]["word_class"] >= c.FIRST_CONTENT or tokens[i]["size"] > 4
        ):
            return True
    return False


@helper
def _is_name(own: int, flags: int, following: int, after: int, in_prose: bool) -> bool:
    """Tell whether a capitalised word is part of a name, whatever else it can be."""
    inside_sentence = not flags & (r.SENTENCE | r.LINE_END | r.ENCLOSURE)
    if own == c.GENERIC:  # New York
        named = after == 1 << c.NAME or (inside_sentence and in_prose)
        return named and following & (r.CAPITAL | r.PAUSE) == r.CAPITAL
    return (
        inside_sentence
        and (1 << own) & (_NAMEABLE if in_prose else _NAMEABLE_IN_TITLE) != 0
    )


@kernel
def tag_tokens(tokens: Array, token_ptr: Array, form_ids: Array, forms: Array) -> None:
    """Give each token the key of its form, and a class that suits its context.

    `form_ids` is (n_tokens,): each token's row in `forms`.
    """
    for i in range(len(tokens)):
        token, form = tokens[i], forms[form_ids[i]]
        token["key"], token["term"] = form["key"], form_ids[i]
        token["word_class"], token["size"] = form["word_class"], form["size"]
        token["flags"] |= form["flags"]
    for doc in range(len(token_ptr) - 1):
        start, stop, in_prose = token_ptr[doc], token_ptr[doc + 1], False
        for i in range(start, stop):
            own, flags = int(tokens[i]["word_class"]), int(tokens[i]["flags"])
            if flags & (r.SENTENCE | r.LINE_END):
                in_prose = _is_prose(tokens, i, stop)
            if (
                own == c.HAN_NUMBER
                and i > start
                and tokens[i - 1]["word_class"] == c.NUMBER
            ):
                tokens[i]["word_class"] = c.NUMBER  # the 年 of 2031年
            if flags & r.HAN or own < c.OF:
                continue
            previous, following, before, after = 0, r.PAUSE, _BREAK, _BREAK
            if not flags & r.PAUSE:
                previous = tokens[i - 1]["flags"]
                before = 1 << int(tokens[i - 1]["word_class"])
            if i + 1 < stop and not tokens[i + 1]["flags"] & r.PAUSE:
                following = tokens[i + 1]["flags"]
                after = 1 << int(tokens[i + 1]["word_class"])

            if own == c.NUMBER:
                own = _number_class(flags, tokens[i]["size"], before, after)
            elif own == c.OF:  # Bank of England
                links = in_prose and before == 1 << c.NAME and following & r.CAPITAL
                own = c.NAME_LINK if links else c.OF
            elif own == c.SHOUTED:  # WHO is a name, unless all is in capitals
                own = c.STOP if _among_capitals(tokens, i, start, stop) else c.ACRONYM
            elif flags & (r.CAPITAL | r.ALL_CAPS) == r.CAPITAL and _is_name(
                own, flags, following, after, in_prose
            ):
                own = c.NAME
            elif (1 << own) & _NOUNS_IN_CHINESE and (previous | following) & r.HAN:
                own = c.NOUN
            else:
                own = _in_context(own, flags, before, after, previous & r.PLURAL != 0)
            tokens[i]["word_class"] = own
