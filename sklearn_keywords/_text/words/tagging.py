"""Settle each English word's class from its neighbours, and from its other uses.

Words are settled from left to right. So the words before one have their final classes,
and those after it still have the lexicon's.
"""

import numpy as np

from sklearn_keywords._text.arrays import classes as c
from sklearn_keywords._text.arrays import records as r
from sklearn_keywords._text.arrays.class_sets import (
    BOUNDARY,
    COMMON_NOUNS,
    DETERMINERS,
    MAYBE_NOUNS,
    NAMES,
    NOUNS,
    PREPOSITIONS,
    class_set,
    is_in,
)
from sklearn_keywords._text.words.context import (
    USES,
    class_after,
    class_before,
    count_uses,
)
from sklearn_keywords._text.words.verbs import verb_log_odds, verb_weights
from sklearn_keywords._utils.jit import helper, kernel
from sklearn_keywords._utils.ragged import Ragged
from sklearn_keywords._utils.typing import Array

_MODIFIERS = class_set(c.ADJECTIVE, c.PARTICIPLE, c.LOOSE)
_VERBS = class_set(c.VERB, c.ING_FORM, c.ED_FORM, c.PARTICIPLE, c.MOSTLY_VERB)
_IN_NOUN_PHRASE = NOUNS | _MODIFIERS | DETERMINERS
_PHRASE_GOES_ON = MAYBE_NOUNS | class_set(c.ADJECTIVE, c.LOOSE, c.ING_FORM)
_AFTER_HEAD = PREPOSITIONS | class_set(
    c.AUXILIARY, c.MODAL, c.POSSESSIVE, c.RELATIVE, BOUNDARY
)
_BEFORE_GERUND = PREPOSITIONS | class_set(c.CONJUNCTION, BOUNDARY)
_AFTER_GERUND = _AFTER_HEAD | class_set(c.CONJUNCTION, c.VERB, c.MOSTLY_VERB)
_BEFORE_PARTICIPLE = (
    _MODIFIERS | DETERMINERS | PREPOSITIONS | class_set(c.NUMBER, BOUNDARY)
)
_BEFORE_VERB_OR_PARTICIPLE = class_set(c.VERB, c.CONJUNCTION, c.TO, c.ADVERB)
_SUBJECTS = NOUNS | class_set(c.PRONOUN)
_BEFORE_PREDICATE = class_set(c.ADVERB, c.AUXILIARY, c.MODAL, c.PRONOUN)
_COUNTED = MAYBE_NOUNS | class_set(c.HAN_NUMBER, c.NUMBER, c.CHAR_NOUN, c.HAN_TIME)
_NUMBERED = class_set(*range(c.HAN_NOUN, c.HAN_GLUED), c.CHAR_NOUN, c.CHAR_VERB)
_NAMEABLE_IN_HEADING = COMMON_NOUNS | class_set(c.MOSTLY_NOUN, c.ROLE, c.UNKNOWN)
_NAMEABLE = _NAMEABLE_IN_HEADING | _VERBS | _MODIFIERS | class_set(c.ADVERB)
_MAYBE_NAMES = NAMES | class_set(c.UNKNOWN)
_NOUNS_IN_CHINESE = _VERBS | class_set(c.MOSTLY_NOUN, c.ADJECTIVE)

# A letter can be a text's subject if it occurs once in so many words.
_WORDS_FOR_A_USE = 60


@helper
def _ing_class(tokens: Array, i: int, use: np.void) -> int:
    """Tell *machine learning*, *a moving target* and *is running* apart."""
    before = class_before(tokens, i)
    after = class_after(tokens, i)
    if is_in(before, _IN_NOUN_PHRASE) and not tokens[i - 1]["flags"] & r.PLURAL:
        follows_noun = is_in(before, NOUNS)
        has_article = follows_noun and is_in(class_before(tokens, i - 1), DETERMINERS)
        if has_article and after == c.PREPOSITION and use["count"] == 1:
            return c.VERB  # a bird sitting on
        if is_in(after, _AFTER_GERUND) or (follows_noun and is_in(after, MAYBE_NOUNS)):
            return c.GERUND
    if is_in(before, _BEFORE_GERUND) and is_in(after, _AFTER_GERUND):
        return c.GERUND
    return c.LOOSE if is_in(after, MAYBE_NOUNS) and before != c.AUXILIARY else c.VERB


@helper
def _ed_class(tokens: Array, i: int) -> int:
    """Tell *a linked list* from *they linked lists*."""
    before = class_before(tokens, i)
    if not is_in(class_after(tokens, i), _PHRASE_GOES_ON):
        return c.VERB
    if before == c.ADVERB and is_in(class_before(tokens, i - 1), _SUBJECTS):
        return c.VERB  # hens often laid eggs
    # The lexicon calls a word a PARTICIPLE if it mostly ends compounds: *oriented*.
    ends_compound = tokens[i]["word_class"] == c.PARTICIPLE and is_in(before, NOUNS)
    if ends_compound or is_in(before, _BEFORE_PARTICIPLE):
        return c.PARTICIPLE
    return c.LOOSE if is_in(before, _BEFORE_VERB_OR_PARTICIPLE) else c.VERB


@helper
def _letter_class(tokens: Array, i: int, use: np.void) -> int:
    """Tell the name in *R is free* from *vitamin C*, *R. Smith* and a lone *Q:*."""
    before = class_before(tokens, i)
    after = class_after(tokens, i)
    is_initial = i + 1 < len(tokens) and tokens[i + 1]["word_class"] == c.NAME
    is_in_phrase = is_in(before, MAYBE_NOUNS) or is_in(after, MAYBE_NOUNS)
    is_label = before == BOUNDARY and after == BOUNDARY and use["count"] == 1
    is_rare = use["count"] * _WORDS_FOR_A_USE <= len(tokens)
    return c.LETTER if is_initial or is_in_phrase or is_label or is_rare else c.ACRONYM


@helper
def _number_class(token: np.void, before: int, after: int) -> int:
    """Tell the 15 of *iPhone 15* and the 20 of 歼20 from a quantity."""
    if token["size"] > 4 or is_in(after, _COUNTED):
        return c.NUMBER
    if is_in(before, NAMES):
        return c.MODEL_NUMBER
    is_attached = not token["flags"] & r.SPACE
    return c.HAN_MODEL if is_attached and is_in(before, _NUMBERED) else c.NUMBER


@helper
def _among_capitals(tokens: Array, i: int) -> bool:
    """Tell whether the words around token `i` are written in capitals too."""
    lead = 0
    for j in range(max(i - 2, 0), min(i + 3, len(tokens))):
        if j != i and tokens[j]["size"] > 1:
            lead += 1 if tokens[j]["flags"] & r.ALL_CAPS else -1
    return lead > 0


@helper
def _is_prose(tokens: Array, first: int) -> bool:
    """Tell a sentence from a heading, whose capitals mark no names."""
    for i in range(first, len(tokens)):
        token = tokens[i]
        if i > first and token["flags"] & (r.SENTENCE | r.LINE_END):
            break
        is_major = token["word_class"] >= c.FIRST_CONTENT or token["size"] > 4
        if is_major and not token["flags"] & (r.CAPITAL | r.NUMERIC):
            return True
    return False


@helper
def _is_name(token: np.void, after: int, following: int, in_prose: bool) -> bool:
    """Tell whether a capitalised word is part of a name, whatever else it can be."""
    own = token["word_class"]
    inside_sentence = not token["flags"] & (r.SENTENCE | r.LINE_END | r.ENCLOSURE)
    if own == c.GENERIC:  # New York
        is_marked = after == c.NAME or (inside_sentence and in_prose)
        return is_marked and following & r.CAPITAL != 0
    if own == c.ADVERB and not following & r.CAPITAL:
        return False
    return inside_sentence and is_in(
        own, _NAMEABLE if in_prose else _NAMEABLE_IN_HEADING
    )


@helper
def _follows_role(tokens: Array, i: int, forms: Array) -> bool:
    """Tell whether a name starts at token `i`, after a title or a common noun."""
    token = tokens[i]
    if (
        i == 0
        or token["flags"] & (r.CAPITAL | r.ALL_CAPS | r.PAUSE) != r.CAPITAL
        or not is_in(token["word_class"], _MAYBE_NAMES)
    ):
        return False
    previous = tokens[i - 1]
    if forms[previous["term"]]["word_class"] == c.ROLE:
        return True
    return bool(
        is_in(previous["word_class"], COMMON_NOUNS)
        and not previous["flags"] & r.CAPITAL
        and class_after(tokens, i) != BOUNDARY
        and tokens[i + 1]["flags"] & r.CAPITAL
    )


@helper
def _settle(
    tokens: Array, i: int, form: np.void, use: np.void, in_prose: bool, weights: Array
) -> int:
    """Return the final class of token `i`, which is not Chinese."""
    token = tokens[i]
    own = int(token["word_class"])
    flags = int(token["flags"])
    before = class_before(tokens, i)
    after = class_after(tokens, i)
    previous = 0 if before == BOUNDARY else int(tokens[i - 1]["flags"])
    following = 0 if after == BOUNDARY else int(tokens[i + 1]["flags"])

    if own == c.NUMBER:
        return _number_class(token, before, after)
    if own == c.OF:  # Bank of England
        links = in_prose and before == c.NAME and following & r.CAPITAL
        return c.NAME_LINK if links else c.OF
    if own == c.SHOUTED and flags & r.ALL_CAPS:  # WHO, unless all is in capitals
        return c.STOP if _among_capitals(tokens, i) else c.ACRONYM
    if own == c.SHOUTED:  # a noun that a stop list holds: die Zeit
        return c.NAME if in_prose and not flags & r.PAUSE else c.STOP
    if own == c.LETTER:
        return _letter_class(tokens, i, use)
    is_capitalised = flags & (r.CAPITAL | r.ALL_CAPS) == r.CAPITAL
    if is_capitalised and _is_name(token, after, following, in_prose):
        return c.NAME
    if (previous | following) & r.HAN and is_in(own, _NOUNS_IN_CHINESE):
        return c.NOUN
    if form["flags"] & r.CAN_BE_VERB:
        if verb_log_odds(tokens, i, use, weights) > 0:
            return c.VERB
        return own if is_in(own, COMMON_NOUNS) else c.NOUN
    if own == c.ING_FORM:
        return _ing_class(tokens, i, use)
    if own in (c.ED_FORM, c.PARTICIPLE):
        return _ed_class(tokens, i)
    if own == c.ADJECTIVE and use["count"] > 1 and not previous & r.PLURAL:
        is_head = is_in(before, _IN_NOUN_PHRASE) and is_in(after, _AFTER_HEAD)
        return c.FINAL_ADJECTIVE if is_head else c.ADJECTIVE  # a time constant
    if own == c.UNKNOWN and use["count"] == 1 and is_in(before, _BEFORE_PREDICATE):
        # Probably a misspelt verb or adjective: we recieve, it is awsome.
        looks_like_noun = flags & r.PLURAL or is_in(after, MAYBE_NOUNS)
        return c.NOUN if looks_like_noun else c.VERB
    return c.NOUN if own in (c.ROLE, c.UNKNOWN) else own


@kernel
def _tag_tokens(
    all_tokens: Array,
    token_ptr: Array,
    form_ids: Array,
    forms: Array,
    uses: Array,
    weights: Array,
) -> None:
    """Give each token the key of its form, and a class that suits its context.

    `form_ids` is (n_tokens,): each token's row in `forms`, and in `uses`.
    """
    for i in range(len(all_tokens)):
        token = all_tokens[i]
        form = forms[form_ids[i]]
        token["term"] = form_ids[i]
        token["key"] = form["key"]
        token["size"] = form["size"]
        token["word_class"] = form["word_class"]
        token["flags"] |= form["flags"] & r.PLURAL
    for doc in range(len(token_ptr) - 1):
        tokens = all_tokens[token_ptr[doc] : token_ptr[doc + 1]]
        count_uses(tokens, doc, uses)
        in_prose = False
        for i in range(len(tokens)):
            token = tokens[i]
            if token["flags"] & (r.SENTENCE | r.LINE_END):
                in_prose = _is_prose(tokens, i)
            is_unit = token["word_class"] == c.HAN_NUMBER
            if is_unit and i > 0 and tokens[i - 1]["word_class"] == c.NUMBER:
                token["word_class"] = c.NUMBER  # the 年 of 2031年
            if token["flags"] & r.HAN or token["word_class"] < c.OF:
                continue
            if _follows_role(tokens, i, forms):
                token["flags"] |= r.PAUSE
            row = token["term"]
            token["word_class"] = _settle(
                tokens, i, forms[row], uses[row], in_prose, weights
            )


def tag_tokens(tokens: Ragged, form_ids: Array, forms: Array) -> None:
    uses = np.full(len(forms), -1, USES)
    _tag_tokens(*tokens, form_ids, forms, uses, verb_weights())
